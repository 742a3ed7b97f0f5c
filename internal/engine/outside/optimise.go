package outside

import (
	"context"
	"errors"
	"fmt"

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
		err = o.once(ctx)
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

// once leaves the whole search to a solver that takes weights.
func (o *optimiser) once(ctx context.Context) error {
	reply, err := o.ask(ctx, o.reduction.Weighted(), o.options)
	if err != nil && !errors.Is(err, ErrGaveUp) {
		err = fmt.Errorf("%w (its formula was %s: {cnf}, {wcnf}, {wcnf-legacy} or {opb} in the command chooses another format)", err, o.options.Format)
	}
	if err != nil {
		return err
	}
	if reply.Status == sat.Satisfiable {
		o.best.Offer(o.Name, reply.Model[:o.vars])
	}
	if reply.Optimal || reply.Status == sat.Unsatisfiable {
		o.believe(dual.Nothing)
	}
	return nil
}

// bisect asks a plain SAT solver for any model, and then for one that earns
// half way from the record to the bound.
func (o *optimiser) bisect(ctx context.Context) error {
	reply, err := o.ask(ctx, o.reduction.Hard, o.options)
	refuted := int64(dual.Nothing)
	for err == nil && reply.Status != sat.Unknown {
		if reply.Status == sat.Unsatisfiable {
			o.believe(refuted)
		} else if o.best.Offer(o.Name, reply.Model[:o.vars]); o.best.Profit() <= refuted {
			return fmt.Errorf("%s gave a model that earns less than was asked", o.Name)
		}
		if o.best.Closed() {
			break
		}
		refuted = o.best.Profit() + (o.best.Bound()-o.best.Profit())/2
		budget := o.reduction.Top - (refuted+1-o.reduction.Base)*o.reduction.Scale
		reply, err = o.ask(ctx, withinBudget(o.reduction.Hard, o.reduction.Costs, budget), o.options)
	}
	return err
}
