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
			err := p.climb(ctx)
			if err == nil && p.Open() == 0 {
				return difficulty, nil
			}
			if err == nil {
				progress, err = p.strike(ctx)
			}
			if err != nil {
				return "", err
			}
		}
	}
	return grid.Expert, nil
}

// strike removes the candidates that unit propagation on the formula makes false,
// and reports whether there were any.
func (p *presolver) strike(ctx context.Context) (progress bool, err error) {
	if p.HousesOnly() {
		return false, nil
	}
	formula, m, err := p.Formula(ctx)
	if err != nil {
		return false, err
	}
	held := make(heldLits, 2*formula.Vars)
	for changed := true; changed && ctx.Err() == nil; {
		changed = false
		for _, group := range formula.Groups {
			changed = held.propagate(group) || changed
		}
		for _, clause := range formula.Clauses {
			changed = held.propagate(sat.Group{Lits: clause, Min: 1, Max: len(clause)}) || changed
		}
	}
	for v, c := range m.Candidates {
		if held[sat.Var(v).Lit().Not()] {
			p.remove(p.index(c.Cell()), int(c.Value))
			progress = true
		}
	}
	return progress, ctx.Err()
}

// heldLits says, by literal, which are known to hold.
type heldLits []bool

// propagate settles the rest of a group that is at one of its bounds, and reports
// whether that was news.
func (held heldLits) propagate(group sat.Group) bool {
	certain, possible := 0, len(group.Lits)
	for _, lit := range group.Lits {
		if held[lit] {
			certain++
		} else if held[lit.Not()] {
			possible--
		}
	}
	if certain == possible || certain != group.Max && possible != group.Min {
		return false
	}
	for _, lit := range group.Lits {
		if !held[lit] && !held[lit.Not()] {
			held[lit], held[lit.Not()] = possible == group.Min, possible != group.Min
		}
	}
	return true
}
