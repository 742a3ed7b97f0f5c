package cdcl

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

const (
	// More learnt clauses mean fewer conflicts, and slower ones.
	firstLimit = 3000
	limitStep  = 100
	// idleGrace is the conflicts of idleness that double a clause's burden.
	idleGrace = 500
)

// now is the clock that a clause's header records. Only its order matters, and
// only to the choice of what to forget.
func (s *Solver) now() sat.Lit { return sat.Lit(s.conflicts & math.MaxInt32) }

func (s *Solver) touch(at ref) { s.clauses.arena[at-usedOffset] = s.now() }

// reduce forgets the less useful half of the learnt clauses, and every clause
// that the root satisfies. The root must be fully propagated.
func (s *Solver) reduce() {
	for i, lit := range s.trail {
		if origin := &s.origins[lit.Var()]; origin.reason != noReason {
			origin.reason = noReason
			s.prove(s.trail[i:i+1], false) // its reason may be about to go
		}
	}
	const forgotten = -1
	for _, clause := range s.leastUseful() {
		s.clauses.arena[clause.at-glueOffset] = forgotten
	}
	for lit := range s.clauses.watches {
		s.clauses.watches[lit] = s.clauses.watches[lit][:0]
	}
	s.clauses.removable = 0
	end := ref(0)
	for next := ref(headerSize); int(next) < len(s.clauses.arena); {
		at := next
		lits, glue := s.clauses.lits(at), s.clauses.glue(at)
		next = at + ref(len(lits)) + headerSize
		if glue == forgotten || slices.ContainsFunc(lits, func(lit sat.Lit) bool { return s.values[lit] == isTrue }) {
			if glue != permanent && !s.isShared(glue) {
				s.prove(lits, true)
			}
			continue
		}
		moved := end + headerSize
		end += ref(copy(s.clauses.arena[end:], s.clauses.arena[at-headerSize:next-headerSize]))
		s.clauses.watch(moved)
		if glue != permanent {
			s.clauses.removable++
		}
	}
	s.clauses.arena = s.clauses.arena[:end]
	s.clauses.limit += limitStep
}

type ratedClause struct {
	at     ref
	burden int64
}

// leastUseful picks the learnt clauses that have much glue and have long been idle.
func (s *Solver) leastUseful() []ratedClause {
	learnt := make([]ratedClause, 0, s.clauses.removable)
	for at := ref(headerSize); int(at) < len(s.clauses.arena); at += ref(len(s.clauses.lits(at))) + headerSize {
		if glue := int64(min(s.clauses.glue(at), math.MaxUint8)); glue != permanent {
			idle := int64(s.now() - s.clauses.arena[at-usedOffset])
			learnt = append(learnt, ratedClause{at, (idle + idleGrace) * glue * glue * glue})
		}
	}
	slices.SortFunc(learnt, func(a, b ratedClause) int { return cmp.Compare(b.burden, a.burden) })
	return learnt[:len(learnt)-s.clauses.limit/2]
}
