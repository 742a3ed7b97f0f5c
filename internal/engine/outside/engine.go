package outside

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

type engine struct {
	solver  *Solver
	formula sat.Formula
	options sat.FileOptions
}

// Engine returns an engine that starts the solver afresh for each query. It
// ignores the formula's profits, and a query's budget.
func (s *Solver) Engine(formula *sat.Formula, encoding sat.Encoding) sat.Engine {
	return &engine{
		solver:  s,
		formula: sat.Formula{Vars: formula.Vars, Groups: formula.Groups, Constraints: formula.Constraints, Clauses: slices.Clip(formula.Clauses)},
		options: sat.FileOptions{Format: s.plain, Encoding: encoding},
	}
}

func (e *engine) Add(clause []sat.Lit) {
	e.formula.Clauses = append(e.formula.Clauses, slices.Clone(clause))
}

func (e *engine) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	formula := e.formula
	formula.Clauses = slices.AppendSeq(slices.Clip(formula.Clauses), slices.Chunk(query.Assume, 1))
	reply, err := e.solver.ask(ctx, &formula, e.options)
	answer := sat.Answer{Status: reply.Status, Model: reply.Model}
	if reply.Status == sat.Unsatisfiable {
		answer.Core = slices.Clone(query.Assume)
	}
	return answer, err
}
