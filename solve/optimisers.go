package solve

import (
	"context"
	"fmt"
	"sync"

	"github.com/gridsat/gridsat/internal/engine/assign"
	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/colgen"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/genetic"
	"github.com/gridsat/gridsat/internal/engine/weighted"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/maxsat"
)

// Optimisers run in turns, measured on the clock of [dual.Node], which ticks in
// about 2 ns.
const (
	boundTurn = 1 << 21
	// A search that cannot prove stops when it has gained nothing for patience times the square
	// of the variables, in work: some seconds at 9 stations.
	patience = 4000
	// maxTreeVariables is the number of variables from which the tree and the annealer take more
	// memory than they are worth.
	maxTreeVariables = 1_000_000
	// jobVariables limits the jobs times the variables, at some 200 bytes each.
	jobVariables = 1 << 20
)

// slowDuals is the number of variables from which good duals take a while, so that a
// first model should not wait for them. Tests lower it.
var slowDuals = 20_000

// heuristic is an engine that finds ever better models.
type heuristic interface {
	Turn(ctx context.Context) (work int64)
	Moves() int64
}

func optimiseGophersat(ctx context.Context, o *optimisation) error { return o.maxSAT(ctx, 0) }

// maxSAT runs the MaxSAT mode for so many conflicts, or with 0 until its proof.
func (o *optimisation) maxSAT(ctx context.Context, conflicts int64) error {
	var counted int64
	note := func(result maxsat.Result) {
		o.meter.conflicts.Add(result.Conflicts - counted)
		counted = result.Conflicts
		switch result.Status {
		case sat.Unsatisfiable:
			result.Bound = dual.Nothing
		case sat.Satisfiable:
			o.best.Offer(maxsat.Name, result.Model)
		}
		o.best.Limit(maxsat.Name, result.Bound)
	}
	start, _ := o.best.Best()
	result, err := maxsat.Solve(ctx, o.formula, maxsat.Options{
		Encoding: o.options.Encoding, Seed: o.options.Seed, Conflicts: conflicts, Start: start, Report: note,
	})
	if err == nil {
		note(result)
	}
	return err
}

func optimiseBound(ctx context.Context, o *optimisation) error {
	root, tree := o.newTree(ctx)
	if !o.unsettled(ctx) {
		return nil
	}
	o.onEachJob(ctx, func(ctx context.Context, job int) {
		if job == 0 {
			o.findFirstModel(ctx, root, tree)
		}
		for worker := tree.NewWorker(); o.unsettled(ctx); {
			if o.branch(ctx, worker) == 0 {
				tree.Await(ctx)
			}
		}
	})
	return nil
}

// newTree relaxes the root and starts a tree there, unless the record is closed or ctx ends.
func (o *optimisation) newTree(ctx context.Context) (*dual.Node, *bound.Tree) {
	if o.puzzle.Free && o.root.FullyPriced() {
		o.blocks = colgen.NewBlocks(ctx, o.root, o.decoder.Candidates)
	}
	root := o.relax(ctx)
	if o.tooLargeToSearch() {
		return root, nil
	}
	// Where all models earn the same, a tree has nothing to go by but a roster's paths.
	if !o.unsettled(ctx) || o.constant && o.blocks == nil && o.engineName == autoName {
		return root, nil
	}
	tree := bound.NewTree(root, o.best)
	if o.blocks != nil {
		tree.NewRelaxation = func() bound.Relaxation { return o.blocks.NewRelaxation() }
	}
	return root, tree
}

// tooLargeToSearch reports whether auto should stop at the model that package assign found, as
// the tree and the annealer would take too much memory.
func (o *optimisation) tooLargeToSearch() bool {
	return o.engineName == autoName && o.puzzle.RowsOnly && len(o.root.OpenVars) > maxTreeVariables && o.best.Profit() != dual.Nothing
}

// findFirstModel looks quickly for a first model, or for a proof that there is none.
func (o *optimisation) findFirstModel(ctx context.Context, root *dual.Node, tree *bound.Tree) {
	if ctx.Err() == nil && weighted.Handles(root) {
		o.improve(ctx, weighted.New(root, o.best, ^o.options.Seed))
	}
	if o.blocks != nil && !o.constant {
		return // the tree does what follows better
	}
	if ctx.Err() == nil && o.best.Profit() == dual.Nothing && dual.Refute(ctx, o.formula) {
		o.best.Limit(bound.Name, dual.Nothing)
	}
	if tree != nil && o.unsettled(ctx) {
		tree.Dive(ctx)
	}
}

