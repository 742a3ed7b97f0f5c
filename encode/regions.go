package encode

// This file encodes regions that the solver finds. Their numbers depend on the whole
// cut, so what is learnt about a number holds almost nowhere else. The rules are
// therefore stated on pairs, "these two cells share a region", and the numbers follow.

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// foundRegions is the rule that a shape's FoundRegions stands for.
const foundRegions grid.Kind = "found regions"

// pairWork is the memory that two cells within reach take besides their values, in steps.
const pairWork = 32

func (b *builder) foundRegions(grid.Rule) {
	cells := b.Puzzle.Cells()
	for _, cell := range cells {
		reach := b.withinReach(cell)
		if !b.spend(len(reach) * (pairWork + 3*b.set(b.index(cell)).size()/2)) {
			return
		}
		b.regionAround(reach)
	}
	b.numberRegions()
	for _, house := range b.Houses {
		if house.Max == 1 && len(house.Cells) <= b.Puzzle.Values && b.numbersRegions(house.Cells...) {
			b.apart(house.Cells)
		}
	}
}

// apart restates on pairs that some regions' numbers all differ.
func (b *builder) apart(labels []grid.Cell) {
	for i, label := range labels {
		for _, other := range labels[:i] {
			b.clause(b.same(label, other).Not())
		}
	}
}

func stepsApart(x, y grid.Cell) int { return distance(x.Row, y.Row) + distance(x.Column, y.Column) }

// withinReach lists a cell, and then the others that its region could hold.
func (b *builder) withinReach(cell grid.Cell) []grid.Cell {
	cells, size := []grid.Cell{cell}, b.Puzzle.FoundRegions
	for row := max(cell.Row-size, 0); row < min(cell.Row+size, b.Puzzle.Rows); row++ {
		for column := max(cell.Column-size, 0); column < min(cell.Column+size, b.Puzzle.Columns); column++ {
			if other := at(row, column); other != cell && stepsApart(cell, other) < size {
				cells = append(cells, other)
			}
		}
	}
	return cells
}

// together returns the literal for "the two cells share a region". Only that of
// neighbours is tied to the regions' numbers; the others follow from those.
// [builder.same] gives the same literal for the cells' numbers.
func (b *builder) together(x, y grid.Cell) sat.Lit {
	switch steps := stepsApart(x, y); {
	case steps <= 1:
		return b.same(b.Puzzle.RegionCell(x), b.Puzzle.RegionCell(y))
	case steps >= b.Puzzle.FoundRegions:
		return never
	}
	pair := b.pairOf(b.Puzzle.RegionCell(x), b.Puzzle.RegionCell(y))
	if _, known := b.equalities[pair]; !known {
		b.equalities[pair] = b.newLit()
	}
	return b.equalities[pair]
}

// regionAround states the region of the first of some cells.
func (b *builder) regionAround(cells []grid.Cell) {
	own, size := cells[0], b.Puzzle.FoundRegions
	members := make([]sat.Lit, len(cells))
	for i, cell := range cells {
		members[i] = b.together(own, cell)
	}
	b.group(slices.Clone(members), size, size)
	b.connected(members, neighboursAmong(b.Puzzle.Shape, cells), size)
	for i, cell := range cells {
		// Of the three pairs among own and two neighbours, no two hold without the third.
		support := []sat.Lit{members[i].Not()}
		for _, next := range b.Puzzle.Neighbours(cell) {
			joined, member := b.together(cell, next), b.together(own, next)
			b.clause(members[i].Not(), joined.Not(), member)
			if b.index(next) < b.index(cell) {
				b.clause(members[i].Not(), joined, member.Not())
			}
			support = append(support, member)
		}
		if cell != own {
			b.clause(support...)
		}
		if b.index(cell) < b.index(own) && !b.inOneLine(own, cell) {
			for value := range b.Candidates(own) {
				b.clause(members[i].Not(), b.is(own, value).Not(), b.is(cell, value).Not())
			}
		}
	}
}

// inOneLine reports whether two cells differ by the rule for rows or columns.
func (b *builder) inOneLine(x, y grid.Cell) bool {
	return !b.Puzzle.Free && (x.Row == y.Row || x.Column == y.Column && !b.Puzzle.RowsOnly)
}

// numberRegions gives each number to one region, which starts after the one before.
func (b *builder) numberRegions() {
	labels, size := b.Puzzle.LayerCells(grid.RegionLayer), b.Puzzle.FoundRegions
	for region := 1; region <= len(labels)/size; region++ {
		b.group(b.places(labels, region), size, size)
		started := never
		for _, label := range labels {
			b.clause(b.is(label, region+1).Not(), started)
			started = b.or(started, b.is(label, region))
		}
	}
}

// numbersRegions reports whether all the cells are in the region layer.
func (b *builder) numbersRegions(cells ...grid.Cell) bool {
	return b.Puzzle.FoundRegions != 0 && !slices.ContainsFunc(cells, func(cell grid.Cell) bool { return cell.Row/b.Puzzle.Rows != 1 })
}
