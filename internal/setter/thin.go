package setter

import (
	"context"
	"slices"
	"sync"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/sat"
)

// effortFor is the default budget of conflicts for one clue. Up to 20x20 it is
// all but never reached. On larger sides most of the last clues do reach it, so
// it falls as they get more numerous and their conflicts dearer. Ten
// times as much removes only a percent or two more clues.
func effortFor(shape grid.Shape) int64 {
	const (
		provable = 20
		ample    = 200_000
		work     = 50_000_000_000
		least    = 10
	)
	if shape.Values <= provable {
		return ample
	}
	cells := int64(shape.Rows * shape.Columns)
	return max(work/cells/cells/cells, least)
}

// thinner takes clues from a puzzle, and keeps its solution the only one.
type thinner struct {
	*analysis.Prober
	// puzzle is the thinner's own, and is unique between calls.
	puzzle   *grid.Puzzle
	solution grid.Grid
	effort   int64
	// unsettled counts the clues that stayed because the budget ran out.
	unsettled int
	// classic, if set, answers for a bare 9x9.
	classic *backtrack.Classic
	general backtrack.General
}

// newThinner returns a thinner that takes over a puzzle. An effort of 0 is the default.
func newThinner(p *analysis.Prober, puzzle *grid.Puzzle, solution grid.Grid, effort int64) (_ *thinner, release func()) {
	t := &thinner{Prober: p, puzzle: puzzle, solution: solution, effort: effort}
	if effort == 0 {
		t.effort = effortFor(puzzle.Shape)
	}
	if !takesClassic(p, puzzle) {
		return t, func() {}
	}
	t.classic = classicSearches.Get().(*backtrack.Classic)
	return t, func() { classicSearches.Put(t.classic) }
}

var classicSearches = sync.Pool{New: func() any { return new(backtrack.Classic) }}

func takesClassic(p *analysis.Prober, puzzle *grid.Puzzle) bool {
	return p.AnyEngine && len(puzzle.Statements) == 0 && backtrack.IsClassic(puzzle.Shape)
}

func (t *thinner) restore(cells ...grid.Cell) {
	for _, cell := range cells {
		t.puzzle.Givens[cell.Row][cell.Column] = t.solution.At(cell)
	}
}

// dropGivens removes all of the givens, or none.
func (t *thinner) dropGivens(ctx context.Context, cells ...grid.Cell) (dropped bool, err error) {
	for i, cell := range cells {
		t.puzzle.Givens[cell.Row][cell.Column] = 0
		if status, err := t.differAt(ctx, cell); status != sat.Unsatisfiable {
			t.restore(cells[:i+1]...)
			if status == sat.Unknown && err == nil {
				t.unsettled += len(cells)
			}
			return false, err
		}
	}
	return true, nil
}

// differAt looks for a solution with another value in the cell. If the cell's
// given is all that has gone, every new solution has one.
func (t *thinner) differAt(ctx context.Context, cell grid.Cell) (sat.Status, error) {
	if t.classic != nil {
		return t.classicDiffersAt(ctx, cell)
	}
	trial := *t.puzzle
	forbid := grid.Rule{Kind: grid.Forbid, Cells: []grid.Cell{cell}, Values: []int{t.solution.At(cell)}}
	trial.Statements = append(slices.Clip(trial.Statements), grid.Statement{Text: "it is another solution", Rules: []grid.Rule{forbid}})
	reduced, err := encode.Presolve(ctx, &trial, t.Presolve)
	if err != nil {
		return sat.Unknown, err
	}
	if status := t.backtrack(ctx, reduced); status != sat.Unknown {
		return status, nil
	}
	_, status, err := t.FindIn(ctx, reduced, nil, t.effort)
	return status, err
}

// quickGuesses is about what plain search does in the time that building a formula takes.
const quickGuesses = 1000

