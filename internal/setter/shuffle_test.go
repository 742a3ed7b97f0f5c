package setter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func TestASolutionFollowsItsPuzzle(t *testing.T) {
	solution := grid.Grid{{1, 2, 3, 4, 5, 6}, {4, 5, 6, 1, 2, 3}, {2, 3, 4, 5, 6, 1}, {5, 6, 1, 2, 3, 4}, {3, 4, 5, 6, 1, 2}, {6, 1, 2, 3, 4, 5}}
	p, err := grid.FromRows(solution)
	require.NoError(t, err)
	clear(p.Givens[0])
	p.Limit(grid.Cell{Column: 1}, 2, 5)
	for draw := range uint64(30) {
		symmetry := NewShuffle(p, 7, draw)
		shuffled, err := symmetry.Puzzle(p)
		require.NoError(t, err)
		assert.NoError(t, shuffled.Verify(symmetry.Grid(solution)))
		assert.Equal(t, 30, shuffled.Givens.Filled())
		assert.Len(t, shuffled.Statements, 1)
		assert.NotEqual(t, p.Givens, shuffled.Givens)
		assert.Equal(t, symmetry, NewShuffle(p, 7, draw))
	}

	p.Statements[0].Rules[0].Kind = grid.Minimum
	_, err = NewShuffle(p, 7, 0).Puzzle(p)
	assert.ErrorIs(t, err, errNotPlain)
}

func TestOwnRulesKeepTheirSolutions(t *testing.T) {
	for _, kind := range movable {
		shuffles := 0
		rapid.Check(t, func(t *rapid.T) {
			seed := rapid.Uint64().Draw(t, "seed")
			p := oracle.Blanked(grid.Square(4), 13, seed)
			p.Add(oracle.Variant(p.Shape, kind).Draw(t, "rule"))
			shuffle := NewShuffle(p, seed, 1)
			shuffled, err := shuffle.Puzzle(p)
			if p.Validate() != nil || err != nil {
				return
			}
			shuffles++
			var want []grid.Grid
			for _, solution := range oracle.Solutions(p) {
				want = append(want, shuffle.Grid(solution))
			}
			require.Equal(t, oracle.Sorted(want), oracle.Sorted(oracle.Solutions(shuffled)))
		})
		assert.Positive(t, shuffles, kind)
	}
}
