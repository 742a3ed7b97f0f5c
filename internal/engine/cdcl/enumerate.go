package cdcl

import (
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// Enumerate visits each assignment to the first shown variables that is part of a
// model in which the cube holds. It reports whether it visited them all, which it
// has not if visit returned false or ctx ended. The model has only those variables,
// and is valid during the call.
//
// It adds no clause for a model. The decisions that led to one become assumptions,
// and the last of them that has not been tried both ways is turned round. So a
// model costs the same however many came before, and all that is learnt stays true.
func (s *Solver) Enumerate(ctx context.Context, cube []sat.Lit, shown int, visit func(sat.Model) bool) (exhausted bool) {
	s.restart(0)
	s.assumed = append(s.assumed[:0], cube...)
	// settled tells, for each assumption, whether its opposite needs no more search.
	settled := slices.Repeat([]bool{true}, len(cube))
	for {
		switch answer := s.search(ctx, math.MaxInt64, math.MaxInt64); {
		case answer.Status == sat.Unknown:
			return false
		case s.refuted:
			return true
		case answer.Status == sat.Unsatisfiable:
			s.assumed = s.assumed[:s.level()+1] // the last is the one that failed
		case visit(answer.Model[:shown]):
			s.assumeModel(answer.Model[:shown])
		default:
			return false
		}
		settled = settled[:min(len(settled), len(s.assumed))]
		for len(settled) < len(s.assumed) {
			settled = append(settled, false)
		}
		last := len(settled) - 1
		for last >= 0 && settled[last] {
			last--
		}
		if last < 0 {
			return true
		}
		s.backtrack(last)
		s.assumed, settled = s.assumed[:last+1], settled[:last+1]
		s.assumed[last], settled[last] = s.assumed[last].Not(), true
	}
}

// Conflicts returns the number that the solver has met in all.
func (s *Solver) Conflicts() int64 { return s.conflicts }

// assumeModel adds assumptions about the model's variables, until no other values
// of those are left. It keeps the search's own decisions up to the first about
// a helper variable.
func (s *Solver) assumeModel(model sat.Model) {
	for len(s.assumed) < s.level() {
		decision := s.trail[s.levels[len(s.assumed)]]
		if int(decision.Var()) >= len(model) {
			break
		}
		s.assumed = append(s.assumed, decision)
	}
	if len(s.assumed) == s.level() {
		return
	}
	s.backtrack(len(s.assumed))
	// True variables go first, as they usually settle the false ones.
	for _, wanted := range []bool{true, false} {
		for v, value := range model {
			lit := sat.Var(v).Lit()
			if value != wanted || s.values[lit] != isOpen {
				continue
			}
			if !value {
				lit = lit.Not()
			}
			s.assumed = append(s.assumed, lit)
			s.openLevel()
			s.assign(lit, noReason)
			s.propagate() // no conflict can come, as the model meets all that is known
		}
	}
}
