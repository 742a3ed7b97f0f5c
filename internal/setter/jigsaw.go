package setter

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

const (
	// swapsPerCell is how often a map is stirred. More makes stringy regions, which
	// are hard to read and often have no solution.
	swapsPerCell = 8
	// jigsawConflicts is the budget for filling one map. Another is drawn if it runs out.
	jigsawConflicts = 2000
	jigsawTries     = 400
	// calmingTries is how many maps fail before the next are stirred half as much.
	// Large grids and further rules need tamer ones.
	calmingTries = 10
)

// drawJigsaw returns the template with random regions in place of its boxes, and a
// solution of that.
func (s *Setter) drawJigsaw(ctx context.Context) (*grid.Puzzle, grid.Grid, error) {
	seeded := *s.prober
	for try := range jigsawTries {
		swaps := max(swapsPerCell*len(s.cells)>>(try/calmingTries), len(s.cells)/2)
		puzzle := s.Template.Clone()
		puzzle.Box, puzzle.Regions = grid.Box{}, drawRegions(s.Template.Shape, swaps, s.random)
		if puzzle.Regions == nil {
			continue
		}
		if err := puzzle.Validate(); err != nil {
			return nil, nil, err
		}
		seeded.Seed = s.random.Uint64()
		planted := plant(puzzle, shuffled(s.random, s.cells)[:puzzle.Values], s.random)
		if solution, status, err := seeded.Find(ctx, planted, nil, jigsawConflicts); status == sat.Satisfiable || err != nil {
			return puzzle, solution, err
		}
	}
	return nil, nil, fmt.Errorf("none of %d random maps of regions could be filled: try a smaller grid, or fewer rules", jigsawTries)
}

// drawRegions starts from the boxes, or else the rows. It tries some swaps of a cell
// between neighbouring regions, and keeps those that leave both connected. It returns
// nil if the map is then much as it began.
func drawRegions(shape grid.Shape, swaps int, random *rand.Rand) grid.Grid {
	start := shape.Boxes()
	if start == nil {
		start = shape.Houses()[:shape.Rows]
	}
	p := newPartition(shape)
	for _, house := range start {
		p.add(house.Cells...)
	}
	for range swaps {
		p.swapCells(random.IntN(len(p.parts)), random)
	}
	regions, oblongs := grid.NewGrid(shape.Rows, shape.Columns), 0
	for number, cells := range p.sorted() {
		for _, cell := range cells {
			regions[cell.Row][cell.Column] = number + 1
		}
		if isOblong(cells) {
			oblongs++
		}
	}
	if oblongs > len(p.parts)/3 {
		return nil
	}
	return regions
}

// swapCells gives a part one cell of a neighbour, in return for one of its own.
func (p *partition) swapCells(part int, random *rand.Rand) {
	taken := pick(random, p.beside(p.parts[part]...))
	other := p.partOf(taken)
	var offers []grid.Cell
	for _, cell := range p.beside(p.parts[other]...) {
		if p.partOf(cell) == part {
			offers = append(offers, cell)
		}
	}
	given := pick(random, offers)
	if connected(append(without(p.parts[part], given), taken)) && connected(append(without(p.parts[other], taken), given)) {
		p.move(taken, part)
		p.move(given, other)
	}
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// isOblong reports whether cells in reading order fill a rectangle.
func isOblong(cells []grid.Cell) bool {
	left, right := cells[0].Column, cells[0].Column
	for _, cell := range cells {
		left, right = min(left, cell.Column), max(right, cell.Column)
	}
	return (right-left+1)*(cells[len(cells)-1].Row-cells[0].Row+1) == len(cells)
}
