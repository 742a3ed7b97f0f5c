package encode

import (
	"fmt"
	"slices"
)

// singles clears the values that a house has enough of, and places those that
// have only just enough places. It looks only at what has changed, as a huge grid
// may come apart one cell at a time.
func (p *presolver) singles(h *house) {
	for len(h.decided) > 0 {
		index := h.decided[len(h.decided)-1]
		h.decided = h.decided[:len(h.decided)-1]
		at := slices.Index(h.open, index)
		h.open = slices.Delete(h.open, at, at+1)
		if value := p.fixed[index]; p.count(h, value) {
			p.forPlaces(h, value, p.remove)
		}
	}
	for len(h.scarce) > 0 {
		value := h.scarce[len(h.scarce)-1]
		h.scarce = h.scarce[:len(h.scarce)-1]
		if int(h.possible[value]) < h.Min {
			p.refute(fmt.Sprintf("%s has no place left for %d", h.Name, p.Puzzle.Digit(value)))
		} else {
			p.forPlaces(h, value, p.place)
		}
	}
}

// count notes one more of a value, and reports whether the house is full of it.
func (p *presolver) count(h *house, value int) bool {
	if h.placed[value]++; int(h.placed[value]) > h.Max {
		p.refute(fmt.Sprintf("%s would hold %d too often", h.Name, p.Puzzle.Digit(value)))
	}
	return int(h.placed[value]) >= h.Max
}

// forPlaces acts on each open cell of the house that allows the value.
func (p *presolver) forPlaces(h *house, value int, act func(index, value int)) {
	if h.possible[value] == h.placed[value] {
		return
	}
	for _, index := range h.open {
		if p.set(int(index)).has(value) {
			act(int(index), value)
		}
	}
}

// takeGivens does for all the givens at once, by whole words, what singles would
// do for each.
func (p *presolver) takeGivens() {
	for index, cell := range p.cells() {
		if value := p.Puzzle.Givens.At(cell); value != 0 {
			clear(p.set(index))
			p.set(index).add(value)
			p.fixed[index] = value
		}
	}
	for id := range p.houses {
		p.clearGivens(&p.houses[id])
	}
	for id := range p.houses {
		p.measure(&p.houses[id])
	}
	for index := range p.cells() {
		if p.fixed[index] == 0 {
			p.settle(index)
		}
	}
}

func (p *presolver) clearGivens(h *house) {
	full := setOf(p.Puzzle.Values)
	if h.Max == 0 {
		full = fullSet(p.Puzzle.Values)
	}
	h.open = slices.DeleteFunc(h.open, func(index int32) bool {
		value := p.fixed[index]
		if value != 0 && p.count(h, value) {
			full.add(value)
		}
		return value != 0
	})
	for _, index := range h.open {
		set := p.set(int(index))
		for i, word := range full {
			set[i] &^= word
		}
	}
}

// measure counts the possible places of each value.
func (p *presolver) measure(h *house) {
	h.possible, h.narrowed = slices.Clone(h.placed), setOf(p.Puzzle.Values)
	for _, index := range h.open {
		for value := range p.set(int(index)).all() {
			h.possible[value]++
		}
	}
	for value := 1; value < len(h.possible); value++ {
		h.noteRoom(value)
	}
}

func (h *house) noteRoom(value int) {
	h.narrowed.add(value)
	if int(h.possible[value]) <= h.Min && int(h.placed[value]) < h.Min {
		h.scarce = append(h.scarce, value)
	}
}
