// Package solve answers questions about puzzles, and chooses the engine.
//
// Every function is safe to call from many goroutines. Every solution has been
// checked against the original puzzle. When the context ends, a function
// returns within a second with status [grid.Unknown], what it has found so far,
// and no error. Errors are for malformed puzzles and options, and failing solvers.
//
// # The race detector
//
// gophersat cannot be told to stop, so it is stopped by closing a channel that it
// sends to. The runtime makes that safe, but the race detector reports it. In a race
// build "auto" does not choose gophersat; do not cancel a search that names it.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// Options adjusts a search. The zero value suits most puzzles.
type Options struct {
	// Engine is one of [Engines]. Empty means "auto".
	Engine string
	// Solver is the command of an outside SAT or MaxSAT solver, to be the engine.
	// It runs without a shell, and its UNSAT or optimum is taken on trust.
	Solver string
	// NewEngine, if set, supplies an engine of your own for each formula, which it
	// must not change. Its models are checked, and its Unsatisfiable is believed.
	// It serves every function but [Best] and [Prove], and [Generate] calls it from
	// several goroutines.
	NewEngine func(*sat.Formula) sat.Engine
	// Jobs is the number of cores to use. 0 means all.
	Jobs int
	// Seed varies the search. With one job and one seed, a search that finishes
	// gives the same answer every time.
	Seed     uint64
	Presolve encode.Level
	// Encoding applies to the engines that take only clauses.
	Encoding sat.Encoding
	// Bulk says that the puzzle is one of many, so that auto prefers the engines
	// that start fastest.
	Bulk bool
	// Without names heuristics to turn off, so that a benchmark can see what they
	// earn. The names are listed in docs/engines.md, and may change.
	Without []string
	// IgnoreUnread asks about the rules that were read alone. See [Qualify].
	IgnoreUnread bool
	// Progress, if set, is called a few times a second from another goroutine,
	// and never after the function has returned.
	Progress func(Progress)

	// trusted is set once Solver has said UNSAT. A task's side questions share it.
	trusted *atomic.Bool
}

// Validate reports a mistake in the options. Each function here also does.
func (o *Options) Validate() error {
	if o.Jobs < 0 || o.Jobs > maxJobs {
		return fmt.Errorf("the number of jobs must be from 1 to %d, not %d", maxJobs, o.Jobs)
	}
	if _, err := o.engine(); err != nil {
		return err
	}
	_, err := cdcl.ParseHeuristics(o.Without)
	return errors.Join(o.Presolve.Validate(), o.Encoding.Validate(), err)
}

// switchedOff is Without, of options that are valid.
func (o *Options) switchedOff() cdcl.Heuristics {
	set, _ := cdcl.ParseHeuristics(o.Without)
	return set
}

// maxJobs catches typing mistakes, as each job holds its own copy of a search.
const maxJobs = 1024

// Solve finds a solution: the status is Solved, None or Unknown. It ignores the
// puzzle's objective.
func Solve(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canFind, limit: 1}
	return t.answer(ctx, grid.Solved, grid.None, grid.Solved)
}

// Check tells whether the solution is unique: the status is Unique, Multiple
// (with two solutions), None or Unknown.
func Check(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canRefute, limit: 2}
	return t.answer(ctx, grid.Multiple, grid.None, grid.Unique)
}

// Count counts solutions: the status is Exact, Unknown or, on reaching a limit
// other than 0, AtLeast.
func Count(ctx context.Context, puzzle *grid.Puzzle, limit uint64, options Options) (grid.Result, error) {
	return List(ctx, puzzle, limit, options, nil)
}

// List is Count, and also calls visit with each solution, one call at a time.
// If visit returns false, the status is AtLeast.
func List(ctx context.Context, puzzle *grid.Puzzle, limit uint64, options Options, visit func(grid.Grid) bool) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canCount, limit: limit, visit: visit}
	result, err := t.answer(ctx, grid.AtLeast, grid.Exact, grid.Exact)
	result.Solution, result.Other = nil, nil
	return result, err
}

// All yields each solution once. If it cannot finish, its last pair has the
// error, which is the context's when that has ended.
func All(ctx context.Context, puzzle *grid.Puzzle, options Options) iter.Seq2[grid.Grid, error] {
	return func(yield func(grid.Grid, error) bool) {
		wanted := true
		result, err := List(ctx, puzzle, 0, options, func(solution grid.Grid) bool {
			wanted = yield(solution, nil)
			return wanted
		})
		if err = cmp.Or(err, unfinished(ctx, result)); err != nil && wanted {
			yield(nil, err)
		}
	}
}
