package cdcl

import (
	"fmt"
	"slices"
	"strings"
)

// Techniques is a set of the heuristics of this package and of package cube. A benchmark
// can turn each off and see what it earns. None of them changes a verdict.
type Techniques uint

// The techniques. Each is explained where it is implemented.
const (
	Dives Techniques = 1 << iota
	Refinement
	Cubes
	Lookahead
	Inheritance
	Chains
	Symmetry
	Promise
	Vectors
)

// techniqueNames has the name of each technique, in the order of their bits.
var techniqueNames = []string{"dives", "refinement", "cubes", "lookahead", "inheritance", "chains", "symmetry", "promise", "vectors"}

// ParseTechniques returns the set of the named techniques.
func ParseTechniques(names []string) (set Techniques, err error) {
	for _, name := range names {
		bit := slices.Index(techniqueNames, name)
		if bit < 0 {
			return 0, fmt.Errorf("there is no technique %q: use one of %s", name, strings.Join(techniqueNames, ", "))
		}
		set |= 1 << bit
	}
	return set, nil
}

// Has reports whether the set holds any of some techniques.
func (s Techniques) Has(techniques Techniques) bool { return s&techniques != 0 }
