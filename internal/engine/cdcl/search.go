package cdcl

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/sat"
)

// schedule decides when to restart and when to forget clauses.
type schedule struct {
	conflicts, lastRestart int64
	// A restart is due when recent clauses have more glue than usual.
	recentGlue, usualGlue float64
	// room is the number of learnt clauses that triggers a reduction.
	room int
}

func (s *Solver) initSchedule() { s.room = int(pRoom) }

func (s *schedule) noteGlue(glue int) {
	s.recentGlue += (float64(glue) - s.recentGlue) / min(float64(s.conflicts), 32)
	s.usualGlue += (float64(glue) - s.usualGlue) / min(float64(s.conflicts), 4096)
}

func (s *schedule) restartDue() bool {
	return s.conflicts-s.lastRestart >= int64(pRestart) && s.recentGlue > pMargin*s.usualGlue
}

// pollInterval is the number of decisions and conflicts between looks at the context.
const pollInterval = 64

// Solve answers a query. What it learns serves later ones.
func (s *Solver) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	start, end := s.conflicts, int64(math.MaxInt64)
	if query.Conflicts > 0 {
		end = start + query.Conflicts
	}
	s.restart()
	answer := s.search(ctx, query.Assume, end)
	answer.Conflicts = s.conflicts - start
	return answer, nil
}

func (s *Solver) search(ctx context.Context, assume []sat.Lit, end int64) sat.Answer {
	for step := 0; !s.refuted; step++ {
		if step%pollInterval == 0 && ctx.Err() != nil {
			return sat.Answer{}
		}
		conflict := s.propagate()
		switch {
		case conflict != nil && s.level() == 0:
			s.refute()
		case conflict != nil:
			s.conflicts++
			s.learn(conflict)
			s.decay()
		case s.conflicts >= end:
			return sat.Answer{}
		case s.removable > s.room && s.level() == 0:
			s.reduce()
		case s.restartDue() || s.removable > s.room:
			s.restart()
		case s.level() < len(assume):
			lit := assume[s.level()]
			if s.values[lit] == isFalse {
				return sat.Answer{Status: sat.Unsatisfiable, Core: s.core(lit)}
			}
			if s.openLevel(); s.values[lit] == isOpen {
				s.assign(lit, noReason)
			}
		default:
			lit := s.pick()
			if lit == noLit {
				return sat.Answer{Status: sat.Satisfiable, Model: s.model()}
			}
			s.openLevel()
			s.assign(lit, noReason)
		}
	}
	return sat.Answer{Status: sat.Unsatisfiable}
}

func (s *Solver) restart() {
	s.backtrack(0)
	s.lastRestart = s.conflicts
	s.importShared()
}

func (s *Solver) model() sat.Model {
	model := make(sat.Model, s.visible)
	for v := range model {
		model[v] = s.values[sat.Var(v).Lit()] == isTrue
	}
	return model
}
