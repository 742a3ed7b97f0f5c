package technique

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// deadlyPattern is a pattern that a puzzle with one solution cannot fall into. So one of its
// guardians, the cells with candidates beyond the pattern, holds such an extra value.
// Loops and graves are such patterns, and draw the same four types of conclusion. Each
// method returns nil unless it removes something.
type deadlyPattern struct {
	*board
	name      string
	rating    grid.Rating
	cells     []int
	guardians []int
	extras    mask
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

// conclude returns the step, which is harder than the pattern by some tenths.
func (t deadlyPattern) conclude(harder int, remove []candidate, helpers []int, argument func(w *words) string) *step {
	if remove == nil {
		return nil
	}
	return &step{
		technique: t.name, rating: t.rating + grid.Rating(harder), remove: remove, cells: slices.Concat(t.cells, helpers),
		reason: func(w *words) string {
			return fmt.Sprintf("%s Therefore %s is %s%s.", t.premise(w), w.anyOf(t.guardians...), w.anyValue(t.extras), argument(w))
		},
	}
}

func noMore(*words) string { return "" }

// onlyGuardian is type 1: a lone guardian holds an extra value.
func (t deadlyPattern) onlyGuardian() *step {
	if len(t.guardians) != 1 {
		return nil
	}
	return t.conclude(0, t.inCells(^t.extras, t.guardians...), nil, noMore)
}

// onlyExtra is type 2: a lone extra value is in one of the guardians, and so in none of
// their common peers.
func (t deadlyPattern) onlyExtra() *step {
	if len(t.guardians) < 2 || !t.extras.single() {
		return nil
	}
	return t.conclude(0, t.seenBy(t.extras.first(), t.guardians...), nil, noMore)
}

// guardianHouses lists the houses that hold every guardian, each with the guardians' places.
func (t deadlyPattern) guardianHouses() (houses []int, places []mask) {
	for _, s := range t.positions[t.guardians[0]] {
		var held mask
		for _, guardian := range t.guardians {
			if place := t.placeIn(s.house, guardian); place >= 0 {
				held |= bit(place)
			}
		}
		if held.size() == len(t.guardians) {
			houses, places = append(houses, s.house), append(places, held)
		}
	}
	return houses, places
}

// nakedWithGuardians is type 3: the guardians count as one cell with the extra values, which
// makes a naked subset with other cells of their house.
func (t deadlyPattern) nakedWithGuardians() (found *step) {
	houses, guardianPlaces := t.guardianHouses()
	for size := max(t.extras.size(), 2); size <= maxGuardianSubset && found == nil; size++ {
		for i, h := range houses {
			guardians, marks := guardianPlaces[i], t.marksIn(h, nil)
			for place := range guardians.all() {
				marks[place] = 0
			}
			marks[guardians.first()] = t.extras
			subsets(marks, size, func(places, values mask) bool {
				if places&guardians != 0 {
					helpers := t.cellsAt(h, places&^guardians)
					found = easiest(found, t.conclude(size-1, t.within(h, t.empty[h]&^places&^guardians, values), helpers, func(w *words) string {
						return fmt.Sprintf(", which with %s uses up %s in %s", w.allOf(helpers...), w.allValues(values), w.house(h))
					}))
				}
				return found == nil
			})
		}
	}
	return found
}

// maxGuardianSubset is the largest subset that is tried with the guardians.
const maxGuardianSubset = 6

// hiddenWithGuardians is the other form of type 3, for two guardians. At most one holds a
// value of the pair, so they count as one place, which makes a hidden subset with
// other places of their house.
func (t deadlyPattern) hiddenWithGuardians(pair mask) (found *step) {
	houses, guardianPlaces := t.guardianHouses()
	for size := t.extras.size(); size <= maxGuardianSubset && found == nil; size++ {
		for i, h := range houses {
			if !t.houses[h].full || 2*size >= t.empty[h].size() {
				continue
			}
			guardians, places := guardianPlaces[i], slices.Clone(t.placesIn(h))
			for value := range places {
				places[value] &^= bit(guardians.first())
				if t.extras.has(value) {
					places[value] = 0
				}
			}
			subsets(places, size, func(values, held mask) bool {
				if values&pair == pair {
					helpers := t.cellsAt(h, held&^guardians)
					found = easiest(found, t.conclude(size-2, t.within(h, held&^guardians, ^values), helpers, func(w *words) string {
						return fmt.Sprintf(", and in %s the values %s then need the other of them and %s", w.house(h), w.allValues(values), w.allOf(helpers...))
					}))
				}
				return found == nil
			})
		}
	}
	return found
}

// lockedGuardians is type 4, for two guardians: one of them holds an extra value, and if a
// value has no other place in their house, the other holds that. So neither holds
// anything else of the pattern, whose values in each guardian are given.
func (t deadlyPattern) lockedGuardians(first, second mask) *step {
	houses, guardianPlaces := t.guardianHouses()
	for i, h := range houses {
		for value := range (first & second).all() {
			if !t.houses[h].full || t.placesIn(h)[value] != guardianPlaces[i] {
				continue
			}
			remove := slices.Concat(t.inCells(first&^bit(value), t.guardians[0]), t.inCells(second&^bit(value), t.guardians[1]))
			return t.conclude(0, remove, nil, func(w *words) string {
				return fmt.Sprintf(", and the other is %s, which has no other place in %s", w.value(value), w.house(h))
			})
		}
	}
	return nil
}
