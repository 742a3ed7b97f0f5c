package render

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func TestEveryKindIsDrawnOrNamed(t *testing.T) {
	shape := grid.Square(4)
	elements := func(puzzle *grid.Puzzle) string {
		return Figure{Puzzle: puzzle, Values: puzzle.Givens, Symbol: strconv.Itoa}.drawing()
	}
	for _, kind := range grid.Kinds() {
		puzzle := oracle.Blanked(shape, 8, 1)
		bare := elements(puzzle)
		severalCells := func(rule grid.Rule) bool { return len(rule.Cells) != 1 }
		puzzle.Add(oracle.Variant(shape, kind).Filter(severalCells).Example(1))
		drawn, named := elements(puzzle) != bare, len(Undrawn(puzzle)) > 0
		assert.NotEqual(t, drawn, named, "%s must be either drawn or named in the caption", kind)
	}
}
