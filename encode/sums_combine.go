package encode

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Sums are combined on grids of up to maxCombinedCells, and only the first
// maxCombinedSums of them. The work grows with the product, times the houses.
const (
	maxCombinedCells = 3 * maxDerivedSide * maxDerivedSide
	maxCombinedSums  = 300
	// maxCombinedWeight keeps every combination far from overflow.
	maxCombinedWeight = 1000
)

// combiner finds sums that follow from a puzzle's own and from the totals of its houses.
type combiner struct {
	*partitioner
	// stated has the puzzle's sums, and houses those of the houses that hold every value.
	stated, houses []cellSum
	weights        []int // by cell, and all 0 between calls
}

// newCombiner returns nil if there is nothing to combine.
func newCombiner(r *Reduced) *combiner {
	if len(r.fixed) > maxCombinedCells {
		return nil
	}
	c := &combiner{}
	for _, rule := range r.rules {
		if rule.Kind == grid.Cage {
			rule = balanced(rule.Cells, nil, rule.Values[0])
		}
		heavy := slices.ContainsFunc(rule.Weights, func(weight int) bool { return max(weight, -weight) > maxCombinedWeight })
		if rule.Kind == weightedSum && !heavy && len(c.stated) < maxCombinedSums {
			c.stated = append(c.stated, r.sumOf(rule.Cells, rule.Weights, rule.Min, rule.Max))
		}
	}
	if c.stated == nil {
		return nil
	}
	c.partitioner, c.weights = newPartitioner(r), make([]int, len(r.fixed))
	for i, sum := range c.stated {
		// An open side would overflow when sums are added.
		least, most := r.rangeOf(c.cut(sum.byWeight(), anyKind))
		c.stated[i].least, c.stated[i].most = min(max(sum.least, least), most+1), max(min(sum.most, most), least-1)
	}
	for _, house := range r.Houses {
		if house.Min == house.Max && len(house.Cells) == house.Min*r.Puzzle.Values && len(c.houses) < maxCombinedSums {
			c.houses = append(c.houses, r.sumOfHouses(house.Cells, house.Min))
		}
	}
	return c
}

// shorten adds or subtracts equations of a pool for as long as that cancels more of a
// sum's weight than it brings in. It reports whether the sum has changed.
func (c *combiner) shorten(ctx context.Context, sum cellSum, pool []cellSum) (_ cellSum, changed bool) {
	for step := 0; step < len(pool) && ctx.Err() == nil; step++ {
		for _, term := range sum.terms {
			c.weights[term.cell] = term.weight
		}
		var best cellSum
		bestSign, bestGain := 0, 0
		for _, other := range pool {
			for _, sign := range []int{-1, 1} {
				if gain := c.gain(other, sign); gain > bestGain && other.exact() {
					best, bestSign, bestGain = other, sign, gain
				}
			}
		}
		for _, term := range sum.terms {
			c.weights[term.cell] = 0
		}
		if bestGain == 0 {
			break
		}
		sum, changed = sum.plus(bestSign, best), true
	}
	return sum, changed
}

// gain returns how much smaller the weights become, in all, if sign times a sum is added.
func (c *combiner) gain(other cellSum, sign int) (gain int) {
	for _, term := range other.terms {
		before := c.weights[term.cell]
		after := before + sign*term.weight
		gain += max(before, -before) - max(after, -after)
	}
	return gain
}

// lessHouses returns what is left of long sums when whole houses are taken away.
func (c *combiner) lessHouses(ctx context.Context) (sums []cellSum) {
	for _, sum := range c.stated {
		if shorter, changed := c.shorten(ctx, sum, c.houses); changed {
			sums = append(sums, shorter)
		}
	}
	return sums
}

// maxInnies is the most cells in an area's innies and outies. More seldom rule anything out.
const maxInnies = 8

// inniesAndOuties returns what is left of each area's total when the stated sums are
// taken away: the cells inside that they miss, less the cells outside that they cover.
func (c *combiner) inniesAndOuties(ctx context.Context, areas []area) (sums []cellSum) {
	for _, a := range areas {
		var cells []grid.Cell
		for index, inside := range a.has {
			if inside {
				cells = append(cells, c.cell(index))
			}
		}
		left, changed := c.shorten(ctx, c.sumOfHouses(cells, a.times), c.stated)
		if changed && len(left.terms) <= maxInnies && len(left.terms) < len(cells) {
			sums = append(sums, left)
		}
	}
	return sums
}

// sumOfHouses returns the sum of cells that hold each value some times.
func (r *Reduced) sumOfHouses(cells []grid.Cell, times int) cellSum {
	total := times * r.Puzzle.Values * (r.digit(1) + r.digit(r.Puzzle.Values)) / 2
	return r.sumOf(cells, ones(len(cells), 1), total, total)
}

// novel returns the sums that are not stated, once each.
func (c *combiner) novel(sums []cellSum) []cellSum {
	for i, sum := range sums {
		if len(sum.terms) > 0 && sum.terms[0].weight < 0 {
			sums[i] = cellSum{}.plus(-1, sum)
		}
	}
	slices.SortStableFunc(sums, compareSums)
	same := func(a, b cellSum) bool { return compareSums(a, b) == 0 && a.least == b.least && a.most == b.most }
	return slices.DeleteFunc(slices.CompactFunc(sums, same), func(sum cellSum) bool {
		return slices.ContainsFunc(c.stated, func(stated cellSum) bool { return same(sum, stated) })
	})
}

