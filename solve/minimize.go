package solve

import (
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
