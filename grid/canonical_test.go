package grid_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// lineOrders lists every order of the lines that keeps each band together.
func lineOrders(side, perBand int) (orders [][]int) {
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == side {
			orders = append(orders, slices.Clone(order))
		}
		for line := range side {
			inBand := len(order)%perBand == 0 || line/perBand == order[len(order)-1]/perBand
			if inBand && !slices.Contains(order, line) {
				extend(append(order, line))
			}
		}
	}
	extend(nil)
	return orders
}

// lowestByTrying tries every arrangement, and gives one up once it reads higher.
func lowestByTrying(p *grid.Puzzle) []int {
	side, box := p.Values, p.Box
	if box == (grid.Box{}) {
		box = grid.Box{Rows: side, Columns: side}
	}
	grids := []grid.Grid{p.Givens}
	if box.Rows == box.Columns {
		grids = append(grids, grid.NewGrid(side, side))
		for _, cell := range p.Cells() {
			grids[1][cell.Column][cell.Row] = p.Givens.At(cell)
		}
	}
	lowest, read := slices.Repeat([]int{side + 1}, side*side), make([]int, side*side)
	columnOrders := lineOrders(side, box.Columns)
	for _, g := range grids {
		for _, rows := range lineOrders(side, box.Rows) {
			for _, columns := range columnOrders {
				var labels [10]int
				named, lower := 0, false
				for i := range read {
					value := g[rows[i/side]][columns[i%side]]
					if value != 0 && labels[value] == 0 {
						named++
						labels[value] = named
					}
					read[i] = labels[value]
					if !lower && read[i] > lowest[i] {
						break
					}
					lower = lower || read[i] < lowest[i]
				}
				if lower {
					copy(lowest, read)
				}
			}
		}
	}
	return lowest
}

func TestCanonicalIsTheLowestArrangement(t *testing.T) {
	for _, size := range []struct {
		side  int
		box   grid.Box
		cases uint64
	}{
		{1, grid.Box{}, 2}, {4, grid.Box{Rows: 2, Columns: 2}, 200}, {5, grid.Box{}, 30},
		{6, grid.Box{Rows: 2, Columns: 3}, 100}, {6, grid.Box{Rows: 3, Columns: 2}, 100},
		{8, grid.Box{Rows: 2, Columns: 4}, 3}, {8, grid.Box{Rows: 4, Columns: 2}, 3}, {9, grid.Box{Rows: 3, Columns: 3}, 3},
	} {
		t.Run(fmt.Sprint(size.side, size.box), func(t *testing.T) {
			shape := grid.Square(size.side)
			shape.Box = size.box
			for seed := range size.cases {
				blanks := rand.New(rand.NewPCG(seed, 7)).IntN(size.side*size.side + 1)
				puzzle := oracle.Blanked(shape, blanks, seed)
				puzzle.Notes.Solution = oracle.Blanked(shape, 0, seed).Givens
				canonical, err := puzzle.Canonical()
				require.NoError(t, err)
				require.NoError(t, canonical.Verify(canonical.Notes.Solution))
				require.Equal(t, lowestByTrying(puzzle), slices.Concat(canonical.Givens...), puzzle.Givens)
			}
		})
	}
}

func TestCanonicalRefusesWhatReorderingWouldChange(t *testing.T) {
	for want, change := range map[string]func(*grid.Puzzle){
		`would not keep the rule "diagonal"`: func(p *grid.Puzzle) { p.Add(grid.Rule{Kind: grid.Diagonals}) },
		"r1c1 is 1 or 2":                     func(p *grid.Puzzle) { p.Limit(grid.Cell{}, 1, 2) },
		"rules that were not read":           func(p *grid.Puzzle) { p.Notes.AddUnread("prose") },
		"not a plain square":                 func(p *grid.Puzzle) { p.RowsOnly = true },
		"7 without boxes":                    func(p *grid.Puzzle) { p.Box = grid.Box{} },
		"r1c1 and r9c1 are both 3":           func(p *grid.Puzzle) { p.Givens[0][0], p.Givens[8][0] = 3, 3 },
		"the side is 12":                     func(p *grid.Puzzle) { p.Shape, p.Givens = grid.Square(12), grid.NewGrid(12, 12) },
	} {
		puzzle, err := grid.New(grid.Square(9))
		require.NoError(t, err)
		change(puzzle)
		_, err = puzzle.Canonical()
		require.ErrorContains(t, err, want)
		require.ErrorAs(t, err, new(*grid.InputError))
	}
}

func BenchmarkCanonical(b *testing.B) {
	for _, clues := range []int{17, 25, 36, 81} {
		var puzzles []*grid.Puzzle
		for seed := range uint64(64) {
			puzzles = append(puzzles, oracle.Blanked(grid.Square(9), 81-clues, seed))
		}
		b.Run(fmt.Sprint(clues), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				_, err := puzzles[i%len(puzzles)].Canonical()
				require.NoError(b, err)
			}
		})
	}
}
