package solve

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/genetic"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

const (
	// An everyday problem is one that the MaxSAT mode settles at once.
	everydayVariables, everydayStations = 1000, 6
	// everydayMaxSATConflicts is some tens of milliseconds.
	everydayMaxSATConflicts = 2000

	// The size of a proof grows exponentially with the gap, counted in spreads of
	// the costs. Between these gaps the work shifts from proving to improving.
	easyGap, hopelessGap = 6.0, 16.0
	// Proving and improving each get at least leastShare of the work, whatever the gap.
	leastShare, evenShare = 0.1, 0.5

	// conflictWork is what a conflict takes on the optimisers' clock.
	conflictWork = 10_000
	// listerConflicts ends a turn at listing after some tens of milliseconds.
	listerConflicts = 2000
)

// optimiseAuto holds the rules for choosing among the optimisers.
func optimiseAuto(ctx context.Context, o *optimisation) error {
	if o.suitsMaxSAT() {
		if err := o.maxSAT(ctx, everydayMaxSATConflicts); err != nil || !o.unsettled(ctx) {
			return err
		}
	}
	root, tree := o.newTree(ctx)
	if !o.unsettled(ctx) || o.tooLargeToSearch() {
		return nil
	}
	o.onEachJob(ctx, func(ctx context.Context, job int) {
		if job == 0 {
			o.findFirstModel(ctx, root, tree)
		}
		if o.unsettled(ctx) {
			o.takeTurns(ctx, o.portfolio(root, tree, o.options.Seed+uint64(job)))
		}
	})
	return nil
}

func (o *optimisation) suitsMaxSAT() bool {
	small := o.result.Stats.Candidates <= everydayVariables && !o.puzzle.Free && (!o.puzzle.RowsOnly || o.puzzle.Columns <= everydayStations)
	return small && !o.options.Bulk && !gophersat.RaceDetector
}

// contender is an engine that shares a job with others.
type contender struct {
	turn func(context.Context) (work int64)
	// share is its claim on the job at present, relative to the others'.
	share func() float64
	// spent is its work so far, each turn divided by the share that it had.
	spent float64
}

// portfolio lists the engines for one job. tree may be nil.
func (o *optimisation) portfolio(root *dual.Node, tree *bound.Tree, seed uint64) []*contender {
	spread := root.Spread() / float64(root.Scale)
	// A tree that relaxes exactly finds good models itself, so it keeps more of the work.
	least, exact := leastShare, tree != nil && tree.NewRelaxation != nil
	if o.blocks != nil && !o.constant {
		least = 1 - leastShare
	} else if exact {
		least = evenShare
	}
	proving := func() float64 {
		gap := (float64(o.best.Bound()) - float64(o.best.Profit())) / spread
		return min(max((hopelessGap-gap)/(hopelessGap-easyGap), least), 1-leastShare)
	}
	population := genetic.New(root, o.best, seed)
	contenders := []*contender{{
		turn:  func(ctx context.Context) int64 { return o.improve(ctx, population) },
		share: func() float64 { return 1 - proving() },
	}}
	if o.blocks != nil {
		// A roster that is soon proved needs little of this, and a large one little else at first.
		search, share := o.blocks.NewSearch(o.best, seed), evenShare
		if o.blocks.Quick() {
			share = leastShare
		}
		contenders = append(contenders, &contender{
			turn:  func(ctx context.Context) int64 { return o.improve(ctx, search) },
			share: func() float64 { return share },
		})
	}
	if tree != nil {
		worker := tree.NewWorker()
		contenders = append(contenders, &contender{
			turn:  func(ctx context.Context) int64 { return o.branch(ctx, worker) },
			share: proving,
		})
	}
	// Where annealing finds no model there are few, so listing them all may be
	// the shortest proof.
	return append(contenders, &contender{turn: o.lister(seed), share: func() float64 {
		switch {
		case population.Annealed() || exact && o.best.Profit() != dual.Nothing:
			return 0
		case exact:
			return leastShare
		}
		return 1
	}})
}

// takeTurns gives each turn to the contender that is furthest behind its share.
func (o *optimisation) takeTurns(ctx context.Context, contenders []*contender) {
	for o.unsettled(ctx) {
		var next *contender
		for _, c := range contenders {
			if c.share() > 0 && (next == nil || c.spent < next.spent) {
				next = c
			}
		}
		share, work := next.share(), next.turn(ctx)
		if work == 0 {
			work = boundTurn // so that an idle engine lets the others run
		}
		next.spent += float64(work) / share
	}
}

// lister returns a turn at listing every solution by clause learning.
func (o *optimisation) lister(seed uint64) func(context.Context) int64 {
	var engine sat.Engine
	return func(ctx context.Context) int64 {
		if engine == nil {
			engine = cdcl.New(o.formula, cdcl.Options{Seed: seed})
		}
		// cdcl has no errors of its own, and answers Unknown with any.
		answer, _ := engine.Solve(ctx, sat.Query{Conflicts: listerConflicts})
		o.meter.conflicts.Add(answer.Conflicts)
		switch answer.Status {
		case sat.Satisfiable:
			o.best.Offer(cdclName, answer.Model)
			engine.Add(o.excluding(answer.Model))
		case sat.Unsatisfiable:
			o.best.Limit(cdclName, dual.Nothing)
		}
		return (answer.Conflicts + int64(1+o.formula.Vars/16)) * conflictWork
	}
}

// excluding returns the clause that forbids a model's solution, unless with less slack.
func (o *optimisation) excluding(model sat.Model) []sat.Lit {
	var clause []sat.Lit
	for v := range o.program.Formula.Vars {
		if model[v] && (v < len(o.decoder.Candidates) || o.program.ProfitOf(int32(v)) < 0) {
			clause = append(clause, sat.Var(v).Lit().Not())
		}
	}
	return clause
}
