package cdcl

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/sat"
)

// estimates says how likely each open variable is to be true.
type estimates struct {
	formula *sat.Formula
	network *belief.Network
	// covered lists the variables that can have estimates, and have no value at
	// the root. open lists those that were open at the latest estimate.
	covered, open []sat.Var
	// priors has the weight that each variable starts from.
	priors []float32
	// shares holds the latest estimate of each variable, made while it was open.
	shares []float32
	// ranked has the likeliest variables first. It holds while the trail's length
	// is from rankedAt to staleAt. At tailAt, only tailVariables are open.
	ranked                    []sat.Var
	rankedAt, staleAt, tailAt int
}

const (
	// maxEstimated limits the variables, so that an estimate takes a fraction of a second.
	maxEstimated = 1 << 18
	// Caution blends belief propagation with the tamer Sinkhorn scaling. With too little,
	// the estimates commit to a wrong grid; with too much, they say little. A dive starts
	// with enough for them to settle, and goes on with less, so that they slowly sharpen.
	firstCaution, laterCaution = 0.15, 0.1
	// The first estimate of a dive starts from nothing, and each later one from the one before.
	firstSweeps, laterSweeps = 30, 6
	// firstWork limits the first sweeps times the variables.
	firstWork = 100_000
	// noise, the spread of the logarithms of the priors, trades variety against accuracy.
	noise = 0.1
	// On more than smallFormula variables, short loops matter less and errors add up over
	// more decisions. So caution is multiplied by (smallFormula/variables)^cautionPower,
	// and noise likewise.
	smallFormula             = 1750
	cautionPower, noisePower = 0.3, 0.7
	// The stride is the part of the open variables that get values before the next estimate.
	// It is strideStep, times the candidates that an average cell has beyond tightCell.
	strideStep, maxStride = 0.01, 0.15
	tightCell             = 6
	// Only the likeliest variables are ranked: those whose share is within bandWidth
	// strides of the highest, and is at least leastBand of it.
	bandWidth, leastBand = 10, 0.3
)

// shrink is 1 on a small formula, and falls by a power of the size on a larger one.
func shrink(variables int, power float64) float64 {
	return min(1, math.Pow(smallFormula/float64(variables), power))
}

// prepareEstimates returns the number of open variables that can have estimates.
// It must be called at the root.
func (s *Solver) prepareEstimates() int {
	e := &s.estimates
	if len(e.shares) > maxEstimated {
		return 0
	}
	first := e.network == nil
	if first {
		e.network, e.priors = belief.New(e.formula), slices.Repeat([]float32{1}, len(e.shares))
		e.covered = e.network.Covered()
	}
	e.covered = slices.DeleteFunc(e.covered, func(v sat.Var) bool { return s.values[v.Lit()] != isOpen })
	if first && len(e.covered) <= tailVariables {
		s.estimateAfresh() // there will be no dive, and plain stretches lean on the shares too
	}
	return len(e.covered)
}

// perturb draws new priors.
func (s *Solver) perturb() {
	e := &s.estimates
	spread := noise * shrink(len(e.covered), noisePower)
	for _, v := range e.covered {
		e.priors[v] = float32(math.Exp(spread * s.random.NormFloat64()))
	}
}

func (s *Solver) estimateAfresh() {
	s.estimates.network.Forget()
	s.estimate(min(firstSweeps, max(laterSweeps/2, firstWork/(1+len(s.estimates.covered)))), firstCaution)
}

// estimate refreshes the shares of the open variables, and ranks them.
func (s *Solver) estimate(sweeps int, caution float64) {
	e := &s.estimates
	e.open = e.open[:0]
	for _, v := range e.covered {
		if s.values[v.Lit()] == isOpen {
			e.open = append(e.open, v)
		}
	}
	e.network.Focus(e.open, e.priors)
	boldness := float32(1 - caution*shrink(len(e.open), cautionPower))
	for range sweeps {
		e.network.Sweep(boldness)
	}
	s.work += int64((sweeps + 1) * len(e.open))
	s.rank()
}

func (s *Solver) rank() {
	e := &s.estimates
	top, cells := float32(0), float32(1)
	for _, v := range e.open {
		share := e.network.Share(v)
		e.shares[v], cells = share, cells+share
		if share > top {
			top = share
		}
	}
	stride := min(maxStride, strideStep*max(1, float32(len(e.open))/cells-tightCell))
	least := top * max(leastBand, 1-bandWidth*stride)
	e.ranked = e.ranked[:0]
	for _, v := range e.open {
		if e.shares[v] >= least {
			e.ranked = append(e.ranked, v)
		}
	}
	slices.SortFunc(e.ranked, func(a, b sat.Var) int { return cmp.Compare(e.shares[b], e.shares[a]) })
	e.rankedAt = len(s.trail)
	e.staleAt = e.rankedAt + int(stride*float32(len(e.open)))
	e.tailAt = e.rankedAt + len(e.open) - tailVariables
}

// likeliest returns the open literal with the highest share, or noLit.
func (s *Solver) likeliest() sat.Lit {
	e := &s.estimates
	for len(e.ranked) > 0 && s.values[e.ranked[0].Lit()] != isOpen {
		e.ranked = e.ranked[1:]
	}
	if len(e.ranked) == 0 || len(s.trail) < e.rankedAt || len(s.trail) > e.staleAt {
		s.estimate(laterSweeps, laterCaution)
		if len(e.ranked) == 0 {
			return noLit
		}
	}
	return e.ranked[0].Lit()
}
