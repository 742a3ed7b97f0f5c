package cube

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// ranking guesses which literals are worth a probe: those that have much effect
// when true, and so may fail, and also when false, and so make a good cut.
type ranking struct {
	// By literal: weight is high if it lies in small groups, and reach adds up the
	// weights of the literals that it makes false.
	weight, reach []float32
	grades        []uint8
	// waiting has the most promising literal last.
	waiting []sat.Lit
}

func newRanking(vars int) ranking {
	return ranking{weight: make([]float32, 2*vars), reach: make([]float32, 2*vars)}
}

// rank lines up the open literals of shown variables, less those that are taken.
func (r *ranking) rank(t *table, taken []sat.Lit, shown int) {
	r.weigh(t)
	for _, lit := range taken {
		if lit != noLit {
			r.weight[lit] = 0
		}
	}
	end, _ := slices.BinarySearch(t.open, sat.Var(shown).Lit())
	var places [math.MaxUint8 + 1]int
	r.grades = r.grades[:0]
	for _, lit := range t.open[:end] {
		grade := gradeOf(r.weight[lit], r.reach[lit])
		r.grades = append(r.grades, grade)
		places[grade]++
	}
	unranked, total := places[0], 0
	for grade, count := range places {
		places[grade] = total
		total += count
	}
	r.waiting = slices.Grow(r.waiting[:0], total)[:total]
	for i, grade := range r.grades {
		r.waiting[places[grade]] = t.open[i]
		places[grade]++
	}
	r.waiting = slices.Delete(r.waiting, 0, unranked)
}

func (r *ranking) weigh(t *table) {
	weight, reach := r.weight, r.reach
	for _, lit := range t.open {
		weight[lit], weight[lit.Not()], reach[lit] = 0, 0, 0
	}
	for group := range t.exactlyOne.all {
		own := 1 / float32(len(group)*len(group))
		for _, lit := range group {
			weight[lit] += own
		}
	}
	for group := range t.exactlyOne.all {
		// What the members weigh for this group does not count, as it is then settled.
		total := -1 / float32(len(group))
		for _, lit := range group {
			total += weight[lit]
		}
		for _, lit := range group {
			reach[lit] += total - weight[lit]
		}
	}
}

// gradeOf is a logarithm of a literal's promise, in eighths of a doubling, so that a
// counting sort can rank it. It is 0 only for a literal of no weight.
func gradeOf(weight, reach float32) uint8 {
	const (
		leastReach = 0.05
		// The bits of a float start with its exponent, which is 127 for the number 1.
		fractionBits, lowestExponent = 23 - 3, 127 - 22
	)
	if weight == 0 {
		return 0
	}
	reach = max(reach, leastReach)
	grade := int(math.Float32bits(weight*reach*reach)>>fractionBits) - 8*lowestExponent
	return uint8(min(max(grade, 1), math.MaxUint8))
}

// next returns the most promising literal that is still open, or noLit.
func (r *ranking) next(units *sat.UnitPropagator) sat.Lit {
	for len(r.waiting) > 0 {
		last := len(r.waiting) - 1
		lit := r.waiting[last]
		r.waiting = r.waiting[:last]
		if units.Open(lit) {
			return lit
		}
	}
	return noLit
}

const (
	// Each point of tightness leaves exp(-shrinkRate) of the search. Less favours the
	// cuts with one strong half, and more those whose halves are even.
	shrinkRate = 0.025
	// mostTightness keeps every size far from 0, so that no half has a share of nothing.
	mostTightness = 200
)

// cut is a literal to branch on, with estimates for the half in which it holds.
type cut struct {
	lit sat.Lit
	// share is that half's part of the search, and chance how likely a model is to lie there.
	share, chance float64
}

// choose returns the best cut of an examined cube: a member of the small group whose
// members leave the least search between them. Its literal is noLit if no exactly-one
// group of shown variables is open.
func (l *lookahead) choose() cut {
	l.table.fill(l.units, l.vars)
	l.estimateSizes()
	l.stopWeakProbes()
	best, least, largest := cut{lit: noLit}, float32(math.MaxFloat32), math.MaxInt
	for group := range l.table.exactlyOne.all {
		if len(group) > largest {
			break
		}
		if int(slices.Max(group).Var()) >= l.shown {
			continue
		}
		largest = min(largest, len(group)+1)
		total, strongest := float32(0), group[0]
		for _, lit := range group {
			total += l.sizes[lit.Var()]
			if l.sizes[lit.Var()] < l.sizes[strongest.Var()] {
				strongest = lit
			}
		}
		if total < least {
			best, least = cut{strongest, float64(l.sizes[strongest.Var()] / total), 0.5}, total
		}
	}
	return best
}

// estimateSizes judges each probe by how much it tightens the formula. A group of two
// passes every deduction on, so one that a probe makes counts for it, and one that it
// uses up counts against it. A large group that becomes small counts too.
func (l *lookahead) estimateSizes() {
	var sums counters
	l.kernels.tightness(l.possible, l.table.exactlyOne, &sums)
	pairs := 0
	for group := range l.table.exactlyOne.all {
		pairs += oneIf(len(group) == 2)
	}
	for _, lit := range l.table.open {
		l.sizes[lit.Var()] = 1
	}
	for probe, lit := range l.supposed {
		if lit != noLit {
			gain := min(max(sums.above(pairs, probe), -mostTightness), mostTightness)
			l.sizes[lit.Var()] = float32(math.Exp(-shrinkRate * float64(gain)))
		}
	}
}

// keptTenths of the probes go on into the halves of a cube. Keeping all would save the
// most propagation, and leave no room for the literals that the cut makes promising.
const keptTenths = 7

// stopWeakProbes stops those that tighten the formula least. Their sizes must be known.
func (l *lookahead) stopWeakProbes() {
	sizes := make([]float32, 0, probes)
	for _, lit := range l.supposed {
		if lit != noLit {
			sizes = append(sizes, l.sizes[lit.Var()])
		}
	}
	const kept = probes * keptTenths / 10
	if len(sizes) <= kept {
		return
	}
	slices.Sort(sizes)
	for probe, lit := range l.supposed {
		if lit != noLit && l.sizes[lit.Var()] > sizes[kept] {
			l.supposed[probe] = noLit
		}
	}
}
