package sat

import (
	"context"
	"errors"
	"sync"

	"github.com/crillab/gophersat/solver"
)

// MaxGophersatCost limits the total of the costs in a [Minimization].
// gophersat goes wrong beyond it.
const MaxGophersatCost = 1<<30 - 1

// Minimization is a MaxSAT problem for gophersat.
type Minimization struct {
	// Hard must hold. Its profits play no part.
	Hard     *Formula
	Encoding Encoding
	// Costs are paid when their literals hold. They must be positive and on
	// distinct variables.
	Costs []Weight
	// Conflicts is the budget. 0 means no limit.
	Conflicts int64
	// Improved, if set, is given each model that is cheaper than the last. It is
	// called from another goroutine, and never after Solve has returned.
	Improved func(Model)
}

// Solve answers Satisfiable only with a model of the least cost.
func (m Minimization) Solve(ctx context.Context) (Answer, error) {
	lits, weights, err := gophersatCosts(m.Costs)
	if err != nil {
		return Answer{}, err
	}
	var (
		listening sync.Mutex
		improved  = m.Improved
		best      solver.Result
	)
	run, err := runGophersat(ctx, m.Conflicts, nil, func(learnt chan string) error {
		problem, err := gophersatProblem(ctx, m.Hard, m.Encoding)
		if err != nil {
			return err
		}
		if len(lits) > 0 {
			problem.SetCostFunc(lits, weights)
		}
		s := solver.New(problem)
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
	answer := Answer{Conflicts: run.conflicts}
	switch {
	case err != nil || !run.finished:
	case best.Status == solver.Sat:
		answer.Status, answer.Model = Satisfiable, best.Model[:m.Hard.Vars]
	case best.Status == solver.Unsat:
		answer.Status = Unsatisfiable
	}
	return answer, err
}

func gophersatCosts(costs []Weight) (lits []solver.Lit, weights []int, err error) {
	var total int64
	for _, cost := range costs {
		if cost.Amount <= 0 || cost.Amount > MaxGophersatCost-total {
			return nil, nil, errors.New("gophersat needs positive costs that total less than 2^30")
		}
		total += cost.Amount
		lits = append(lits, solver.IntToLit(int32(cost.Lit.Dimacs())))
		weights = append(weights, int(cost.Amount))
	}
	return lits, weights, nil
}
