package dual

import (
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// The relaxation is smoothed by a temperature t: a variable's share is
// exp(-cost/t). Scaling one row's shares until their sum fits the row is then
// the best move of that row's dual, and sweeping over the rows converges
// (Sinkhorn's method). The bound exceeds that of the linear program by about t
// for each open cell, but convergence slows as t falls.

const (
	// overshoot carries each scaling past its target by this fraction, which
	// speeds convergence several times over. At 1 it would not converge.
	overshoot = 0.8
	// The exponents of shares are kept in this range, far from overflow. What
	// that distorts, the next call of Relax corrects.
	minExponent, maxExponent = -200, 30
	// tiny keeps sums and factors away from zero.
	tiny = 1e-150

	// cooling is the ratio of one temperature to the next at the root.
	cooling = 2
	// Each temperature gets up to maxRounds rounds of roundSweeps sweeps. They end early when a
	// round lowers the bound by less than settledGain times the temperature for each row.
	// Stopping too soon is costly, as a colder temperature cannot make up for it.
	roundSweeps, maxRounds = 20, 60
	settledGain            = 1e-4
	// stageWork keeps a large program from taking many rounds.
	stageWork = 100_000_000
	// coldRatio ends the cooling, once the temperature is this far below the
	// spread of the costs.
	coldRatio = 64
)

// scaling is what Relax has done to one row.
type scaling struct {
	// applied is the product of the factors so far.
	applied float64
	// release is the product that would bring an inequality's dual to 0.
	release float64
}

// Relax improves the duals by sweeps at a temperature, given in scaled units.
// It follows Price, and leaves the costs out of date.
func (n *Node) Relax(ctx context.Context, temperature float64, sweeps int) {
	temperature = max(temperature, 1)
	inverse := 1 / temperature
	for _, v := range n.OpenVars {
		n.Share[v] = math.Exp(min(max(-float64(n.Cost[v])*inverse, minExponent), maxExponent))
	}
	n.scaling = n.scaling[:0]
	for _, row := range n.Live.List {
		s := scaling{applied: 1, release: 1}
		if row.Min != row.Max {
			s.release = math.Exp(min(max(float64(n.Duals[row.ID])*inverse, minExponent), -minExponent))
		}
		n.scaling = append(n.scaling, s)
	}
	for i := 1; i < sweeps && ctx.Err() == nil; i++ {
		n.sweep(overshoot)
	}
	n.Work += int64(sweeps * len(n.Live.members))
	n.sweep(0)
	for i, row := range n.Live.List {
		shift := -temperature * math.Log(n.scaling[i].applied)
		if !math.IsNaN(shift) {
			n.Move(row, int64(min(max(shift, -dualSum), dualSum)))
		}
	}
}

// sweep scales each row once. Nearly all of the time goes here.
func (n *Node) sweep(beyond float64) {
	share, scalings := n.Share, n.scaling[:len(n.Live.List)]
	for i := range n.Live.List {
		row := &n.Live.List[i] // a copy would take a tenth of the time
		if row.split < row.end {
			n.scaleSigned(*row, &scalings[i], beyond)
			continue
		}
		members := n.Live.members[row.start:row.end]
		sum := tiny
		for _, v := range members {
			sum += share[v]
		}
		s := &scalings[i]
		factor := towards(float64(row.Max), sum, beyond)
		if row.Min != row.Max {
			if release := s.release / s.applied; release < factor {
				factor = max(release, towards(float64(row.Min), sum, beyond))
			}
		}
		s.applied *= factor
		for _, v := range members {
			share[v] *= factor
		}
	}
}

// scaleSigned scales a row that has negations. Their variables move the other way.
func (n *Node) scaleSigned(row Row, s *scaling, beyond float64) {
	share, positive, negative := n.Share, n.Live.Positive(row), n.Live.Negative(row)
	added, taken := tiny, tiny
	for _, v := range positive {
		added += share[v]
	}
	for _, member := range negative {
		taken += share[int(member)-len(share)]
	}
	least, most := row.Limits()
	factor := s.release / s.applied
	switch released := added*factor - taken/factor; {
	case least == most || row.Max < row.end-row.start && released > float64(most):
		factor = balancing(added, taken, float64(most), beyond)
	case row.Min > 0 && released < float64(least):
		factor = balancing(added, taken, float64(least), beyond)
	}
	if factor == 1 {
		return
	}
	s.applied *= factor
	for _, v := range positive {
		share[v] *= factor
	}
	inverse := 1 / factor
	for _, member := range negative {
		share[int(member)-len(share)] *= inverse
	}
}

// balancing solves added·f - taken/f = target for f, and goes beyond as towards does.
func balancing(added, taken, target, beyond float64) float64 {
	root := math.Sqrt(target*target + 4*added*taken)
	if target >= 0 {
		return towards(target+root, 2*added, beyond)
	}
	return towards(2*taken, root-target, beyond)
}

// towards approximates (target/sum)^(1+beyond) with one division. Far from the
// target it overshoots by a bounded factor only, which keeps sweeps stable.
func towards(target, sum, beyond float64) float64 {
	both, excess := target+sum, beyond*(target-sum)
	return target * (both + excess) / (sum * (both - excess))
}

// SharedCost is what the relaxation's own solution pays. It follows Relax and Price.
func (n *Node) SharedCost() (cost float64) {
	for _, v := range n.OpenVars {
		cost += n.Share[v] * float64(n.Cost[v])
	}
	return cost
}

// SolveDuals finds duals from scratch, at falling temperatures, and returns the bound.
// It follows Propagate. If ctx ends, the duals are only less good.
func (n *Node) SolveDuals(ctx context.Context) int64 {
	n.Price()
	best := n.Tighten()
	bestDuals, warm := slices.Clone(n.Duals), make([]int64, len(n.Duals))
	// Below this, smoothing adds less than one step of profit to the bound.
	coldest := max(1, float64(n.Step)/float64(1+len(n.Live.List)))
	for t := n.dearest(); ctx.Err() == nil; t /= cooling {
		n.converge(ctx, t)
		copy(warm, n.Duals)
		if bound := n.Tighten(); bound < best {
			best = bound
			copy(bestDuals, n.Duals)
		}
		copy(n.Duals, warm)
		n.Price()
		if t < coldest || t*coldRatio < n.spread() {
			break
		}
	}
	copy(n.Duals, bestDuals)
	return n.Price()
}

// converge relaxes at one temperature while that pays, and leaves the costs up to date.
func (n *Node) converge(ctx context.Context, temperature float64) {
	enough := settledGain * temperature * float64(len(n.Live.List))
	end := n.Work + stageWork
	for round, before := 0, math.Inf(1); round < maxRounds && n.Work < end && ctx.Err() == nil; round++ {
		n.Relax(ctx, temperature, roundSweeps)
		// With the shares adding up to a constant, this is what the sweeps lower.
		after := float64(n.Price())
		if before-after < enough {
			return
		}
		before = after
	}
}

func (n *Node) dearest() float64 {
	dearest := n.Step
	for _, v := range n.OpenVars {
		dearest = max(dearest, n.Cost[v])
	}
	return float64(dearest)
}

// Spread is the cost of a typical second choice: a scale for temperatures that
// a few enormous profits do not distort. The linear program's solution uses at
// most one variable a row, so the cost is read off somewhat beyond that rank.
func (n *Node) Spread() float64 {
	// Below a fraction of one step of profit, it is only noise among ties.
	return max(n.spread(), float64(n.Step)/4)
}

func (n *Node) spread() float64 {
	if len(n.OpenVars) == 0 {
		return 0
	}
	costs := make([]int64, len(n.OpenVars))
	for i, v := range n.OpenVars {
		costs[i] = max(n.Cost[v], 0)
	}
	slices.Sort(costs)
	return float64(costs[min(len(n.Live.List)*5/4, len(costs)*2/3)])
}

// Refute reports whether the relaxation shows that f has no model, as it does
// when groups contradict each other by counting. Without profits every model
// earns 0, so a bound below 0 leaves none.
func Refute(ctx context.Context, f *sat.Formula) bool {
	n := NewNode(NewProgram(withoutProfits(f)))
	return !n.Propagate() || n.SolveDuals(ctx) < 0
}
