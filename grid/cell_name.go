package grid

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// Name is [Cell.String] for a cell of the grid. An extra cell is named by its
// layer: "shade.r1c2", "clue.3" in a layer of one row, or "total" if it is alone.
func (s Shape) Name(c Cell) string {
	layer, place, found := s.LayerOf(c)
	switch {
	case !found:
		return c.String()
	case layer.Size == 1:
		return layer.Name
	case layer.Size <= layer.Columns:
		return fmt.Sprintf("%s.%d", layer.Name, place+1)
	}
	return fmt.Sprintf("%s.%v", layer.Name, Cell{place / layer.Columns, place % layer.Columns})
}

var cellName = spelling.Pattern(`^[rR](\d{1,6})[cC](\d{1,6})$`)

// ParseCell reads "r1c2". Row or column 0 is a place outside the grid.
func ParseCell(name string) (Cell, error) {
	match := cellName().FindStringSubmatch(name)
	if match == nil {
		return Cell{}, fmt.Errorf("%.20q is not a cell: write its row and column, such as r1c2", name)
	}
	row, _ := strconv.Atoi(match[1])
	column, _ := strconv.Atoi(match[2])
	return Cell{row - 1, column - 1}, nil
}

// CellNamed is the inverse of [Shape.Name]. Any extra cell may be named by its
// row and column, or by its number.
func (s Shape) CellNamed(name string) (Cell, error) {
	prefix, suffix, dotted := strings.Cut(name, ".")
	for top, l := range s.Layers() {
		if l.Name != prefix {
			continue
		}
		place := -1
		if number, err := strconv.Atoi(suffix); err == nil {
			place = number - 1
		} else if c, err := ParseCell(suffix); err == nil && c.Row >= 0 && c.Column >= 0 && c.Column < l.Columns {
			place = c.Row*l.Columns + c.Column
		} else if !dotted && l.Size == 1 {
			place = 0
		}
		if place < 0 || place >= l.Size {
			return Cell{}, fmt.Errorf("%.60q is not one of the %d cells of %s", name, l.Size, l.Name)
		}
		return Cell{top + place/s.Columns, place % s.Columns}, nil
	}
	cell, err := ParseCell(name)
	if err == nil && s.Layered() && cell.Row >= s.Rows {
		return Cell{}, fmt.Errorf("%v is not a cell of this puzzle", cell)
	}
	return cell, err
}
