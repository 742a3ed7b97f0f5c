package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// maxDerivedSide is the largest grid whose bands are examined. Their number
// grows with the square of the side, and few of a large grid's say anything short.
const maxDerivedSide = 25

// derive adds what follows from the houses and the fixed statements together.
// None of it changes the solutions, and all of it shortens the search.
func (b *builder) derive() error {
	p := b.Puzzle
	if b.RulesOnly || b.fault != nil {
		return b.fault
	}
	b.work = 0 // what is derived is bounded by the side, and must not pass the limit for the rules
	banded := p.Subgrids == nil && !p.RowsOnly && !p.Free && p.Rows == p.Values && p.Columns == p.Values &&
		p.Values <= maxDerivedSide && p.Height() <= 3*maxDerivedSide
	if banded && p.Regions != nil {
		b.leftovers()
	}
	if c := newCombiner(b.Reduced); c != nil {
		sums := c.lessHouses(b.ctx)
		for _, joined := range c.joinSkewed(b.ctx) {
			if b.outline != nil {
				sums = append(sums, joined)
			} else {
				// Its clauses would be many, and would not know that the cells differ.
				b.boundParts(joined, c.parts(joined))
			}
		}
		if banded && b.outline != nil {
			sums = append(sums, c.inniesAndOuties(b.ctx, b.areas())...)
		}
		for _, sum := range c.novel(sums) {
			b.sum(sum)
		}
	}
	if cages := b.disjointCages(); banded && len(cages) > 0 && b.outline == nil {
		b.impliedSums(cages)
	}
	b.spend(0)
	return b.fault
}

// area is a union of houses that do not overlap, so it holds each value once for each house.
type area struct {
	has   []bool
	times int
}

func (b *builder) areaOf(houses ...grid.House) area {
	a := area{make([]bool, len(b.fixed)), len(houses)}
	for _, house := range houses {
		for _, cell := range house.Cells {
			a.has[b.index(cell)] = true
		}
	}
	return a
}

// splitBy splits cells into those inside the area, and those outside.
func (b *builder) splitBy(cells []grid.Cell, a area) (inside, outside []grid.Cell) {
	for _, cell := range cells {
		if a.has[b.index(cell)] {
			inside = append(inside, cell)
		} else {
			outside = append(outside, cell)
		}
	}
	return inside, outside
}

// bands lists each run of rows, and of columns.
func (b *builder) bands() (bands []area) {
	side := b.Puzzle.Values
	for _, lines := range [][]grid.House{b.Houses[:side], b.Houses[side : 2*side]} {
		for start := range lines {
			for end := start + 1; end <= side && end-start < side; end++ {
				bands = append(bands, b.areaOf(lines[start:end]...))
			}
		}
	}
	return bands
}

func (b *builder) whole(house grid.House) bool {
	return house.Min == 1 && house.Max == 1 && len(house.Cells) == b.Puzzle.Values
}

func (b *builder) wholeBoxes() []grid.House {
	return slices.DeleteFunc(b.Puzzle.Boxes(), func(box grid.House) bool { return !b.whole(box) })
}

// keyOf names a set of cells.
func (b *builder) keyOf(cells []grid.Cell) string {
	indices := make([]int, len(cells))
	for i, cell := range cells {
		indices[i] = b.index(cell)
	}
	slices.Sort(indices)
	return fmt.Sprint(indices)
}

// differ reports whether every two of the cells share a house that has no repeats.
func (b *builder) differ(cells []grid.Cell) bool {
	if b.sees == nil {
		b.sees = make([]bool, len(b.fixed)*len(b.fixed))
		for _, house := range b.Houses {
			for _, one := range house.Cells {
				for _, other := range house.Cells {
					b.sees[b.index(one)*len(b.fixed)+b.index(other)] = house.Max == 1 || b.sees[b.index(one)*len(b.fixed)+b.index(other)]
				}
			}
		}
	}
	for i, one := range cells {
		if slices.ContainsFunc(cells[:i], func(other grid.Cell) bool { return !b.sees[b.index(one)*len(b.fixed)+b.index(other)] }) {
			return false
		}
	}
	return true
}

// maxLeftovers is the most cells that are matched up. More say too little to pay
// for their clauses.
const maxLeftovers = 5

// leftovers is the law of leftovers. A band of n lines and n regions hold the
// same values, so what sticks out of the band makes up for what is left in it.
func (b *builder) leftovers() {
	regions := b.wholeBoxes()
	seen := map[string]bool{}
	for _, band := range b.bands() {
		if band.times > len(regions) {
			continue
		}
		overlap := func(h grid.House) int {
			inside, _ := b.splitBy(h.Cells, band)
			return len(inside)
		}
		slices.SortStableFunc(regions, func(x, y grid.House) int { return cmp.Compare(overlap(y), overlap(x)) })
		chosen := b.areaOf(regions[:band.times]...)
		var innies, outies []grid.Cell
		for index, cell := range b.cells() {
			if band.has[index] && !chosen.has[index] {
				innies = append(innies, cell)
			} else if chosen.has[index] && !band.has[index] {
				outies = append(outies, cell)
			}
		}
		if key := b.keyOf(slices.Concat(innies, outies)); len(innies) > 0 && len(innies) <= maxLeftovers && !seen[key] {
			seen[key] = true
			b.sameValueSets(innies, outies)
		}
	}
}

// sameValueSets requires that two sets of cells hold the same values. If one set
// has no repeats, neither has the other.
func (b *builder) sameValueSets(one, other []grid.Cell) {
	distinct := b.differ(one) || b.differ(other)
	for value := 1; value <= b.Puzzle.Values; value++ {
		present := b.newLit()
		for _, cells := range [][]grid.Cell{one, other} {
			if places := b.places(cells, value); distinct {
				b.group(append(places, present.Not()), 1, 1)
			} else {
				b.anyOf(present, places)
			}
		}
	}
}
