package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// The most cells in an implied sum, if they differ and if they may repeat. Longer
// sums slow each step of a search by more than they save in steps.
const (
	maxImpliedCage = 5
	maxImpliedSum  = 3
)

// disjointCages returns cages with sums that always apply, no two of which overlap.
func (b *builder) disjointCages() (cages []grid.Rule) {
	taken := area{has: make([]bool, len(b.fixed))}
	for _, rule := range b.rules {
		if rule.Kind != grid.Cage {
			continue
		}
		if shared, _ := b.splitBy(rule.Cells, taken); shared == nil {
			cages = append(cages, rule)
			for _, cell := range rule.Cells {
				taken.has[b.index(cell)] = true
			}
		}
	}
	return cages
}

// equation says that the added cells, less the subtracted ones, make the total.
type equation struct {
	added, subtracted []grid.Cell
	total             int
}

// areas lists the houses that hold each value once, the bands and the pairs of boxes.
func (b *builder) areas() (areas []area) {
	for _, house := range b.Houses {
		if b.whole(house) {
			areas = append(areas, b.areaOf(house))
		}
	}
	return slices.Concat(areas, b.bands(), b.boxPairs())
}

// impliedSums states the innies and outies of each area: the few cells whose total is
// known, once the cages are taken from the area's. It also shares out each house's values.
func (b *builder) impliedSums(cages []grid.Rule) {
	seen := map[string]bool{}
	for _, cage := range cages {
		seen[b.keyOf(cage.Cells)] = true
	}
	for _, a := range b.areas() {
		for _, e := range b.equations(a, cages) {
			cells := slices.Concat(e.added, e.subtracted)
			if len(cells) == 0 && e.total != 0 {
				b.clause()
			}
			if len(cells) == 0 || len(cells) >= b.Puzzle.Values || seen[b.keyOf(cells)] {
				continue
			}
			if len(e.added) == 0 {
				e = equation{e.subtracted, nil, -e.total}
			}
			switch {
			case len(e.subtracted) == 0 && b.differ(cells) && len(cells) <= maxImpliedCage:
				b.distinctSum(cells, e.total)
			case len(cells) <= maxImpliedSum:
				b.linear(e.added, e.subtracted, e.total)
			default:
				continue
			}
			seen[b.keyOf(cells)] = true
		}
	}
	for _, house := range b.Houses {
		if b.whole(house) {
			b.shareOut(house, cages)
		}
	}
	b.formula.Groups = slices.DeleteFunc(b.formula.Groups, func(g sat.Group) bool { return g.Lits == nil })
}

// boxPairs lists the unions of two boxes or regions.
func (b *builder) boxPairs() (pairs []area) {
	boxes := b.wholeBoxes()
	for i, box := range boxes {
		for _, other := range boxes[:i] {
			pairs = append(pairs, b.areaOf(box, other))
		}
	}
	return pairs
}

// equations gives an area's sum in three ways. A cage that crosses its edge
// counts by its cells inside, by its sum less its cells outside, or by whichever
// are fewer.
func (b *builder) equations(a area, cages []grid.Rule) [3]equation {
	values := b.Puzzle.Values
	var ways [3]equation
	uncaged := slices.Clone(a.has)
	for _, cage := range cages {
		inside, outside := b.splitBy(cage.Cells, a)
		for _, cell := range inside {
			uncaged[b.index(cell)] = false
		}
		for i, bySum := range []bool{outside == nil, inside != nil, len(outside) < len(inside)} {
			if e := &ways[i]; bySum {
				e.subtracted, e.total = append(e.subtracted, outside...), e.total-cage.Values[0]
			} else {
				e.added = append(e.added, inside...)
			}
		}
	}
	for i := range ways {
		ways[i].total += a.times * values * (values + 1) / 2
		for index, free := range uncaged {
			if free {
				ways[i].added = append(ways[i].added, b.cell(index))
			}
		}
	}
	return ways
}

