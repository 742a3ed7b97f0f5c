package technique

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// trap is a pattern that a puzzle with one solution cannot fall into. So one of its
// exits, the cells with candidates beyond the pattern, holds such an extra value.
// Loops and graves are traps, and draw the same four types of conclusion. Each
// method returns nil unless it removes something.
type trap struct {
	*board
	name   string
	rating grid.Rating
	cells  []int
	exits  []int
	extras mask
	// premise words why the pattern cannot be.
	premise func(w *words) string
}

// easiest returns the first step of the lowest rating. It passes over nil.
func easiest(steps ...*step) (best *step) {
	for _, s := range steps {
		if s != nil && (best == nil || s.rating < best.rating) {
			best = s
		}
	}
	return best
}

// conclude returns the step, which is harder than the trap by some tenths.
func (t trap) conclude(harder int, remove []candidate, helpers []int, argument func(w *words) string) *step {
	if remove == nil {
		return nil
	}
	return &step{
		technique: t.name, rating: t.rating + grid.Rating(harder), remove: remove, cells: slices.Concat(t.cells, helpers),
		reason: func(w *words) string {
			return fmt.Sprintf("%s Therefore %s is %s%s.", t.premise(w), w.anyOf(t.exits...), w.anyValue(t.extras), argument(w))
		},
	}
}

func noMore(*words) string { return "" }

// onlyExit is type 1: a lone exit holds an extra value.
func (t trap) onlyExit() *step {
	if len(t.exits) != 1 {
		return nil
	}
	return t.conclude(0, t.inCells(^t.extras, t.exits...), nil, noMore)
}

// onlyExtra is type 2: a lone extra value is in one of the exits, and so in none of
// their common peers.
func (t trap) onlyExtra() *step {
	if len(t.exits) < 2 || !t.extras.single() {
		return nil
	}
	return t.conclude(0, t.seenBy(t.extras.first(), t.exits...), nil, noMore)
}

// exitHouses lists the houses that hold every exit, each with the exits' places.
func (t trap) exitHouses() (houses []int, places []mask) {
	for _, s := range t.seats[t.exits[0]] {
		var held mask
		for _, exit := range t.exits {
			if place := t.placeIn(s.house, exit); place >= 0 {
				held |= bit(place)
			}
		}
		if held.size() == len(t.exits) {
			houses, places = append(houses, s.house), append(places, held)
		}
	}
	return houses, places
}

// nakedWithExits is type 3: the exits count as one cell with the extra values, which
// makes a naked subset with other cells of their house.
func (t trap) nakedWithExits() (found *step) {
	houses, exitPlaces := t.exitHouses()
	for size := max(t.extras.size(), 2); size <= maxTrapSubset && found == nil; size++ {
		for i, h := range houses {
			exits, marks := exitPlaces[i], t.marksIn(h, nil)
			for place := range exits.all() {
				marks[place] = 0
			}
			marks[exits.first()] = t.extras
			subsets(marks, size, func(places, values mask) bool {
				if places&exits != 0 {
					helpers := t.cellsAt(h, places&^exits)
					found = easiest(found, t.conclude(size-1, t.within(h, t.empty[h]&^places&^exits, values), helpers, func(w *words) string {
						return fmt.Sprintf(", which with %s uses up %s in %s", w.allOf(helpers...), w.allValues(values), w.house(h))
					}))
				}
				return found == nil
			})
		}
	}
	return found
}

// maxTrapSubset is the largest subset that is tried with a trap.
const maxTrapSubset = 6

// hiddenWithExits is the other form of type 3, for two exits. At most one holds a
// value of the pair, so they count as one place, which makes a hidden subset with
// other places of their house.
func (t trap) hiddenWithExits(pair mask) (found *step) {
	houses, exitPlaces := t.exitHouses()
	for size := t.extras.size(); size <= maxTrapSubset && found == nil; size++ {
		for i, h := range houses {
			if !t.houses[h].full || 2*size >= t.empty[h].size() {
				continue
			}
			exits, places := exitPlaces[i], slices.Clone(t.placesIn(h))
			for value := range places {
				places[value] &^= bit(exits.first())
				if t.extras.has(value) {
					places[value] = 0
				}
			}
			subsets(places, size, func(values, held mask) bool {
				if values&pair == pair {
					helpers := t.cellsAt(h, held&^exits)
					found = easiest(found, t.conclude(size-2, t.within(h, held&^exits, ^values), helpers, func(w *words) string {
						return fmt.Sprintf(", and in %s the values %s then need the other of them and %s", w.house(h), w.allValues(values), w.allOf(helpers...))
					}))
				}
				return found == nil
			})
		}
	}
	return found
}

// lockedExits is type 4, for two exits: one of them holds an extra value, and if a
// value has no other place in their house, the other holds that. So neither holds
// anything else of the pattern, whose values in each exit are given.
func (t trap) lockedExits(first, second mask) *step {
	houses, exitPlaces := t.exitHouses()
	for i, h := range houses {
		for value := range (first & second).all() {
			if !t.houses[h].full || t.placesIn(h)[value] != exitPlaces[i] {
				continue
			}
			remove := slices.Concat(t.inCells(first&^bit(value), t.exits[0]), t.inCells(second&^bit(value), t.exits[1]))
			return t.conclude(0, remove, nil, func(w *words) string {
				return fmt.Sprintf(", and the other is %s, which has no other place in %s", w.value(value), w.house(h))
			})
		}
	}
	return nil
}
