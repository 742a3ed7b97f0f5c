package grid

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// MaxSide limits rows, columns and values. The candidates of a grid of this
// side take 16 MiB as bit sets.
const MaxSide = 512

// Shape is the structure of a puzzle: its cells, and the houses they lie in.
type Shape struct {
	Rows, Columns int
	// Values is the largest value. Each cell holds one of 1..Values.
	Values int
	// Offset turns a value into the digit that the puzzle shows and does its
	// arithmetic on. It is -1 for digits from 0.
	Offset int
	// Box has a cell for each value, or fewer if the rows and columns do too.
	Box Box
	// RowsOnly leaves the columns free. In a schedule, statements govern them.
	RowsOnly bool
	// Free lets values repeat in rows and in columns.
	Free bool
	// Regions, if set, takes the place of Box: it numbers each cell's region from
	// 1, and has 0 for a cell in none. No value repeats in a region.
	Regions Grid
	// Subgrids, if set, has the top left cells of squares of side Values, which
	// may overlap. Each has its own rows, columns and boxes, and a cell that
	// none of them covers is a gap.
	Subgrids []Cell
	// FoundRegions, if set, is the size of the connected regions, with no value
	// twice, into which a solution must also cut the grid. See [RegionLayer].
	FoundRegions int
	// Extra has the cells outside the grid.
	Extra []Layer
}

// Digit is the number that a value stands for.
func (s Shape) Digit(value int) int { return value + s.Offset }

// Value is the inverse of [Shape.Digit].
func (s Shape) Value(digit int) int { return digit - s.Offset }

// Lowest is the least digit.
func (s Shape) Lowest() int { return 1 + s.Offset }

// Square returns the shape of a sudoku with the default box.
func Square(side int) Shape {
	return Shape{Rows: side, Columns: side, Values: side, Box: DefaultBox(side)}
}

// House is a set of cells that holds each value from Min to Max times.
type House struct {
	Name     string
	Cells    []Cell
	Min, Max int
}

// Plain reports whether the shape is a whole square whose only houses are its
// rows, its columns and, if it has them, its boxes.
func (s Shape) Plain() bool {
	return s.Rows == s.Values && s.Columns == s.Values && !s.RowsOnly && !s.Free &&
		s.Regions == nil && s.Subgrids == nil && !s.Layered()
}

// Has reports whether the cell is in the grid, and not outside, a gap or an extra cell.
func (s Shape) Has(c Cell) bool {
	inside := c.Row >= 0 && c.Row < s.Rows && c.Column >= 0 && c.Column < s.Columns
	return inside && (s.Subgrids == nil || s.covers(c))
}

// cachedSide is the largest side whose houses are kept for good. Only small
// puzzles come by the million.
const cachedSide = 25

type plainShape struct {
	side int
	box  Box
}

var plainHouses sync.Map // plainShape to []House

// Houses lists the rows, then the columns, then the boxes or regions of a valid
// shape. The caller must not change them.
func (s Shape) Houses() []House {
	if !s.Plain() || s.Values > cachedSide {
		return s.buildHouses()
	}
	key := plainShape{s.Values, s.Box}
	houses, known := plainHouses.Load(key)
	if !known {
		houses, _ = plainHouses.LoadOrStore(key, s.buildHouses())
	}
	return houses.([]House)
}

func (s Shape) buildHouses() []House {
	if s.Free {
		return s.Boxes()
	}
	height, width := s.span()
	houses := s.tile("row", Box{1, width})
	if !s.RowsOnly {
		houses = append(houses, s.tile("column", Box{height, 1})...)
	}
	return append(houses, s.Boxes()...)
}

// Boxes lists the boxes or regions of a valid shape, each in reading order.
func (s Shape) Boxes() []House {
	if s.Box == (Box{}) {
		return s.regionHouses()
	}
	return s.tile("box", s.Box)
}

// tile covers each subgrid with houses of one size, numbered in reading order.
// A house that two subgrids share is listed once.
func (s Shape) tile(name string, size Box) []House {
	var houses []House
	height, width := s.span()
	across, seen := width/size.Columns, map[Cell]bool{}
	for subgrid, corner := range s.corners() {
		for number := range height / size.Rows * across {
			first := Cell{corner.Row + number/across*size.Rows, corner.Column + number%across*size.Columns}
			if seen[first] {
				continue
			}
			seen[first] = true
			cells := make([]Cell, size.Rows*size.Columns)
			for i := range cells {
				cells[i] = Cell{first.Row + i/size.Columns, first.Column + i%size.Columns}
			}
			label := fmt.Sprintf("%s %d", name, number+1)
			if s.Subgrids != nil {
				label += fmt.Sprintf(" of grid %d", subgrid+1)
			}
			houses = append(houses, s.Distinct(label, cells))
		}
	}
	return houses
}

