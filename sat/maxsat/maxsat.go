// Package maxsat is the MaxSAT mode: it reduces profits to costs by the duals,
// and has gophersat minimise those over plain clauses.
//
// Costs too large for gophersat are rounded down to a coarser unit. The coarse
// optimum is then a true lower bound on the cost but may not be the best model,
// so it is forbidden and the search repeats. Each round also forbids the
// literals that cost more than the best model does, which refines the unit.
package maxsat

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// Name is the engine that gets the credit.
const Name = "gophersat"

// Options adjusts a search.
type Options struct {
	Encoding sat.Encoding
	// Conflicts is the budget. 0 means no limit.
	Conflicts int64
}

// Optimise runs until the record is closed, the budget is spent or ctx ends. It
// returns the number of conflicts.
func Optimise(ctx context.Context, formula *sat.Formula, best *dual.Record, options Options) (conflicts int64, err error) {
	r := dual.Reduce(ctx, formula)
	best.Limit(Name, r.Bound())
	for !best.Closed() && (options.Conflicts == 0 || conflicts < options.Conflicts) {
		costs, unit := coarsen(r, affordable(r, best.Profit()))
		problem := gophersat.Minimization{
			Hard: r.Hard, Encoding: options.Encoding, Costs: costs,
			Conflicts: max(options.Conflicts-conflicts, 0),
			Improved:  func(model sat.Model) { best.Offer(Name, model[:formula.Vars]) },
		}
		answer, err := problem.Solve(ctx)
		conflicts += answer.Conflicts
		switch answer.Status {
		case sat.Unknown:
			return conflicts, err
		case sat.Unsatisfiable:
			best.Limit(Name, dual.Nothing)
		case sat.Satisfiable:
			best.Limit(Name, r.Profit(unit*(&sat.Formula{Profits: costs}).Profit(answer.Model)))
			r.Hard.Clauses = append(r.Hard.Clauses, differing(r.Costs, answer.Model))
		}
	}
	return conflicts, nil
}

// affordable is the most that a model can cost and still beat a profit.
func affordable(r *dual.Reduction, profit int64) int64 {
	if profit == dual.Nothing {
		return math.MaxInt64
	}
	return r.Top - (profit+1-r.Base)*r.Scale
}

// coarsen turns the costs above a limit into hard clauses of r. It returns the
// others in a unit that gophersat can take.
func coarsen(r *dual.Reduction, limit int64) (coarse []sat.Weight, unit int64) {
	var total, common int64
	kept := r.Costs[:0]
	for _, cost := range r.Costs {
		if cost.Amount > limit {
			r.Hard.Clauses = append(r.Hard.Clauses, []sat.Lit{cost.Lit.Not()})
			continue
		}
		kept = append(kept, cost)
		total += cost.Amount
		common = dual.GCD(common, cost.Amount)
	}
	r.Costs = kept
	unit = max(common, total/gophersat.MaxCost+1)
	for _, cost := range kept {
		if cost.Amount >= unit {
			coarse = append(coarse, sat.Weight{Lit: cost.Lit, Amount: cost.Amount / unit})
		}
	}
	return coarse, unit
}

// differing returns the clause that a cheaper model must meet: it escapes one
// of the costs that this model pays.
func differing(costs []sat.Weight, model sat.Model) []sat.Lit {
	var clause []sat.Lit
	for _, cost := range costs {
		if model.Holds(cost.Lit) {
			clause = append(clause, cost.Lit.Not())
		}
	}
	return clause
}
