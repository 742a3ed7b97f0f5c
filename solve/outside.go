package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/outside"
	"github.com/gridsat/gridsat/sat"
)

// outsideEngine is the row that [Options.Solver] adds to the table of engines.
func outsideEngine(command string) (*engine, error) {
	solver, err := outside.New(command)
	if err != nil {
		return nil, err
	}
	row := outsideRow{solver}
	return &engine{
		name: solver.Name, complete: true,
		enumerate: enumerateOn(solver.Name, row.open), open: row.open, optimise: row.optimise,
	}, nil
}

type outsideRow struct{ solver *outside.Solver }

func (r outsideRow) open(formula *sat.Formula, options Options) sat.Engine {
	return trusting{r.solver.Engine(formula, options.Encoding), options.trusted}
}

// trusting records that an outside solver's UNSAT was believed.
type trusting struct {
	sat.Engine
	trusted *atomic.Bool
}

func (e trusting) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	answer, err := e.Engine.Solve(ctx, query)
	if answer.Status == sat.Unsatisfiable {
		e.trusted.Store(true)
	}
	return answer, err
}

// warnOfTrust calls work, and adds a warning if that or any of its side questions
// believed an UNSAT.
func (t *task) warnOfTrust(work func(*engine) error, e *engine) error {
	if t.options.Solver == "" || t.options.trusted != nil {
		return work(e)
	}
	t.options.trusted = new(atomic.Bool)
	err := work(e)
	if t.options.trusted.Load() && !slices.Contains(t.result.Warnings, sat.TrustedRefutation) {
		t.result.Warnings = append(t.result.Warnings, sat.TrustedRefutation)
	}
	return err
}

func (r outsideRow) optimise(ctx context.Context, o *optimisation) error {
	trusted, err := r.solver.Optimise(ctx, o.formula, o.options.Encoding, o.best)
	if model, _ := o.best.Best(); trusted && model != nil && o.best.Closed() {
		o.result.Warnings = append(o.result.Warnings, sat.TrustedOptimum)
	} else if trusted {
		o.result.Warnings = append(o.result.Warnings, sat.TrustedRefutation)
	}
	return o.acceptGivingUp(err)
}

// acceptGivingUp makes a solver's own limit count as ours does.
func (t *task) acceptGivingUp(err error) error {
	if !errors.Is(err, outside.ErrGaveUp) {
		return err
	}
	t.result.Status, t.result.Reason = grid.Unknown, err.Error()
	return nil
}

// ownEngine is the row that [Options.NewEngine] adds.
var ownEngine = &engine{
	name: ownName, complete: true,
	enumerate: enumerateOn(ownName, openOwn), open: openOwn,
}

const ownName = "own"

func openOwn(formula *sat.Formula, options Options) sat.Engine {
	return own{options.NewEngine(formula)}
}

// own treats the caller's engine as an outside solver, when it gives up unasked.
type own struct{ sat.Engine }

func (e own) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	answer, err := e.Engine.Solve(ctx, query)
	if answer.Status == sat.Unknown && err == nil && query.Conflicts == 0 && ctx.Err() == nil {
		err = fmt.Errorf("the %s engine %w", ownName, outside.ErrGaveUp)
	}
	return answer, err
}
