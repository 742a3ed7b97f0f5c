package encode

import "slices"

// locked finds a value that a house needs and whose places all lie in a second
// house. If that one takes the value only once, its other cells lose it.
func (p *presolver) locked(h *house) {
	if h.Min < 1 {
		return
	}
	var shared []int32
	for value := range h.narrowed.all() {
		if h.narrowed.remove(value); h.placed[value] > 0 {
			continue
		}
		shared = p.housesAround(h, value, shared[:0])
		for _, id := range shared {
			if other := &p.houses[id]; other != h && other.Max == 1 {
				p.clearOutside(other, h, value)
			}
		}
	}
}

// housesAround appends the houses that contain every place of value in h.
func (p *presolver) housesAround(h *house, value int, shared []int32) []int32 {
	for _, index := range h.open {
		if !p.set(int(index)).has(value) {
			continue
		}
		if len(shared) == 0 {
			shared = append(shared, p.housesOf[index]...)
			continue
		}
		shared = slices.DeleteFunc(shared, func(id int32) bool { return !slices.Contains(p.housesOf[index], id) })
		if len(shared) == 1 {
			break // only h itself
		}
	}
	return shared
}

func (p *presolver) clearOutside(h, kept *house, value int) {
	for _, index := range h.open {
		if p.set(int(index)).has(value) && !slices.Contains(p.housesOf[index], kept.id) {
			p.remove(int(index), value)
		}
	}
}
