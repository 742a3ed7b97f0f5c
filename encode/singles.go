package encode

import (
	"fmt"
	"slices"
)

// singles clears the values that a house has enough of, and places those that
// have only just enough room.
func (p *presolver) singles(h *house) {
	h.open = slices.DeleteFunc(h.open, func(index int32) bool {
		value := p.fixed[index]
		if value != 0 {
			h.placed[value]++
		}
		return value != 0
	})
	p.tally(h)
	for _, index := range h.open {
		set, cleared := p.set(int(index)), uint64(0)
		for i, full := range p.full {
			cleared |= set[i] & full
			set[i] &^= full
		}
		if cleared != 0 {
			p.changed(int(index))
		}
	}
	if h.Min == 1 {
		p.hiddenSingles(h)
	} else if h.Min > 1 {
		p.hiddenMultiples(h)
	}
}

// tally fills full and needed with the values at the house's most, and under
// its least.
func (p *presolver) tally(h *house) {
	clear(p.full)
	clear(p.needed)
	for value := 1; value < len(h.placed); value++ {
		placed := int(h.placed[value])
		if placed > h.Max {
			p.refute(fmt.Sprintf("%s would hold %d too often", h.Name, value))
		}
		if placed >= h.Max {
			p.full.add(value)
		}
		if placed < h.Min {
			p.needed.add(value)
		}
	}
}

func (p *presolver) hiddenSingles(h *house) {
	clear(p.once)
	clear(p.twice)
	for _, index := range h.open {
		for i, word := range p.set(int(index)) {
			p.twice[i] |= p.once[i] & word
			p.once[i] |= word
		}
	}
	for value := range p.needed.all() {
		if !p.twice.has(value) {
			p.fill(h, value)
		}
	}
}

func (p *presolver) hiddenMultiples(h *house) {
	copy(p.counts, h.placed)
	for _, index := range h.open {
		for value := range p.set(int(index)).all() {
			p.counts[value]++
		}
	}
	for value := range p.needed.all() {
		if int(p.counts[value]) <= h.Min {
			p.fill(h, value)
		}
	}
}

// fill puts a value in every open cell that allows it, as the house needs them all.
func (p *presolver) fill(h *house, value int) {
	held := int(h.placed[value])
	for _, index := range h.open {
		if p.set(int(index)).has(value) {
			p.place(int(index), value)
			held++
		}
	}
	if held < h.Min {
		p.refute(fmt.Sprintf("%s has no place left for %d", h.Name, value))
	}
}
