package solve_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/solve"
)

func TestQuestionsAboutUnusualPuzzles(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		puzzle := oracle.UnusualVariant().Draw(t, "puzzle")
		if solutions := oracle.Solutions(puzzle); len(solutions) > 0 {
			result, err := solve.Candidates(test.Context(), puzzle, solve.Options{Jobs: 1})
			require.NoError(t, err)
			for _, cell := range puzzle.AllCells() {
				var held []int
				for _, solution := range solutions {
					held = append(held, solution.At(cell))
				}
				slices.Sort(held)
				require.Equal(t, slices.Compact(held), result.Candidates.Possible[cell.Row][cell.Column], puzzle.Name(cell))
			}
			return
		}
		result, err := solve.Explain(test.Context(), puzzle, solve.Options{Jobs: 1})
		require.NoError(t, err)
		solvable := func(statements []grid.Statement) bool {
			found, err := solve.Solve(test.Context(), &grid.Puzzle{Shape: puzzle.Shape, Givens: puzzle.NewGrid(), Statements: statements}, solve.Options{Jobs: 1})
			require.NoError(t, err)
			return found.Status == grid.Solved
		}
		conflict := result.Explanation.Conflict
		require.False(t, solvable(conflict))
		for i := range conflict {
			require.True(t, solvable(slices.Concat(conflict[:i], conflict[i+1:])), "%s is not needed", conflict[i].Text)
		}
	})
}

func TestVerifyCompletesTheLayers(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		puzzle := oracle.UnusualVariant().Filter((*grid.Puzzle).Layered).Draw(t, "puzzle")
		bare := &grid.Puzzle{Shape: puzzle.Shape, Givens: puzzle.Givens}
		claim := puzzle.Main(rapid.SampledFrom(oracle.Solutions(bare)).Draw(t, "claim"))
		valid := slices.ContainsFunc(oracle.Solutions(puzzle), func(g grid.Grid) bool { return puzzle.Main(g).Equal(claim) })
		result, err := solve.Verify(puzzle, claim)
		require.NoError(t, err)
		require.Equal(t, map[bool]grid.Status{true: grid.Valid, false: grid.Invalid}[valid], result.Status, result.Reason)
	})
}

// The counts are those of Interactive Sudoku Solver.
func TestEachCutIntoRegionsCountsOnce(t *testing.T) {
	for box, want := range map[grid.Box]uint64{{}: 13872, {Rows: 2, Columns: 2}: 8688} {
		puzzle, err := grid.New(grid.Shape{Rows: 4, Columns: 4, Values: 4, Box: box, FoundRegions: 4})
		require.NoError(t, err)
		result, err := solve.Count(t.Context(), puzzle, 0, solve.Options{Jobs: 1})
		require.NoError(t, err)
		assert.Equal(t, want, result.Count)
	}
}
