// Package technique names the heuristics of the engines, so that a benchmark can
// turn each off and see what it earns. None of them changes a verdict.
package technique

import (
	"fmt"
	"slices"
	"strings"
)

// Set is a set of techniques.
type Set uint

// The techniques. Each is explained where it is implemented.
const (
	Dives Set = 1 << iota
	Penalties
	Refinement
	Cubes
	Lookahead
	Inheritance
	Chains
	Symmetry
	Promise
	Vectors
)

// Names has the name of each technique, in the order of their bits.
var Names = []string{"dives", "penalties", "refinement", "cubes", "lookahead", "inheritance", "chains", "symmetry", "promise", "vectors"}

// Parse returns the set of the named techniques.
func Parse(names []string) (set Set, err error) {
	for _, name := range names {
		bit := slices.Index(Names, name)
		if bit < 0 {
			return 0, fmt.Errorf("there is no technique %q: use one of %s", name, strings.Join(Names, ", "))
		}
		set |= 1 << bit
	}
	return set, nil
}

// Has reports whether the set holds any of some techniques.
func (s Set) Has(techniques Set) bool { return s&techniques != 0 }
