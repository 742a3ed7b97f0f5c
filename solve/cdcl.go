package solve

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

const (
	// cdclTurn is the work in a turn: some tens of milliseconds.
	cdclTurn = 1 << 20
	// racingVariables limits the jobs times the variables, at some 250 bytes each.
	racingVariables = 1 << 22
)

func openCDCL(formula *sat.Formula, options Options) sat.Engine {
	return cdcl.New(formula, cdcl.Options{Seed: options.Seed})
}

func enumerateCDCL(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	if t.needs == canCount {
		return t.countBySearch(ctx)
	}
	return t.race(ctx, t.cdclLanes()...)
}

// racers is the number of jobs that it pays to set racing on an encoded task.
func (t *task) racers() int {
	if t.needs == canCount {
		return 1 // they would each find the same solutions
	}
	return max(1, min(t.jobs(), racingVariables/(1+t.formula.Vars)))
}

// cdclLanes returns a search for each job. They share short clauses.
func (t *task) cdclLanes() []lane {
	lanes := make([]lane, t.racers())
	var exchange *cdcl.Exchange
	if len(lanes) > 1 {
		exchange = &cdcl.Exchange{}
	}
	for job := range lanes {
		lanes[job] = lane{t.learning(job, exchange)}
	}
	return lanes
}

// jobSeed keeps the jobs of one seed apart from those of the next.
func (t *task) jobSeed(job int) uint64 { return t.options.Seed + uint64(job)<<32 }

func (t *task) learning(job int, exchange *cdcl.Exchange) runner {
	options := cdcl.Options{Seed: t.jobSeed(job), Exchange: exchange}
	build := func(formula *sat.Formula) *cdcl.Solver { return cdcl.New(formula, options) }
	return runner{cdclName, onDemand(t, build, func(ctx context.Context, solver *cdcl.Solver) sat.Answer {
		return solver.Resume(ctx, cdclTurn)
	})}
}
