package solve

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/technique"
)

// Rate is [Check], and gives a unique puzzle its Difficulty and its Grade on the
// scale of Sudoku Explainer. That scale knows only houses and pencil marks. A puzzle
// with other rules has no Grade, and the result's Reason says so.
func Rate(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canRefute}
	return t.checkThen(ctx, grid.Unique, func(*engine) (err error) {
		if t.result.Difficulty, err = encode.Rate(ctx, puzzle); err != nil {
			return err
		}
		rules, err := technique.Read(ctx, puzzle)
		if fault, ok := errors.AsType[*technique.UnsupportedError](err); ok {
			t.result.Reason = "no rating: " + fault.Reason
			return nil
		}
		if err == nil {
			t.result.Grade, err = technique.New(rules, puzzle.Givens, t.result.Solution).Rate(ctx, 0)
		}
		return err
	})
}

// Hinting says what [Hint] gives.
type Hinting struct {
	// All asks for every step to the solution, and not only the next.
	All bool
	// Symbols spells each value in the steps' text. Nil means the puzzle's digits.
	Symbols []string
}

// Hint is [Check], and gives a unique puzzle the easiest next step, in the result's
// Steps. The whole path is the one that [Rate] grades. If time runs out on the way,
// the status is Unknown, and Steps has those that were found.
//
// It returns a [*grid.InputError] for a puzzle with rules beyond houses and pencil marks.
func Hint(ctx context.Context, puzzle *grid.Puzzle, hinting Hinting, options Options) (grid.Result, error) {
	if err := puzzle.Validate(); err != nil {
		return grid.Result{}, err
	}
	symbols, err := hinting.symbolsFor(puzzle.Shape)
	if err != nil {
		return grid.Result{}, err
	}
	// Reading is quick, and a refusal should not wait for the search.
	rules, err := technique.Read(context.WithoutCancel(ctx), puzzle)
	if err != nil {
		return grid.Result{}, &grid.InputError{Source: puzzle.Source, Err: fmt.Errorf("no hint: %w", err)}
	}
	t := &task{puzzle: puzzle, options: options, needs: canRefute}
	return t.checkThen(ctx, grid.Unique, func(*engine) error {
		t.result.Steps = []grid.Step{}
		return technique.New(rules, puzzle.Givens, t.result.Solution).Steps(ctx, symbols, func(step grid.Step) bool {
			t.result.Steps = append(t.result.Steps, step)
			return hinting.All
		})
	})
}

func (h Hinting) symbolsFor(shape grid.Shape) ([]string, error) {
	if h.Symbols != nil && len(h.Symbols) < shape.Values {
		return nil, fmt.Errorf("there are %d symbols for %d values", len(h.Symbols), shape.Values)
	}
	symbols := h.Symbols
	for value := len(symbols) + 1; value <= shape.Values; value++ {
		symbols = append(symbols, strconv.Itoa(shape.Digit(value)))
	}
	return symbols, nil
}
