package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/sat"
)

// classicTurn takes about as long as a turn of cdcl.
const classicTurn = 130_000

// raceClassic sets backtracking against clause learning on a hard 9x9, as neither
// can be trusted alone. Learning finds a small contradiction among many free
// cells at once. On the hardest pencil marks it is thirty times slower.
func (t *task) raceClassic(ctx context.Context, marks *backtrack.Marks) (exhausted bool, err error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	search := classicSearches.Get().(*backtrack.Classic)
	defer classicSearches.Put(search)
	search.Start(&grid.Digits{}, marks)
	backtracking := runner{backtrackName, &classicSearch{classic: search, meter: &t.meter, excluded: map[grid.Digits]bool{}}}
	learning := runner{cdclName, t.team(t.formula, 1, nil)[0]}
	if t.jobs() == 1 {
		return t.race(ctx, lane{backtracking, learning})
	}
	return t.race(ctx, lane{backtracking}, lane{learning})
}

// classicSearch is backtracking in turns. A solution that it finds as another
// search wins would be lost, so it holds on to its latest until that is excluded.
type classicSearch struct {
	classic  *backtrack.Classic
	meter    *meter
	excluded map[grid.Digits]bool
	latest   *grid.Digits
}

func (c *classicSearch) next(ctx context.Context) (grid.Grid, sat.Status, error) {
	for c.latest == nil || c.excluded[*c.latest] {
		outcome := c.classic.Resume(ctx, backtrack.Limits{Solutions: 1, Budget: classicTurn})
		c.meter.conflicts.Add(outcome.Guesses)
		if outcome.Exhausted {
			return nil, sat.Unsatisfiable, nil
		}
		if outcome.Count == 0 {
			return nil, sat.Unknown, nil
		}
		c.latest = new(c.classic.First)
	}
	return c.latest.Grid(), sat.Satisfiable, nil
}

func (c *classicSearch) exclude(solution grid.Grid) { c.excluded[grid.DigitsOf(solution)] = true }
