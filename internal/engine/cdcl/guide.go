package cdcl

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/sat"
)

// guide chooses the upper decisions by belief propagation.
//
// A dive sets true the likeliest candidates, and refreshes the estimates as it
// goes, until so little is open that clause learning can finish or refute the
// rest in a few conflicts. Each dive has its own noise, and so its own path.
// Dives find solutions far sooner than activity does, and refute nothing, so
// they alternate with plain stretches.
type guide struct {
	formula *sat.Formula
	network *belief.Network
	// covered lists the variables that have estimates, and no value at the root.
	covered []sat.Var
	priors  []float32
	// shares holds the latest estimate of each variable, made while it was open.
	shares []float32
	open   []sat.Var

	diving bool
	dives  int
	// plan is the dive's decisions. They are taken again after a backjump, and
	// plan[:followed] are known to have values.
	plan     []sat.Lit
	followed int
	// ranked is what the estimates suggest next. It holds while the trail's
	// length is from rankedAt to staleAt.
	ranked            []sat.Var
	rankedAt, staleAt int
	// tailAt is the length of trail from which activity takes over.
	tailAt int

	// The current dive or plain stretch ends at this conflict.
	stretchEnd int64
	// credit is the work that dives may still do. Plain stretches earn it.
	credit, settled int64
}

const (
	// warmUp is the conflicts before the first dive. Easy queries never see one.
	warmUp = 50
	// maxGuided limits the variables, so that an estimate takes a fraction of a second.
	maxGuided = 1 << 17
	// Dives first get eagerRatio times the work of plain stretches. That halves
	// after patientDives, and falls to leastRatio. Once there is a model, another
	// is near it or there is none, and dives get settledRatio.
	eagerRatio   = 8
	patientDives = 300
	leastRatio   = 0.5
	settledRatio = 0.1
)

const (
	// stretchConflicts trades finishing a dive that is nearly right against trying another.
	stretchConflicts = 200
	// tailVariables is how many open variables clause learning settles in about that many.
	tailVariables = 1300
	// noise, the spread of the logarithms of the priors, trades variety against accuracy.
	noise = 0.1
	// A dive starts where the estimates settle, and goes on where they slowly
	// sharpen. Bolder ones commit to a wrong grid; milder ones say too little.
	firstSweeps, firstBoldness = 30, 0.85
	laterSweeps, laterBoldness = 4, 0.9
	// One estimate serves until staleShare of the open variables have values, and
	// suggests only the candidates within rankedBand of the likeliest.
	staleShare = 0.01
	rankedBand = 0.9
)

// nextStretch starts a dive or a plain stretch. The root must be propagated.
func (s *Solver) nextStretch() {
	spent := s.work - s.settled
	if s.settled = s.work; s.diving {
		s.credit -= spent
	} else {
		s.credit += int64(float64(spent) * s.diveRatio())
	}
	s.stretchEnd = s.conflicts + stretchConflicts
	if s.diving = s.credit >= 0 && s.worthDiving(); s.diving {
		s.startDive()
	}
}

func (s *Solver) diveRatio() float64 {
	if s.found {
		return settledRatio
	}
	return max(leastRatio, eagerRatio*patientDives/float64(patientDives+s.dives))
}

// worthDiving reports whether more is open than clause learning handles well.
// The first call makes the estimates that plain stretches lean on.
func (s *Solver) worthDiving() bool {
	if len(s.shares) > maxGuided {
		return false
	}
	if s.network == nil {
		s.network, s.priors = belief.New(s.formula), slices.Repeat([]float32{1}, len(s.shares))
		s.covered = s.network.Covered()
		s.estimate(firstSweeps, firstBoldness)
	}
	s.covered = slices.DeleteFunc(s.covered, func(v sat.Var) bool { return s.values[v.Lit()] != isOpen })
	return len(s.covered) > tailVariables
}

func (s *Solver) startDive() {
	s.dives++
	for _, v := range s.covered {
		s.priors[v] = float32(math.Exp(noise * s.random.NormFloat64()))
	}
	s.network.Forget()
	s.plan, s.followed = s.plan[:0], 0
	s.estimate(firstSweeps, firstBoldness)
}

// estimate refreshes the shares of the open variables, and ranks them.
func (s *Solver) estimate(sweeps int, boldness float32) {
	s.open = s.open[:0]
	for _, v := range s.covered {
		if s.values[v.Lit()] == isOpen {
			s.open = append(s.open, v)
		}
	}
	s.network.Focus(s.open, s.priors)
	for range sweeps {
		s.network.Sweep(boldness)
	}
	s.work += int64((sweeps + 1) * len(s.open))
	top := float32(0)
	for _, v := range s.open {
		s.shares[v] = s.network.Share(v)
		if s.shares[v] > top {
			top = s.shares[v]
		}
	}
	s.ranked = s.ranked[:0]
	for _, v := range s.open {
		if s.shares[v] >= top*rankedBand {
			s.ranked = append(s.ranked, v)
		}
	}
	slices.SortFunc(s.ranked, func(a, b sat.Var) int { return cmp.Compare(s.shares[b], s.shares[a]) })
	s.rankedAt = len(s.trail)
	s.staleAt = s.rankedAt + int(staleShare*float64(len(s.open)))
	s.tailAt = s.rankedAt + len(s.open) - tailVariables
}

// dive returns the dive's next decision, or noLit when activity should choose.
func (s *Solver) dive() sat.Lit {
	if !s.diving || len(s.trail) >= s.tailAt {
		return noLit
	}
	for ; s.followed < len(s.plan); s.followed++ {
		if lit := s.plan[s.followed]; s.values[lit] == isOpen {
			return lit
		}
	}
	for len(s.ranked) > 0 && s.values[s.ranked[0].Lit()] != isOpen {
		s.ranked = s.ranked[1:]
	}
	if len(s.ranked) == 0 || len(s.trail) < s.rankedAt || len(s.trail) > s.staleAt {
		if s.estimate(laterSweeps, laterBoldness); len(s.ranked) == 0 {
			return noLit
		}
	}
	s.plan = append(s.plan, s.ranked[0].Lit())
	return s.ranked[0].Lit()
}
