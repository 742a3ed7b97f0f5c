// Package cdcl is a clause-learning solver that propagates at-most-one and
// exactly-one groups natively: a true literal clears the rest of its groups, and
// no binary clause is ever stored for them. On large formulas, belief
// propagation makes the upper decisions (guide.go).
package cdcl

import (
	"math/rand/v2"

	"github.com/gridsat/gridsat/internal/engine/propagate"
	"github.com/gridsat/gridsat/sat"
)

// Options adjusts a solver. The zero value is fine.
type Options struct {
	// Seed varies the search.
	Seed uint64
	// Pool, if set, shares short clauses among solvers of one formula, which
	// must all be given the same added clauses between searches.
	Pool *Pool
	// Proof, if set, receives each clause that is learnt or deleted, and last the
	// empty clause. Each follows by unit propagation from the formula and those
	// before it. Solvers that share a pool must write to one proof.
	Proof func(clause []sat.Lit, deleted bool)
	// Without turns heuristics off.
	Without Heuristics
}

type truth int8

const (
	isFalse truth = -1
	isOpen  truth = 0
	isTrue  truth = 1
)

const noLit sat.Lit = -1

// origin tells when and why a variable got its value.
type origin struct {
	level  int32
	reason reason
}

// Solver is a [sat.Engine].
type Solver struct {
	options Options
	random  *rand.Rand
	// visible is the number of variables in the caller's formula.
	visible int
	refuted bool
	// found is set once the solver has given a model.
	found bool
	// work counts propagated literals and updated estimates, which cost about the same.
	work                   int64
	conflicts, lastRestart int64

	values  []truth // by literal
	origins []origin
	trail   []sat.Lit
	// levels has the length of the trail at each decision.
	levels []int32
	// assumed has the assumptions of the latest query, one for each of the first levels.
	assumed []sat.Lit
	// The trail has been propagated through groups, and through clauses, up to here.
	groupHead, clauseHead int

	// propagators, if set, enforces the constraints that are not groups or clauses.
	propagators *propagate.Set

	groups     groups
	neighbours neighbourLists
	clauses    clauses
	analysis   analysis
	order      order
	guide      guide
	estimates  estimates
	// imported counts the clauses of the pool that the solver has seen.
	imported int
}

// New returns a solver. The formula must not change while it is in use.
func New(formula *sat.Formula, options Options) *Solver {
	propagators, native := divide(formula, options.Proof != nil)
	vars := native.Vars
	s := &Solver{
		options: options,
		random:  rand.New(rand.NewPCG(options.Seed, 0)),
		visible: formula.Vars,
		values:  make([]truth, 2*vars),
		origins: make([]origin, vars),
		trail:   make([]sat.Lit, 0, vars+1), // clearNeighbours writes one past the end
	}
	s.propagators = propagators
	s.clauses.watches = make([][]watch, 2*vars)
	s.analysis.marks = make([]mark, vars)
	s.analysis.uses = make([]int32, vars)
	s.neighbours.spans = make([]span, vars)
	s.groups.load(native)
	s.initOrder(vars)
	s.clauses.limit = firstLimit
	s.estimates = estimates{formula: native, shares: make([]float32, vars)}
	s.guide.stretchEnd = warmUp
	for _, clause := range native.Clauses {
		s.Add(clause)
	}
	return s
}

// Add tightens the formula.
func (s *Solver) Add(clause []sat.Lit) {
	s.backtrack(0)
	s.addAtRoot(clause, permanent)
}

// addAtRoot adds what the root's values leave of a clause.
func (s *Solver) addAtRoot(clause []sat.Lit, glue int) {
	open := s.analysis.learnt[:0]
	for _, lit := range clause {
		switch s.values[lit] {
		case isTrue:
			return
		case isOpen:
			open = append(open, lit)
		}
	}
	s.analysis.learnt = open
	switch len(open) {
	case 0:
		s.refute()
	case 1:
		s.assign(open[0], noReason)
	default:
		s.attach(open, glue)
	}
}

func (s *Solver) refute() {
	if !s.refuted {
		s.refuted = true
		s.prove(nil, false)
	}
}

func (s *Solver) prove(clause []sat.Lit, deleted bool) {
	if s.options.Proof != nil {
		s.options.Proof(clause, deleted)
	}
}

func (s *Solver) level() int { return len(s.levels) }

func (s *Solver) assign(lit sat.Lit, why reason) {
	s.values[lit], s.values[lit.Not()] = isTrue, isFalse
	s.origins[lit.Var()] = origin{int32(len(s.levels)), why}
	s.trail = append(s.trail, lit)
}

func (s *Solver) openLevel() { s.levels = append(s.levels, int32(len(s.trail))) }

// backtrack undoes every level above the given one.
func (s *Solver) backtrack(level int) {
	if s.level() <= level {
		return
	}
	keep := int(s.levels[level])
	s.guide.followed = 0
	if s.propagators != nil {
		s.propagators.Undo(s.trail, keep)
	}
	s.groups.restoreCounters(s.trail[keep:max(keep, s.groupHead)])
	for _, lit := range s.trail[keep:] {
		s.values[lit], s.values[lit.Not()] = isOpen, isOpen
		s.order.release(lit)
	}
	s.trail, s.levels = s.trail[:keep], s.levels[:level]
	s.groupHead, s.clauseHead = min(s.groupHead, keep), min(s.clauseHead, keep)
}