// skew tells by how many standard deviations a sum's total lies above that of random
// values. It is negative if the total lies below.
func (c *combiner) skew(sum cellSum) float64 {
	mean, variance := 0.0, 1e-9
	for _, term := range sum.terms {
		set := c.set(int(term.cell))
		width := float64(term.weight * (set.last() - set.first() + 1))
		mean += float64(term.weight*(set.first()+set.last())) / 2
		variance += width * width / 12
	}
	return (max(float64(sum.least), min(float64(sum.most), mean)) - mean) / math.Sqrt(variance)
}

const (
	// A sum is joined with others if it has a skew of minSkew, and minJoinedCells cells.
	minSkew, minJoinedCells = 0.5, 3
	// maxJoined limits those sums, as every two of them are tried together.
	maxJoined = 12
)

// joinSkewed joins sums whose totals are all high, or all low. Each may be easy alone,
// but together they compete for the same values in the houses that they share.
func (c *combiner) joinSkewed(ctx context.Context) (sums []cellSum) {
	for _, sign := range []float64{1, -1} {
		var members []cellSum
		for _, sum := range c.stated {
			if len(sum.terms) >= minJoinedCells && sign*c.skew(sum) > minSkew {
				members = append(members, sum)
			}
		}
		slices.SortStableFunc(members, func(a, b cellSum) int { return cmp.Compare(sign*c.skew(b), sign*c.skew(a)) })
		sums = append(sums, c.join(ctx, members[:min(len(members), maxJoined)])...)
	}
	return sums
}

// join replaces the two sums that are tightest together by their total, again and again
// until one is left. It returns the totals that were tighter than both their halves.
func (c *combiner) join(ctx context.Context, members []cellSum) (tight []cellSum) {
	type pairing struct {
		one, other int
		tightness  float64
	}
	var pairings []pairing
	// Each round pairs one member with the earlier ones. After the last, the best pair is
	// joined, and becomes a further member. own has the tightness of each alone.
	own, used := make([]float64, 0, 2*len(members)), make([]bool, 2*len(members))
	for next := 0; next < len(members) && ctx.Err() == nil; next++ {
		own = append(own, c.tightness(members[next]))
		for other := range next {
			if !used[other] {
				pairings = append(pairings, pairing{next, other, c.tightness(members[next].plus(1, members[other]))})
			}
		}
		if next < len(members)-1 || len(pairings) == 0 {
			continue
		}
		best := slices.MaxFunc(pairings, func(a, b pairing) int { return cmp.Compare(a.tightness, b.tightness) })
		joined := members[best.one].plus(1, members[best.other])
		if best.tightness > max(own[best.one], own[best.other]) {
			tight = append(tight, joined)
		}
		members, used[best.one], used[best.other] = append(members, joined), true, true
		pairings = slices.DeleteFunc(pairings, func(p pairing) bool { return used[p.one] || used[p.other] })
	}
	return tight
}

// tightness is how many times wider a sum's range is than its slack. The tighter a sum,
// the more it rules out.
func (c *combiner) tightness(sum cellSum) float64 {
	least, most := c.rangeOf(c.parts(sum))
	slack := min(sum.most-least, most-sum.least)
	if slack < 0 {
		return math.Inf(1)
	}
	return float64(most-least) / float64(slack+1)
}

// contradict reports whether the equations contradict each other, by elimination. It
// works modulo a prime, which keeps the numbers small: whole numbers that met the
// equations would meet them there too. Modulo 2, that is an argument by parity.
func (c *combiner) contradict(ctx context.Context, prime int64) bool {
	cells := len(c.weights)
	pivots := make([][]int64, cells)
	for _, sum := range slices.Concat(c.houses, c.stated) {
		if !sum.exact() || ctx.Err() != nil {
			continue
		}
		row := make([]int64, cells+1)
		for _, term := range sum.terms {
			row[term.cell] = int64(term.weight) % prime
		}
		row[cells] = int64(sum.least) % prime
		lead := 0
		for ; lead < cells && (row[lead] == 0 || pivots[lead] != nil); lead++ {
			if factor, pivot := row[lead], pivots[lead]; factor != 0 {
				for i := lead; i <= cells; i++ {
					row[i] = (row[i]*pivot[lead] - pivot[i]*factor) % prime
				}
			}
		}
		if lead < cells {
			pivots[lead] = row
		} else if row[cells] != 0 {
			return true
		}
	}
	return false
}

// refuteSums looks for a contradiction among the sums and the totals of the houses.
func (p *presolver) refuteSums(ctx context.Context) {
	c := newCombiner(p.Reduced)
	if c == nil || p.Refutation != "" {
		return
	}
	const largePrime = 1<<31 - 1
	outOfReach := func(sum cellSum) bool { return sum.least > sum.most || c.slack(sum) < 0 }
	switch {
	case slices.ContainsFunc(c.stated, outOfReach):
		p.refute("a sum is out of its cells' reach")
	case slices.ContainsFunc(c.lessHouses(ctx), outOfReach), c.contradict(ctx, 2), c.contradict(ctx, largePrime):
		p.refute("the sums do not agree with each other and with the totals of the houses")
	case slices.ContainsFunc(c.joinSkewed(ctx), outOfReach):
		p.refute("the sums together need more high or low values than the houses have")
	}
}
