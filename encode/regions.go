package encode

import (
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// foundRegions is the rule that a shape's FoundRegions stands for.
const foundRegions grid.Kind = "found regions"

func (b *builder) foundRegions(grid.Rule) {
	p := b.Puzzle
	cells, labels := p.Cells(), p.LayerCells(grid.RegionLayer)
	regions := p.ValuesOf(labels[0])
	if !b.spend(len(cells) * regions * p.Values * termWork) {
		return
	}
	neighbours := neighboursAmong(p.Shape, cells)
	for region := 1; region <= regions; region++ {
		b.group(b.places(labels, region), p.FoundRegions, p.FoundRegions)
		b.connected(b.places(labels, region), neighbours, p.FoundRegions)
	}
	b.numberInOrder(labels, regions)
	b.distinctInRegions(cells, regions)
}

// numberInOrder requires that each region starts after the one before it.
func (b *builder) numberInOrder(labels []grid.Cell, regions int) {
	for region := 1; region < regions; region++ {
		started := never
		for _, label := range labels {
			b.clause(b.is(label, region+1).Not(), started)
			started = b.or(started, b.is(label, region))
		}
	}
}

// distinctInRegions has a literal for each value of each cell in each region. A
// region is then a house over those, so it has hidden singles too.
func (b *builder) distinctInRegions(cells []grid.Cell, regions int) {
	values := b.Puzzle.Values
	places := make([][]sat.Lit, regions*values)
	for _, cell := range cells {
		label := b.Puzzle.RegionCell(cell)
		byValue := make([][]sat.Lit, values+1)
		for region := range b.Candidates(label) {
			var inRegion []sat.Lit
			for value := range b.Candidates(cell) {
				lit, place := b.newLit(), (region-1)*values+value-1
				inRegion = append(inRegion, lit)
				byValue[value] = append(byValue[value], lit)
				places[place] = append(places[place], lit)
			}
			b.group(append(inRegion, b.is(label, region).Not()), 1, 1)
		}
		for value := range b.Candidates(cell) {
			b.group(append(byValue[value], b.is(cell, value).Not()), 1, 1)
		}
	}
	least := 0
	if b.Puzzle.FoundRegions == values {
		least = 1
	}
	for _, lits := range places {
		b.group(lits, least, 1)
	}
}
