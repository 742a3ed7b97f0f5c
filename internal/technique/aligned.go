package technique

import (
	"fmt"
	"slices"
)

// alignment tries every way to fill two or three cells. A way fails if it repeats a
// value in a house, or takes all the candidates of an excluder: a common peer with
// no more candidates than there are cells. A value that no way uses is removed.
type alignment struct {
	*board
	// excluders has, for each cell, its peers with few enough candidates.
	excluders []bitset
	// cells are those that have any.
	cells  []int
	common bitset
	// limits is scratch space for the candidates of the common excluders.
	limits []mask
}

// minExcluders keeps to the patterns that easier techniques do not find.
const minExcluders = 2

func (b *board) newAlignment(size int) *alignment {
	a := &alignment{board: b, excluders: make([]bitset, len(b.cells)), common: newBitset(len(b.cells))}
	small := newBitset(len(b.cells))
	for cell, marks := range b.marks {
		if marks != 0 && marks.size() <= size {
			small.add(cell)
		}
	}
	for cell, marks := range b.marks {
		if marks != 0 && a.common.intersect(small, b.peers[cell]) >= minExcluders {
			a.cells, a.excluders[cell] = append(a.cells, cell), slices.Clone(a.common)
		}
	}
	return a
}

func (b *board) alignedPair() *step {
	a := b.newAlignment(2)
	for i, second := range a.cells {
		for _, first := range a.cells[:i] {
			if a.common.intersect(a.excluders[first], a.excluders[second]) < minExcluders {
				continue
			}
			if a.gatherLimits(b.marks[first] | b.marks[second]) {
				var used [2]mask
				a.fillTwo(first, second, b.marks[first], b.marks[second], 0, &used)
				if s := a.conclude([]int{first, second}, used[:]); s != nil {
					return s
				}
			}
		}
	}
	return nil
}

func (b *board) alignedTriple() *step {
	a := b.newAlignment(3)
	shared := newBitset(len(b.cells))
	for i, second := range a.cells {
		for _, first := range a.cells[:i] {
			if shared.intersect(a.excluders[first], a.excluders[second]) < minExcluders {
				continue
			}
			for _, third := range a.cells[i+1:] {
				if a.common.intersect(shared, a.excluders[third]) < minExcluders || !a.linked(first, second, third) {
					continue
				}
				if s := a.tryTriple(first, second, third); s != nil {
					return s
				}
			}
		}
	}
	return nil
}

// linked reports whether one of the cells is an excluder of another, which Sudoku
// Explainer demands.
func (a *alignment) linked(x, y, z int) bool {
	return a.excluders[x].has(y) || a.excluders[x].has(z) || a.excluders[y].has(x) ||
		a.excluders[y].has(z) || a.excluders[z].has(x) || a.excluders[z].has(y)
}

// gatherLimits sets limits, for the common excluders whose candidates are all among
// the values. It reports whether there are any.
func (a *alignment) gatherLimits(values mask) bool {
	a.limits = a.limits[:0]
	for cell := range a.common.all() {
		if a.marks[cell]&^values == 0 {
			a.limits = append(a.limits, a.marks[cell])
		}
	}
	return len(a.limits) > 0
}

func (a *alignment) tryTriple(first, second, third int) *step {
	if !a.gatherLimits(a.marks[first] | a.marks[second] | a.marks[third]) {
		return nil
	}
	var used [2]mask
	var usedLast mask
	for value := range a.marks[third].all() {
		if a.fillTwo(first, second, a.beside(first, third, value), a.beside(second, third, value), bit(value), &used) {
			usedLast |= bit(value)
		}
	}
	return a.conclude([]int{first, second, third}, []mask{used[0], used[1], usedLast})
}

// beside returns the candidates that a cell keeps if another holds a value.
func (a *alignment) beside(cell, other, value int) mask {
	if a.peers[cell].has(other) {
		return a.marks[cell] &^ bit(value)
	}
	return a.marks[cell]
}

// fillTwo adds to used the values of each way to fill two cells, when some values are
// taken from the excluders already. It reports whether there is a way.
func (a *alignment) fillTwo(first, second int, firsts, seconds, taken mask, used *[2]mask) (possible bool) {
	for value := range firsts.all() {
		partners := seconds & a.beside(second, first, value)
		for _, limit := range a.limits {
			if left := limit &^ taken &^ bit(value); left == 0 {
				partners = 0
			} else if left.single() {
				partners &^= left
			}
		}
		if partners != 0 {
			used[0] |= bit(value)
			used[1] |= partners
			possible = true
		}
	}
	return possible
}

// conclude returns nil if the cells use all their candidates.
func (a *alignment) conclude(cells []int, used []mask) *step {
	var remove []candidate
	var values mask
	for i, cell := range cells {
		remove = append(remove, a.inCells(^used[i], cell)...)
		values |= a.marks[cell]
	}
	if remove == nil {
		return nil
	}
	aligned := slices.Clone(cells)
	excluders := slices.DeleteFunc(slices.Collect(a.common.all()), func(cell int) bool { return a.marks[cell]&^values != 0 })
	s := &step{technique: "aligned pair exclusion", rating: 62, remove: remove, cells: slices.Concat(aligned, excluders)}
	if len(cells) == 3 {
		s.technique, s.rating = "aligned triple exclusion", 75
	}
	s.reason = func(w *words) string {
		return fmt.Sprintf("Try each way to fill %s. Every way in which %s repeats a value in a house, or leaves %s without a candidate.",
			w.allOf(aligned...), list(slices.Values(remove), w.is, "or"), w.anyOf(excluders...))
	}
	return s
}
