package analysis

import (
	"context"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// maxSwitched is the candidates of the largest grid that gets one formula with a
// selector for each statement: a 25x25. On larger ones presolve is faster.
const maxSwitched = 16_000

// rigourConflicts has the budget of each level. A question that is to be settled
// then gets a search of its own, with the whole choice of engines.
var rigourConflicts = map[rigour]int64{glance: 50, try: 1000, settle: 20_000}

// rigourCandidates is the most that presolve may leave open on a larger grid, for
// a search to be worth its formula.
var rigourCandidates = map[rigour]int{glance: 0, try: maxSwitched}

// statementSolver tells whether some of a puzzle's statements can hold together.
type statementSolver struct {
	*explainer
	// switched has the bare shape, and a selector for each statement.
	switched *session
	numbers  map[sat.Lit]int
}

// asSubsetSolver hands its errors to fail, which ends ctx.
func (o *statementSolver) asSubsetSolver(ctx context.Context, fail func(error)) subsetSolver {
	return func(on []int, level rigour) (sat.Status, []int) {
		status, core, err := o.holds(ctx, on, level)
		if err != nil {
			fail(err)
			return sat.Unknown, nil
		}
		return status, core
	}
}

func (o *statementSolver) holds(ctx context.Context, on []int, level rigour) (status sat.Status, core []int, err error) {
	puzzle, budget := o.with(on), rigourConflicts[level]
	candidates := gridCandidates(puzzle.Shape)
	if candidates <= maxSwitched {
		if status, core, err = o.assume(ctx, on, puzzle, budget); status != sat.Unknown || err != nil {
			return status, core, err
		}
	}
	// Presolve's matching sees at once some things that clause learning takes ages to.
	reduced, err := encode.Presolve(ctx, puzzle, o.Presolve)
	switch {
	case err != nil:
	case reduced.Refutation != "":
		status = sat.Unsatisfiable
	case level == settle && reduced.Open() <= encode.MaxOpen:
		status, err = o.search(ctx, puzzle)
	case candidates > maxSwitched && reduced.Open() <= rigourCandidates[level]:
		_, status, err = o.FindIn(ctx, reduced, nil, budget)
	}
	return status, on, err
}

func (o *statementSolver) search(ctx context.Context, puzzle *grid.Puzzle) (sat.Status, error) {
	result, err := o.Settle(ctx, puzzle, 1)
	switch {
	case err != nil:
		return sat.Unknown, err
	case result.Count == 0:
		return sat.Unsatisfiable, nil
	}
	return sat.Satisfiable, nil
}

func (o *statementSolver) open(ctx context.Context) error {
	reduced, err := encode.Presolve(ctx, o.with(nil), o.Presolve)
	if err != nil {
		return err
	}
	formula, decoder, err := reduced.Formula(ctx, o.statements...)
	if err != nil {
		return err
	}
	o.switched, o.numbers = o.start(formula, decoder), map[sat.Lit]int{}
	for i, selector := range decoder.Selectors {
		o.numbers[selector] = i
	}
	return nil
}

func (o *statementSolver) assume(ctx context.Context, on []int, puzzle *grid.Puzzle, budget int64) (sat.Status, []int, error) {
	if o.switched == nil {
		if err := o.open(ctx); err != nil {
			return sat.Unknown, nil, err
		}
	}
	query := sat.Query{Conflicts: budget}
	for _, i := range on {
		query.Assume = append(query.Assume, o.switched.Selectors[i])
	}
	_, answer, err := o.switched.ask(ctx, query, puzzle)
	core := make([]int, len(answer.Core))
	for i, selector := range answer.Core {
		core[i] = o.numbers[selector]
	}
	return answer.Status, core, err
}
