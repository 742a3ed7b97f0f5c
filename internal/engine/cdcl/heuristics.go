package cdcl

import (
	"fmt"
	"slices"
	"strings"
)

// Heuristics is a set of those of this package and of package cube. A benchmark
// can turn each off and see what it earns. None of them changes a verdict.
type Heuristics uint

// The heuristics. Each is explained where it is implemented.
const (
	Dives Heuristics = 1 << iota
	Cubes
	Lookahead
	Inheritance
	Promise
	Vectors
)

// heuristicNames has the name of each heuristic, in the order of their bits.
var heuristicNames = []string{"dives", "cubes", "lookahead", "inheritance", "promise", "vectors"}

// ParseHeuristics returns the set of the named heuristics.
func ParseHeuristics(names []string) (set Heuristics, err error) {
	for _, name := range names {
		bit := slices.Index(heuristicNames, name)
		if bit < 0 {
			return 0, fmt.Errorf("there is no heuristic %q: use one of %s", name, strings.Join(heuristicNames, ", "))
		}
		set |= 1 << bit
	}
	return set, nil
}

// Has reports whether the set holds any of some heuristics.
func (s Heuristics) Has(heuristics Heuristics) bool { return s&heuristics != 0 }
