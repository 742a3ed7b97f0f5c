package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Limits on overlapping grids. The first keeps [Shape.Has] quick, and the
// second keeps the houses within those of the largest plain grid.
const (
	maxSubgrids     = 256
	maxSubgridCells = MaxSide * MaxSide
)

// namedSide is the side of the subgrids of every named shape.
const namedSide = 9

var namedShapes = []struct {
	name    string
	corners []Cell
}{
	{"samurai", staggered(3, 3, 0)},
	{"butterfly", []Cell{{0, 0}, {0, 3}, {3, 0}, {3, 3}}},
	{"sohei", staggered(3, 3, 1)},
	{"windmill", []Cell{{0, 3}, {3, 12}, {6, 6}, {9, 0}, {12, 9}}},
	{"gattai8", staggered(3, 5, 0)},
	{"sumo", staggered(5, 5, 0)},
	{"shogun", staggered(3, 7, 0)},
}

// staggered puts subgrids on the squares of one colour of a chessboard, so
// close that diagonal neighbours share a box.
func staggered(rows, columns, colour int) []Cell {
	const step = namedSide - 3
	var corners []Cell
	for i := colour; i < rows*columns; i += 2 {
		corners = append(corners, Cell{i / columns * step, i % columns * step})
	}
	return corners
}

// ShapeNames lists the names that [ParseShape] takes.
func ShapeNames() []string {
	names := make([]string, len(namedShapes))
	for i, named := range namedShapes {
		names[i] = named.name
	}
	return names
}

// ParseShape returns a well-known arrangement of 9x9 grids, such as "samurai".
func ParseShape(name string) (Shape, error) {
	for _, named := range namedShapes {
		if strings.EqualFold(strings.TrimSpace(name), named.name) {
			return Overlapping(namedSide, named.corners...), nil
		}
	}
	return Shape{}, fmt.Errorf("%q is not a shape: choose from %s", name, strings.Join(ShapeNames(), ", "))
}

// Overlapping returns the shape made of sudokus of one side, with the default
// box, whose top left cells are at the corners.
func Overlapping(side int, corners ...Cell) Shape {
	s := Square(side)
	s.Subgrids = slices.Clone(corners)
	for _, corner := range corners {
		s.Rows, s.Columns = max(s.Rows, corner.Row+side), max(s.Columns, corner.Column+side)
	}
	return s
}

// Jigsaw returns the square shape that has these regions in place of boxes.
func Jigsaw(regions Grid) Shape {
	side := len(regions)
	return Shape{Rows: side, Columns: side, Values: side, Regions: regions.Clone()}
}

// corners has the top left cell of each subgrid. A whole grid is its own.
func (s Shape) corners() []Cell {
	if s.Subgrids == nil {
		return []Cell{{}}
	}
	return s.Subgrids
}

// span is the size of one subgrid.
func (s Shape) span() (rows, columns int) {
	if s.Subgrids == nil {
		return s.Rows, s.Columns
	}
	return s.Values, s.Values
}

func (s Shape) covers(c Cell) bool {
	for _, corner := range s.Subgrids {
		if uint(c.Row-corner.Row) < uint(s.Values) && uint(c.Column-corner.Column) < uint(s.Values) {
			return true
		}
	}
	return false
}

func (s Shape) regionHouses() []House {
	var members [][]Cell
	for row, regions := range s.Regions {
		for column, region := range regions {
			for len(members) < region {
				members = append(members, nil)
			}
			if region > 0 {
				members[region-1] = append(members[region-1], Cell{row, column})
			}
		}
	}
	var houses []House
	for _, cells := range members {
		if cells != nil {
			houses = append(houses, s.Distinct("the region at "+cells[0].String(), cells))
		}
	}
	return houses
}

func (s Shape) validateSubgrids() error {
	if s.Subgrids == nil {
		return nil
	}
	if most := min(maxSubgrids, maxSubgridCells/(s.Values*s.Values)); len(s.Subgrids) < 1 || len(s.Subgrids) > most {
		return fmt.Errorf("there are %d subgrids, and at this size there can be from 1 to %d", len(s.Subgrids), most)
	}
	for _, corner := range s.Subgrids {
		if min(corner.Row, corner.Column) < 0 || corner.Row > s.Rows-s.Values || corner.Column > s.Columns-s.Values {
			return fmt.Errorf("the subgrid at %v does not fit in %d rows by %d columns", corner, s.Rows, s.Columns)
		}
	}
	return nil
}

func (s Shape) validateRegions() error {
	if s.Box != (Box{}) {
		return errors.New("a puzzle has either boxes or regions, not both")
	}
	if err := s.Regions.fits(s.Rows, s.Columns); err != nil {
		return fmt.Errorf("the regions do not fit: %w", err)
	}
	for row, regions := range s.Regions {
		for column, region := range regions {
			if cell := (Cell{row, column}); region != 0 && !s.Has(cell) {
				return fmt.Errorf("%v is a gap, and cannot be in a region", cell)
			} else if region < 0 || region > s.Rows*s.Columns {
				return fmt.Errorf("%v is in region %d, and regions run from 1 to %d", cell, region, s.Rows*s.Columns)
			}
		}
	}
	for _, region := range s.regionHouses() {
		if len(region.Cells) > s.Values {
			return fmt.Errorf("%s has %d cells, and there are only %d values", region.Name, len(region.Cells), s.Values)
		}
	}
	return nil
}
