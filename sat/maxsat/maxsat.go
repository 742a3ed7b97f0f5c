// Package maxsat finds the model of a formula that earns most, with gophersat's MaxSAT
// search over plain clauses.
//
// Clause learning alone knows nothing of what a choice denies to the other cells, so the
// profits are first restated as reduced costs, by the duals of the linear relaxation. A
// short annealing run gives a model to beat, and every variable that costs more than the
// gap is dropped. gophersat then minimises the cost of what is left. A part that it does
// not settle within its turn is split in two, and each half gets new duals.
//
// gophersat runs one search at a time in a process, so calls wait for each other. In a
// race build, do not cancel a search or give it a budget: see package gophersat.
package maxsat

import (
	"context"
	"errors"

	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
)

// Name is the engine's name in package solve.
const Name = "gophersat"

// Options adjusts a search. The zero value runs until the proof.
type Options struct {
	// Encoding says how groups become clauses.
	Encoding sat.Encoding
	// Seed varies the search. One seed gives one result, unless the context ends.
	Seed uint64
	// Conflicts ends the search after about that many. 0 means no limit.
	Conflicts int64
	// Start, if set, is a model to improve on.
	Start sat.Model
	// Report, if set, is called now and then with the result so far.
	Report func(Result)
}

// Result is the best model that a search found, and how good it is.
type Result struct {
	// Status is Satisfiable if there is a Model, and Unsatisfiable if none exists.
	Status sat.Status
	Model  sat.Model
	// Profit is what Model earns. No model earns more than Bound.
	Profit, Bound int64
	Conflicts     int64
}

// Optimal reports whether the model is proved to earn most.
func (r Result) Optimal() bool { return r.Status == sat.Satisfiable && r.Profit == r.Bound }

// MaxTotal limits the sum of a formula's profits, signs aside.
const MaxTotal = 1 << 55

// Solve searches for the model that earns most. When ctx ends, it returns the result so
// far and no error. It does not change the formula.
func Solve(ctx context.Context, formula *sat.Formula, options Options) (Result, error) {
	if err := errors.Join(options.Encoding.Validate(), checkTotal(formula)); err != nil {
		return Result{}, err
	}
	flat, err := formula.Flatten(ctx)
	if err != nil {
		if ctx.Err() != nil {
			return Result{Bound: dual.NewRecord(formula).Bound()}, nil //nolint:nilerr // a stopped search is no error
		}
		return Result{}, err
	}
	s := &search{Options: options, vars: formula.Vars, root: dual.NewNode(dual.NewProgram(flat)), best: dual.NewRecord(flat)}
	if options.Start != nil && flat.SatisfiedBy(options.Start) {
		s.best.Offer(Name, options.Start[:flat.Vars])
	}
	s.run(ctx)
	return s.result(), s.err
}

func checkTotal(formula *sat.Formula) error {
	room := int64(MaxTotal)
	for _, weight := range formula.Profits {
		size := max(weight.Amount, -weight.Amount)
		if size < 0 || size > room {
			return errors.New("the profits are too large to add exactly")
		}
		room -= size
	}
	return nil
}

// search is one call of Solve.
type search struct {
	Options
	// vars counts the caller's variables, which helpers may follow.
	vars int
	root *dual.Node
	best *dual.Record
	// reach is the widest gap, in scaled units, on which gophersat gets a turn.
	reach     float64
	conflicts int64
	err       error
}

func (s *search) result() Result {
	result := Result{Bound: s.best.Bound(), Conflicts: s.conflicts}
	if model, _ := s.best.Best(); model != nil {
		result.Status, result.Model, result.Profit = sat.Satisfiable, model[:s.vars], s.best.Profit()
	} else if s.best.Closed() {
		result.Status, result.Bound = sat.Unsatisfiable, 0
	}
	return result
}

// goesOn reports the result so far, and says whether there is more to do.
func (s *search) goesOn(ctx context.Context) bool {
	if s.Report != nil {
		s.Report(s.result())
	}
	return ctx.Err() == nil && s.err == nil && !s.best.Closed() && (s.Conflicts == 0 || s.conflicts < s.Conflicts)
}

// treeTurn is the work between reports, on the clock of [dual.Node].
const treeTurn = 1 << 20

func (s *search) run(ctx context.Context) {
	if !s.root.Propagate() {
		s.best.Limit(Name, dual.Nothing)
		return
	}
	if profit, constant := s.root.Constant(ctx); constant {
		s.best.Limit(Name, profit)
	} else {
		s.best.Limit(Name, s.root.Profit(s.root.SolveDuals(ctx)))
	}
	s.findFirst(ctx)
	if !s.goesOn(ctx) {
		return
	}
	s.reach = firstReach * s.root.Spread()
	worker := bound.NewTree(s.root, s.best).NewWorker()
	worker.Finish = s.finish
	for s.goesOn(ctx) {
		before := worker.DeadEnds
		worker.Turn(ctx, treeTurn)
		s.conflicts += worker.DeadEnds - before
	}
}
