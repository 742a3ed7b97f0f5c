package encode

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Candidate is a value in a cell. The fields are small as there may be millions.
type Candidate struct{ Row, Column, Value int16 }

// Cell returns the candidate's cell.
func (c Candidate) Cell() grid.Cell { return grid.Cell{Row: int(c.Row), Column: int(c.Column)} }

// Map links a formula's variables to the grid.
type Map struct {
	// Fixed holds the cells that have no variables.
	Fixed grid.Grid
	// Candidates says what each of the first variables stands for.
	Candidates []Candidate
	// Selectors has a literal for each switchable statement, in order.
	Selectors []sat.Lit
}

// Decode returns the grid that a model describes. The caller must verify it.
func (m *Map) Decode(model sat.Model) (grid.Grid, error) {
	if len(model) < len(m.Candidates) {
		return nil, fmt.Errorf("the model has %d variables, and the grid needs %d", len(model), len(m.Candidates))
	}
	g := m.Fixed.Clone()
	for v, c := range m.Candidates {
		if !model[v] {
			continue
		}
		if held := g[c.Row][c.Column]; held != 0 {
			return nil, fmt.Errorf("the model puts both %d and %d in %v", held, c.Value, c.Cell())
		}
		g[c.Row][c.Column] = int(c.Value)
	}
	return g, nil
}

// Exclude returns the clause that forbids one solution, and no other.
func (m *Map) Exclude(solution grid.Grid) []sat.Lit {
	var clause []sat.Lit
	for v, c := range m.Candidates {
		if solution[c.Row][c.Column] == int(c.Value) {
			clause = append(clause, sat.Var(v).Lit().Not())
		}
	}
	return clause
}
