package bound

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

const (
	// diveRatio is the spread of the costs over the temperature of a dive.
	diveRatio = 20
	// diveSweeps limits a dive to the work of that many sweeps at the root, and
	// diveWork to about a second.
	diveSweeps, diveWork = 1500, 400_000_000
	// A step takes every variable with a sure share, and one in likelyPerPick of
	// the likely. No two of those can be in one exactly-one row.
	sureShare, likelyShare = 0.95, 0.55
	likelyPerPick          = 100
)

// Dive rounds the relaxation in large steps and never goes back. Where the
// rules are loose, that gives a nearly best model long before the tree would.
// Where they are tight, it mostly ends in a contradiction.
func (t *Tree) Dive(ctx context.Context) {
	n := dual.NewNode(t.program)
	n.Restore(t.root.values)
	copy(n.Duals, t.root.duals)
	limit := min(diveSweeps*int64(t.program.Size()), diveWork)
	for ctx.Err() == nil && n.Work <= limit && n.Propagate() && n.Price() >= t.cutoff() {
		if len(n.OpenVars) == 0 {
			t.best.Offer(Name, n.Model())
			return
		}
		n.Relax(ctx, t.spread/diveRatio, roundSweeps)
		takeLikeliest(n)
	}
}

// takeLikeliest makes at least one variable true.
func takeLikeliest(n *dual.Node) {
	var unsure []int32
	for _, v := range n.OpenVars {
		if n.Share[v] >= sureShare {
			n.Set(v, dual.True)
		} else if n.Share[v] >= likelyShare {
			unsure = append(unsure, v)
		}
	}
	byShare := func(a, b int32) int { return cmp.Compare(n.Share[b], n.Share[a]) }
	slices.SortFunc(unsure, byShare)
	if len(unsure) == 0 {
		unsure = append(unsure, slices.MinFunc(n.OpenVars, byShare))
	}
	for _, v := range unsure[:1+len(unsure)/likelyPerPick] {
		n.Set(v, dual.True)
	}
}