// Distinct returns the house in which no value repeats. If it has a cell for
// each value, every value must also occur.
func (s Shape) Distinct(name string, cells []Cell) House {
	house := House{Name: name, Cells: cells, Max: 1}
	if len(cells) == s.Values {
		house.Min = 1
	}
	return house
}

func (s Shape) validate() error {
	if min(s.Rows, s.Columns, s.Values) < 1 {
		return errors.New("the puzzle has no cells or no values")
	}
	if side := max(s.Rows, s.Columns, s.Values); side > MaxSide {
		return fmt.Errorf("a side of %d is past the limit of %d", side, MaxSide)
	}
	if s.Offset < -1 || s.Offset >= MaxSide {
		return fmt.Errorf("the lowest digit must be from 0 to %d", MaxSide)
	}
	if s.Free && s.RowsOnly {
		return errors.New("a grid cannot both keep the rule for rows and be free of it")
	}
	if err := s.validateSubgrids(); err != nil {
		return err
	}
	if s.Layered() {
		if err := s.validateLayers(); err != nil {
			return err
		}
	}
	if s.Regions != nil {
		return s.validateRegions()
	}
	if s.Box == (Box{}) {
		return nil
	}
	return s.validateBox()
}

// validateBox takes a box with fewer cells than a row has for a slip, unless the
// grid is free.
func (s Shape) validateBox() error {
	height, width := s.span()
	least, size := min(s.Values, max(height, width)), s.Box.Rows*s.Box.Columns
	if min(s.Box.Rows, s.Box.Columns) < 1 || max(s.Box.Rows, s.Box.Columns, size) > s.Values || size < least && !s.Free {
		return fmt.Errorf("a %v box does not fit: it must have %d cells, one for each value", s.Box, s.Values)
	}
	if height%s.Box.Rows != 0 || width%s.Box.Columns != 0 {
		return fmt.Errorf("%v boxes do not tile %d rows by %d columns", s.Box, s.Rows, s.Columns)
	}
	return nil
}

// Cells lists the cells of the grid, but no gaps, in reading order.
func (s Shape) Cells() []Cell {
	cells := make([]Cell, 0, s.Rows*s.Columns)
	for index := range cap(cells) {
		if cell := (Cell{Row: index / s.Columns, Column: index % s.Columns}); s.Has(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Box is the size of a puzzle's boxes. The zero Box means none: a Latin square.
type Box struct{ Rows, Columns int }

// DefaultBox is h x w, with h the largest divisor of side that is not above
// its square root. A prime side has no boxes.
func DefaultBox(side int) Box {
	var box Box
	for rows := 2; rows*rows <= side; rows++ {
		if side%rows == 0 {
			box = Box{rows, side / rows}
		}
	}
	return box
}

// BoxFor is the squarest box of that many cells that tiles a grid, lying if it can
// and else upright. It is the zero Box if only single rows or columns would.
func BoxFor(rows, columns, size int) Box {
	var best Box
	for short := 2; short*short <= size; short++ {
		long := size / short
		switch {
		case size%short != 0:
		case rows%short == 0 && columns%long == 0:
			best = Box{short, long}
		case rows%long == 0 && columns%short == 0:
			best = Box{long, short}
		}
	}
	return best
}

// ParseBox reads "2x3" (rows by columns) or "none".
func ParseBox(text string) (Box, error) {
	tidy := strings.ToLower(strings.TrimSpace(text))
	if tidy == "none" {
		return Box{}, nil
	}
	first, second, _ := strings.Cut(strings.NewReplacer("×", "x", "*", "x").Replace(tidy), "x")
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(first))
	columns, columnsErr := strconv.Atoi(strings.TrimSpace(second))
	if rowsErr != nil || columnsErr != nil || min(rows, columns) < 1 || max(rows, columns) > MaxSide {
		return Box{}, fmt.Errorf("%q is not a box: write rows x columns, such as 2x3, or none", text)
	}
	return Box{rows, columns}, nil
}

// String is the form that ParseBox reads.
func (b Box) String() string {
	if b == (Box{}) {
		return "none"
	}
	return fmt.Sprintf("%dx%d", b.Rows, b.Columns)
}
