package technique

import (
	"fmt"
	"slices"
)

// grave finds a bivalue universal grave: but for a few extra candidates, every empty
// cell has two candidates, and every value two places in each house. Taking the other
// candidate in every cell would turn one solution of that into a second, so one of
// the extra candidates is true.
func (b *board) grave() *step {
	extras := b.graveExtras()
	if extras == nil {
		return nil
	}
	t := deadlyPattern{board: b, name: "bivalue universal grave", rating: 56}
	var surplus []candidate
	for cell, values := range extras {
		if values != 0 {
			t.guardians, t.extras = append(t.guardians, cell), t.extras|values
			surplus = append(surplus, b.inCells(values, cell)...)
		}
	}
	if surplus == nil || !b.isGraveWithout(surplus) {
		return nil
	}
	t.cells = t.guardians
	t.premise = func(w *words) string {
		named := list(slices.Values(surplus), func(c candidate) string { return w.value(c.value) + " in " + w.cell(c.cell) }, "and")
		return fmt.Sprintf("Without %s, each empty cell would have two candidates and each value two places in a house, which never gives just one solution.", named)
	}
	if len(t.guardians) == 1 {
		return t.onlyGuardian()
	}
	t.rating++
	steps := []*step{t.onlyExtra()}
	if len(t.guardians) == 2 {
		one, other := t.guardians[0], t.guardians[1]
		steps = append(steps, t.lockedGuardians(b.marks[one]&^extras[one], b.marks[other]&^extras[other]))
	}
	return easiest(append(steps, t.nakedWithGuardians())...)
}

// graveExtras returns, by cell, the candidates that would have to go for a grave to
// be left, or nil if there is plainly none. Such a candidate is in the one cell with
// more than two, among the places of a value that does not have two.
func (b *board) graveExtras() []mask {
	// The swap could repeat a value in a house that need not hold it.
	if slices.ContainsFunc(b.houses, func(h house) bool { return !h.full }) {
		return nil
	}
	extras := make([]mask, len(b.cells))
	for h := range b.houses {
		var crowded mask
		for place, cell := range b.houses[h].cells {
			if b.marks[cell].size() > 2 {
				crowded |= bit(place)
			}
		}
		for value, places := range b.placesIn(h) {
			switch suspects := places & crowded; {
			case places == 0 || places.size() == 2:
			case suspects == 0:
				return nil
			case suspects.single():
				extras[b.houses[h].cells[suspects.first()]] |= bit(value)
			}
		}
	}
	return extras
}

func (b *board) isGraveWithout(surplus []candidate) bool {
	var rest board
	rest.copyFrom(b)
	for _, c := range surplus {
		rest.strike(c)
	}
	for cell, marks := range rest.marks {
		if b.marks[cell] != 0 && marks.size() != 2 {
			return false
		}
	}
	return !slices.ContainsFunc(rest.places, func(places mask) bool { return places != 0 && places.size() != 2 })
}
