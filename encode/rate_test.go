package encode

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// pencil applies the manual's techniques to a 9x9, word for word and slowly.
type pencil struct {
	marks  [81]uint
	houses [][]int
}

func (p *pencil) strikeOutside(house, kept []int, values uint) {
	for _, cell := range house {
		if !slices.Contains(kept, cell) {
			p.marks[cell] &^= values
		}
	}
}

func (p *pencil) places(house []int, value uint) []int {
	return slices.DeleteFunc(slices.Clone(house), func(cell int) bool { return p.marks[cell]&value == 0 })
}

func (p *pencil) singles(house []int) {
	for i, cell := range house {
		if bits.OnesCount(p.marks[cell]) == 1 {
			p.strikeOutside(house, []int{cell}, p.marks[cell])
		}
		if places := p.places(house, 1<<i); len(places) == 1 {
			p.marks[places[0]] = 1 << i
		}
	}
}

func (p *pencil) locked(house []int) {
	for i := range house {
		places := p.places(house, 1<<i)
		for _, other := range p.houses {
			if !slices.ContainsFunc(places, func(cell int) bool { return !slices.Contains(other, cell) }) {
				p.strikeOutside(other, places, 1<<i)
			}
		}
	}
}

// subsets finds naked ones of every size, and so the hidden ones that are their complements.
func (p *pencil) subsets(house []int) {
	for values := range uint(1 << 9) {
		inside := make([]int, 0, 9)
		for _, cell := range house {
			if p.marks[cell]&^values == 0 {
				inside = append(inside, cell)
			}
		}
		if len(inside) == bits.OnesCount(values) {
			p.strikeOutside(house, inside, values)
		}
	}
}

func rateByPencil(puzzle *grid.Puzzle) grid.Difficulty {
	p := &pencil{}
	for cell, value := range slices.Concat(puzzle.Givens...) {
		if p.marks[cell] = 1<<9 - 1; value != 0 {
			p.marks[cell] = 1 << (value - 1)
		}
	}
	for _, house := range puzzle.Houses() {
		var cells []int
		for _, cell := range house.Cells {
			cells = append(cells, 9*cell.Row+cell.Column)
		}
		p.houses = append(p.houses, cells)
	}
	techniques := []func([]int){p.singles, p.locked, p.subsets}
	for rung := range techniques {
		for before := [81]uint{}; before != p.marks; {
			before = p.marks
			for _, technique := range techniques[:rung+1] {
				for _, house := range p.houses {
					technique(house)
				}
			}
		}
		if !slices.ContainsFunc(p.marks[:], func(marks uint) bool { return bits.OnesCount(marks) > 1 }) {
			return []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard, grid.Expert}[rung]
		}
	}
	return grid.Expert
}

func TestRateFollowsTheManual(t *testing.T) {
	seen := map[grid.Difficulty]bool{}
	for seed := uint64(0); len(seen) < len([]grid.Difficulty{grid.Easy, grid.Medium, grid.Hard, grid.Expert}); seed++ {
		require.Less(t, seed, uint64(100), "only %v were met", seen)
		puzzle := oracle.Blanked(grid.Square(9), 0, seed)
		for step, cell := range rand.New(rand.NewPCG(seed, 1)).Perm(81) {
			given := &puzzle.Givens[cell/9][cell%9]
			value := *given
			*given = 0
			difficulty, err := Rate(context.Background(), puzzle)
			require.NoError(t, err)
			if step >= 75 {
				require.Equal(t, rateByPencil(puzzle), difficulty, puzzle.Givens)
				seen[difficulty] = true
			}
			if difficulty == grid.Expert {
				*given = value
			}
		}
	}
}

func TestRateUsesRulesThatAreNotHouses(t *testing.T) {
	puzzle, err := grid.New(grid.Square(2))
	require.NoError(t, err)
	puzzle.Add(grid.Rule{Kind: grid.Count, Cells: []grid.Cell{{}}, Values: []int{2}, Min: 1, Max: 1})
	difficulty, err := Rate(context.Background(), puzzle)
	require.NoError(t, err)
	require.Equal(t, grid.Easy, difficulty)
}
