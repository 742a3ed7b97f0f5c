package maxsat

import (
	"context"
	"errors"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/genetic"
	"github.com/gridsat/gridsat/internal/engine/weighted"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

const (
	// Annealing gets annealingWork for each pair of variables, and at most mostAnnealing:
	// a tenth of a second at 8 stations, and about a second at any size.
	annealingWork, mostAnnealing = 200, 500_000_000
	// turnConflicts is gophersat's turn on one part. Its conflicts slow down as the learnt
	// clauses pile up, so that a longer turn loses to a split.
	turnConflicts = 1000
	// firstReach is in spreads of the costs. The reach then shrinks with each turn that
	// fails and grows with each that succeeds, so that about one in eight fails.
	firstReach, shrinking, growing = 8, 0.85, 1.025
)

// findFirst gives the record a model to beat, or shows that there is none.
func (s *search) findFirst(ctx context.Context) {
	if weighted.Handles(s.root) {
		open := int64(len(s.root.OpenVars))
		population := genetic.New(s.root, s.best, s.Seed)
		for left := min(annealingWork*open*open, mostAnnealing); left > 0 && s.goesOn(ctx); {
			left -= max(population.Turn(ctx), open)
		}
	}
	if s.best.Profit() != dual.Nothing || !s.goesOn(ctx) {
		return
	}
	if dual.Refute(ctx, s.root.Formula) {
		s.best.Limit(Name, dual.Nothing)
		return
	}
	answer, err := gophersat.New(s.root.Formula, s.Encoding).Solve(ctx, sat.Query{Conflicts: s.Conflicts})
	s.conflicts += answer.Conflicts
	s.err = err
	switch answer.Status {
	case sat.Satisfiable:
		s.offer(answer.Model)
	case sat.Unsatisfiable:
		s.best.Limit(Name, dual.Nothing)
	}
}

func (s *search) offer(model sat.Model) {
	if !s.root.Formula.SatisfiedBy(model) {
		s.err = errors.New("gophersat gave a model that breaks the formula")
		return
	}
	s.best.Offer(Name, model)
}

// finish gives gophersat a turn on what a node leaves open, if its gap is within reach.
// It reports whether the node is settled.
func (s *search) finish(ctx context.Context, node *dual.Node) bool {
	cutoff := func() int64 { return node.Beating(s.best.Profit()) }
	gap := float64(node.Price() - cutoff())
	// Clauses get no duals, so splitting would teach nothing about them.
	budget := int64(turnConflicts)
	if !node.FullyPriced() || gophersat.RaceDetector {
		budget = s.Conflicts
	} else if gap > s.reach {
		return false
	}
	part := node.Residue()
	if part == nil || s.err != nil {
		return false
	}
	costs, unit := coarsen(part.Costs)
	problem := gophersat.Minimization{
		Hard: part.Hard, Encoding: s.Encoding, Costs: costs, Conflicts: budget,
		Below: max((part.Top-cutoff())/unit+1, 1),
	}
	var improved sat.Model
	problem.Improved = func(model sat.Model) {
		improved = model
		if budget == 0 {
			s.offer(part.Restore(model))
		}
	}
	answer, err := problem.Solve(ctx)
	s.conflicts += answer.Conflicts
	if err != nil {
		s.err = err
	}
	// How far a search got when its budget ran out depends on timing, so that is not kept.
	if improved != nil && (answer.Status == sat.Satisfiable || ctx.Err() != nil) {
		s.offer(part.Restore(improved))
	}
	if answer.Status == sat.Unknown {
		s.reach = min(s.reach, gap) * shrinking
		return false
	}
	s.reach *= growing
	// Costs that were rounded down may hide a better model, which a split then finds.
	return s.err == nil && (answer.Status == sat.Unsatisfiable || part.Top-unit*(&sat.Formula{Profits: costs}).Profit(answer.Model) < cutoff())
}

// coarsen rounds costs down to a unit in which gophersat can take them.
func coarsen(costs []sat.Weight) (coarse []sat.Weight, unit int64) {
	var total int64
	for _, cost := range costs {
		total += cost.Amount
	}
	unit = total/gophersat.MaxCost + 1
	for _, cost := range costs {
		if cost.Amount >= unit {
			coarse = append(coarse, sat.Weight{Lit: cost.Lit, Amount: cost.Amount / unit})
		}
	}
	return coarse, unit
}
