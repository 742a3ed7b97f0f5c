package encode_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// jigsawFor bends a shape's boxes by swapping cells that hold the same value.
func jigsawFor(shape grid.Shape, solution grid.Grid, random *rand.Rand) grid.Shape {
	regions, cells := grid.NewGrid(shape.Rows, shape.Columns), shape.Cells()
	for i, box := range shape.Boxes() {
		for _, cell := range box.Cells {
			regions[cell.Row][cell.Column] = i + 1
		}
	}
	for range 4 * shape.Values {
		if a, b := cells[random.IntN(len(cells))], cells[random.IntN(len(cells))]; solution.At(a) == solution.At(b) {
			regions[a.Row][a.Column], regions[b.Row][b.Column] = regions.At(b), regions.At(a)
		}
	}
	return grid.Jigsaw(regions)
}

// addCages covers most cells with cages that the solution keeps. A few overlap.
func addCages(puzzle *grid.Puzzle, solution grid.Grid, random *rand.Rand) {
	taken := map[grid.Cell]bool{}
	for _, cell := range puzzle.Cells() {
		cage := grid.Rule{Kind: grid.Cage, Values: []int{0}}
		for range 1 + random.IntN(4) {
			repeats := slices.ContainsFunc(cage.Cells, func(c grid.Cell) bool { return puzzle.Has(cell) && solution.At(c) == solution.At(cell) })
			if !puzzle.Has(cell) || repeats || taken[cell] && random.IntN(20) > 0 {
				break
			}
			cage.Cells, cage.Values[0], taken[cell] = append(cage.Cells, cell), cage.Values[0]+solution.At(cell), true
			down := random.IntN(2)
			cell = grid.Cell{Row: cell.Row + down, Column: cell.Column + 1 - down}
		}
		if len(cage.Cells) > 1 && random.IntN(4) > 0 {
			puzzle.Add(cage)
		}
	}
}

func TestDerivedConstraintsKeepTheSolutions(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		side, blanks := 4, 16
		if seed%3 == 0 {
			side, blanks = 6, 26
		}
		puzzle := oracle.Blanked(grid.Square(side), blanks, seed)
		all := oracle.Solutions(puzzle)
		solution := all[random.IntN(len(all))]
		if seed%2 == 0 {
			puzzle.Shape = jigsawFor(puzzle.Shape, solution, random)
		}
		if seed%4 != 0 {
			addCages(puzzle, solution, random)
		}
		if len(puzzle.Statements) > 0 && seed%5 == 0 {
			puzzle.Statements[0].Rules[0].Values[0]++
		}
		require.NoError(t, puzzle.Validate())
		require.Equal(t, oracle.Solutions(puzzle), modelsOf(t, puzzle, encode.Full, nil), "seed %d", seed)
	}
}
