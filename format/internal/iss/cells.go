package iss

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// A cell's row and column are one character each, so RaCg is row 10, column 16.
const coordinates = "123456789abcdefg"

var (
	gridCellForm  = spelling.Pattern(`^[Rr]([1-9a-gA-G])[Cc]([1-9a-gA-G])$`)
	extraCellForm = spelling.Pattern(`^([A-Z]+)(\d*)$`)
)

func gridCellName(c grid.Cell) string {
	return fmt.Sprintf("R%cC%c", coordinates[c.Row], coordinates[c.Column])
}

func (b *board) parseCell(name string) (grid.Cell, error) {
	if gridCellForm().MatchString(name) {
		lower := strings.ToLower(name)
		cell := grid.Cell{Row: strings.IndexByte(coordinates, lower[1]), Column: strings.IndexByte(coordinates, lower[3])}
		if b.Has(cell) {
			return cell, nil
		}
	} else if match := extraCellForm().FindStringSubmatch(name); match != nil && b.groups[match[1]] != nil {
		cells := b.groups[match[1]].cells
		if match[2] == "" && len(cells) == 1 {
			return cells[0], nil
		}
		if number, _ := strconv.Atoi(match[2]); number >= 1 && number <= len(cells) {
			return cells[number-1], nil
		}
	}
	return grid.Cell{}, fmt.Errorf("%.20q is not a cell of this puzzle", name)
}

func (b *board) cellName(cell grid.Cell) string {
	at := b.places[cell]
	switch {
	case at.group.name == "":
		return gridCellName(cell)
	case len(at.group.cells) == 1:
		return at.group.name
	}
	return at.group.name + strconv.Itoa(at.index+1)
}

// A step is a move by rows and columns.
type step struct{ down, right int }

// move returns the cell that lies a step away in the same group, if there is one.
func (b *board) move(cell grid.Cell, by step) (grid.Cell, bool) {
	at := b.places[cell]
	row := at.index/at.group.columns + by.down
	column := at.index%at.group.columns + by.right
	index := row*at.group.columns + column
	if row < 0 || column < 0 || column >= at.group.columns || index >= len(at.group.cells) {
		return grid.Cell{}, false
	}
	return at.group.cells[index], true
}

// stepBetween reports false for cells of different groups.
func (b *board) stepBetween(from, to grid.Cell) (step, bool) {
	start, end := b.places[from], b.places[to]
	columns := start.group.columns
	return step{end.index/columns - start.index/columns, end.index%columns - start.index%columns}, start.group == end.group
}

func (b *board) shareSide(x, y grid.Cell) bool {
	by, same := b.stepBetween(x, y)
	return same && abs(by.down)+abs(by.right) == 1
}

// ray lists the cells from a start to the edge of its group.
func (b *board) ray(start grid.Cell, by step) []grid.Cell {
	cells := []grid.Cell{start}
	for next, ok := b.move(start, by); ok; next, ok = b.move(next, by) {
		cells = append(cells, next)
	}
	return cells
}

func (b *board) row(i int) []grid.Cell    { return b.ray(grid.Cell{Row: i}, step{right: 1}) }
func (b *board) column(i int) []grid.Cell { return b.ray(grid.Cell{Column: i}, step{down: 1}) }

// lines lists the rows, and then the columns.
func (b *board) lines() [][]grid.Cell {
	var lines [][]grid.Cell
	for i := range b.Rows {
		lines = append(lines, b.row(i))
	}
	for i := range b.Columns {
		lines = append(lines, b.column(i))
	}
	return lines
}

// block lists the cells of a rectangle, or nil if it passes the edge of the group.
func (b *board) block(corner grid.Cell, size grid.Box) []grid.Cell {
	var cells []grid.Cell
	for i := range size.Rows * size.Columns {
		cell, ok := b.move(corner, step{i / size.Columns, i % size.Columns})
		if !ok {
			return nil
		}
		cells = append(cells, cell)
	}
	return cells
}

// regions lists the boxes or, if there are none, the pieces of the jigsaw.
func (b *board) regions() [][]grid.Cell {
	if b.Box == (grid.Box{}) {
		return b.pieces
	}
	return b.boxes()
}

func (b *board) boxes() [][]grid.Cell { return b.tiles(b.Box) }

// tiles cuts the grid into rectangles of one size, in reading order.
func (b *board) tiles(size grid.Box) [][]grid.Cell {
	if size == (grid.Box{}) {
		return nil
	}
	across := b.Columns / size.Columns
	tiles := make([][]grid.Cell, b.Rows/size.Rows*across)
	for _, cell := range b.Cells() {
		number := cell.Row/size.Rows*across + cell.Column/size.Columns
		tiles[number] = append(tiles[number], cell)
	}
	return tiles
}

// labelsOf returns the cells that number the regions of cells of the grid.
func (b *board) labelsOf(cells []grid.Cell) []grid.Cell {
	labels := make([]grid.Cell, len(cells))
	for i, cell := range cells {
		labels[i] = b.RegionCell(cell)
	}
	return labels
}

func (b *board) isLabel(cell grid.Cell) bool { return b.places[cell].group.name == regionLabels }

func (b *board) valuesWhere(test func(digit int) bool) []int {
	return variant.ValuesWhere(b.Shape, test)
}

func (b *board) highest() int { return b.Digit(b.Values) }

func abs(n int) int { return max(n, -n) }
