package technique

import "fmt"

// lock is a value whose places in a full house all lie in a second house too, so
// that the rest of the second cannot hold it. From a box that is called pointing,
// and from a line claiming.
type lock struct {
	house, value int
	crossing
}

// locks yields those that remove something.
func (b *board) locks(yield func(lock) bool) {
	for h := range b.fullHouses() {
		for value, places := range b.placesIn(h) {
			if places.size() < 2 {
				continue
			}
			for _, c := range b.houses[h].crossings {
				if places&^c.here == 0 && b.placesIn(c.other)[value]&^c.there != 0 && !yield(lock{h, value, c}) {
					return
				}
			}
		}
	}
}

func (b *board) lockedCandidates(yield func(*step) bool) {
	for l := range b.locks {
		if !yield(b.lockStep(l)) {
			return
		}
	}
}

func (b *board) lockStep(l lock) *step {
	s := &step{
		technique: "pointing", rating: 26,
		remove: b.within(l.other, b.placesIn(l.other)[l.value]&^l.there, bit(l.value)),
		cells:  b.cellsAt(l.house, b.placesIn(l.house)[l.value]),
		basis:  []choice{b.houseChoice(l.house, l.value)},
	}
	if b.houses[l.house].form != box {
		s.technique, s.rating = "claiming", 28
	}
	s.reason = func(w *words) string {
		return fmt.Sprintf("In %s, %s can go only in %s, so the rest of %s cannot hold it.",
			w.house(l.house), w.value(l.value), w.anyOf(s.cells...), w.house(l.other))
	}
	return s
}

// directLock finds a lock that leaves its value one place in a house like the
// first: another box, say. People see that without pencil marks.
func (b *board) directLock() *step {
	const easier = 9
	for l := range b.locks {
		lost := b.placesIn(l.other)[l.value] &^ l.there
		for _, c := range b.houses[l.other].crossings {
			third := &b.houses[c.other]
			if !third.full || third.form != b.houses[l.house].form || c.here&lost == 0 || c.here&l.there != 0 {
				continue
			}
			if left := b.placesIn(c.other)[l.value] &^ c.there; left.single() {
				s := b.lockStep(l)
				return direct(s, s.rating-easier, c.other, candidate{third.cells[left.first()], l.value})
			}
		}
	}
	return nil
}
