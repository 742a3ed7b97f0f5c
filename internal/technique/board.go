package technique

import (
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// candidate is a value, counted from 0, that a cell may hold.
type candidate struct{ cell, value int }

// choice is a set of candidates of which exactly one is true: those of a cell, or
// the places of a value in a full house. The cells are numbered first.
type choice int

// board is a puzzle in the course of being solved, with its pencil marks.
type board struct {
	*layout
	// marks has the candidates of each cell. A filled cell has none.
	marks []mask
	// places has the places of each value in each house, at house*values + value.
	places []mask
	// empty has the places of each house that are not filled.
	empty []mask
}

// newBoard returns an empty board on which every cell may hold every value.
func newBoard(l *layout) *board {
	b := &board{layout: l, marks: slices.Repeat([]mask{bit(l.values) - 1}, len(l.cells))}
	b.places, b.empty = make([]mask, len(l.houses)*l.values), make([]mask, len(l.houses))
	for h, house := range l.houses {
		b.empty[h] = bit(len(house.cells)) - 1
		for value := range l.values {
			b.placesIn(h)[value] = b.empty[h]
		}
	}
	return b
}

// copyFrom makes b the same as another board, in its own memory.
func (b *board) copyFrom(other *board) {
	b.layout = other.layout
	b.marks = append(b.marks[:0], other.marks...)
	b.places = append(b.places[:0], other.places...)
	b.empty = append(b.empty[:0], other.empty...)
}

// placesIn has the places of each value in a house.
func (b *board) placesIn(h int) []mask { return b.places[h*b.values : (h+1)*b.values] }

func (b *board) houseChoice(h, value int) choice { return choice(len(b.cells) + h*b.values + value) }

// houseOf undoes houseChoice. The house is -1 for the choice of a cell.
func (b *board) houseOf(c choice) (h, value int) {
	if int(c) < len(b.cells) {
		return -1, 0
	}
	index := int(c) - len(b.cells)
	return index / b.values, index % b.values
}

// fullHouses yields the houses that must hold each value.
func (b *board) fullHouses() iter.Seq[int] {
	return func(yield func(int) bool) {
		for h := range b.houses {
			if b.houses[h].full && !yield(h) {
				return
			}
		}
	}
}

// strike removes a candidate.
func (b *board) strike(c candidate) {
	b.marks[c.cell] &^= bit(c.value)
	for _, s := range b.positions[c.cell] {
		b.places[s.house*b.values+c.value] &^= bit(s.place)
	}
}

// fill writes a value, and removes it from the cell's peers.
func (b *board) fill(c candidate) {
	for value := range b.marks[c.cell].all() {
		b.strike(candidate{c.cell, value})
	}
	for _, s := range b.positions[c.cell] {
		b.empty[s.house] &^= bit(s.place)
		for place := range b.placesIn(s.house)[c.value].all() {
			b.strike(candidate{b.houses[s.house].cells[place], c.value})
		}
	}
}

// open counts the candidates.
func (b *board) open() (count int) {
	for _, marks := range b.marks {
		count += marks.size()
	}
	return count
}

// within lists the candidates for some values at some places of a house.
func (b *board) within(h int, places, values mask) []candidate {
	var found []candidate
	for place := range places.all() {
		cell := b.houses[h].cells[place]
		for value := range (b.marks[cell] & values).all() {
			found = append(found, candidate{cell, value})
		}
	}
	return found
}

// inCells lists the candidates for some values in some cells.
func (b *board) inCells(values mask, cells ...int) []candidate {
	var found []candidate
	for _, cell := range cells {
		for value := range (b.marks[cell] & values).all() {
			found = append(found, candidate{cell, value})
		}
	}
	return found
}

// seenBy lists the candidates for a value that are ruled out if any one of the
// cells holds it.
func (b *board) seenBy(value int, cells ...int) []candidate {
	var found []candidate
	for cell := range b.commonPeers(cells...).all() {
		if b.marks[cell].has(value) {
			found = append(found, candidate{cell, value})
		}
	}
	return found
}

// pencilMarks lists the candidates of each cell, by row and column.
func (b *board) pencilMarks() [][][]int {
	marks := make([][][]int, b.shape.Rows)
	for row := range marks {
		marks[row] = make([][]int, b.shape.Columns)
	}
	for number, cell := range b.cells {
		for value := range b.marks[number].all() {
			marks[cell.Row][cell.Column] = append(marks[cell.Row][cell.Column], value+1)
		}
	}
	return marks
}

func (b *board) placements(candidates []candidate) []grid.Fact {
	placements := make([]grid.Fact, len(candidates))
	for i, c := range candidates {
		placements[i] = grid.Fact{Cell: b.cells[c.cell], Value: c.value + 1}
	}
	return placements
}

// subsets visits each way to choose size of the sets so that they have just size
// members between them. It passes over sets of one member, which are singles, and
// reports whether visit always returned true.
func subsets(sets []mask, size int, visit func(chosen, members mask) bool) bool {
	var usable mask
	for i, set := range sets {
		if n := set.size(); n > 1 && n <= size {
			usable |= bit(i)
		}
	}
	return usable.size() < size || extendSubset(sets, usable, size, 0, 0, visit)
}

func extendSubset(sets []mask, usable mask, size int, chosen, members mask, visit func(chosen, members mask) bool) bool {
	if chosen.size() == size {
		return members.size() < size || visit(chosen, members)
	}
	for rest := usable; rest != 0; rest &= rest - 1 {
		i := rest.first()
		if more := members | sets[i]; more.size() <= size && !extendSubset(sets, usable&(bit(i)-1), size, chosen|bit(i), more, visit) {
			return false
		}
	}
	return true
}
