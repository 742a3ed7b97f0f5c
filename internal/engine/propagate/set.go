// Package propagate enforces constraints inside a clause-learning search, without
// their clauses. A propagator says only what follows. It works out why when the
// analysis of a conflict asks, which is seldom.
package propagate

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// propagator enforces one primitive. It keeps nothing between calls, and reads
// the assignment through [Set.holds].
type propagator interface {
	// propagate implies what follows, and reports whether the primitive can hold.
	propagate(*Set) bool
	// blame cites literals that hold and that together break the primitive. It is
	// called only when the primitive is broken: either propagate has reported false,
	// or [Set.Reason] is supposing the opposite of what propagate implied.
	blame(*Set)
}

type entry struct {
	propagator
	// when has the literals that enforce it.
	when   []sat.Lit
	queued bool
	// size is the number of its watches. A run reads about that many literals.
	size int64
}

// watch ties a propagator to a literal. When that comes to hold, the weight is added to
// the propagator's load, and it is queued unless the load is still negative.
type watch struct{ id, weight int32 }

// cause is the propagator that implied a literal, and when. A time is a length of the trail.
type cause struct{ id, time int32 }

// never is the time of a literal that does not hold.
const never = math.MaxInt32

// Set is the propagators of one search.
type Set struct {
	entries []entry
	// loads lets a propagator sleep until enough of its literals hold. See [watch].
	loads   []int32
	watches [][]watch // by literal
	queue   []int32
	reads   int64

	// times has each literal's place on the trail, by [slot]. A literal holds if that
	// is before now, so setting now back shows an earlier assignment.
	times  []int32
	now    int32
	causes []cause // by variable

	// implied and cited collect the results of propagate and of blame.
	implied, cited []sat.Lit
	// reasons keeps those that were asked for since the last Undo.
	reasons map[sat.Var][]sat.Lit
}

// slot is a literal's index in times.
func slot(lit sat.Lit) int { return int(lit - sat.True) }

// Split returns propagators for the constraints that [Takes] accepts, and a formula
// of all the rest. The set is nil if there are none.
func Split(formula *sat.Formula) (*Set, *sat.Formula) {
	if !slices.ContainsFunc(formula.Constraints, Takes) && !slices.ContainsFunc(formula.Groups, isLargeCount) {
		return nil, formula
	}
	s, rest := newSet(formula.Vars), formula.Clone()
	rest.Groups = slices.DeleteFunc(rest.Groups, func(group sat.Group) bool {
		return isLargeCount(group) && s.add(sat.Constraint{Primitive: group})
	})
	rest.Constraints = slices.DeleteFunc(rest.Constraints, func(c sat.Constraint) bool { return Takes(c) && s.add(c) })
	return s, rest
}

// Takes reports whether a constraint has a propagator that beats its clauses.
func Takes(c sat.Constraint) bool {
	switch primitive := c.Primitive.(type) {
	case sat.Group:
		return isLargeCount(primitive)
	case sat.Sum:
		return isLargeSum(primitive)
	case sat.Connected:
		return true
	}
	return false
}

func newSet(vars int) *Set {
	s := &Set{
		watches: make([][]watch, 2*vars),
		times:   slices.Repeat([]int32{never}, slot(sat.Var(vars).Lit())),
		causes:  make([]cause, vars),
		reasons: map[sat.Var][]sat.Lit{},
	}
	s.times[slot(sat.True)] = -1
	return s
}

// add reports whether the constraint has a propagator.
func (s *Set) add(c sat.Constraint) bool {
	switch primitive := c.Primitive.(type) {
	case sat.Group:
		s.addGroup(primitive, c.If)
	case sat.Sum:
		s.addSum(primitive, c.If)
	case sat.Connected:
		s.addConnected(primitive, c.If)
	default:
		return false
	}
	return true
}

// enter adds a propagator. After its first run, it sleeps until the weights of its
// watches that hold add up to threshold.
func (s *Set) enter(p propagator, when []sat.Lit, threshold int) {
	s.queue = append(s.queue, int32(len(s.entries)))
	s.entries = append(s.entries, entry{propagator: p, when: when, queued: true})
	s.loads = append(s.loads, int32(-threshold))
	for _, lit := range when {
		s.watch(lit, 0)
	}
}

// watch has a literal wake the latest propagator.
func (s *Set) watch(lit sat.Lit, weight int32) {
	if !lit.Constant() {
		s.watches[lit] = append(s.watches[lit], watch{int32(len(s.entries) - 1), weight})
		s.entries[len(s.entries)-1].size++
	}
}