// backtrack settles most questions about a small grid of houses without a formula.
func (t *thinner) backtrack(ctx context.Context, reduced *encode.Reduced) sat.Status {
	if !t.AnyEngine || reduced.Refutation != "" || t.puzzle.Rows*t.puzzle.Columns > smallCells || !backtrack.Handles(reduced) {
		return sat.Unknown
	}
	limits := backtrack.Limits{Solutions: 1, Budget: min(quickGuesses, t.effort)}
	return t.statusOf(t.general.Search(ctx, reduced, limits, 0, nil))
}

func (t *thinner) statusOf(outcome backtrack.Outcome) sat.Status {
	t.Conflicts.Add(outcome.Guesses)
	switch {
	case outcome.Count > 0:
		return sat.Satisfiable
	case outcome.Exhausted:
		return sat.Unsatisfiable
	}
	return sat.Unknown
}

const anyDigit = 1<<9 - 1

var anyDigits = backtrack.Marks(slices.Repeat([]uint16{anyDigit}, len(backtrack.Marks{})))

func (t *thinner) classicDiffersAt(ctx context.Context, cell grid.Cell) (sat.Status, error) {
	givens, marks := grid.DigitsOf(t.puzzle.Givens), anyDigits
	marks[cell.Row*9+cell.Column] &^= 1 << (t.solution.At(cell) - 1)
	if status := t.statusOf(t.classic.Search(ctx, &givens, &marks, backtrack.Limits{Solutions: 1})); status != sat.Unknown {
		return status, nil
	}
	return sat.Unknown, ctx.Err()
}

// dropStatement removes the puzzle's statement of that index, if it can go.
func (t *thinner) dropStatement(ctx context.Context, index int) (dropped bool, err error) {
	trial := *t.puzzle
	trial.Statements = slices.Delete(slices.Clone(trial.Statements), index, index+1)
	_, status, err := t.Find(ctx, &trial, t.solution, t.effort)
	if status == sat.Unsatisfiable {
		t.puzzle.Statements = trial.Statements
	} else if status == sat.Unknown && err == nil {
		t.unsettled++
	}
	return status == sat.Unsatisfiable, err
}

// dropEach tries the givens in order, and returns those that went.
func (t *thinner) dropEach(ctx context.Context, cells []grid.Cell) (dropped []grid.Cell, err error) {
	for done, cell := range cells {
		t.progress(done, len(cells))
		gone, err := t.dropGivens(ctx, cell)
		if err != nil {
			return dropped, err
		}
		if gone {
			dropped = append(dropped, cell)
		}
	}
	return dropped, nil
}

func (t *thinner) progress(done, total int) {
	if t.classic == nil { // a 9x9 is over before anyone looks
		t.Step("clues", done, total)
	}
}

// clues describes the puzzle as it stands. finished says that each clue was tried.
func (t *thinner) clues(finished bool) *grid.Clues {
	return &grid.Clues{Puzzle: t.puzzle, Minimal: finished && t.unsettled == 0, Unsettled: t.unsettled}
}

// dropUpTo removes the givens if the ladder of that difficulty still finishes
// the puzzle, which also proves it unique.
func (t *thinner) dropUpTo(ctx context.Context, limit grid.Difficulty, cells []grid.Cell) (dropped bool, err error) {
	erase(t.puzzle.Givens, cells)
	difficulty, err := encode.Rate(ctx, t.puzzle)
	if dropped = err == nil && slices.Index(difficulties, difficulty) <= slices.Index(difficulties, limit); !dropped {
		t.restore(cells...)
	}
	return dropped, err
}

// needsAll reports whether each given is proved to be needed.
func (t *thinner) needsAll(ctx context.Context, cells []grid.Cell) (bool, error) {
	for _, cell := range cells {
		if t.puzzle.Givens.At(cell) == 0 {
			continue
		}
		t.puzzle.Givens[cell.Row][cell.Column] = 0
		status, err := t.differAt(ctx, cell)
		if t.restore(cell); status != sat.Satisfiable {
			return false, err
		}
	}
	return true, nil
}
