package grid

import (
	"errors"
	"fmt"
)

// RegionLayer names the layer that numbers each cell's region, in a shape with
// FoundRegions. Regions are numbered as they first appear in reading order, so
// each way to cut the grid is one solution.
const RegionLayer = "region"

// RegionCell returns the cell of the [RegionLayer] that numbers a cell's region.
func (s Shape) RegionCell(c Cell) Cell { return Cell{c.Row + s.Rows, c.Column} }

func (s Shape) validateFoundRegions() error {
	switch cells, size := s.Rows*s.Columns, s.FoundRegions; {
	case size == 0:
	case s.Subgrids != nil:
		return errors.New("regions can be found only in a single grid")
	case size < 0 || size > s.Values:
		return fmt.Errorf("a region must have from 1 to %d cells, as no value repeats in it", s.Values)
	case cells%size != 0:
		return fmt.Errorf("%d cells cannot be cut into regions of %d", cells, size)
	case cells/size > s.Values:
		return fmt.Errorf("there would be %d regions, and there can be no more than the %d values", cells/size, s.Values)
	}
	return nil
}

// verifyFoundRegions checks the region layer of a filled grid.
func (s Shape) verifyFoundRegions(g Grid) error {
	var regions [][]Cell
	for _, cell := range s.Cells() {
		number := g.At(s.RegionCell(cell))
		if number > len(regions)+1 {
			return fmt.Errorf("%v is in region %d, and regions are numbered as they first appear", cell, number)
		}
		if number > len(regions) {
			regions = append(regions, nil)
		}
		regions[number-1] = append(regions[number-1], cell)
	}
	counts := make([]int, s.Values+1)
	for _, cells := range regions {
		name := "the region at " + cells[0].String()
		if len(cells) != s.FoundRegions {
			return fmt.Errorf("%s has %d cells, and needs %d", name, len(cells), s.FoundRegions)
		}
		if !s.joined(cells) {
			return fmt.Errorf("%s is not connected", name)
		}
		if err := s.Distinct(name, cells).check(s, g, counts); err != nil {
			return err
		}
	}
	return nil
}

// joined reports whether some cells, none listed twice, form one area.
func (s Shape) joined(cells []Cell) bool {
	unreached := make(map[Cell]bool, len(cells))
	for _, cell := range cells[1:] {
		unreached[cell] = true
	}
	for reached := []Cell{cells[0]}; len(reached) > 0; reached = reached[1:] {
		for _, neighbour := range s.Neighbours(reached[0]) {
			if unreached[neighbour] {
				delete(unreached, neighbour)
				reached = append(reached, neighbour)
			}
		}
	}
	return len(unreached) == 0
}
