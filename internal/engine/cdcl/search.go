package cdcl

import (
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// restartInterval is the conflicts between restarts. They bring in shared clauses,
// and each costs as much as three conflicts.
const restartInterval = 200

// Solve answers a query. What it learns serves later ones.
func (s *Solver) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	start, end := s.conflicts, int64(math.MaxInt64)
	if query.Conflicts > 0 {
		end = start + query.Conflicts
	}
	s.assume(query.Assume)
	answer := s.search(ctx, end, math.MaxInt64)
	answer.Conflicts = s.conflicts - start
	return answer, nil
}

// assume restarts under new assumptions. Queries often differ only in their last
// ones, so it keeps the levels of those that are the same.
func (s *Solver) assume(lits []sat.Lit) {
	shared := 0
	for shared < min(len(s.assumed), len(lits)) && s.assumed[shared] == lits[shared] {
		shared++
	}
	s.restart(shared)
	s.assumed = append(s.assumed[:0], lits...)
}

// Resume goes on searching, with no assumptions, for an amount of work. A unit
// is some tens of nanoseconds, whatever the size of the formula.
func (s *Solver) Resume(ctx context.Context, work int64) sat.Answer {
	return s.ResumeUnder(ctx, nil, work)
}

// ResumeUnder is [Solver.Resume] with assumptions. It restarts only if they have changed.
func (s *Solver) ResumeUnder(ctx context.Context, assume []sat.Lit, work int64) sat.Answer {
	if !slices.Equal(assume, s.assumed) {
		s.assume(assume)
	}
	start := s.conflicts
	answer := s.search(ctx, math.MaxInt64, s.work+work)
	answer.Conflicts = s.conflicts - start
	return answer
}

func (s *Solver) search(ctx context.Context, conflictLimit, workLimit int64) sat.Answer {
	for !s.refuted {
		if ctx.Err() != nil {
			return sat.Answer{}
		}
		conflict := s.propagate()
		switch {
		case conflict != nil && s.level() == 0:
			s.refute()
		case conflict != nil:
			s.conflicts++
			s.learn(conflict)
			s.order.decay()
		case s.conflicts >= conflictLimit || s.work >= workLimit:
			return sat.Answer{}
		case s.clauses.removable > s.clauses.limit && s.level() == 0:
			s.reduce()
		case s.conflicts >= s.guide.stretchEnd && s.level() == 0:
			s.nextStretch()
		case s.conflicts >= s.guide.stretchEnd || s.clauses.removable > s.clauses.limit:
			s.restart(0)
		case s.conflicts-s.lastRestart >= restartInterval:
			s.restart(len(s.assumed))
		case s.level() < len(s.assumed):
			lit := s.assumed[s.level()]
			if s.values[lit] == isFalse {
				return sat.Answer{Status: sat.Unsatisfiable, Core: s.core(lit)}
			}
			s.openLevel()
			if s.values[lit] == isOpen {
				s.assign(lit, noReason)
			}
		default:
			lit := s.pick()
			if lit == noLit {
				s.found = true
				return sat.Answer{Status: sat.Satisfiable, Model: s.model()}
			}
			s.openLevel()
			s.assign(lit, noReason)
		}
	}
	return sat.Answer{Status: sat.Unsatisfiable}
}

// restart keeps that many levels of assumptions.
func (s *Solver) restart(keep int) {
	s.backtrack(keep)
	s.lastRestart = s.conflicts
	if s.level() == 0 {
		s.importShared()
	}
}

func (s *Solver) model() sat.Model {
	model := make(sat.Model, s.visible)
	for v := range model {
		model[v] = s.values[sat.Var(v).Lit()] == isTrue
	}
	return model
}
