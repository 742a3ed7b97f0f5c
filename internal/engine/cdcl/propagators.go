package cdcl

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/propagate"
	"github.com/gridsat/gridsat/sat"
)

// Prepare lowers the constraints that a solver has no propagators for. It fails
// as [sat.Formula.Flatten] does. [New] does the same, but cannot be stopped, and
// panics if they are too large.
func Prepare(ctx context.Context, formula *sat.Formula) (*sat.Formula, error) {
	return formula.FlattenExcept(ctx, propagate.Takes)
}

// divide parts a formula into propagators, which may be nil, and the groups and
// clauses that the solver itself takes. A proof can speak only of clauses.
func divide(formula *sat.Formula, proving bool) (propagators *propagate.Set, native *sat.Formula) {
	if !proving {
		propagators, formula = propagate.Split(formula)
	}
	plain, err := formula.Flatten(context.Background())
	if err != nil {
		panic(err)
	}
	return propagators, sat.LowerCounts(plain, "")
}

// runPropagators assigns what the first propagator that has news implies, or
// returns the literals of a broken clause. Groups and clauses must be at a fixed point.
func (s *Solver) runPropagators() (conflict []sat.Lit) {
	implied, conflict, broken := s.propagators.Propagate(s.trail)
	s.work += s.propagators.TakeWork()
	if broken {
		// Analysis starts from the latest level of the clause.
		latest := int32(0)
		for _, lit := range conflict {
			latest = max(latest, s.origins[lit.Var()].level)
		}
		s.backtrack(int(latest))
		if conflict == nil {
			return []sat.Lit{}
		}
		return conflict
	}
	for _, lit := range implied {
		if s.values[lit] == isOpen {
			s.assign(lit, propagatorReason(lit))
		}
	}
	return nil
}
