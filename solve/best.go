package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/colgen"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
)

// Best finds the solution that earns most under the puzzle's objective: the
// status is Optimal, None or, if the search ends early, Feasible or Unknown.
// No solution earns more than the result's Bound, unless the status is None.
//
// If the objective has goals or a grid to keep, those come first, and Bound speaks of
// the solutions that do as well on them.
//
// A proof can take very long, so give ctx a deadline. The engines that cannot
// prove also stop, as Feasible, when they have long ceased to improve.
func Best(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	found, err := bestOf(ctx, puzzle, options)
	if found.allSame {
		found.Warnings = append(found.Warnings, "every solution earns the same, so the first one found is optimal")
	}
	return found.Result, err
}

// optimum is the result of a search for the best.
type optimum struct {
	grid.Result
	// allSame says that there was a choice, and that the amounts make no difference to it.
	allSame bool
}

func bestOf(ctx context.Context, puzzle *grid.Puzzle, options Options) (optimum, error) {
	if puzzle.Objective.Ranked() {
		result, err := bestRanked(ctx, puzzle, options)
		return optimum{Result: result}, err
	}
	return best(ctx, puzzle, options, nil)
}

// best goes by profit alone. start is a solution to improve on, or nil.
func best(ctx context.Context, puzzle *grid.Puzzle, options Options, start grid.Grid) (optimum, error) {
	o := &optimisation{task: &task{puzzle: puzzle, options: options, needs: canOptimise}}
	result, err := o.run(ctx, func(e *engine) error {
		o.result.Bound = cellBound(puzzle)
		if err := o.startFrom(start, e); err != nil || o.result.Status == grid.Optimal {
			return err
		}
		if err := o.search(ctx, e); err != nil && ctx.Err() == nil {
			return err
		}
		return o.conclude(ctx)
	})
	allSame := o.constant && result.Solution != nil && result.Stats.Candidates > 0 && puzzle.Objective.Priced() && len(puzzle.Objective.Terms) > 0
	return optimum{result, allSame}, err
}

// cellBound lets each cell earn its most. It serves until there is a better one.
func cellBound(puzzle *grid.Puzzle) (bound int64) {
	if puzzle.Objective == nil {
		return 0
	}
	amounts := make([][]int64, len(puzzle.Givens)*puzzle.Columns)
	for _, term := range puzzle.Objective.Terms {
		byValue := &amounts[term.Cell.Row*puzzle.Columns+term.Cell.Column]
		if missing := term.Value - len(*byValue); missing > 0 {
			*byValue = append(*byValue, make([]int64, missing)...)
		}
		(*byValue)[term.Value-1] += term.Amount
	}
	for _, byValue := range amounts {
		if byValue != nil {
			bound += max(slices.Max(byValue), 0)
		}
	}
	return bound
}

// optimisation is an encoded task, and what its engines have found.
type optimisation struct {
	*task
	// engineName is the engine that was asked for.
	engineName string
	program    *dual.Program
	// root has propagated.
	root *dual.Node
	best *dual.Record
	// blocks is set for a roster that is relaxed person by person.
	blocks *colgen.Blocks
	// constant says that every solution is known to earn the same.
	constant bool
}

// startFrom takes a first solution before anything is encoded, so that a search of any
// size has one to show.
func (o *optimisation) startFrom(start grid.Grid, e *engine) error {
	engineName := e.name
	if e.name == autoName {
		engineName = rotationName
		if start == nil {
			start = rotation(o.puzzle, o.options.Seed)
		}
	}
	if start == nil {
		return nil
	}
	if err := o.take(engineName, start); err != nil {
		return err
	}
	if !o.puzzle.Objective.Priced() || len(o.puzzle.Objective.Terms) == 0 && o.result.Profit == o.result.Bound {
		o.result.Status = grid.Optimal
	}
	return nil
}

// take checks and prices a solution against the puzzle itself, and makes it the result's.
func (o *optimisation) take(engineName string, solution grid.Grid) error {
	if err := o.verifyFrom(engineName, solution); err != nil {
		return err
	}
	result := &o.result
	result.Status, result.Solution, result.Count, result.Engine = grid.Feasible, solution, 1, engineName
	if objective := o.puzzle.Objective; objective != nil {
		result.Profit = objective.Profit(solution)
	}
	return nil
}

// search encodes the puzzle and has the engine work on the record.
func (o *optimisation) search(ctx context.Context, e *engine) error {
	o.engineName = e.name
	// The engine goes by name alone, as its limits on enumerating do not apply to optimising.
	if err := o.presolve(ctx, &engine{name: e.name}); err != nil {
		return err
	}
	if o.reduced.Refutation != "" {
		o.result.Status, o.result.Bound = grid.None, 0
		return nil
	}
	if err := o.encode(ctx); err != nil {
		return err
	}
	o.program, o.best = dual.NewProgram(o.formula), dual.NewRecord(o.formula)
	o.best.Limit(o.result.Engine, o.result.Bound)
	if profit, constant := o.program.Constant(ctx); constant {
		o.constant = true
		o.best.Limit(o.result.Engine, profit)
	}
	o.root = dual.NewNode(o.program)
	if !o.root.Propagate() {
		o.best.Limit(o.result.Engine, dual.Nothing)
	}
	if start := o.result.Solution; start != nil {
		if model := o.modelOf(start); model != nil {
			o.best.Offer(o.result.Engine, model)
		}
	}
	o.meter.best.Store(o.best)
	if !o.unsettled(ctx) {
		return nil
	}
	return e.optimise(ctx, o)
}

// modelOf returns a model that stands for a solution, or nil if that would take a search.
func (o *optimisation) modelOf(solution grid.Grid) sat.Model {
	var chosen []int32
	for v, candidate := range o.decoder.Candidates {
		if solution.At(candidate.Cell()) == int(candidate.Value) {
			chosen = append(chosen, int32(v))
		}
	}
	return o.root.Complete(chosen, len(o.decoder.Candidates))
}

// conclude turns the record into the result.
func (o *optimisation) conclude(ctx context.Context) error {
	result := &o.result
	if o.best != nil {
		if err := o.takeRecord(); err != nil {
			return err
		}
	}
	if result.Status == grid.Feasible && ctx.Err() != nil {
		result.Stopped = stopCause(ctx)
	}
	return nil
}

func (o *optimisation) takeRecord() error {
	result := &o.result
	model, engineName := o.best.Best()
	if o.engineName != autoName {
		engineName = o.engineName
	}
	if model != nil && (result.Solution == nil || o.best.Profit() >= result.Profit) {
		solution, err := o.decoder.Decode(model)
		if err != nil {
			return err
		}
		if err := o.take(engineName, solution); err != nil {
			return err
		}
	}
	result.Bound = o.best.Bound()
	switch {
	case result.Solution == nil && o.best.Closed():
		result.Status, result.Bound, result.Engine = grid.None, 0, engineName
	case result.Solution == nil:
	// A model may pay for slack that it does not need, so it can earn less than its solution.
	case result.Profit < o.best.Profit() || result.Profit > result.Bound:
		return fmt.Errorf("%s priced a solution from %d to %d that earns %d", engineName, o.best.Profit(), result.Bound, result.Profit)
	case result.Profit == result.Bound:
		result.Status = grid.Optimal
	}
	return nil
}
