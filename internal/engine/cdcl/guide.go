package cdcl

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// guide chooses the upper decisions by belief propagation.
//
// A dive, known elsewhere as decimation, sets true the likeliest candidates, and
// refreshes the estimates as it goes, until so little is open that clause learning can
// finish or refute the rest in a few conflicts. Each dive has its own noise, and so its
// own path. Dives find solutions far sooner than activity does, and refute nothing, so
// they alternate with plain stretches: searches by activity alone.
type guide struct {
	diving bool
	// wholeDives counts the dives that kept nothing of the one before.
	dives, wholeDives uint
	// plan is the dive's decisions. They are taken again after a backjump, and
	// plan[:followed] are known to have values.
	plan     []step
	followed int
	// The current dive or plain stretch ends at this conflict.
	stretchEnd int64
	// credit is the work that dives may still do. Plain stretches earn it.
	credit int64
	// stretchStart is the solver's work when the current dive or plain stretch began.
	stretchStart int64
}

// step is a decision, and how many variables were open before it.
type step struct {
	lit  sat.Lit
	open int
}

const (
	// warmUp is the conflicts before the first dive. Easy queries never see one.
	warmUp = 50
	// stretchConflicts trades finishing a dive that is nearly right against trying another.
	stretchConflicts = 200
	// tailVariables is how many open variables clause learning settles in about that many.
	tailVariables = 1300
	// leastReopened is the open variables from which the shortest dive starts.
	leastReopened = 3000
	// maxDoublings takes that past any formula, and no further.
	maxDoublings = 20
	// Dives first get eagerRatio times the work of plain stretches. The longer they fail, the
	// less they get: a quarter of that after patientDives whole dives, and at last leastRatio.
	// Once there is a model, another is near it or there is none, and they get settledRatio.
	eagerRatio   = 8
	patientDives = 40
	leastRatio   = 0.2
	settledRatio = 0.1
)

// nextStretch starts a dive or a plain stretch. The root must be propagated.
func (s *Solver) nextStretch() {
	g := &s.guide
	spent := s.work - g.stretchStart
	g.stretchStart = s.work
	if g.diving {
		g.credit -= spent
	} else {
		g.credit += int64(float64(spent) * s.diveRatio())
	}
	g.stretchEnd = s.conflicts + stretchConflicts
	due := g.credit >= 0 && !s.options.Without.Has(Dives)
	g.diving = due && s.prepareEstimates() > tailVariables
	if g.diving {
		s.startDive()
	}
}

func (s *Solver) diveRatio() float64 {
	if s.found {
		return settledRatio
	}
	// The larger the formula, the less likely plain stretches are to settle it.
	hope := 1 / (1 + float64(s.guide.wholeDives)*shrink(len(s.estimates.covered), 1)/patientDives)
	return max(leastRatio, eagerRatio*hope*hope)
}

// startDive keeps the start of the last plan. The end of a dive is its cheapest
// part and the likeliest to be wrong, so dives that reopen eight times as much come
// half as often.
func (s *Solver) startDive() {
	g := &s.guide
	g.dives++
	reopened := int64(leastReopened) << min(3*bits.TrailingZeros(g.dives), maxDoublings)
	g.plan = slices.DeleteFunc(g.plan, func(taken step) bool { return int64(taken.open) <= reopened })
	g.followed, s.estimates.ranked, s.estimates.tailAt = 0, nil, math.MaxInt
	s.perturb()
	if len(g.plan) == 0 {
		g.wholeDives++
		s.estimateAfresh()
	}
}

// dive returns the dive's next decision, or noLit when activity should choose.
func (s *Solver) dive() sat.Lit {
	g := &s.guide
	if !g.diving || len(s.trail) >= s.estimates.tailAt {
		return noLit
	}
	for ; g.followed < len(g.plan); g.followed++ {
		if lit := g.plan[g.followed].lit; s.values[lit] == isOpen {
			return lit
		}
	}
	lit := s.likeliest()
	if lit != noLit {
		g.plan = append(g.plan, step{lit, len(s.estimates.open)})
	}
	return lit
}
