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
	// priors has the weight that each variable starts from. Its penalty grows with the
	// recent dives that set it true and failed, and lowers its prior.
	priors, penalties []float32
	// coarseness scales the caution, the noise and the stride of a dive. At 1 the dive is
	// quickest. Below that it is slower, and follows the estimates more closely.
	coarseness float64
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
	// A failed dive adds penaltyStep, and each dive keeps penaltyDecay of the total.
	// Higher penalties leave a false lead sooner, and a true one too.
	penaltyStep, penaltyDecay = 0.2, 0.95
	// On more than smallFormula variables, short loops matter less and errors add up over
	// more decisions. So caution is multiplied by (smallFormula/variables)^cautionPower,
	// and noise likewise.
	smallFormula             = 1750
	cautionPower, noisePower = 0.3, 0.7
	// Caution is also multiplied by coarseness^cautionRefinement, and noise and stride likewise.
	cautionRefinement, noiseRefinement, strideRefinement = 0.5, 1.5, 0.7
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
	if len(s.estimates.shares) > maxEstimated {
		return 0
	}
	first := s.estimates.network == nil
	if first {
		s.estimates.network, s.estimates.priors = belief.New(s.estimates.formula), slices.Repeat([]float32{1}, len(s.estimates.shares))
		s.estimates.covered, s.estimates.penalties, s.estimates.coarseness = s.estimates.network.Covered(), make([]float32, len(s.estimates.shares)), 1
	}
	s.estimates.covered = slices.DeleteFunc(s.estimates.covered, func(v sat.Var) bool { return s.values[v.Lit()] != isOpen })
	if first && len(s.estimates.covered) <= tailVariables {
		s.estimateAfresh() // there will be no dive, and plain stretches lean on the shares too
	}
	return len(s.estimates.covered)
}

// perturb draws new priors, in which the penalties count with a weight from 0 to 1.
func (s *Solver) perturb(weight float64) {
	spread := noise * math.Pow(s.estimates.coarseness, noiseRefinement) * shrink(len(s.estimates.covered), noisePower)
	for _, v := range s.estimates.covered {
		s.estimates.penalties[v] *= penaltyDecay
		s.estimates.priors[v] = float32(math.Exp(spread*s.random.NormFloat64() - weight*float64(s.estimates.penalties[v])))
	}
}

func (s *Solver) estimateAfresh() {
	s.estimates.network.Forget()
	s.estimate(min(firstSweeps, max(laterSweeps/2, firstWork/(1+len(s.estimates.covered)))), firstCaution)
}

// estimate refreshes the shares of the open variables, and ranks them.
func (s *Solver) estimate(sweeps int, caution float64) {
	s.estimates.open = s.estimates.open[:0]
	for _, v := range s.estimates.covered {
		if s.values[v.Lit()] == isOpen {
			s.estimates.open = append(s.estimates.open, v)
		}
	}
	s.estimates.network.Focus(s.estimates.open, s.estimates.priors)
	boldness := float32(1 - caution*math.Pow(s.estimates.coarseness, cautionRefinement)*shrink(len(s.estimates.open), cautionPower))
	for range sweeps {
		s.estimates.network.Sweep(boldness)
	}
	s.work += int64((sweeps + 1) * len(s.estimates.open))
	s.rank()
}

func (s *Solver) rank() {
	top, cells := float32(0), float32(1)
	for _, v := range s.estimates.open {
		share := s.estimates.network.Share(v)
		s.estimates.shares[v], cells = share, cells+share
		if share > top {
			top = share
		}
	}
	stride := min(maxStride, float32(strideStep*math.Pow(s.estimates.coarseness, strideRefinement))*max(1, float32(len(s.estimates.open))/cells-tightCell))
	least := top * max(leastBand, 1-bandWidth*stride)
	s.estimates.ranked = s.estimates.ranked[:0]
	for _, v := range s.estimates.open {
		if s.estimates.shares[v] >= least {
			s.estimates.ranked = append(s.estimates.ranked, v)
		}
	}
	slices.SortFunc(s.estimates.ranked, func(a, b sat.Var) int { return cmp.Compare(s.estimates.shares[b], s.estimates.shares[a]) })
	s.estimates.rankedAt = len(s.trail)
	s.estimates.staleAt = s.estimates.rankedAt + int(stride*float32(len(s.estimates.open)))
	s.estimates.tailAt = s.estimates.rankedAt + len(s.estimates.open) - tailVariables
}

// likeliest returns the open literal with the highest share, or noLit.
func (s *Solver) likeliest() sat.Lit {
	for len(s.estimates.ranked) > 0 && s.values[s.estimates.ranked[0].Lit()] != isOpen {
		s.estimates.ranked = s.estimates.ranked[1:]
	}
	if len(s.estimates.ranked) == 0 || len(s.trail) < s.estimates.rankedAt || len(s.trail) > s.estimates.staleAt {
		s.estimate(laterSweeps, laterCaution)
		if len(s.estimates.ranked) == 0 {
			return noLit
		}
	}
	return s.estimates.ranked[0].Lit()
}