func optimiseAnneal(ctx context.Context, o *optimisation) error {
	return o.runHeuristic(ctx, func(root *dual.Node, seed uint64) heuristic { return weighted.New(root, o.best, seed) })
}

func optimiseGenetic(ctx context.Context, o *optimisation) error {
	return o.runHeuristic(ctx, func(root *dual.Node, seed uint64) heuristic { return genetic.New(root, o.best, seed) })
}

func (o *optimisation) runHeuristic(ctx context.Context, open func(root *dual.Node, seed uint64) heuristic) error {
	root := o.relax(ctx)
	if !o.unsettled(ctx) {
		return nil
	}
	if !weighted.Handles(root) {
		return fmt.Errorf("the %s engine cannot take this puzzle's rules: use bound, gophersat or auto", o.result.Engine)
	}
	if o.findFirstModel(ctx, root, nil); !o.unsettled(ctx) {
		return nil
	}
	limit := patience * float64(len(root.OpenVars)) * float64(len(root.OpenVars))
	o.onEachJob(ctx, func(ctx context.Context, job int) {
		h := open(root, o.options.Seed+uint64(job))
		for fruitless := 0.0; o.unsettled(ctx) && (fruitless < limit || o.best.Profit() == dual.Nothing); {
			before := o.best.Profit()
			if fruitless += float64(o.improve(ctx, h)); o.best.Profit() > before {
				fruitless = 0
			}
		}
	})
	return nil
}

// relax gives the root its duals, unless it closes the record or ctx ends. Setting an
// engine up takes a while on a large formula, so none is set up after that.
func (o *optimisation) relax(ctx context.Context) *dual.Node {
	root := o.root
	var periods *assign.Periods
	if len(root.OpenVars) > slowDuals {
		periods = o.periods()
		o.roughStart(ctx, periods)
	}
	if !o.unsettled(ctx) || o.constant {
		return root
	}
	if o.blocks != nil && o.blocks.Quick() {
		// The tree will soon have a far tighter bound of its own.
		root.Price()
		o.best.Limit(bound.Name, root.Profit(root.Tighten()))
		return root
	}
	o.best.Limit(bound.Name, root.Profit(root.SolveDuals(ctx)))
	if periods != nil && o.unsettled(ctx) {
		o.best.Limit(bound.Name, root.Profit(periods.Tighten(ctx)))
		periods.Search(ctx, o.best, o.options.Seed)
	}
	return root
}

// periods returns the root as assignment problems, or nil if it is no timetable.
func (o *optimisation) periods() *assign.Periods {
	if !o.puzzle.RowsOnly || o.puzzle.Free || o.puzzle.Columns != o.puzzle.Values || len(o.puzzle.Givens) != o.puzzle.Rows {
		return nil
	}
	return assign.NewPeriods(o.root, o.decoder.Candidates, o.puzzle.Rows, o.puzzle.Values)
}

// roughStart finds a first model and bound before there are good duals.
func (o *optimisation) roughStart(ctx context.Context, periods *assign.Periods) {
	root := o.root
	if periods != nil {
		o.best.Limit(bound.Name, root.Profit(periods.Tighten(ctx)))
		periods.Search(ctx, o.best, o.options.Seed)
	}
	if o.best.Profit() == dual.Nothing && weighted.Handles(root) && o.unsettled(ctx) {
		root.Price()
		root.Tighten()
		o.improve(ctx, weighted.New(root, o.best, o.options.Seed))
	}
}

func (o *optimisation) unsettled(ctx context.Context) bool {
	return ctx.Err() == nil && !o.best.Closed()
}

// improve takes one turn, and returns its work.
func (o *optimisation) improve(ctx context.Context, h heuristic) int64 {
	before := h.Moves()
	work := h.Turn(ctx)
	o.meter.moves.Add(h.Moves() - before)
	return work
}

// branch takes one turn, and returns its work: 0 if other jobs have all the branches.
func (o *optimisation) branch(ctx context.Context, worker *bound.Worker) int64 {
	before := worker.DeadEnds
	work := worker.Turn(ctx, boundTurn)
	o.meter.conflicts.Add(worker.DeadEnds - before)
	return work
}

// onEachJob runs work once for each job. The first to return stops the others.
func (o *optimisation) onEachJob(ctx context.Context, work func(ctx context.Context, job int)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	for job := range min(o.jobs(), max(2, jobVariables/(1+o.formula.Vars))) {
		running.Go(func() {
			defer cancel()
			work(ctx, job)
		})
	}
	running.Wait()
}
