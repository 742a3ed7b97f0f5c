package technique

import (
	"fmt"
	"iter"

	"github.com/gridsat/gridsat/grid"
)

// The names and ratings of subsets, by size.
var (
	subsetNames         = [...]string{2: "pair", 3: "triple", 4: "quad"}
	hiddenRatings       = [...]grid.Rating{2: 34, 3: 40, 4: 54}
	directHiddenRatings = [...]grid.Rating{2: 20, 3: 25}
)

// hiddenSubsets finds size values that have only size places between them in a full
// house. They fill those places, which can hold nothing else.
func (b *board) hiddenSubsets(size int) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		for h := range b.fullHouses() {
			// With fewer empty cells, the others are a naked subset that is no larger.
			if b.empty[h].size() <= 2*size {
				continue
			}
			more := subsets(b.placesIn(h), size, func(values, places mask) bool {
				remove := b.within(h, places, ^values)
				return remove == nil || yield(b.hiddenStep(h, values, places, remove))
			})
			if !more {
				return
			}
		}
	}
}

func (b *board) hiddenStep(h int, values, places mask, remove []candidate) *step {
	size := values.size()
	s := &step{technique: "hidden " + subsetNames[size], rating: hiddenRatings[size], remove: remove, cells: b.cellsAt(h, places)}
	for value := range values.all() {
		s.basis = append(s.basis, b.houseChoice(h, value))
	}
	s.reason = func(w *words) string {
		return fmt.Sprintf("In %s, %s can go only in %s, and so fill them.", w.house(h), w.allValues(values), w.allOf(s.cells...))
	}
	return s
}

// directHidden finds a hidden subset that leaves another value one place in its house.
func (b *board) directHidden(size int) (found *step) {
	for h := range b.fullHouses() {
		subsets(b.placesIn(h), size, func(values, places mask) bool {
			for value, others := range b.placesIn(h) {
				if left := others &^ places; left.single() {
					single := candidate{b.houses[h].cells[left.first()], value}
					found = direct(b.hiddenStep(h, values, places, nil), directHiddenRatings[size], h, single)
					return false
				}
			}
			return true
		})
		if found != nil {
			break
		}
	}
	return found
}

// direct turns a pattern into the step that places the hidden single which it leaves
// in a house. The pattern's own removals are left for later.
func direct(pattern *step, rating grid.Rating, h int, single candidate) *step {
	return &step{
		technique: "direct " + pattern.technique, rating: rating, place: []candidate{single}, cells: pattern.cells,
		reason: func(w *words) string { return pattern.reason(w) + " That leaves " + w.onlyPlace(h, single) + "." },
	}
}
