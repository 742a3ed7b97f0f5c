package backtrack

import (
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

// model is a puzzle as [General] reads it. Cells are numbered in reading order,
// without the gaps, and value v is bit v-1 of a mask.
type model struct {
	cells   []grid.Cell
	initial []uint64
	all     uint64
	// peers has, for each cell, the others that must differ from it and could
	// at first be equal.
	peers [][]int32
	// permutations are the houses that hold each value once. counted are those
	// that ask for more than peers can say.
	permutations [][]int32
	counted      []house

	number  []int32   // by row and column
	members [][]int32 // of each house
}

type house struct {
	cells       []int32
	least, most int
}

func (m *model) build(r *encode.Reduced) {
	shape := r.Puzzle.Shape
	m.all = ^uint64(0) >> (maxValues - shape.Values)
	m.cells, m.initial, m.number = m.cells[:0], m.initial[:0], m.number[:0]
	for index := range shape.Rows * shape.Columns {
		m.number = append(m.number, int32(len(m.cells)))
		if cell := (grid.Cell{Row: index / shape.Columns, Column: index % shape.Columns}); shape.Has(cell) {
			m.cells, m.initial = append(m.cells, cell), append(m.initial, maskOf(r, cell))
		}
	}
	m.peers, m.members = emptied(m.peers, len(m.cells)), emptied(m.members, len(r.Houses))
	m.permutations, m.counted = m.permutations[:0], m.counted[:0]
	for i, h := range r.Houses {
		for _, cell := range h.Cells {
			m.members[i] = append(m.members[i], m.number[cell.Row*shape.Columns+cell.Column])
		}
		m.add(house{m.members[i], h.Min, h.Max}, shape.Values)
	}
}

func maskOf(r *encode.Reduced, cell grid.Cell) (mask uint64) {
	for value := range r.Candidates(cell) {
		mask |= 1 << (value - 1)
	}
	return mask
}

func (m *model) add(h house, values int) {
	switch {
	case h.most == 1 && h.least == 1 && len(h.cells) == values:
		m.permutations = append(m.permutations, h.cells)
	case h.most != 1 || h.least != 0:
		m.counted = append(m.counted, h)
		return
	}
	for _, a := range h.cells {
		known := m.peers[a]
		for _, b := range h.cells {
			if a != b && m.initial[a]&m.initial[b] != 0 && !slices.Contains(known, b) {
				m.peers[a] = append(m.peers[a], b)
			}
		}
	}
}

// MarksOf returns the candidates of a presolved puzzle, if it is a 9x9 sudoku
// of which they say everything.
func MarksOf(r *encode.Reduced) (marks Marks, classic bool) {
	if !IsClassic(r.Puzzle.Shape) || !r.ShapeOnly() {
		return marks, false
	}
	for cell := range marks {
		marks[cell] = uint16(maskOf(r, grid.Cell{Row: cell / 9, Column: cell % 9}))
	}
	return marks, true
}

// emptied returns n empty lists that keep the memory of the old ones.
func emptied(lists [][]int32, n int) [][]int32 {
	lists = slices.Grow(lists[:0], n)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}
