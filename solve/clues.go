package solve

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
)

// Pruning says what [Minimize] may remove, and how hard it tries.
type Pruning struct {
	// Statements lets any statement go, such as a cage or a whole-grid rule.
	// Otherwise the clues are the givens, and the statements that only allow or
	// forbid values, such as pencil marks.
	Statements bool
	// Effort is the budget of conflicts for one clue. A clue that takes more
	// stays. 0 chooses by the size of the grid.
	Effort int64
}

var errEffort = errors.New("the effort cannot be negative")

// Minimize is [Check], and removes clues from a unique puzzle for as long as it
// stays unique. The seed decides their order. The result's Clues has the new
// puzzle; if time runs out, it is there all the same, unique but not minimal.
func Minimize(ctx context.Context, puzzle *grid.Puzzle, pruning Pruning, options Options) (grid.Result, error) {
	if pruning.Effort < 0 {
		return grid.Result{}, errEffort
	}
	t := &task{puzzle: puzzle, options: options, needs: canAssume}
	return t.checkThen(ctx, grid.Unique, func(e *engine) (err error) {
		t.result.Clues, err = setter.Minimize(ctx, t.prober(e), puzzle, t.result.Solution, pruning.Effort, pruning.covers)
		if err == nil {
			t.result.Difficulty, err = encode.Rate(ctx, t.result.Clues.Puzzle)
		}
		return err
	})
}

func (p Pruning) covers(statement grid.Statement) bool {
	return p.Statements || !slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool {
		return rule.Kind != grid.Allow && rule.Kind != grid.Forbid
	})
}

// sampleWork, divided by the square of the cells, is how many solutions guide the
// choice of clues: maxSample for a 9x9, and no more than the first two past 36x36.
const (
	maxSample  = 1000
	sampleWork = maxSample * 81 * 81
)

// Suggest is [Check], and finds a few givens that make a puzzle with several
// solutions unique. They are in the result's Clues, and lead to its Solution,
// which is the puzzle's stored solution if that is valid.
// Each of them is needed, though another choice may take fewer. If time runs out
// after the second solution, the status is Unknown and Clues has more than are needed.
func Suggest(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canAssume}
	return t.checkThen(ctx, grid.Multiple, func(e *engine) error { return t.suggest(ctx, e) })
}

func (t *task) suggest(ctx context.Context, e *engine) error {
	sample, err := t.sample(ctx)
	if err != nil {
		return err
	}
	var solution grid.Grid
	t.result.Clues, solution, err = setter.Suggest(ctx, t.prober(e), t.puzzle, sample)
	if !solution.Equal(t.result.Solution) {
		t.result.Solution, t.result.Other = solution, t.result.Solution
	}
	return err
}

// sample returns some distinct solutions: all of them, if they are few.
func (t *task) sample(ctx context.Context) ([]grid.Grid, error) {
	cells := t.puzzle.Height() * t.puzzle.Columns
	size := min(sampleWork/cells/cells, maxSample)
	if size <= 2 {
		return []grid.Grid{t.result.Solution, t.result.Other}, nil
	}
	var sample []grid.Grid
	result, err := List(ctx, t.puzzle, uint64(size), t.sideOptions(), func(solution grid.Grid) bool {
		sample = append(sample, solution)
		t.meter.step("sample", len(sample), size)
		return true
	})
	return sample, cmp.Or(err, unfinished(ctx, result))
}
