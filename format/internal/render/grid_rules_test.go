package render

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/variant"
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
		rule, legend := puzzle.Statements[0].Rules[0], variant.Legend(puzzle, nil)
		require.Len(t, legend, 2, kind)
		assert.Equal(t, variant.Drawn(shape, rule), elements(puzzle) != bare, kind)
		if !variant.Drawn(shape, rule) && !kind.Global() && !kind.Takes(grid.PartRules) {
			assert.Regexp(t, `r\dc\d`, legend[1], "%s has no mark, so its cells must be named", kind)
		}
	}
}
