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
func (s *statementSolver) asSubsetSolver(ctx context.Context, fail func(error)) subsetSolver {
	return func(on []int, level rigour) (sat.Status, []int) {
		status, core, err := s.holds(ctx, on, level)
		if err != nil {
			fail(err)
			return sat.Unknown, nil
		}
		return status, core
	}
}

func (s *statementSolver) holds(ctx context.Context, on []int, level rigour) (status sat.Status, core []int, err error) {
	puzzle, budget := s.with(on), rigourConflicts[level]
	candidates := gridCandidates(puzzle.Shape)
	if candidates <= maxSwitched {
		if status, core, err = s.assume(ctx, on, puzzle, budget); status != sat.Unknown || err != nil {
			return status, core, err
		}
	}
	// Presolve's matching sees at once some things that clause learning takes ages to.
	reduced, err := encode.Presolve(ctx, puzzle, s.Presolve)
	switch {
	case err != nil:
	case reduced.Refutation != "":
		status = sat.Unsatisfiable
	case level == settle && reduced.Open() <= encode.MaxOpen:
		status, err = s.search(ctx, puzzle)
	case candidates > maxSwitched && reduced.Open() <= rigourCandidates[level]:
		_, status, err = s.FindIn(ctx, reduced, nil, budget)
	}
	return status, on, err
}

func (s *statementSolver) search(ctx context.Context, puzzle *grid.Puzzle) (sat.Status, error) {
	result, err := s.Settle(ctx, puzzle, 1)
	switch {
	case err != nil:
		return sat.Unknown, err
	case result.Count == 0:
		return sat.Unsatisfiable, nil
	}
	return sat.Satisfiable, nil
}

func (s *statementSolver) open(ctx context.Context) error {
	reduced, err := encode.Presolve(ctx, s.with(nil), s.Presolve)
	if err != nil {
		return err
	}
	formula, decoder, err := reduced.Formula(ctx, s.statements...)
	if err != nil {
		return err
	}
	s.switched, s.numbers = s.start(formula, decoder), map[sat.Lit]int{}
	for i, selector := range decoder.Selectors {
		s.numbers[selector] = i
	}
	return nil
}

func (s *statementSolver) assume(ctx context.Context, on []int, puzzle *grid.Puzzle, budget int64) (sat.Status, []int, error) {
	if s.switched == nil {
		if err := s.open(ctx); err != nil {
			return sat.Unknown, nil, err
		}
	}
	query := sat.Query{Conflicts: budget}
	for _, i := range on {
		query.Assume = append(query.Assume, s.switched.Selectors[i])
	}
	_, answer, err := s.switched.ask(ctx, query, puzzle)
	core := make([]int, len(answer.Core))
	for i, selector := range answer.Core {
		core[i] = s.numbers[selector]
	}
	return answer.Status, core, err
}
