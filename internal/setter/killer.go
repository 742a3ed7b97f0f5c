package setter

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// cageSizes is what a new cage draws its size from. Larger cages make a puzzle harder,
// for people and for the proof.
var cageSizes = []int{2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5}

const (
	largestCage = 5
	// killerConflicts is the default budget for one proof. Where it runs out, the
	// largest cages are cut down.
	killerConflicts = 3000
)

// cager lays cages over a full grid.
type cager struct {
	*Setter
	*partition
	solution grid.Grid
}

// cage returns a puzzle with cages over every cell, which leave its solution the only
// one with nothing given. While there is another, it alters a cage in which the two
// differ, so that the other breaks its sum.
func (s *Setter) cage(ctx context.Context, template *grid.Puzzle, solution grid.Grid) (*grid.Puzzle, error) {
	c := &cager{s, newPartition(template.Shape), solution}
	c.cover(s.cells, cageSizes)
	// A cage of one cell is a given in disguise.
	for _, cell := range s.cells {
		if len(c.parts[c.partOf(cell)]) == 1 {
			c.moveToNeighbour(cell)
		}
	}
	for round := 0; ; round++ {
		puzzle := c.puzzle(template)
		other, status, err := c.findOther(ctx, puzzle)
		switch {
		case err != nil || status == sat.Unsatisfiable:
			return puzzle, err
		case status == sat.Unknown:
			c.cutLargest()
		default:
			// Moves can undo each other. Splits cannot, so in the end only they are made.
			differences := shuffled(s.random, solution.Differences(other))
			if round > len(s.cells) || !slices.ContainsFunc(differences, c.moveToNeighbour) {
				c.split(differences[0])
			}
		}
	}
}

// findOther looks for a second solution. Most often one has two values swapped in a few
// cells, which is far quicker to try than a formula is to build.
func (c *cager) findOther(ctx context.Context, puzzle *grid.Puzzle) (grid.Grid, sat.Status, error) {
	groups := c.sorted()
	for _, house := range puzzle.Houses() {
		groups = append(groups, house.Cells)
	}
	for low := 1; low < puzzle.Values; low++ {
		for high := low + 1; high <= puzzle.Values; high++ {
			for _, cells := range c.swappable(groups, low, high) {
				other := c.solution.Clone()
				for _, cell := range cells {
					other[cell.Row][cell.Column] = low + high - other.At(cell)
				}
				if puzzle.Verify(other) == nil {
					return other, sat.Satisfiable, nil
				}
			}
		}
	}
	return c.prober.Find(ctx, puzzle, c.solution, cmp.Or(c.Effort, killerConflicts))
}

// swappable cuts the cells that hold either of two values into the sets that must swap
// together, if no value is to repeat in a group.
func (c *cager) swappable(groups [][]grid.Cell, low, high int) [][]grid.Cell {
	sets := newPartition(c.shape)
	for _, group := range groups {
		set := -1
		for _, cell := range group {
			if value := c.solution.At(cell); value != low && value != high {
				continue
			}
			if sets.partOf(cell) < 0 {
				sets.add(cell)
			}
			if set < 0 {
				set = sets.partOf(cell)
			}
			sets.merge(sets.partOf(cell), set)
		}
	}
	return sets.sorted()
}

// cover grows new cages over some cells.
func (c *cager) cover(cells []grid.Cell, sizes []int) {
	firstNew := len(c.parts)
	isFree := func(cell grid.Cell) bool { return c.partOf(cell) < firstNew && slices.Contains(cells, cell) }
	for _, seed := range shuffled(c.random, cells) {
		if !isFree(seed) {
			continue
		}
		cage := c.add(seed)
		for range pick(c.random, sizes) - 1 {
			room := slices.DeleteFunc(c.beside(c.parts[cage]...), func(cell grid.Cell) bool { return !isFree(cell) || !c.fits(cell, cage) })
			if len(room) > 0 {
				c.move(pick(c.random, room), cage)
			}
		}
	}
}

// fits reports whether a cage has room for a cell, and lacks its value.
func (c *cager) fits(cell grid.Cell, cage int) bool {
	return len(c.parts[cage]) < largestCage &&
		!slices.ContainsFunc(c.parts[cage], func(member grid.Cell) bool { return c.solution.At(member) == c.solution.At(cell) })
}

// moveToNeighbour moves a cell to the smallest cage beside it that it fits, unless that would
// leave its own cage in pieces or with one cell. It reports whether it did.
func (c *cager) moveToNeighbour(cell grid.Cell) bool {
	own := c.partOf(cell)
	if rest := without(c.parts[own], cell); len(rest) == 1 || len(rest) > 1 && !connected(rest) {
		return false
	}
	best := -1
	for _, neighbour := range shuffled(c.random, c.beside(cell)) {
		if cage := c.partOf(neighbour); cage != own && c.fits(cell, cage) && (best < 0 || len(c.parts[cage]) < len(c.parts[best])) {
			best = cage
		}
	}
	if best >= 0 {
		c.move(cell, best)
	}
	return best >= 0
}

// split gives a cell a cage of its own, and so each piece that is left of its old one.
func (c *cager) split(cell grid.Cell) {
	own := c.partOf(cell)
	c.add(cell)
	for len(c.parts[own]) > 0 {
		c.add(piece(c.parts[own])...)
	}
}

// cutShare is the share of the cages, one in so many, that are cut down at a time.
const cutShare = 10

// cutLargest covers the largest cages with ones of half the size.
func (c *cager) cutLargest() {
	cages := shuffled(c.random, c.sorted())
	slices.SortStableFunc(cages, func(a, b []grid.Cell) int { return len(b) - len(a) })
	for _, cells := range cages[:len(cages)/cutShare+1] {
		c.cover(cells, []int{(len(cells) + 1) / 2})
	}
}

// puzzle returns the template with the cages, and no givens.
func (c *cager) puzzle(template *grid.Puzzle) *grid.Puzzle {
	puzzle := template.Clone()
	erase(puzzle.Givens, c.cells)
	for _, cells := range c.sorted() {
		sum := 0
		for _, cell := range cells {
			sum += puzzle.Digit(c.solution.At(cell))
		}
		puzzle.Add(grid.Rule{Kind: grid.Cage, Cells: cells, Values: []int{sum}})
	}
	return puzzle
}
