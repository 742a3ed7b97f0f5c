package solve

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// With turns this short, masks and clause learning each find some of the solutions.
func TestRacingOnAVariantListsEachSolutionOnce(t *testing.T) {
	defer func(turn int64) { masksTurn = turn }(masksTurn)
	engines := map[string]bool{}
	for seed := range uint64(18) {
		masksTurn = []int64{1, 600, 6000}[seed%3]
		puzzle := oracle.Blanked(grid.Square(6), 29, seed)
		puzzle.Add(grid.Rule{Kind: grid.Sum, Cells: []grid.Cell{{}, {Row: 1, Column: 1}, {Row: 2, Column: 2}, {Row: 3, Column: 3}}[:3+seed/9], Values: []int{10}, Compare: grid.NoLess})
		if seed%4 < 2 { // a choice takes helper variables, with which masks stays narrow and slower
			low := func(cell grid.Cell) grid.Rule {
				return grid.Rule{Kind: grid.Sum, Cells: []grid.Cell{cell, {Row: 5, Column: 5}}, Values: []int{9}, Compare: grid.AtMost}
			}
			puzzle.Add(grid.Rule{Kind: grid.Any, Rules: []grid.Rule{low(grid.Cell{Row: 4}), low(grid.Cell{Column: 4})}})
		}
		wanted, options := oracle.Solutions(puzzle), Options{Jobs: int(1 + seed%2), Seed: seed}
		var listed []grid.Grid
		result, err := List(t.Context(), puzzle, 0, options, func(solution grid.Grid) bool {
			listed = append(listed, solution)
			return true
		})
		require.NoError(t, err)
		require.Equal(t, oracle.Sorted(wanted), oracle.Sorted(listed))
		engines[result.Engine] = true
		result, err = Count(t.Context(), puzzle, 0, options)
		require.NoError(t, err)
		require.Equal(t, grid.Exact, result.Status)
		require.EqualValues(t, len(wanted), result.Count)
	}
	assert.True(t, engines[masksName] && engines[cdclName], engines)
}

// A puzzle that is too large to encode is left to the restarted search alone.
func TestRestartedMasksPassOverKnownSolutions(t *testing.T) {
	puzzle := oracle.Blanked(grid.Square(6), 29, 1)
	puzzle.Add(grid.Rule{Kind: grid.Sum, Cells: []grid.Cell{{}, {Row: 1, Column: 1}, {Row: 2, Column: 2}, {Row: 3, Column: 3}}, Values: []int{10}, Compare: grid.NoLess})
	wanted := oracle.Solutions(puzzle)
	const known = 3
	require.Greater(t, len(wanted), known)

	counting := &task{puzzle: puzzle}
	require.NoError(t, counting.presolve(t.Context(), &engine{}))
	outline, err := counting.reduced.Outline(t.Context())
	require.NoError(t, err)
	m, err := counting.restartWithTightSums(t.Context(), outline, wanted[:known])
	require.NoError(t, err)
	exhausted, err := m.finish(t.Context(), counting)
	require.NoError(t, err)
	assert.True(t, exhausted)
	assert.EqualValues(t, len(wanted)-known, counting.result.Count)
}
