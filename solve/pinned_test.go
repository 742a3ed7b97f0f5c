package solve_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/solve"
)

func TestEmptyVariantsAgreeWithBruteForce(t *testing.T) {
	shapes := []grid.Shape{
		grid.Square(4),
		grid.Jigsaw(grid.Grid{{1, 1, 1, 2}, {3, 1, 2, 2}, {3, 3, 4, 2}, {3, 4, 4, 4}}),
		grid.Jigsaw(grid.Grid{{1, 1, 1, 2}, {1, 2, 2, 2}, {3, 3, 3, 4}, {3, 4, 4, 4}}),
		grid.Jigsaw(grid.Grid{{1, 1, 2, 2}, {1, 3, 3, 2}, {1, 3, 4, 2}, {4, 3, 4, 4}}),
	}
	for _, shape := range shapes {
		for _, kind := range []grid.Kind{grid.FallingDiagonal, grid.AntiKnight, grid.AntiKing, grid.NonConsecutive} {
			puzzle, err := grid.New(shape)
			require.NoError(t, err)
			puzzle.Add(grid.Rule{Kind: kind})
			wanted := []grid.Status{grid.None, grid.Unique, grid.Multiple}[min(len(oracle.Solutions(puzzle)), 2)]
			for _, engine := range []string{"auto", "cdcl"} {
				result, err := solve.Check(t.Context(), puzzle, solve.Options{Engine: engine, Jobs: 1})
				require.NoError(t, err)
				require.Equal(t, wanted, result.Status, "%v on %v", kind, shape.Regions)
			}
		}
	}
}
