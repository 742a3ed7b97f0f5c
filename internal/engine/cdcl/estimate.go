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
	// A variable's doubt grows with the recent dives that set it true and failed.
	priors, doubts []float32
	// haste is 1 or less. Less makes a dive slower, and closer to the true estimates.
	haste float64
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
	// Caution is one less the boldness. With too little, the estimates commit to a
	// wrong grid; with too much, they say little. A dive starts where they settle,
	// and goes on where they slowly sharpen.
	firstCaution, laterCaution = 0.15, 0.1
	firstSweeps, laterSweeps   = 30, 6
	// firstWork limits the first sweeps times the variables.
	firstWork = 100_000
	// noise, the spread of the logarithms of the priors, trades variety against accuracy.
	noise = 0.1
	// Each failure adds doubtStep, and each dive keeps doubtFade of the total. More
	// doubt leaves a false lead sooner, and a true one too.
	doubtStep, doubtFade = 0.2, 0.95
	// Past smallFormula variables, short loops matter less and errors add up over
	// more decisions. Caution and noise then fall, by these powers of the size.
	smallFormula             = 1750
	cautionPower, noisePower = 0.3, 0.7
	// They and the stride fall further with haste, by these powers.
	hasteOnCaution, hasteOnNoise, hasteOnStride = 0.5, 1.5, 0.7
	// An estimate serves until a part of the open variables have values: one
	// strideStep, and more for each candidate a cell past tightCell.
	strideStep, maxStride = 0.01, 0.15
	tightCell             = 6
	// The ranking takes those within bandWidth strides of the likeliest.
	bandWidth, leastBand = 10, 0.3
)

func shrink(variables int, power float64) float64 {
	return min(1, math.Pow(smallFormula/float64(variables), power))
}

// prepareEstimates returns the number of open variables that can have estimates.
// It must be called at the root.
func (s *Solver) prepareEstimates() int {
	if len(s.shares) > maxEstimated {
		return 0
	}
	first := s.network == nil
	if first {
		s.network, s.priors = belief.New(s.formula), slices.Repeat([]float32{1}, len(s.shares))
		s.covered, s.doubts, s.haste = s.network.Covered(), make([]float32, len(s.shares)), 1
	}
	s.covered = slices.DeleteFunc(s.covered, func(v sat.Var) bool { return s.values[v.Lit()] != isOpen })
	if first && len(s.covered) <= tailVariables {
		s.estimateAfresh() // there will be no dive, and plain stretches lean on the shares too
	}
	return len(s.covered)
}

// perturb draws new priors, which heed the doubts by a weight from 0 to 1.
func (s *Solver) perturb(heed float64) {
	spread := noise * math.Pow(s.haste, hasteOnNoise) * shrink(len(s.covered), noisePower)
	for _, v := range s.covered {
		s.doubts[v] *= doubtFade
		s.priors[v] = float32(math.Exp(spread*s.random.NormFloat64() - heed*float64(s.doubts[v])))
	}
}

func (s *Solver) estimateAfresh() {
	s.network.Forget()
	s.estimate(min(firstSweeps, max(laterSweeps/2, firstWork/(1+len(s.covered)))), firstCaution)
}

// estimate refreshes the shares of the open variables, and ranks them.
func (s *Solver) estimate(sweeps int, caution float64) {
	s.open = s.open[:0]
	for _, v := range s.covered {
		if s.values[v.Lit()] == isOpen {
			s.open = append(s.open, v)
		}
	}
	s.network.Focus(s.open, s.priors)
	boldness := float32(1 - caution*math.Pow(s.haste, hasteOnCaution)*shrink(len(s.open), cautionPower))
	for range sweeps {
		s.network.Sweep(boldness)
	}
	s.work += int64((sweeps + 1) * len(s.open))
	s.rank()
}

func (s *Solver) rank() {
	top, cells := float32(0), float32(1)
	for _, v := range s.open {
		share := s.network.Share(v)
		s.shares[v], cells = share, cells+share
		if share > top {
			top = share
		}
	}
	stride := min(maxStride, float32(strideStep*math.Pow(s.haste, hasteOnStride))*max(1, float32(len(s.open))/cells-tightCell))
	least := top * max(leastBand, 1-bandWidth*stride)
	s.ranked = s.ranked[:0]
	for _, v := range s.open {
		if s.shares[v] >= least {
			s.ranked = append(s.ranked, v)
		}
	}
	slices.SortFunc(s.ranked, func(a, b sat.Var) int { return cmp.Compare(s.shares[b], s.shares[a]) })
	s.rankedAt = len(s.trail)
	s.staleAt = s.rankedAt + int(stride*float32(len(s.open)))
	s.tailAt = s.rankedAt + len(s.open) - tailVariables
}

// likeliest returns the open literal with the highest share, or noLit.
func (s *Solver) likeliest() sat.Lit {
	for len(s.ranked) > 0 && s.values[s.ranked[0].Lit()] != isOpen {
		s.ranked = s.ranked[1:]
	}
	if len(s.ranked) == 0 || len(s.trail) < s.rankedAt || len(s.trail) > s.staleAt {
		if s.estimate(laterSweeps, laterCaution); len(s.ranked) == 0 {
			return noLit
		}
	}
	return s.ranked[0].Lit()
}
