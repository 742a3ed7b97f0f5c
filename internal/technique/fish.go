package technique

import (
	"fmt"
	"iter"

	"github.com/gridsat/gridsat/grid"
)

var (
	fishNames   = [...]string{2: "X-wing", 3: "swordfish", 4: "jellyfish"}
	fishRatings = [...]grid.Rating{2: 32, 3: 38, 4: 52}
)

// fish finds size parallel lines whose places for a value all lie in size crossing
// lines. Each of those then has the value in one of the first lines, and nowhere else.
func (b *board) fish(size int) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		var scratch [maxValues]mask
		for _, l := range b.lattices {
			for value := range b.values {
				places := scratch[:0]
				for _, line := range l.lines {
					places = append(places, b.placesIn(line)[value])
				}
				more := subsets(places, size, func(lines, across mask) bool {
					s := b.fishStep(l, value, lines, across)
					return s == nil || yield(s)
				})
				if !more {
					return
				}
			}
		}
	}
}

// fishStep returns nil if the fish removes nothing.
func (b *board) fishStep(l lattice, value int, lines, across mask) *step {
	var remove []candidate
	for i := range across.all() {
		h := l.across[i]
		remove = append(remove, b.within(h, b.placesIn(h)[value]&^lines, bit(value))...)
	}
	if remove == nil {
		return nil
	}
	s := &step{technique: fishNames[lines.size()], rating: fishRatings[lines.size()], remove: remove}
	for i := range lines.all() {
		h := l.lines[i]
		s.cells = append(s.cells, b.cellsAt(h, b.placesIn(h)[value])...)
		s.basis = append(s.basis, b.houseChoice(h, value))
	}
	s.reason = func(w *words) string {
		return fmt.Sprintf("In %s, %s can go only in %s, which can then hold it nowhere else.",
			list(lines.all(), func(i int) string { return w.house(l.lines[i]) }, "and"), w.value(value),
			list(across.all(), func(i int) string { return w.house(l.across[i]) }, "and"))
	}
	return s
}
