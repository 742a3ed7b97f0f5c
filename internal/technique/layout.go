package technique

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// mask is a set of values, or of places in a house, each counted from 0.
type mask uint64

func bit(i int) mask          { return 1 << uint(i) }
func (m mask) has(i int) bool { return m&bit(i) != 0 }
func (m mask) size() int      { return bits.OnesCount64(uint64(m)) }
func (m mask) first() int     { return bits.TrailingZeros64(uint64(m)) }
func (m mask) single() bool   { return m != 0 && m&(m-1) == 0 }

func (m mask) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; m != 0 && yield(m.first()); m &= m - 1 {
		}
	}
}

// bitset is a set of cells or of literals, which may be too many for a mask.
type bitset []mask

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }
func (s bitset) has(i int) bool { return s[i>>6].has(i & 63) }
func (s bitset) add(i int)      { s[i>>6] |= bit(i & 63) }

// intersect makes s the members that a and b share, and returns their number.
func (s bitset) intersect(a, b bitset) (size int) {
	for i := range s {
		s[i] = a[i] & b[i]
		size += s[i].size()
	}
	return size
}

func (s bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word, members := range s {
			for ; members != 0; members &= members - 1 {
				if !yield(word<<6 + members.first()) {
					return
				}
			}
		}
	}
}

// form is the look of a house. Houses are searched in this order, which is that of
// Sudoku Explainer.
type form int

const (
	box form = iota // and any other house that is not straight
	column
	row
	diagonal
)

// house is a set of cells in which no value repeats.
type house struct {
	name  string
	form  form
	cells []int
	// full says that there is a cell for each value, so each must occur.
	full bool
	// crossings lists the houses that share two cells or more with this one.
	crossings []crossing
}

// crossing has the shared cells as places in the first house, and in the other.
type crossing struct {
	other       int
	here, there mask
}

// position is a cell's place in one of its houses.
type position struct{ house, place int }

// lattice is a set of parallel lines, and those that cross them. Place i of each
// line lies in across[i].
type lattice struct{ lines, across []int }

// layout is the geometry of a puzzle. Cells are numbered in reading order. It never
// changes, so boards may share it.
type layout struct {
	shape  grid.Shape
	values int
	cells  []grid.Cell
	houses []house
	// positions and peers are by cell. A peer is another cell of one of its houses.
	positions [][]position
	peers     []bitset
	lattices  []lattice
}

func newLayout(shape grid.Shape, houses []grid.House) *layout {
	l := &layout{shape: shape, values: shape.Values, cells: shape.Cells()}
	numbers := make(map[grid.Cell]int, len(l.cells))
	for number, cell := range l.cells {
		numbers[cell] = number
	}
	for _, h := range houses {
		cells := make([]int, len(h.Cells))
		for i, cell := range h.Cells {
			cells[i] = numbers[cell]
		}
		slices.Sort(cells)
		l.houses = append(l.houses, house{name: h.Name, form: formOf(h.Cells), cells: cells, full: len(cells) == l.values})
	}
	slices.SortStableFunc(l.houses, func(a, b house) int { return cmp.Compare(a.form, b.form) })
	l.locateCells()
	for h := range l.houses {
		l.findCrossings(h)
	}
	l.findLattices()
	return l
}

func formOf(cells []grid.Cell) form {
	level, upright, slanted := true, true, true
	for _, cell := range cells {
		down, right := cell.Row-cells[0].Row, cell.Column-cells[0].Column
		level = level && down == 0
		upright = upright && right == 0
		slanted = slanted && down*down == right*right
	}
	switch {
	case level:
		return row
	case upright:
		return column
	case slanted:
		return diagonal
	}
	return box
}

func (l *layout) locateCells() {
	l.positions, l.peers = make([][]position, len(l.cells)), make([]bitset, len(l.cells))
	for cell := range l.cells {
		l.peers[cell] = newBitset(len(l.cells))
	}
	for h, house := range l.houses {
		for place, cell := range house.cells {
			l.positions[cell] = append(l.positions[cell], position{h, place})
			for _, peer := range house.cells {
				if peer != cell {
					l.peers[cell].add(peer)
				}
			}
		}
	}
}

func (l *layout) findCrossings(h int) {
	shared := map[int]crossing{}
	for place, cell := range l.houses[h].cells {
		for _, s := range l.positions[cell] {
			known := shared[s.house]
			shared[s.house] = crossing{s.house, known.here | bit(place), known.there | bit(s.place)}
		}
	}
	var crossings []crossing
	for _, c := range shared {
		if c.other != h && c.here.size() > 1 {
			crossings = append(crossings, c)
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.other, b.other) })
	l.houses[h].crossings = crossings
}

// findLattices pairs the rows and the columns of each subgrid.
func (l *layout) findLattices() {
	corners, height, width := l.shape.Subgrids, l.values, l.values
	if corners == nil {
		corners, height, width = []grid.Cell{{}}, l.shape.Rows, l.shape.Columns
	}
	for _, corner := range corners {
		rows := l.parallel(row, corner, grid.Cell{Row: 1}, height, width)
		columns := l.parallel(column, corner, grid.Cell{Column: 1}, width, height)
		if rows == nil || columns == nil {
			continue
		}
		for _, lattice := range []lattice{{columns, rows}, {rows, columns}} {
			if l.houses[lattice.lines[0]].full {
				l.lattices = append(l.lattices, lattice)
			}
		}
	}
}

// parallel returns count unbroken lines of one length that start a step apart, or
// nil unless each is a house.
func (l *layout) parallel(f form, start, step grid.Cell, count, length int) []int {
	lines := make([]int, count)
	for i := range lines {
		first := grid.Cell{Row: start.Row + i*step.Row, Column: start.Column + i*step.Column}
		last := grid.Cell{Row: first.Row + (length-1)*step.Column, Column: first.Column + (length-1)*step.Row}
		lines[i] = slices.IndexFunc(l.houses, func(h house) bool {
			return h.form == f && len(h.cells) == length && l.cells[h.cells[0]] == first && l.cells[h.cells[length-1]] == last
		})
		if lines[i] < 0 {
			return nil
		}
	}
	return lines
}

// cellsAt lists the cells at some places of a house.
func (l *layout) cellsAt(h int, places mask) []int {
	cells := make([]int, 0, places.size())
	for place := range places.all() {
		cells = append(cells, l.houses[h].cells[place])
	}
	return cells
}

// placeIn returns a cell's place in a house, or -1.
func (l *layout) placeIn(h, cell int) int { return slices.Index(l.houses[h].cells, cell) }

// commonPeers returns the cells that are peers of each of the cells.
func (l *layout) commonPeers(cells ...int) bitset {
	common := slices.Clone(l.peers[cells[0]])
	for _, cell := range cells[1:] {
		common.intersect(common, l.peers[cell])
	}
	return common
}

// weaklyLinked reports whether two candidates cannot both be true.
func (l *layout) weaklyLinked(a, b candidate) bool {
	if a.cell == b.cell {
		return a.value != b.value
	}
	return a.value == b.value && l.peers[a.cell].has(b.cell)
}
