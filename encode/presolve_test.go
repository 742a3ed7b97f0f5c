package encode_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func TestPresolveKeepsEverySolution(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		puzzle := oracle.Puzzle().Draw(t, "puzzle")
		reduced, err := encode.Presolve(test.Context(), puzzle, encode.Full)
		require.NoError(t, err)
		for _, solution := range oracle.Solutions(puzzle) {
			require.Empty(t, reduced.Refutation)
			for row, values := range solution {
				for column, value := range values {
					require.True(t, slices.Contains(slices.Collect(reduced.Candidates(grid.Cell{Row: row, Column: column})), value))
				}
			}
		}
	})
}

// Each case leaves a 1 in the cell after singles, and not after full presolve.
func TestFullPresolveGoesPastSingles(t *testing.T) {
	others := []int{2, 3, 4, 5, 6, 7, 8, 9}
	for name, c := range map[string]struct {
		mark func(*grid.Puzzle)
		cell grid.Cell
	}{
		"locked candidates": {func(p *grid.Puzzle) {
			for column := 3; column < 9; column++ {
				p.Limit(grid.Cell{Column: column}, others...)
			}
		}, grid.Cell{Row: 1}},
		"naked triple": {func(p *grid.Puzzle) {
			for _, column := range []int{0, 3, 6} {
				p.Limit(grid.Cell{Column: column}, 1, 2, 3)
			}
		}, grid.Cell{Column: 1}},
		"x-wing": {func(p *grid.Puzzle) {
			for _, column := range []int{1, 2, 4, 5, 6, 7, 8} {
				p.Limit(grid.Cell{Column: column}, others...)
				p.Limit(grid.Cell{Row: 3, Column: column}, others...)
			}
		}, grid.Cell{Row: 8}},
	} {
		puzzle, err := grid.New(grid.Square(9))
		require.NoError(t, err)
		c.mark(puzzle)
		for level, kept := range map[encode.Level]bool{encode.Singles: true, encode.Full: false} {
			reduced, err := encode.Presolve(t.Context(), puzzle, level)
			require.NoError(t, err)
			assert.Equal(t, kept, slices.Contains(slices.Collect(reduced.Candidates(c.cell)), 1), "%s, %s", name, level)
		}
	}
}

func TestOnlyOpenCandidatesBecomeVariables(t *testing.T) {
	puzzle, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	require.NoError(t, err)
	for level, want := range map[encode.Level]int{encode.None: 64, encode.Singles: 24} {
		reduced, err := encode.Presolve(t.Context(), puzzle, level)
		require.NoError(t, err)
		formula, _, err := reduced.Formula(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, formula.Vars)
	}
}

func TestValuesSpanSeveralWords(t *testing.T) {
	puzzle := oracle.Patterned(144, 1000, 1)
	reduced, err := encode.Presolve(t.Context(), puzzle, encode.Full)
	require.NoError(t, err)
	require.Zero(t, reduced.Open())
	assert.NoError(t, puzzle.Verify(reduced.Fixed()))
}

func BenchmarkPresolve(b *testing.B) {
	puzzle := oracle.Patterned(64, 2000, 1)
	for b.Loop() {
		_, err := encode.Presolve(b.Context(), puzzle, encode.Full)
		require.NoError(b, err)
	}
}

func TestARefutationSpeaksOfDigits(t *testing.T) {
	puzzle, err := grid.New(grid.Shape{Rows: 3, Columns: 3, Values: 3, Offset: -1})
	require.NoError(t, err)
	puzzle.Add(grid.Rule{Kind: grid.Forbid, Cells: puzzle.Houses()[0].Cells, Values: []int{puzzle.Value(0)}})
	reduced, err := encode.Presolve(t.Context(), puzzle, encode.Singles)
	require.NoError(t, err)
	assert.Equal(t, "row 1 has no place left for 0", reduced.Refutation)
}
