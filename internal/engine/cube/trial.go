package cube

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

const (
	// mostTrials is the number of literals that are tried for one cut. More give cubes
	// that are more even, and take longer.
	mostTrials = 128
	// Each unit of weight that a trial rules out leaves exp(-trialRate) of the search.
	trialRate = 0.05
)

// trials is the [cutter] for any formula. It assumes the members of the smallest groups
// one at a time, and cuts on the group whose members rule out most by unit propagation.
type trials struct {
	formula *sat.Formula
	units   *sat.UnitPropagator
	// consistent says that unit propagation does not refute the formula, and rootTrail
	// is the length of the trail that it leaves.
	consistent bool
	rootTrail  int
	// groups has the exactly-one groups of shown variables.
	groups []int
	// weight is, by literal, the share of each open group that it makes up, added together.
	weight []float32
}

func newTrials(formula *sat.Formula, shown int) *trials {
	units, consistent := sat.NewUnitPropagator(formula)
	t := &trials{
		formula: formula, units: units, consistent: consistent,
		rootTrail: len(units.Trail()), weight: make([]float32, 2*formula.Vars),
	}
	for id, group := range formula.Groups {
		if group.ExactlyOne() && len(group.Lits) > 1 && int(slices.Max(group.Lits).Var()) < shown {
			t.groups = append(t.groups, id)
		}
	}
	return t
}

func (t *trials) cut(ctx context.Context, cube *node) (best cut, found bool) {
	if !t.consistent {
		return best, false
	}
	t.units.Undo(t.rootTrail)
	if slices.ContainsFunc(cube.decisions(), func(lit sat.Lit) bool { return !t.units.Assume(lit) }) {
		return best, false
	}
	least, tried := math.Inf(1), 0
	for _, id := range t.promising() {
		if tried >= mostTrials && found || ctx.Err() != nil {
			break
		}
		c, total, members, consistent := t.tryGroup(id)
		if !consistent {
			return best, false
		}
		tried += members
		if members > 1 && total < least {
			best, least, found = c, total, true
		}
	}
	return best, found
}

// promising weighs the literals, and lists the open groups: the smallest first, and among
// those, the ones whose members weigh most.
func (t *trials) promising() []int {
	type ranked struct {
		id, size int
		weight   float32
	}
	var open []ranked
	clear(t.weight)
	for _, id := range t.groups {
		if held, size := t.units.Count(id); held == 0 {
			open = append(open, ranked{id: id, size: size})
			for lit := range t.members(id) {
				t.weight[lit] += 1 / float32(size)
			}
		}
	}
	for i := range open {
		for lit := range t.members(open[i].id) {
			open[i].weight += t.weight[lit]
		}
	}
	slices.SortFunc(open, func(a, b ranked) int { return cmp.Or(a.size-b.size, cmp.Compare(b.weight, a.weight)) })
	ids := make([]int, len(open))
	for i, group := range open {
		ids[i] = group.id
	}
	return ids
}

// members yields those of a group that are open.
func (t *trials) members(id int) iter.Seq[sat.Lit] {
	return func(yield func(sat.Lit) bool) {
		for _, lit := range t.formula.Groups[id].Lits {
			if t.units.Open(lit) && !yield(lit) {
				return
			}
		}
	}
}

// tryGroup returns a cut on the member that leaves least search, what all leave together,
// and the number that do not fail. Those that fail are assumed false.
func (t *trials) tryGroup(id int) (c cut, total float64, members int, consistent bool) {
	strongest, least := sat.Lit(0), math.Inf(1)
	for lit := range t.members(id) {
		size, possible := t.try(lit)
		if !possible {
			if !t.units.Assume(lit.Not()) {
				return c, 0, 0, false
			}
			continue
		}
		total += size
		members++
		if size < least {
			strongest, least = lit, size
		}
	}
	return newCut(strongest, least/total), total, members, true
}

// try estimates how much search is left if a literal holds, from 1 for all of it.
func (t *trials) try(lit sat.Lit) (size float64, possible bool) {
	start := len(t.units.Trail())
	defer t.units.Undo(start)
	if !t.units.Assume(lit) {
		return 0, false
	}
	var ruledOut float32
	for _, implied := range t.units.Trail()[start:] {
		ruledOut += t.weight[implied.Not()]
	}
	const leastSize = 1e-30
	return max(math.Exp(-trialRate*float64(ruledOut)), leastSize), true
}
