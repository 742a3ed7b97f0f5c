package encode

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

// Reaching the limit in earnest takes a gigabyte, so the builder starts just short of it.
func TestEachPrimitiveKeepsToTheLimit(t *testing.T) {
	puzzle, err := grid.New(grid.Square(9))
	require.NoError(t, err)
	reduced, err := Presolve(t.Context(), puzzle, Full)
	require.NoError(t, err)
	for _, kind := range []grid.Kind{grid.Whispers, grid.Sum, grid.Thermometer, grid.Cage, grid.Sandwich} {
		b := reduced.newBuilder(t.Context())
		b.declare()
		b.work = maxRuleWork - 6 // listing the rule takes five steps
		row, _ := b.rowOf(grid.Cell{})
		b.encodeAll(expand(b.Puzzle.Shape, grid.Rule{Kind: kind, Cells: row[:4], Values: []int{12}}))
		err := b.fault
		require.ErrorContains(t, err, "too large to encode", kind)
	}
}
