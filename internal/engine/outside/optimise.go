package outside

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
)

// Optimise works on the record until it is closed, the solver is done, or ctx
// ends. It reports whether the record's bound rests on the solver's word.
func (s *Solver) Optimise(ctx context.Context, formula *sat.Formula, encoding sat.Encoding, best *dual.Record) (trusted bool, err error) {
	reduction := dual.Reduce(ctx, formula)
	best.Limit(s.Name, reduction.Bound())
	o := optimiser{Solver: s, reduction: reduction, best: best, vars: formula.Vars, options: sat.FileOptions{Format: s.weighted, Encoding: encoding}}
	if s.weighted == sat.CNF {
		err = o.bisect(ctx)
	} else {
		err = o.searchWeighted(ctx)
	}
	return o.trusted, err
}

type optimiser struct {
	*Solver
	reduction *dual.Reduction
	best      *dual.Record
	vars      int
	options   sat.FileOptions
	trusted   bool
}

// believe takes the solver's word that nothing beats the bound or the record.
func (o *optimiser) believe(bound int64) {
	o.trusted = o.trusted || !o.best.Closed()
	o.best.Limit(o.Name, bound)
}

// weightLimit is the most that a file's weights may add up to. Past it clasp refuses
// them, z3 wraps them around and says unsat, and LP solvers round them.
func weightLimit(format sat.Format) int64 {
	if format == sat.WCNF {
		return math.MaxInt64
	}
	return math.MaxInt32 - 1
}

// searchWeighted leaves the search to a solver that takes weights. Those that are too large
// for it are divided and rounded down. Its optimum is then only a bound, so it is asked
// for the next best until that bound meets the record.
func (o *optimiser) searchWeighted(ctx context.Context) error {
	weighted := o.reduction.Weighted()
	var total int64
	for _, cost := range o.reduction.Costs {
		total += cost.Amount
	}
	unit := total/weightLimit(o.options.Format) + 1
	for i := range weighted.Profits {
		weighted.Profits[i].Amount /= unit
	}
	for first := true; !o.best.Closed(); first = false {
		reply, err := o.ask(ctx, weighted, o.options)
		if err != nil && !errors.Is(err, ErrGaveUp) {
			err = fmt.Errorf("%w (its formula was %s: {cnf}, {wcnf}, {wcnf-legacy}, {opb} or {lp} in the command chooses another format)", err, o.options.Format)
		}
		switch {
		case err != nil || reply.Status == sat.Unknown:
			return err
		case reply.Status == sat.Unsatisfiable && first:
			return o.bisect(ctx) // which asks again without weights, in case those were the cause
		case reply.Status == sat.Unsatisfiable:
			o.believe(dual.Nothing)
			return nil
		}
		o.best.Offer(o.Name, reply.Model[:o.vars])
		switch {
		case !reply.Optimal && unit > 1:
			return o.bisect(ctx)
		case !reply.Optimal:
			return nil
		}
		cost := weighted.BaseProfit - weighted.Profit(reply.Model)
		least := cost - int64(reply.Gap*float64(cost))
		o.believe(o.reduction.Profit(least * unit))
		weighted.Clauses = append(slices.Clip(weighted.Clauses), o.cheaperThan(reply.Model))
	}
	return nil
}

// cheaperThan is the clause that every better model meets: it is spared a cost that this one pays.
func (o *optimiser) cheaperThan(model sat.Model) (clause []sat.Lit) {
	for _, cost := range o.reduction.Costs {
		if model.Holds(cost.Lit) {
			clause = append(clause, cost.Lit.Not())
		}
	}
	return clause
}

// bisect asks plain questions: for any model, and then in turn for one that beats the
// record, and for one that earns half way from the record to the bound.
func (o *optimiser) bisect(ctx context.Context) error {
	o.options.Format = o.plain
	for round := 0; !o.best.Closed(); round++ {
		formula, toBeat := o.reduction.Hard, o.best.Profit()
		if toBeat != dual.Nothing {
			if round%2 == 1 {
				toBeat += (o.best.Bound() - toBeat) / 2
			}
			budget := o.reduction.Top - (toBeat+1-o.reduction.Base)*o.reduction.Scale
			if formula = withinBudget(formula, o.reduction.Costs, budget); formula == nil {
				return nil
			}
		}
		reply, err := o.ask(ctx, formula, o.options)
		switch {
		case errors.Is(err, sat.ErrTooLarge) && toBeat != dual.Nothing:
			return nil // the record stands, unproved
		case err != nil || reply.Status == sat.Unknown:
			return err
		case reply.Status == sat.Unsatisfiable:
			o.believe(toBeat)
			continue
		}
		o.best.Offer(o.Name, reply.Model[:o.vars])
		if o.best.Profit() <= toBeat {
			return fmt.Errorf("%s gave a model that earns less than was asked", o.Name)
		}
	}
	return nil
}

// withinBudget returns the formula with the constraint that the costs paid add up to no
// more than a budget. It returns nil if their total is more than a [sat.Sum] can hold.
func withinBudget(hard *sat.Formula, costs []sat.Weight, budget int64) *sat.Formula {
	formula := hard.Clone()
	var terms []sat.Term
	var total int64
	for _, cost := range costs {
		if cost.Amount > budget {
			formula.Clauses = append(formula.Clauses, []sat.Lit{cost.Lit.Not()})
			continue
		}
		terms = append(terms, sat.Term{Int: sat.Bool(cost.Lit), Weight: int(cost.Amount)})
		total += cost.Amount
	}
	if total >= sat.Unbounded {
		return nil
	}
	formula.Require(sat.Sum{Terms: terms, Max: int(min(budget, total))})
	return formula
}
