package solve

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/internal/engine/cube"
	"github.com/gridsat/gridsat/sat"
)

const backtrackName = "backtrack"

// Auto lets backtracking guess this often without finding a solution, and then
// turns to clause learning. Each budget costs a few milliseconds, about what
// the clause engines need to start on a hard puzzle, so little is lost either way.
const (
	classicBudget = 20_000
	// generalBudget is divided by the cells, with which the cost of a guess grows.
	generalBudget = 64_000
)

var (
	classicSearches = sync.Pool{New: func() any { return new(backtrack.Classic) }}
	generalSearches = sync.Pool{New: func() any { return new(backtrack.General) }}
)

// backtracks reports whether the engine begins by backtracking, where it can.
func (t *task) backtracks(e *engine) bool {
	return e.name == backtrackName || e.name == autoName && (t.options.Bulk || t.needs == canCount)
}

// backtrackOrPresolve takes the cheap first steps: presolve, and backtracking where the engine
// begins with that. over says that they settled the task or were stopped; otherwise t.reduced
// is set. A bare 9x9 is searched before its presolve, in a fraction of the time.
func (t *task) backtrackOrPresolve(ctx context.Context, e *engine) (over, exhausted bool, err error) {
	backtracks := t.backtracks(e)
	bare := backtracks && len(t.puzzle.Statements) == 0 && backtrack.IsClassic(t.puzzle.Shape)
	if bare {
		if over, exhausted, err = t.backtrackAs(ctx, e); over {
			return over, exhausted, err
		}
	}
	if err := t.presolve(ctx, e); err != nil || t.reduced.Refutation != "" {
		return true, err == nil, err
	}
	if backtracks && !bare && backtrack.Handles(t.reduced) {
		return t.backtrackAs(ctx, e)
	}
	return false, false, nil
}

// backtrackAs backtracks, for auto under a budget. If that runs out, the task is
// not over, and is as it was before.
func (t *task) backtrackAs(ctx context.Context, e *engine) (over, exhausted bool, err error) {
	budgeted := e.name == autoName
	if budgeted && t.visit != nil {
		// A listed solution cannot be taken back, so rehearse until the budget
		// can no longer run out.
		rehearsal := &task{puzzle: t.puzzle, reduced: t.reduced, limit: min(cmp.Or(t.limit, math.MaxUint64), backtrack.Plenty)}
		if over, _, err = rehearsal.backtrackAs(ctx, e); !over || err != nil {
			return over, false, err
		}
		budgeted = false
	}
	exhausted, err = t.backtrack(ctx, budgeted)
	if exhausted || t.satisfied || err != nil || ctx.Err() != nil {
		return true, exhausted, err
	}
	t.result = grid.Result{Engine: e.name, Stats: t.result.Stats}
	t.meter.solutions.Store(0)
	return false, false, nil
}

func enumerateBacktrack(ctx context.Context, t *task) (bool, error) { return t.backtrack(ctx, false) }

// manySolutions is where a count starts again on all jobs, after some tens of
// milliseconds on one. Tests lower it.
var manySolutions uint64 = 100_000

// backtrack does as [task.enumerate]. Only a bare 9x9 can do without presolve.
func (t *task) backtrack(ctx context.Context, budgeted bool) (exhausted bool, err error) {
	// Under a low limit, starting again would cost more than the other jobs gain.
	const lowLimit = 10
	if !t.sharesCount() || t.limit > 0 && t.limit <= lowLimit*manySolutions || t.result.Stats.Candidates > cube.CutVariables {
		return t.backtrackAlone(ctx, t.limit, budgeted)
	}
	if exhausted, err = t.backtrackAlone(ctx, manySolutions, budgeted); err != nil || t.result.Count < manySolutions {
		return exhausted, err
	}
	if t.reduced == nil {
		if t.reduced, err = encode.Presolve(ctx, t.puzzle, encode.Full); err != nil {
			return false, err
		}
	}
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	return t.countInCubes(ctx, 0, func() counter { return countByBacktracking })
}

func countByBacktracking(ctx context.Context, part *task, assume []sat.Lit) (exhausted bool, err error) {
	part.reduced = part.reduced.Within(part.decoder, assume)
	return part.backtrackAlone(ctx, part.limit, false)
}

// backtrackAlone backtracks on one job, up to a number of solutions or 0.
func (t *task) backtrackAlone(ctx context.Context, limit uint64, budgeted bool) (exhausted bool, err error) {
	t.result.Engine = backtrackName
	limits := backtrack.Limits{Solutions: limit, Counted: &t.meter.solutions}
	var outcome backtrack.Outcome
	if t.reduced == nil {
		outcome, err = t.searchClassic(ctx, nil, limits, budgeted)
	} else if marks, classic := backtrack.MarksOf(t.reduced); classic {
		outcome, err = t.searchClassic(ctx, &marks, limits, budgeted)
	} else {
		outcome, err = t.searchGeneral(ctx, limits, budgeted)
	}
	t.meter.conflicts.Add(outcome.Guesses)
	t.result.Count = outcome.Count
	t.satisfied = t.satisfied || t.limit > 0 && outcome.Count == t.limit
	if outcome.Exhausted && outcome.Count == 0 {
		if clash := t.puzzle.Clash(); clash != nil {
			t.result.Reason = clash.Error()
		}
	}
	return outcome.Exhausted, err
}

// kept is the number of solutions that a result holds. Without a visitor, the
// rest are only counted.
const kept = 2

func (t *task) searchClassic(ctx context.Context, marks *backtrack.Marks, limits backtrack.Limits, budgeted bool) (backtrack.Outcome, error) {
	if budgeted {
		limits.Budget = classicBudget
	}
	search := classicSearches.Get().(*backtrack.Classic)
	defer classicSearches.Put(search)
	givens := grid.DigitsOf(t.puzzle.Givens)
	if t.visit != nil {
		var err error
		defer func() { search.Visit = nil }()
		search.Visit = func(solution *grid.Digits) bool {
			err = t.offer(backtrackName, solution.Grid())
			return err == nil && !t.satisfied
		}
		outcome := search.Search(ctx, &givens, marks, limits)
		return outcome, err
	}
	outcome := search.Search(ctx, &givens, marks, limits)
	for _, solution := range []*grid.Digits{&search.First, &search.Second}[:min(outcome.Count, kept)] {
		if err := t.offer(backtrackName, solution.Grid()); err != nil {
			return outcome, err
		}
	}
	return outcome, nil
}

func (t *task) searchGeneral(ctx context.Context, limits backtrack.Limits, budgeted bool) (outcome backtrack.Outcome, err error) {
	if budgeted {
		limits.Budget = int64(generalBudget / (t.puzzle.Rows * t.puzzle.Columns))
	}
	shown := uint64(kept)
	if t.visit != nil {
		shown = math.MaxUint64
	}
	search := generalSearches.Get().(*backtrack.General)
	defer generalSearches.Put(search)
	outcome = search.Search(ctx, t.reduced, limits, shown, func(solution grid.Grid) bool {
		err = t.offer(backtrackName, solution)
		return err == nil && !t.satisfied
	})
	return outcome, err
}
