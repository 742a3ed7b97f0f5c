package technique

import (
	"fmt"
	"iter"

	"github.com/gridsat/gridsat/grid"
)

var nakedRatings = [...]grid.Rating{2: 30, 3: 36, 4: 50}

// nakedSubsets finds size cells of a house that have only size candidates between
// them. They use those values up, and the rest of the house cannot hold them.
func (b *board) nakedSubsets(size int) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		var scratch [maxValues]mask
		for h := range b.houses {
			// With fewer empty cells, the others are a smaller hidden subset.
			if b.houses[h].full && b.empty[h].size() < 2*size {
				continue
			}
			more := subsets(b.marksIn(h, scratch[:0]), size, func(places, values mask) bool {
				remove := b.within(h, b.empty[h]&^places, values)
				return remove == nil || yield(b.nakedStep(h, values, places, remove))
			})
			if !more {
				return
			}
		}
	}
}

// marksIn appends the candidates of each cell of a house.
func (b *board) marksIn(h int, marks []mask) []mask {
	for _, cell := range b.houses[h].cells {
		marks = append(marks, b.marks[cell])
	}
	return marks
}

func (b *board) nakedStep(h int, values, places mask, remove []candidate) *step {
	size := values.size()
	s := &step{technique: "naked " + subsetNames[size], rating: nakedRatings[size], remove: remove, cells: b.cellsAt(h, places)}
	for _, cell := range s.cells {
		s.basis = append(s.basis, choice(cell))
	}
	s.reason = func(w *words) string {
		return fmt.Sprintf("In %s, %s can hold only %s, and so use them up.", w.house(h), w.allOf(s.cells...), w.allValues(values))
	}
	return s
}
