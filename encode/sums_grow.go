package encode

import (
	"cmp"
	"context"
	"slices"
)

const (
	// maxGrown limits the sums that are tried together, as the work grows with their cube.
	maxGrown = 16
	// A grown sum is kept if it has a tightness of minTightness, and at least keptShare
	// of the tightness that it had before its last step.
	minTightness, keptShare = 6, 0.9
)

// TightSums returns implied sums to add to the puzzle's outline. Where many long sums
// cross, one of them can cut a search a hundredfold. Finding them takes up to some tenths
// of a second, so a search should ask only once it has proved hard.
//
// From each stated sum it adds or subtracts the others one by one, takes whole houses
// away, and always follows the step that leaves the tightest sum.
func (r *Reduced) TightSums(ctx context.Context) (sums []CellSum) {
	c := newCombiner(r)
	if c == nil {
		return nil
	}
	members := slices.Clone(c.stated)
	slices.SortStableFunc(members, func(a, b cellSum) int { return cmp.Compare(len(b.terms), len(a.terms)) })
	members = members[:min(len(members), maxGrown)]
	var tight []cellSum
	for first, sum := range members {
		rest := slices.Delete(slices.Clone(members), first, first+1)
		for before := c.tightness(sum); len(rest) > 0 && ctx.Err() == nil; {
			next, taken, tightness := c.tightestStep(ctx, sum, rest)
			if tightness >= max(minTightness, before*keptShare) {
				tight = append(tight, next)
			}
			sum, before = next, tightness
			rest = slices.Delete(rest, taken, taken+1)
		}
	}
	for _, sum := range c.novel(tight) {
		sums = append(sums, CellSum{Parts: c.parts(sum), Min: sum.least, Max: sum.most, Implied: true})
	}
	return sums
}

// tightestStep adds or subtracts whichever of the others leaves the tightest sum.
// taken is the index of that one.
func (c *combiner) tightestStep(ctx context.Context, sum cellSum, others []cellSum) (best cellSum, taken int, tightness float64) {
	tightness = -1
	for i, other := range others {
		for _, sign := range []int{1, -1} {
			next, _ := c.shorten(ctx, sum.plus(sign, other), c.houses)
			if score := c.tightness(next); score > tightness {
				best, taken, tightness = next, i, score
			}
		}
	}
	return best, taken, tightness
}
