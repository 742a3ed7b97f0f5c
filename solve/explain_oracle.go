package solve

import (
	"context"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/conflict"
	"github.com/gridsat/gridsat/sat"
)

const (
	// maxSwitched is the candidates of the largest grid that gets one formula with
	// a selector for each statement: a 25x25. On larger ones presolve is faster.
	maxSwitched = 16_000
	// glanceConflicts is the budget of a glance.
	glanceConflicts = 50
	// After settleConflicts, a question gets a search of its own. That brings in
	// presolve, whose matching sees at once what clause learning takes ages to.
	settleConflicts = 20_000
)

// subsetOracle tells whether some of a puzzle's statements can hold together.
type subsetOracle struct {
	*explainer
	// switched has the bare shape, and a selector for each statement.
	switched *task
	clauses  sat.Engine
	numbers  map[sat.Lit]int
}

// asker hands its errors to fail, which ends ctx.
func (o *subsetOracle) asker(ctx context.Context, fail func(error)) conflict.Oracle {
	return func(on []int, effort conflict.Effort) (sat.Status, []int) {
		status, core, err := o.holds(ctx, on, effort)
		if err != nil {
			fail(err)
			return sat.Unknown, nil
		}
		return status, core
	}
}

func (o *subsetOracle) holds(ctx context.Context, on []int, effort conflict.Effort) (sat.Status, []int, error) {
	puzzle := o.with(on)
	if gridCandidates(puzzle.Shape) > maxSwitched {
		return o.afresh(ctx, on, puzzle, effort)
	}
	budget := int64(glanceConflicts)
	if effort == conflict.Settle {
		budget = settleConflicts
	}
	status, core, err := o.assume(ctx, on, puzzle, budget)
	if status != sat.Unknown || err != nil {
		return status, core, err
	}
	return o.afresh(ctx, on, puzzle, effort)
}

// afresh presolves the puzzle and, unless this is a glance, searches it.
func (o *subsetOracle) afresh(ctx context.Context, on []int, puzzle *grid.Puzzle, effort conflict.Effort) (sat.Status, []int, error) {
	reduced, err := encode.Presolve(ctx, puzzle, o.options.Presolve)
	switch {
	case err != nil:
		return sat.Unknown, nil, err
	case reduced.Refutation != "":
		return sat.Unsatisfiable, on, nil
	case effort == conflict.Glance || reduced.Open() > encode.MaxOpen:
		return sat.Unknown, nil, nil
	}
	switch result, err := o.settle(ctx, puzzle, 1); {
	case err != nil:
		return sat.Unknown, nil, err
	case result.Count == 0:
		return sat.Unsatisfiable, on, nil
	}
	return sat.Satisfiable, nil, nil
}

func (o *subsetOracle) open(ctx context.Context) error {
	t := &task{puzzle: o.with(nil), options: o.options, switchable: o.statements}
	if err := t.presolve(ctx, o.engine); err != nil {
		return err
	}
	if err := t.encode(ctx); err != nil {
		return err
	}
	o.switched, o.clauses, o.numbers = t, o.engine.open(t), map[sat.Lit]int{}
	for i, selector := range t.decoder.Selectors {
		o.numbers[selector] = i
	}
	return nil
}

func (o *subsetOracle) assume(ctx context.Context, on []int, puzzle *grid.Puzzle, budget int64) (sat.Status, []int, error) {
	if o.switched == nil {
		if err := o.open(ctx); err != nil {
			return sat.Unknown, nil, err
		}
	}
	query := sat.Query{Conflicts: budget}
	for _, i := range on {
		query.Assume = append(query.Assume, o.switched.decoder.Selectors[i])
	}
	_, answer, err := o.ask(ctx, o.switched, o.clauses, query, puzzle)
	core := make([]int, len(answer.Core))
	for i, selector := range answer.Core {
		core[i] = o.numbers[selector]
	}
	return answer.Status, core, err
}
