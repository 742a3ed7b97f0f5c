package cdcl

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/technique"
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
	credit, settled int64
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
	// Dives first get eagerRatio times the work of plain stretches. That is down to
	// a quarter after patientDives whole ones, and falls to leastRatio. Once there is a
	// model, another is near it or there is none, and dives get settledRatio.
	eagerRatio   = 8
	patientDives = 40
	leastRatio   = 0.2
	settledRatio = 0.1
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
	if s.diving = s.credit >= 0 && !s.options.Without.Has(technique.Dives) && s.prepareEstimates() > tailVariables; s.diving {
		s.startDive()
	}
}

func (s *Solver) diveRatio() float64 {
	if s.found {
		return settledRatio
	}
	// The larger the formula, the less likely plain stretches are to settle it.
	hope := 1 / (1 + float64(s.wholeDives)*shrink(len(s.covered), 1)/patientDives)
	return max(leastRatio, eagerRatio*hope*hope)
}

// startDive keeps the start of the last plan. The end of a dive is its cheapest
// part and the likeliest to be wrong, so dives that reopen eight times as much come
// half as often.
func (s *Solver) startDive() {
	s.dives++
	heed := s.doubtLastDive()
	reopened := int64(leastReopened) << min(3*bits.TrailingZeros(s.dives), maxDoublings)
	s.plan = slices.DeleteFunc(s.plan, func(taken step) bool { return int64(taken.open) <= reopened })
	s.followed, s.ranked, s.tailAt = 0, nil, math.MaxInt
	if len(s.plan) == 0 && s.wholeDives > 0 && !s.options.Without.Has(technique.Haste) {
		// The larger the formula, the more care it may need. How much is not known.
		s.haste = shrink(len(s.covered), s.random.Float64())
	}
	s.perturb(heed)
	if len(s.plan) == 0 {
		s.wholeDives++
		s.estimateAfresh()
	}
}

// doubtLastDive returns the heed that the next dive pays to doubts. The estimates
// know nothing of learnt clauses, and on some puzzles lead to one refuted region
// again and again. So once patience runs out, every other dive steers away. A
// large formula has too many decisions to blame.
func (s *Solver) doubtLastDive() float64 {
	if len(s.covered) > leastReopened || s.options.Without.Has(technique.Doubt) {
		return 0
	}
	for _, taken := range s.plan {
		s.doubts[taken.lit.Var()] += doubtStep
	}
	if s.wholeDives < patientDives || s.dives%2 == 1 {
		return 0
	}
	return s.random.Float64()
}

// dive returns the dive's next decision, or noLit when activity should choose.
func (s *Solver) dive() sat.Lit {
	if !s.diving || len(s.trail) >= s.tailAt {
		return noLit
	}
	for ; s.followed < len(s.plan); s.followed++ {
		if lit := s.plan[s.followed].lit; s.values[lit] == isOpen {
			return lit
		}
	}
	lit := s.likeliest()
	if lit != noLit {
		s.plan = append(s.plan, step{lit, len(s.open)})
	}
	return lit
}
