package solve

import (
	"context"
	"sync"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// search is an engine at work on a task. It runs in turns that are measured in
// work and not in time, so that one job gives the same answer on any machine.
type search interface {
	// next takes one turn at finding a solution that is not excluded.
	next(ctx context.Context) (grid.Grid, sat.Status, error)
	exclude(solution grid.Grid)
}

type runner struct {
	engineName string
	search
}

// lane is the searches that take turns on one job.
type lane []runner

type finish struct {
	engineName string
	solution   grid.Grid
	status     sat.Status
	err        error
}

// race does as [task.enumerate], with each solution coming from the search that
// is first to find one. The task may have one solution already.
func (t *task) race(ctx context.Context, lanes ...lane) (exhausted bool, err error) {
	for latest := t.result.Solution; !t.satisfied; {
		if latest != nil {
			for _, l := range lanes {
				for _, r := range l {
					r.exclude(latest)
				}
			}
		}
		winner := firstToFinish(ctx, lanes)
		if winner.err != nil || winner.status == sat.Unknown {
			return false, winner.err
		}
		if winner.status == sat.Unsatisfiable {
			t.result.Engine = winner.engineName
			return true, nil
		}
		latest = winner.solution
		if err := t.offer(winner.engineName, latest); err != nil {
			return false, err
		}
	}
	return false, nil
}

// firstToFinish returns once every lane has stopped.
func firstToFinish(ctx context.Context, lanes []lane) finish {
	if len(lanes) == 1 {
		return lanes[0].run(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		winner  finish
		first   sync.Once
		running sync.WaitGroup
	)
	for _, l := range lanes {
		running.Go(func() {
			if f := l.run(ctx); f.status != sat.Unknown || f.err != nil {
				first.Do(func() { winner = f })
				cancel()
			}
		})
	}
	running.Wait()
	return winner
}

func (l lane) run(ctx context.Context) finish {
	for turn := 0; ctx.Err() == nil; turn++ {
		r := l[turn%len(l)]
		if solution, status, err := r.next(ctx); status != sat.Unknown || err != nil {
			return finish{r.engineName, solution, status, err}
		}
	}
	return finish{}
}
