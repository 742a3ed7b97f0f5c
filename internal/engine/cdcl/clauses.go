package cdcl

import "github.com/gridsat/gridsat/sat"

// ref is the place of a clause in the arena. Its literals start there, after a
// header that is reached by the offsets below.
type ref int32

const (
	sizeOffset = 1
	glueOffset = 2
	usedOffset = 3 // the conflict at which the clause last took part in analysis
	headerSize = 3
)

// permanent is the glue of a clause that the caller gave.
const permanent = 0

// watch says that a clause needs a look when a literal becomes false, unless
// the blocker is true.
type watch struct {
	clause  ref
	blocker sat.Lit
}

type clauses struct {
	arena   []sat.Lit
	watches [][]watch // by literal
	// removable counts the learnt clauses. Past limit, half are forgotten.
	removable, limit int
}

// reason is why a literal holds: a tag in the low bits, and above them a false
// literal, a group, a clause, or the literal itself if a propagator implied it.
type reason uint32

const (
	noReason reason = iota
	byLit
	byGroup
	byClause
	byPropagator
	reasonBits = 3
)

func litReason(lit sat.Lit) reason        { return reason(lit)<<reasonBits | byLit }
func groupReason(id int32) reason         { return reason(id)<<reasonBits | byGroup }
func clauseReason(c ref) reason           { return reason(c)<<reasonBits | byClause }
func propagatorReason(lit sat.Lit) reason { return reason(lit)<<reasonBits | byPropagator }
func (r reason) tag() reason              { return r & (1<<reasonBits - 1) }
func (r reason) lit() sat.Lit             { return sat.Lit(r >> reasonBits) }
func (r reason) group() int32             { return int32(r >> reasonBits) }
func (r reason) clause() ref              { return ref(r >> reasonBits) }

func (c *clauses) lits(at ref) []sat.Lit { return c.arena[at : at+ref(c.arena[at-sizeOffset])] }
func (c *clauses) glue(at ref) int       { return int(c.arena[at-glueOffset]) }

// attach stores a clause of two literals or more, and watches the first two.
func (s *Solver) attach(lits []sat.Lit, glue int) reason {
	s.clauses.arena = append(s.clauses.arena, s.now(), sat.Lit(glue), sat.Lit(len(lits)))
	at := ref(len(s.clauses.arena))
	s.clauses.arena = append(s.clauses.arena, lits...)
	s.clauses.watch(at)
	if glue != permanent {
		s.clauses.removable++
	}
	return clauseReason(at)
}

func (c *clauses) watch(at ref) {
	first, second := c.arena[at], c.arena[at+1]
	c.watches[first] = append(c.watches[first], watch{at, second})
	c.watches[second] = append(c.watches[second], watch{at, first})
}

// propagate runs to a fixed point. It returns the literals of a broken clause,
// all false, or nil. Groups go first, as they are cheaper and explain better.
func (s *Solver) propagate() []sat.Lit {
	for {
		if conflict := s.propagateGroups(); conflict != nil {
			return conflict
		}
		for s.groupHead == len(s.trail) {
			if s.clauseHead == len(s.trail) {
				if s.propagators == nil {
					return nil
				}
				if conflict := s.runPropagators(); conflict != nil || s.groupHead == len(s.trail) {
					return conflict
				}
				break
			}
			falsified := s.trail[s.clauseHead].Not()
			s.clauseHead++
			if len(s.clauses.watches[falsified]) == 0 {
				continue
			}
			if conflict := s.visitWatches(falsified); conflict != nil {
				return conflict
			}
		}
	}
}

func (s *Solver) visitWatches(falsified sat.Lit) (conflict []sat.Lit) {
	values, watches := s.values, s.clauses.watches[falsified]
	kept := 0
visiting:
	for i := 0; i < len(watches); i++ {
		w := watches[i]
		watches[kept] = w
		kept++
		if values[w.blocker] == isTrue {
			continue
		}
		lits := s.clauses.lits(w.clause)
		other := lits[0] ^ lits[1] ^ falsified
		if values[other] == isTrue {
			watches[kept-1].blocker = other
			continue
		}
		for k := 2; k < len(lits); k++ {
			lit := lits[k]
			switch values[lit] {
			case isTrue:
				watches[kept-1].blocker = lit
				continue visiting
			case isOpen:
				lits[0], lits[1], lits[k] = other, lit, falsified
				s.clauses.watches[lit] = append(s.clauses.watches[lit], watch{w.clause, other})
				kept--
				continue visiting
			}
		}
		if values[other] == isFalse {
			s.touch(w.clause)
			conflict = lits
			kept += copy(watches[kept:], watches[i+1:])
			break
		}
		s.assign(other, clauseReason(w.clause))
	}
	s.clauses.watches[falsified] = watches[:kept]
	return conflict
}