func (s *Set) holds(lit sat.Lit) bool { return s.times[slot(lit)] < s.now }
func (s *Set) open(lit sat.Lit) bool  { return !s.holds(lit) && !s.holds(lit.Not()) }

// imply notes that an open literal must hold.
func (s *Set) imply(lit sat.Lit) { s.implied = append(s.implied, lit) }

// cite adds a literal that holds to a reason.
func (s *Set) cite(lit sat.Lit) {
	if lit != sat.True {
		s.cited = append(s.cited, lit.Not())
	}
}

// Propagate reads what is new on the trail, and runs propagators until one implies
// some literals or is broken. A conflict is a clause whose literals are all false.
// The implied literals were open, but they may repeat or contradict each other, so
// the caller skips any that has a value by the time it comes to it.
// The results are valid until the next call.
func (s *Set) Propagate(trail []sat.Lit) (implied, conflict []sat.Lit, broken bool) {
	s.read(trail)
	for len(s.queue) > 0 {
		id := s.queue[0]
		s.queue = s.queue[1:]
		e := &s.entries[id]
		e.queued = false
		s.reads += e.size
		if !s.run(e) {
			s.blame(e)
			return nil, s.cited, true
		}
		for _, lit := range s.implied {
			s.causes[lit.Var()] = cause{id, s.now}
		}
		if len(s.implied) > 0 {
			return s.implied, nil, false
		}
	}
	return nil, nil, false
}

// readsPerWork is how many literals a propagator reads while a solver propagates one.
const readsPerWork = 8

// TakeWork returns the work done since the last call, in propagated literals.
func (s *Set) TakeWork() int64 {
	work := s.reads / readsPerWork
	s.reads %= readsPerWork
	return work
}

func (s *Set) read(trail []sat.Lit) {
	for ; int(s.now) < len(trail); s.now++ {
		lit := trail[s.now]
		if int(lit) >= len(s.watches) {
			continue // a helper of some other constraint's clauses
		}
		s.times[slot(lit)] = s.now
		for _, w := range s.watches[lit] {
			s.loads[w.id] += w.weight
			if s.loads[w.id] >= 0 && !s.entries[w.id].queued {
				s.entries[w.id].queued = true
				s.queue = append(s.queue, w.id)
			}
		}
	}
}

// run propagates a primitive if all its enforcing literals hold. If just one is still
// open, the primitive is only tested, and that literal is made false if it fails.
func (s *Set) run(e *entry) (consistent bool) {
	s.implied = s.implied[:0]
	lacking := sat.True
	for _, lit := range e.when {
		switch {
		case s.holds(lit):
		case s.holds(lit.Not()) || lacking != sat.True:
			return true
		default:
			lacking = lit
		}
	}
	consistent = e.propagate(s)
	if lacking == sat.True {
		return consistent
	}
	s.implied = s.implied[:0]
	if !consistent {
		s.imply(lacking.Not())
	}
	return true
}

func (s *Set) blame(e *entry) {
	s.cited = s.cited[:0]
	e.blame(s)
	for _, lit := range e.when {
		s.cite(lit)
	}
}

// Reason returns a clause that implied a literal. Its other literals were false
// by then. The result is valid until the next Undo.
//
// It goes back to that time, supposes the opposite, and asks what is to blame.
func (s *Set) Reason(lit sat.Lit) []sat.Lit {
	if reason, known := s.reasons[lit.Var()]; known {
		return reason
	}
	why, now, conflict := s.causes[lit.Var()], s.now, s.cited
	s.now, s.times[slot(lit.Not())], s.cited = why.time, -1, nil
	s.blame(&s.entries[why.id])
	reason := s.cited
	s.now, s.times[slot(lit.Not())], s.cited = now, never, conflict
	s.reasons[lit.Var()] = reason
	return reason
}

// Undo takes back all but the first keep literals of the trail. Those must have been
// propagated in full.
func (s *Set) Undo(trail []sat.Lit, keep int) {
	for ; int(s.now) > keep; s.now-- {
		lit := trail[s.now-1]
		if int(lit) >= len(s.watches) {
			continue
		}
		s.times[slot(lit)] = never
		for _, w := range s.watches[lit] {
			s.loads[w.id] -= w.weight
		}
	}
	for _, id := range s.queue {
		s.entries[id].queued = false
	}
	s.queue = s.queue[:0]
	clear(s.reasons)
}
