package technique

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

// Rules is a puzzle without its givens, as the techniques read it: houses, and the
// values that each cell may hold. Goroutines may share it.
type Rules struct {
	*layout
	// allowed is by cell. It is nil if every cell may hold every value.
	allowed []mask
}

// UnsupportedError says why the techniques do not cover a puzzle.
type UnsupportedError struct{ Reason string }

func (e *UnsupportedError) Error() string { return e.Reason }

func unsupported(format string, args ...any) error {
	return &UnsupportedError{fmt.Sprintf(format, args...)}
}

// Read returns the rules of a valid puzzle, or an [*UnsupportedError] if houses and
// pencil marks do not say all that it does.
func Read(ctx context.Context, puzzle *grid.Puzzle) (*Rules, error) {
	if puzzle.Values > maxValues || puzzle.Rows*puzzle.Columns > maxCells {
		return nil, unsupported("the techniques take at most %d values and %d cells", maxValues, maxCells)
	}
	if puzzle.Layered() {
		return nil, unsupported("the techniques do not cover extra cells, or regions to be found")
	}
	var marks []grid.Rule
	others := puzzle.Clone()
	others.Statements = slices.DeleteFunc(others.Statements, func(statement grid.Statement) bool {
		if slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool { return markTests[rule.Kind] == nil }) {
			return false
		}
		marks = append(marks, statement.Rules...)
		return true
	})
	l, err := layoutOf(ctx, others)
	if err != nil {
		return nil, err
	}
	return &Rules{l, l.allowedBy(puzzle.Shape, marks)}, nil
}

// markTests has the kinds of rule that speak of each of their cells alone, and tells
// whether one lets a cell hold a value.
var markTests = map[grid.Kind]func(rule grid.Rule, shape grid.Shape, value int) bool{
	grid.Allow:  func(rule grid.Rule, _ grid.Shape, value int) bool { return slices.Contains(rule.Values, value) },
	grid.Forbid: func(rule grid.Rule, _ grid.Shape, value int) bool { return !slices.Contains(rule.Values, value) },
	grid.Odd:    func(_ grid.Rule, shape grid.Shape, value int) bool { return shape.Digit(value)%2 == 1 },
	grid.Even:   func(_ grid.Rule, shape grid.Shape, value int) bool { return shape.Digit(value)%2 == 0 },
}

func (l *layout) allowedBy(shape grid.Shape, marks []grid.Rule) []mask {
	if marks == nil {
		return nil
	}
	banned := map[grid.Cell]mask{}
	for _, rule := range marks {
		var values mask
		for value := range l.values {
			if !markTests[rule.Kind](rule, shape, value+1) {
				values |= bit(value)
			}
		}
		for _, cell := range rule.Cells {
			banned[cell] |= values
		}
	}
	allowed := make([]mask, len(l.cells))
	for number, cell := range l.cells {
		allowed[number] = ^banned[cell]
	}
	return allowed
}

// cachedSide is the largest side whose layout is kept for good. Only small puzzles
// come by the thousand.
const cachedSide = 16

type plainShape struct {
	side int
	box  grid.Box
}

var plainLayouts sync.Map // plainShape to *layout

// layoutOf may change the puzzle, which has no pencil marks.
func layoutOf(ctx context.Context, puzzle *grid.Puzzle) (*layout, error) {
	cached := puzzle.Plain() && len(puzzle.Statements) == 0 && puzzle.Values <= cachedSide
	key := plainShape{puzzle.Values, puzzle.Box}
	if l, known := plainLayouts.Load(key); known && cached {
		return l.(*layout), nil
	}
	houses, err := housesOf(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	l := newLayout(puzzle.Shape, houses)
	if cached {
		plainLayouts.Store(key, l)
	}
	return l, nil
}

// housesOf asks the encoder for the houses of each statement, which must say no more.
func housesOf(ctx context.Context, puzzle *grid.Puzzle) ([]grid.House, error) {
	houses := slices.Clone(puzzle.Houses())
	own, statements := len(houses), puzzle.Statements
	puzzle.Givens = grid.NewGrid(puzzle.Rows, puzzle.Columns)
	for i, statement := range statements {
		puzzle.Statements = statements[i : i+1]
		reduced, err := encode.Presolve(ctx, puzzle, encode.None)
		if err != nil {
			return nil, err
		}
		countsOtherwise := func(h grid.House) bool { return h.Max != 1 || h.Min != 0 && len(h.Cells) != puzzle.Values }
		if !reduced.HousesOnly() || slices.ContainsFunc(reduced.Houses[own:], countsOtherwise) {
			return nil, unsupported("the techniques cover only houses and pencil marks, and not %q", statement.Text)
		}
		for _, house := range reduced.Houses[own:] {
			if len(house.Cells) > 1 {
				houses = append(houses, grid.House{Name: extraName(house.Cells), Cells: house.Cells})
			}
		}
	}
	return houses, nil
}

// extraName tells apart the houses of one rule, which the encoder names alike.
func extraName(cells []grid.Cell) string {
	noun := "extra region"
	if formOf(cells) == diagonal {
		noun = "diagonal"
	}
	return fmt.Sprintf("the %s from %v to %v", noun, cells[0], cells[len(cells)-1])
}
