package encode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

func block(top, left, rows, columns int) (cells []grid.Cell) {
	for i := range rows * columns {
		cells = append(cells, grid.Cell{Row: top + i/columns, Column: left + i%columns})
	}
	return cells
}

func sumOf(total int, cells []grid.Cell) grid.Rule {
	return grid.Rule{Kind: grid.Sum, Cells: cells, Values: []int{total}}
}

func TestPresolveRefutesSums(t *testing.T) {
	for name, c := range map[string]struct {
		side   int
		rules  []grid.Rule
		reason string
	}{
		"two rows":        {9, []grid.Rule{sumOf(91, block(0, 0, 2, 9))}, "out of its cells' reach"},
		"a long row":      {16, []grid.Rule{sumOf(135, block(3, 0, 1, 16))}, "out of its cells' reach"},
		"halves of a row": {9, []grid.Rule{sumOf(20, block(0, 0, 1, 4)), sumOf(24, block(0, 4, 1, 5))}, "do not agree"},
		"parity": {9, []grid.Rule{
			sumOf(9, block(0, 0, 1, 2)), sumOf(9, block(0, 1, 1, 2)), sumOf(9, []grid.Cell{{}, {Column: 2}}),
		}, "do not agree"},
		"high sums in a box": {9, []grid.Rule{sumOf(21, block(0, 0, 1, 3)), sumOf(21, block(1, 0, 1, 3))}, "more high or low values"},
		"two true rows":      {9, []grid.Rule{sumOf(90, block(0, 0, 2, 9)), sumOf(20, block(0, 0, 1, 4))}, ""},
	} {
		puzzle, err := grid.New(grid.Square(c.side))
		require.NoError(t, err)
		for _, rule := range c.rules {
			puzzle.Add(rule)
		}
		reduced, err := encode.Presolve(t.Context(), puzzle, encode.Full)
		require.NoError(t, err)
		assert.Contains(t, reduced.Refutation, c.reason, name)
		assert.Equal(t, c.reason == "", reduced.Refutation == "", name)
	}
}

func TestOnlyAProofsFormulaLacksImpliedSums(t *testing.T) {
	puzzle, err := grid.New(grid.Square(9))
	require.NoError(t, err)
	puzzle.Add(sumOf(80, block(0, 0, 2, 8)))
	presolved, err := encode.Presolve(t.Context(), puzzle, encode.Full)
	require.NoError(t, err)
	implied, _, err := presolved.Constraints(t.Context())
	require.NoError(t, err)
	stated, _, err := encode.ReduceForProof(puzzle).Constraints(t.Context())
	require.NoError(t, err)
	assert.Len(t, stated.Constraints, 1)
	assert.Greater(t, len(implied.Constraints), 1)
}
