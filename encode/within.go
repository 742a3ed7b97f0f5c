package encode

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// Within returns a copy that keeps only the candidates that some literals leave. They
// must be literals of the candidates in m, the map of r's formula. Nothing is deduced.
func (r *Reduced) Within(m *Map, lits []sat.Lit) *Reduced {
	part := *r
	part.sets = slices.Clone(r.sets)
	for _, lit := range lits {
		candidate := m.Candidates[lit.Var()]
		set := part.set(part.index(candidate.Cell()))
		for value := range r.Candidates(candidate.Cell()) {
			if named := value == int(candidate.Value); named == lit.Negative() {
				set.remove(value)
			}
		}
	}
	return &part
}
