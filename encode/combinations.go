package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// A sum of distinct cells is encoded by its combinations if it has at most this
// many, and they are found within that many steps. No 9x9 cage has more than 12.
const (
	maxCombinations     = 128
	maxCombinationSteps = 1 << 14
)

// distinctSum requires that the digits of cells which are known to differ make a total.
func (b *builder) distinctSum(cells []grid.Cell, total int) {
	sum := b.sumOf(cells, ones(len(cells), 1), total, total)
	part := SumPart{Weight: 1}
	for _, term := range sum.terms {
		part.Cells = append(part.Cells, term.cell)
	}
	if b.outline != nil {
		b.outline.Sums = append(b.outline.Sums, CellSum{Parts: []SumPart{part}, Min: sum.least, Max: sum.most, If: b.enforced})
		return
	}
	present := b.combinations(b.cellsAt(part.Cells), sum.least)
	if present != nil && len(b.enforced) == 0 {
		for _, cell := range cells {
			present[b.fixed[b.index(cell)]] = always
		}
		b.present[b.keyOf(cells)] = present
	}
	// Two cells also get their relation, which pairs each value with its partner.
	if present == nil || len(part.Cells) == 2 {
		b.require(sat.Sum{Terms: b.termsOf(part), Min: sum.least, Max: sum.most})
	}
}

// combinations requires that the values of open cells which differ make a total,
// and returns what [builder.oneSetOf] does. If there are too many ways, it
// requires nothing and returns nil.
func (b *builder) combinations(cells []grid.Cell, total int) (present []sat.Lit) {
	search := combinationSearch{values: slices.Collect(b.union(cells).all())}
	listed := len(cells) > 1 && search.run(0, len(cells), total)
	if !b.spend(search.steps) || !listed {
		return nil
	}
	return b.oneSetOf(cells, search.found)
}

func (b *builder) union(cells []grid.Cell) valueSet {
	union := setOf(b.Puzzle.Values)
	for _, cell := range cells {
		for i, word := range b.set(b.index(cell)) {
			union[i] |= word
		}
	}
	return union
}

type combinationSearch struct {
	values, chosen []int
	found          [][]int
	steps          int
}

// run chooses count more of values[next:] that make the total. It reports
// whether it kept within the limits.
func (s *combinationSearch) run(next, count, total int) bool {
	if count == 0 && total == 0 {
		s.found = append(s.found, slices.Clone(s.chosen))
	}
	for i := next; count > 0 && i+count <= len(s.values); i++ {
		value, spread := s.values[i], count*(count-1)/2
		if s.steps++; value*count+spread > total {
			break
		}
		if value+s.values[len(s.values)-1]*(count-1)-spread+count-1 < total {
			continue
		}
		s.chosen = append(s.chosen, value)
		if !s.run(i+1, count-1, total-value) {
			return false
		}
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
	return len(s.found) <= maxCombinations && s.steps <= maxCombinationSteps
}

// oneSetOf requires that the cells hold one of the sets of values, each value
// once. A literal for each set, and for each value's presence, lets a search
// reason about the sets without placing anything. It returns the latter, by value,
// unless an outline takes the sets.
func (b *builder) oneSetOf(cells []grid.Cell, sets [][]int) (present []sat.Lit) {
	present = slices.Repeat([]sat.Lit{never}, b.Puzzle.Values+1)
	if !b.spend((len(sets) + len(cells)) * b.Puzzle.Values * 2) {
		return present
	}
	sets = slices.DeleteFunc(sets, func(set []int) bool { return !b.fits(cells, set) })
	if b.outline != nil && len(sets) > 0 && len(sets) <= maxOutlineValues {
		one := CellSets{Cells: b.outline.indices(cells), If: b.enforced}
		for _, set := range sets {
			one.Sets = append(one.Sets, uint32(setOf(b.Puzzle.Values, set...)[0]))
		}
		b.outline.Sets = append(b.outline.Sets, one)
		return nil
	}
	chosen := b.choice(len(sets))
	for value := range b.union(cells).all() {
		var with, without []sat.Lit
		for i, set := range sets {
			if slices.Contains(set, value) {
				with = append(with, chosen[i])
			} else {
				without = append(without, chosen[i])
			}
		}
		present[value] = b.presence(with, without)
		b.group(append(b.places(cells, value), present[value].Not()), 1, 1)
	}
	return present
}

// fits is a quick test: each cell can take one of the values, and each value
// has a cell.
func (b *builder) fits(cells []grid.Cell, values []int) bool {
	wanted := setOf(b.Puzzle.Values, values...)
	unplaced := slices.Clone(wanted)
	for _, cell := range cells {
		shared := uint64(0)
		for i, word := range b.set(b.index(cell)) {
			shared |= word & wanted[i]
			unplaced[i] &^= word
		}
		if shared == 0 {
			return false
		}
	}
	return unplaced.size() == 0
}

// presence returns a literal for "one of with", where exactly one literal of the
// two lists holds.
func (b *builder) presence(with, without []sat.Lit) sat.Lit {
	switch {
	case len(with) == 0:
		return never
	case len(without) == 0:
		return always
	case len(with) == 1:
		return with[0]
	case len(without) == 1:
		return without[0].Not()
	}
	present := b.newLit()
	b.group(append(with, present.Not()), 1, 1)
	b.group(append(without, present), 1, 1)
	return present
}
