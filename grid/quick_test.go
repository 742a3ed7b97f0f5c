package grid

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTheQuickCheckAgreesWithTheThoroughOne(t *testing.T) {
	boxes := []Box{{1, 1}, {2, 2}, {2, 3}, {3, 2}, {3, 3}, {7, 9}}
	for range 5 {
		rapid.Check(t, func(t *rapid.T) {
			box := rapid.SampledFrom(boxes).Draw(t, "box")
			side := box.Rows * box.Columns
			g := NewGrid(side, side)
			for row := range g {
				for column := range g[row] {
					g[row][column] = (row%box.Rows*box.Columns+row/box.Rows+column)%side + 1
				}
			}
			p := &Puzzle{Shape: Shape{Rows: side, Columns: side, Values: side, Box: box}, Givens: NewGrid(side, side)}
			index := rapid.IntRange(0, side-1)
			i, j, k := index.Draw(t, "i"), index.Draw(t, "j"), index.Draw(t, "k")
			switch rapid.IntRange(0, 4).Draw(t, "damage") {
			case 0: // only to boxes
				g[i], g[j] = g[j], g[i]
			case 1: // not to rows
				g[i][j], g[i][k] = g[i][k], g[i][j]
			case 2: // not to columns
				g[j][i], g[k][i] = g[k][i], g[j][i]
			case 3:
				g[i][j] = rapid.SampledFrom([]int{-1, 0, k + 1, side + 1, g[i][j] + 64}).Draw(t, "value")
			case 4:
				p.Givens[i][j] = k + 1
			}
			if rapid.Bool().Draw(t, "latin") {
				p.Box = Box{}
			}
			require.Equal(t, p.verifyFilling(g) == nil, p.plainlyFilled(g))
		})
	}
}
