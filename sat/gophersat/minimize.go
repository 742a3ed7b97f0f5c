package gophersat

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/crillab/gophersat/solver"

	"github.com/gridsat/gridsat/sat"
)

// MaxCost limits the total of the costs in a [Minimization].
// gophersat goes wrong beyond it.
const MaxCost = 1<<30 - 1

// Minimization is a MaxSAT problem for gophersat.
type Minimization struct {
	// Hard must hold. Its profits play no part.
	Hard     *sat.Formula
	Encoding sat.Encoding
	// Costs are paid when their literals hold. They must be positive and on
	// distinct variables.
	Costs []sat.Weight
	// Below, if positive, rules out the models that cost that much or more.
	Below int64
	// Conflicts is the budget. 0 means no limit.
	Conflicts int64
	// Improved, if set, is given each model that is cheaper than the last. It is
	// called from another goroutine, and never after Solve has returned.
	Improved func(sat.Model)
}

// Solve answers Satisfiable only with a model of the least cost.
func (m Minimization) Solve(ctx context.Context) (sat.Answer, error) {
	lits, weights, err := costFunction(m.Costs)
	if err != nil {
		return sat.Answer{}, err
	}
	var (
		listening sync.Mutex
		improved  = m.Improved
		best      solver.Result
	)
	run, err := runAlone(ctx, m.Conflicts, nil, func(learnt chan string) error {
		problem, err := newProblem(ctx, m.Hard, m.Encoding)
		if err != nil {
			return err
		}
		if len(lits) > 0 {
			problem.SetCostFunc(lits, weights)
		}
		s := solver.New(problem)
		if m.Below > 0 && problem.Status != solver.Unsat {
			limitCost(s, lits, weights, m.Below)
		}
		s.Certified, s.CertChan = true, learnt
		results := make(chan solver.Result)
		var listener sync.WaitGroup
		defer listener.Wait()
		listener.Go(func() {
			for result := range results {
				listening.Lock()
				if result.Status == solver.Sat && improved != nil {
					improved(result.Model[:m.Hard.Vars])
				}
				listening.Unlock()
			}
		})
		best = s.Optimal(results, nil)
		return nil
	})
	listening.Lock()
	defer listening.Unlock()
	improved = nil
	answer := sat.Answer{Conflicts: run.conflicts}
	switch {
	case err != nil || !run.finished:
	case best.Status == solver.Sat:
		answer.Status, answer.Model = sat.Satisfiable, best.Model[:m.Hard.Vars]
	case best.Status == solver.Unsat:
		answer.Status = sat.Unsatisfiable
	}
	return answer, err
}

// limitCost adds the same constraint as gophersat does after a model of that cost.
func limitCost(s *solver.Solver, lits []solver.Lit, weights []int, below int64) {
	spared, total := make([]solver.Lit, len(lits)), 0
	for i, lit := range lits {
		spared[i] = lit.Negation()
		total += weights[i]
	}
	if below <= int64(total) {
		s.AppendClause(solver.NewPBClause(spared, slices.Clone(weights), total-int(below)+1))
	}
}

func costFunction(costs []sat.Weight) (lits []solver.Lit, weights []int, err error) {
	var total int64
	for _, cost := range costs {
		if cost.Amount <= 0 || cost.Amount > MaxCost-total {
			return nil, nil, errors.New("gophersat needs positive costs that total less than 2^30")
		}
		total += cost.Amount
		lits = append(lits, solver.IntToLit(int32(cost.Lit.Dimacs())))
		weights = append(weights, int(cost.Amount))
	}
	return lits, weights, nil
}
