package setter

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// partition cuts the cells of a shape into parts, such as regions or cages.
type partition struct {
	shape grid.Shape
	// parts lists the cells of each. A part may be empty.
	parts [][]grid.Cell
	// owners numbers each cell's part from 1, and has 0 for a cell in none.
	owners grid.Grid
}

func newPartition(shape grid.Shape) *partition {
	return &partition{shape: shape, owners: grid.NewGrid(shape.Rows, shape.Columns)}
}

// partOf returns the index of a cell's part, or -1.
func (p *partition) partOf(cell grid.Cell) int { return p.owners.At(cell) - 1 }

// add makes a new part of some cells, and returns its index.
func (p *partition) add(cells ...grid.Cell) int {
	p.parts = append(p.parts, nil)
	for _, cell := range cells {
		p.move(cell, len(p.parts)-1)
	}
	return len(p.parts) - 1
}

func (p *partition) move(cell grid.Cell, part int) {
	if old := p.partOf(cell); old >= 0 {
		p.parts[old] = without(p.parts[old], cell)
	}
	p.parts[part] = append(p.parts[part], cell)
	p.owners[cell.Row][cell.Column] = part + 1
}

// merge moves all the cells of one part into another.
func (p *partition) merge(from, into int) {
	if from == into {
		return
	}
	for _, cell := range p.parts[from] {
		p.owners[cell.Row][cell.Column] = into + 1
	}
	p.parts[into], p.parts[from] = append(p.parts[into], p.parts[from]...), nil
}

func without(cells []grid.Cell, cell grid.Cell) []grid.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c grid.Cell) bool { return c == cell })
}

// beside lists the cells that share an edge with one of some cells, and are not among
// them. A cell is listed once for each such edge.
func (p *partition) beside(cells ...grid.Cell) (neighbours []grid.Cell) {
	for _, cell := range cells {
		for _, next := range p.shape.Neighbours(cell) {
			if !slices.Contains(cells, next) {
				neighbours = append(neighbours, next)
			}
		}
	}
	return neighbours
}

// piece returns those of some cells that are connected to the first.
func piece(cells []grid.Cell) []grid.Cell {
	reached := []grid.Cell{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, cell := range cells {
			down, right := cell.Row-reached[i].Row, cell.Column-reached[i].Column
			if down*down+right*right == 1 && !slices.Contains(reached, cell) {
				reached = append(reached, cell)
			}
		}
	}
	return reached
}

func connected(cells []grid.Cell) bool { return len(piece(cells)) == len(cells) }

func inReadingOrder(a, b grid.Cell) int {
	if a.Row != b.Row {
		return a.Row - b.Row
	}
	return a.Column - b.Column
}

// sorted lists the parts that have cells, and their cells, in reading order.
func (p *partition) sorted() (parts [][]grid.Cell) {
	for _, cells := range p.parts {
		if len(cells) > 0 {
			parts = append(parts, slices.SortedFunc(slices.Values(cells), inReadingOrder))
		}
	}
	slices.SortFunc(parts, func(a, b []grid.Cell) int { return inReadingOrder(a[0], b[0]) })
	return parts
}
