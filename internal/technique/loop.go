package technique

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// maxLoop bounds the cells of a loop. It is the most that a 9x9 can have, and keeps
// the search short on larger grids.
const maxLoop = 18

// loopSearch finds unique rectangles and loops: cells that can all hold two values,
// and that every house meets twice or not at all. Were they filled with those values
// alone, the two could be swapped for a second solution. As the puzzle has only one,
// some cell of the loop holds one of its extra candidates.
type loopSearch struct {
	*board
	pair mask
	loop []int
	// halves says, by house, which of the two values its cells of the loop would take.
	halves []mask
	best   *step
}

// uniqueLoop returns the easiest step that any loop gives.
func (b *board) uniqueLoop() *step {
	s := &loopSearch{board: b, halves: make([]mask, len(b.houses))}
	for cell, marks := range b.marks {
		if marks.size() == 2 {
			s.pair = marks
			s.extend(cell, bit(0))
		}
	}
	return s.best
}

const bothHalves mask = 3

// extend adds a cell that takes one half of the pair, and looks for the other half
// in a house that lacks it.
func (s *loopSearch) extend(cell int, half mask) {
	if slices.ContainsFunc(s.positions[cell], func(at position) bool { return s.halves[at.house]&half != 0 }) {
		return
	}
	s.loop = append(s.loop, cell)
	s.toggle(cell, half)
	if s.promising() {
		s.close()
	}
	s.toggle(cell, half)
	s.loop = s.loop[:len(s.loop)-1]
}

func (s *loopSearch) toggle(cell int, half mask) {
	for _, at := range s.positions[cell] {
		s.halves[at.house] ^= half
	}
}

// promising reports whether the extra candidates are few enough to conclude
// anything: they lie in two cells at most, or are all one value.
func (s *loopSearch) promising() bool {
	cells, values := 0, mask(0)
	for _, cell := range s.loop {
		if extra := s.marks[cell] &^ s.pair; extra != 0 {
			cells, values = cells+1, values|extra
		}
	}
	return len(s.loop) <= maxLoop && (cells <= 2 || values.single())
}

func (s *loopSearch) close() {
	h := s.unbalanced()
	if h < 0 {
		s.conclude(slices.Sorted(slices.Values(s.loop)))
		return
	}
	for _, next := range s.houses[h].cells {
		// A loop is found from the first of its cells that have no extra candidate.
		foundBefore := next < s.loop[0] && s.marks[next] == s.pair
		if s.marks[next]&s.pair == s.pair && !foundBefore && !slices.Contains(s.loop, next) {
			s.extend(next, bothHalves&^s.halves[h])
		}
	}
}

// unbalanced returns a house that meets the loop once, or -1.
func (s *loopSearch) unbalanced() int {
	for _, cell := range s.loop {
		for _, at := range s.positions[cell] {
			if s.halves[at.house] != bothHalves {
				return at.house
			}
		}
	}
	return -1
}

// conclude keeps the loop's easiest step, if it is the easiest so far.
func (s *loopSearch) conclude(loop []int) {
	pair := s.pair
	t := deadlyPattern{board: s.board, name: "unique rectangle", rating: 45, cells: loop}
	if len(loop) > 4 {
		t.name, t.rating = "unique loop", loopRating(len(loop))
	}
	for _, cell := range loop {
		if extra := s.marks[cell] &^ pair; extra != 0 {
			t.guardians, t.extras = append(t.guardians, cell), t.extras|extra
		}
	}
	t.premise = func(w *words) string {
		return fmt.Sprintf("If %s held only %s, the two could be swapped, and there would be a second solution.", w.allOf(loop...), w.allValues(pair))
	}
	steps := []*step{t.onlyGuardian(), t.onlyExtra()}
	if len(t.guardians) == 2 {
		steps = append(steps, t.lockedGuardians(pair, pair))
		if !t.extras.single() {
			steps = append(steps, t.nakedWithGuardians(), t.hiddenWithGuardians(pair))
		}
	}
	s.best = easiest(s.best, easiest(steps...))
}

func loopRating(cells int) grid.Rating {
	switch cells {
	case 6:
		return 46
	case 8:
		return 47
	}
	return 50
}
