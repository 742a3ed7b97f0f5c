// Package gophersat is the reference engine, on github.com/crillab/gophersat.
//
// gophersat's solvers share a global buffer, so this package runs one at a time
// under a process-wide lock. They cannot be told to stop, so it closes the
// channel to which a solver reports each learnt clause, and recovers from the
// panic. The runtime makes that safe, but the race detector reports it. In a
// race build, do not cancel or budget a gophersat search; package solve does
// not choose gophersat there.
package gophersat

import (
	"context"
	"fmt"
	"slices"

	"github.com/crillab/gophersat/solver"

	"github.com/gridsat/gridsat/sat"
)

// turn is held while any gophersat solver runs.
var turn = make(chan struct{}, 1)

// learntBuffer spares the solver a goroutine switch for each learnt clause.
const learntBuffer = 256

// maxClauses keeps gophersat near 4 GiB, at about 200 bytes a clause.
const maxClauses = 20_000_000

// Busy reports whether a gophersat search would have to wait its turn.
func Busy() bool { return len(turn) > 0 }

type engine struct {
	formula  *sat.Formula
	encoding sat.Encoding
	added    [][]sat.Lit
	// warm, if set, has learnt from earlier queries and holds added[:loaded].
	warm   *solver.Solver
	loaded int
}

// New returns the reference engine.
func New(formula *sat.Formula, encoding sat.Encoding) sat.Engine {
	return &engine{formula: formula, encoding: encoding}
}

func (g *engine) Add(clause []sat.Lit) { g.added = append(g.added, slices.Clone(clause)) }

func (g *engine) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	// gophersat's own assumptions give wrong answers. Ours are unit clauses in a
	// solver that is then thrown away, as is one that was stopped.
	current, added, assumed := g.warm, g.added, slices.Clone(query.Assume)
	if len(assumed) > 0 {
		current = nil
	}
	pending := added[g.loaded:]
	g.warm = nil

	var status solver.Status
	run, err := runAlone(ctx, query.Conflicts, nil, func(learnt chan string) (err error) {
		if current == nil {
			current, err = g.load(ctx, added, assumed)
		} else {
			appendClauses(current, pending)
		}
		if err == nil {
			current.Certified, current.CertChan = true, learnt
			status = current.Solve()
		}
		return err
	})
	answer := sat.Answer{Conflicts: run.conflicts}
	switch {
	case err != nil || !run.finished:
	case status == solver.Sat:
		answer.Status, answer.Model = sat.Satisfiable, current.Model()[:g.formula.Vars]
		if len(assumed) == 0 {
			g.warm, g.loaded = current, len(added)
		}
	case status == solver.Unsat:
		answer.Status, answer.Core = sat.Unsatisfiable, assumed
	}
	return answer, err
}

func (g *engine) load(ctx context.Context, added [][]sat.Lit, units []sat.Lit) (*solver.Solver, error) {
	formula := *g.formula
	formula.Clauses = slices.Concat(formula.Clauses, added)
	for i := range units {
		formula.Clauses = append(formula.Clauses, units[i:i+1])
	}
	problem, err := newProblem(ctx, &formula, g.encoding)
	if err != nil {
		return nil, err
	}
	return solver.New(problem), nil
}

func newProblem(ctx context.Context, formula *sat.Formula, encoding sat.Encoding) (*solver.Problem, error) {
	if err := sat.CheckSize(formula, encoding, maxClauses); err != nil {
		return nil, fmt.Errorf("gophersat cannot take this puzzle, and the cdcl engine can: %w", err)
	}
	var clauses [][]int
	vars, err := sat.Lower(ctx, formula, encoding, false, func(clause []sat.Lit) {
		numbers := make([]int, len(clause))
		for i, lit := range clause {
			numbers[i] = lit.Dimacs()
		}
		clauses = append(clauses, numbers)
	})
	if err != nil {
		return nil, err
	}
	return solver.ParseSliceNb(clauses, max(vars, 1)), nil
}

func appendClauses(s *solver.Solver, clauses [][]sat.Lit) {
	for _, clause := range clauses {
		lits := make([]solver.Lit, len(clause))
		for i, lit := range clause {
			lits[i] = solver.IntToLit(int32(lit.Dimacs()))
		}
		s.AppendClause(solver.NewClause(lits))
	}
}

type outcome struct {
	finished  bool
	conflicts int64
}

// runAlone calls search in its own goroutine, under the lock. search must
// give its solver the channel as CertChan; onLearnt, if set, gets those lines.
// Unless the run is finished, search may still be going, and the caller must
// not touch what it writes.
func runAlone(ctx context.Context, budget int64, onLearnt func(string), search func(learnt chan string) error) (outcome, error) {
	var run outcome
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return run, nil
	}
	learnt, done := make(chan string, learntBuffer), make(chan error, 1)
	go func() {
		err := recovering(func() error { return search(learnt) })
		<-turn
		done <- err
	}()
	receive := func(line string) {
		run.conflicts++
		if onLearnt != nil {
			onLearnt(line)
		}
	}
	withinBudget := func() bool { return budget == 0 || run.conflicts <= budget }
	for withinBudget() {
		select {
		case line := <-learnt:
			receive(line)
		case <-ctx.Done():
			close(learnt)
			return run, nil
		case err := <-done:
			// Count the rest, so that the outcome does not depend on scheduling.
			for len(learnt) > 0 {
				receive(<-learnt)
			}
			if ctx.Err() != nil {
				return run, nil //nolint:nilerr // a stopped search is unfinished, whatever it reports
			}
			run.finished = err == nil && withinBudget()
			return run, err
		}
	}
	close(learnt)
	select {
	case <-done: // so that the caller's next look finds gophersat free
	case <-ctx.Done():
	}
	return run, nil
}

// recovering turns a panic into an error. One that we caused is never read.
func recovering(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("gophersat failed: %v", cause)
		}
	}()
	return call()
}
