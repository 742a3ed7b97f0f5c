package setter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func TestASolutionFollowsItsPuzzle(t *testing.T) {
	solution := grid.Grid{{1, 2, 3, 4, 5, 6}, {4, 5, 6, 1, 2, 3}, {2, 3, 4, 5, 6, 1}, {5, 6, 1, 2, 3, 4}, {3, 4, 5, 6, 1, 2}, {6, 1, 2, 3, 4, 5}}
	p, err := grid.FromRows(solution)
	require.NoError(t, err)
	clear(p.Givens[0])
	p.Limit(grid.Cell{Column: 1}, 2, 5)
	for draw := range uint64(30) {
		symmetry := NewShuffle(p.Shape, 7, draw)
		shuffled, err := symmetry.Puzzle(p)
		require.NoError(t, err)
		assert.NoError(t, shuffled.Verify(symmetry.Grid(solution)))
		assert.Equal(t, 30, shuffled.Givens.Filled())
		assert.Len(t, shuffled.Statements, 1)
		assert.NotEqual(t, p.Givens, shuffled.Givens)
		assert.Equal(t, symmetry, NewShuffle(p.Shape, 7, draw))
	}

	p.Statements[0].Rules[0].Kind = grid.Forbid
	_, err = NewShuffle(p.Shape, 7, 0).Puzzle(p)
	assert.ErrorIs(t, err, errNotPlain)
}