// shareOut says that each value of a house goes to exactly one of the cages that
// meet it. A cage that must hold a value then clears it from the rest of the house.
func (b *builder) shareOut(house grid.House, cages []grid.Rule) {
	a := b.areaOf(house)
	var enclosed, crossing [][]grid.Cell
	for _, cage := range cages {
		inside, outside := b.splitBy(cage.Cells, a)
		switch {
		case outside == nil:
			enclosed = append(enclosed, inside)
		case len(inside) > 1:
			crossing = append(crossing, inside)
			b.shareAmong(cage.Cells, inside)
		}
	}
	// The innies share out among themselves, if they have combinations of their own.
	_, innies := b.splitBy(house.Cells, b.areaOf(grid.House{Cells: slices.Concat(enclosed...)}))
	if len(enclosed) > 0 && b.present[b.keyOf(innies)] != nil && !slices.ContainsFunc(crossing, func(part []grid.Cell) bool { return len(part) == len(innies) }) {
		if len(crossing) > 0 {
			b.shareAmong(innies, crossing...)
		}
		crossing = [][]grid.Cell{innies}
	}
	if len(enclosed)+len(crossing) > 0 {
		b.shareAmong(house.Cells, slices.Concat(enclosed, crossing)...)
	}
}

// shareAmong requires that a value in the distinct cells lies in exactly one of
// the parts, or in one of the cells that are in no part.
func (b *builder) shareAmong(cells []grid.Cell, parts ...[]grid.Cell) {
	_, rest := b.splitBy(cells, b.areaOf(grid.House{Cells: slices.Concat(parts...)}))
	presences := [][]sat.Lit{}
	for _, part := range parts {
		presences = append(presences, b.presenceIn(part))
	}
	whole := b.presenceIn(cells)
	for value := 1; value <= b.Puzzle.Values; value++ {
		lits := append(b.places(rest, value), whole[value].Not())
		for _, present := range presences {
			lits = append(lits, present[value])
		}
		if !slices.Contains(lits, always) {
			b.supersede(append(b.places(cells, value), whole[value].Not()), 1)
			b.supersede(b.places(cells, value), 0)
		}
		b.group(lits, 1, 1)
	}
}

// presenceIn has, for each value, the literal for "one of these distinct cells holds it".
func (b *builder) presenceIn(cells []grid.Cell) []sat.Lit {
	key := b.keyOf(cells)
	if b.present[key] != nil {
		return b.present[key]
	}
	present := slices.Repeat([]sat.Lit{always}, b.Puzzle.Values+1)
	for value := 1; value < len(present) && len(cells) < b.Puzzle.Values; value++ {
		places := slices.DeleteFunc(b.places(cells, value), func(lit sat.Lit) bool { return lit == never })
		if len(places) == 0 {
			present[value] = never
		} else if !slices.Contains(places, always) {
			present[value] = b.newLit()
			b.group(append(places, present[value].Not()), 1, 1)
		}
	}
	b.present[key] = present
	return present
}

// groupIndex finds the formula's groups by their least literal.
type groupIndex struct {
	byLeast map[sat.Lit][]int
	indexed int
}

// supersede empties the groups of from least to one of the literals, which a
// group over parts is about to imply. Conflicts are then explained by the parts,
// and what is learnt holds wherever in a part the value stands.
func (b *builder) supersede(lits []sat.Lit, least int) {
	groups, index := b.formula.Groups, &b.groupIndex
	for ; index.indexed < len(groups); index.indexed++ {
		first := slices.Min(groups[index.indexed].Lits)
		index.byLeast[first] = append(index.byLeast[first], index.indexed)
	}
	lits = slices.DeleteFunc(lits, func(lit sat.Lit) bool { return lit == never })
	if slices.Sort(lits); len(lits) == 0 {
		return
	}
	for _, i := range index.byLeast[lits[0]] {
		if g := groups[i]; g.Min == least && g.Max == 1 && len(g.Lits) == len(lits) && slices.Equal(slices.Sorted(slices.Values(g.Lits)), lits) {
			groups[i] = sat.Group{}
		}
	}
}
