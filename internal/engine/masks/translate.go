package masks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/masks/wide"
)

// translator restates the rules for a wide search: cells that differ as exactly-one
// groups, and every other rule as a decision diagram.
type translator struct {
	wide.Problem
	domains []mask
	// values is the highest value of any cell.
	values int
	// lits has a literal for each value of each cell. The last "cell" is the constant.
	lits [][]wide.Lit
	// presences and totals remember what presence and totalOf returned, by keyOf.
	presences, totals map[string][]wide.Lit
	// blamed has the literals of the cells whose rule is being added.
	blamed []wide.Lit
}

func newTranslator(domains []mask) *translator {
	t := &translator{domains: domains, presences: map[string][]wide.Lit{}, totals: map[string][]wide.Lit{}}
	t.values = slices.Max(domains).most()
	for _, domain := range domains {
		lits := t.litsFor(domain, domain.single())
		t.lits = append(t.lits, lits)
		t.AddChoice(lits)
	}
	return t
}

// litsFor returns a literal for each value. Those in the set are true if they are certain,
// and otherwise new. The rest are false.
func (t *translator) litsFor(set mask, certain bool) []wide.Lit {
	lits := make([]wide.Lit, t.values)
	for rest := set; rest != 0; rest &= rest - 1 {
		lits[rest.least()-1] = wide.True
		if !certain {
			lits[rest.least()-1] = t.NewLit()
		}
	}
	return lits
}

func (t *translator) litsOf(cells []int32) (layers [][]wide.Lit) {
	for _, cell := range cells {
		layers = append(layers, t.lits[cell])
	}
	return layers
}

func keyOf(cells []int32) string { return fmt.Sprint(slices.Sorted(slices.Values(cells))) }

// maxDistinct limits the sets of cells that differ, as every two of them are compared.
const maxDistinct = 1000

// addRules reports whether the rules can all be restated, within the limits.
func (t *translator) addRules(houses [][]int32, rules []entry) bool {
	distinct := slices.Clone(houses)
	for _, e := range rules {
		if cage, is := e.rule.(*oneSet); is {
			distinct = append(distinct, cage.cells)
		}
	}
	if len(distinct) > maxDistinct || t.TooLarge() {
		return false
	}
	t.addDistinct(distinct)
	for _, e := range rules {
		cells := slices.DeleteFunc(slices.Clone(e.scope), func(v int32) bool { return int(v) >= len(t.lits) })
		t.blamed = slices.Concat(t.litsOf(cells)...)
		if t.TooLarge() || !t.addRule(e.rule) {
			return false
		}
	}
	return !t.TooLarge()
}

// addDistinct requires that the cells of each set differ. Where a cage overlaps another
// set, both speak of a value's presence in the overlap. So a cage that must have a value
// there clears it from the rest of the other.
func (t *translator) addDistinct(sets [][]int32) {
	// Both the sets and their overlaps need groups, and only once.
	added := map[string]bool{}
	isNew := func(cells []int32) bool {
		key := keyOf(cells)
		defer func() { added[key] = true }()
		return !added[key]
	}
	sets = slices.DeleteFunc(sets, func(cells []int32) bool { return !isNew(cells) })
	for _, cells := range sets {
		overlaps := t.overlaps(cells, sets)
		for _, overlap := range overlaps {
			if isNew(overlap) {
				t.shareOut(overlap, nil)
			}
		}
		if len(overlaps) == 0 {
			t.shareOut(cells, nil)
		}
		for len(overlaps) > 0 && !t.TooLarge() {
			var parts [][]int32
			parts, overlaps = takeDisjoint(overlaps)
			t.shareOut(cells, parts)
		}
	}
}

// overlaps lists the parts of two cells or more that some cells share with other sets, the
// largest first. Those of two full houses cost more than they save, and are left out.
func (t *translator) overlaps(cells []int32, sets [][]int32) (parts [][]int32) {
	for _, other := range sets {
		if len(cells) <= 2 || min(len(cells), len(other)) == t.values {
			continue
		}
		part := without(cells, without(cells, other))
		known := slices.ContainsFunc(parts, func(p []int32) bool { return slices.Equal(p, part) })
		if 1 < len(part) && len(part) < len(cells) && !known {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	return parts
}

// takeDisjoint takes each part that shares no cell with one that it took before.
func takeDisjoint(parts [][]int32) (taken, left [][]int32) {
	for _, part := range parts {
		if len(without(part, slices.Concat(taken...))) == len(part) {
			taken = append(taken, part)
		} else {
			left = append(left, part)
		}
	}
	return taken, left
}

// presence has, for each value, the literal for "one of these distinct cells holds it".
// It is shareOut that gives them that meaning.
func (t *translator) presence(cells []int32) []wide.Lit {
	key := keyOf(cells)
	if t.presences[key] == nil {
		var union mask
		for _, cell := range cells {
			union |= t.domains[cell]
		}
		t.presences[key] = t.litsFor(union, union.size() <= len(cells))
	}
	return t.presences[key]
}

// shareOut requires that a value which is present in the cells lies in exactly one of the
// parts, or in one of the cells that are in no part.
func (t *translator) shareOut(cells []int32, parts [][]int32) {
	places := t.litsOf(without(cells, slices.Concat(parts...)))
	for _, part := range parts {
		places = append(places, t.presence(part))
	}
	for i, present := range t.presence(cells) {
		group := []wide.Lit{present.Not()}
		for _, place := range places {
			group = append(group, place[i])
		}
		if present == wide.True {
			t.AddChoice(group)
		} else {
			t.AddGroup(group)
		}
	}
}
