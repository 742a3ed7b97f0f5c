package encode

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Rate names the simplest ladder of techniques that decides every cell of a
// valid puzzle that has a solution. On every rung, rules that are not houses also
// strike out the candidates that they cannot use.
func Rate(ctx context.Context, puzzle *grid.Puzzle) (grid.Difficulty, error) {
	p := newPresolver(newReduced(puzzle))
	p.RulesOnly = true // derived sums and leftovers are on no rung
	for rung, difficulty := range []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard} {
		p.queues = append(p.queues, nil)
		for id := range p.houses {
			p.wake(&p.houses[id])
		}
		if rung == 0 {
			p.absorb()
		}
		for progress := true; progress && p.Refutation == ""; {
			err := p.deduce(ctx)
			if err == nil && p.Open() == 0 {
				return difficulty, nil
			}
			if err == nil {
				progress, err = p.propagateRules(ctx)
			}
			if err != nil {
				return "", err
			}
		}
	}
	return grid.Expert, nil
}

// propagateRules removes the candidates that unit propagation on the formula makes false,
// and reports whether there were any.
func (p *presolver) propagateRules(ctx context.Context) (progress bool, err error) {
	if p.HousesOnly() {
		return false, nil
	}
	formula, m, err := p.Formula(ctx)
	if err != nil {
		return false, err
	}
	units, _ := sat.NewUnitPropagator(formula) // there is a solution, and so no conflict
	for v, c := range m.Candidates {
		if units.Holds(sat.Var(v).Lit().Not()) {
			p.remove(p.index(c.Cell()), int(c.Value))
			progress = true
		}
	}
	return progress, ctx.Err()
}
