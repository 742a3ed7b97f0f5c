package cdcl

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// guide chooses the upper decisions by belief propagation.
//
// A dive, known elsewhere as decimation, sets true the likeliest candidates, and refreshes the estimates as it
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
	// It is up to date until the solver's work was settled.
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
	spent := s.work - s.guide.settled
	s.guide.settled = s.work
	if s.guide.diving {
		s.guide.credit -= spent
	} else {
		s.guide.credit += int64(float64(spent) * s.diveRatio())
	}
	s.guide.stretchEnd = s.conflicts + stretchConflicts
	due := s.guide.credit >= 0 && !s.options.Without.Has(Dives)
	s.guide.diving = due && s.prepareEstimates() > tailVariables
	if s.guide.diving {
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
	s.guide.dives++
	weight := s.penaliseLastDive()
	reopened := int64(leastReopened) << min(3*bits.TrailingZeros(s.guide.dives), maxDoublings)
	s.guide.plan = slices.DeleteFunc(s.guide.plan, func(taken step) bool { return int64(taken.open) <= reopened })
	s.guide.followed, s.estimates.ranked, s.estimates.tailAt = 0, nil, math.MaxInt
	if len(s.guide.plan) == 0 && s.guide.wholeDives > 0 && !s.options.Without.Has(Refinement) {
		// Refinement: the larger the formula, the finer a dive it may need. How fine is
		// not known, so each whole dive after the first draws its own coarseness.
		s.estimates.coarseness = shrink(len(s.estimates.covered), s.random.Float64())
	}
	s.perturb(weight)
	if len(s.guide.plan) == 0 {
		s.guide.wholeDives++
		s.estimateAfresh()
	}
}

// penaliseLastDive blames the decisions of the last dive, and returns the weight that
// penalties have in the next. The estimates know nothing of learnt clauses, and on some
// puzzles lead to one refuted region again and again. So after patientDives, every other
// dive steers away from it. A large formula has too many decisions to blame.
func (s *Solver) penaliseLastDive() float64 {
	if len(s.estimates.covered) > leastReopened || s.options.Without.Has(Penalties) {
		return 0
	}
	for _, taken := range s.guide.plan {
		s.estimates.penalties[taken.lit.Var()] += penaltyStep
	}
	if s.guide.wholeDives < patientDives || s.guide.dives%2 == 1 {
		return 0
	}
	return s.random.Float64()
}

// dive returns the dive's next decision, or noLit when activity should choose.
func (s *Solver) dive() sat.Lit {
	if !s.guide.diving || len(s.trail) >= s.estimates.tailAt {
		return noLit
	}
	for ; s.guide.followed < len(s.guide.plan); s.guide.followed++ {
		if lit := s.guide.plan[s.guide.followed].lit; s.values[lit] == isOpen {
			return lit
		}
	}
	lit := s.likeliest()
	if lit != noLit {
		s.guide.plan = append(s.guide.plan, step{lit, len(s.estimates.open)})
	}
	return lit
}
