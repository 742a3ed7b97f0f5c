package solve

import (
	"context"
	"sync"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// modelSearch lists a task's solutions on an engine that finds models of its
// formula, by adding a clause that forbids each one.
type modelSearch struct {
	task *task
	// turn gives the engine the new clauses, and runs it for a while.
	turn  func(ctx context.Context, added [][]sat.Lit) (sat.Answer, error)
	added [][]sat.Lit
}

// querying returns a search whose turn is one query, under a budget of conflicts or 0.
func (t *task) querying(engine sat.Engine, conflicts int64) search {
	return &modelSearch{task: t, turn: func(ctx context.Context, added [][]sat.Lit) (sat.Answer, error) {
		for _, clause := range added {
			engine.Add(clause)
		}
		return engine.Solve(ctx, sat.Query{Conflicts: conflicts})
	}}
}

// inBackground returns a function that waits for an engine, which it starts to build
// on the first call. Building cannot be interrupted and may take seconds, so the wait
// ends with ctx. build may therefore outlive the task, and must not read it.
func inBackground[E any](build func() E) func(context.Context) (engine E, ready bool) {
	var engine E
	built := make(chan struct{})
	start := sync.OnceFunc(func() {
		go func() {
			engine = build()
			close(built)
		}()
	})
	return func(ctx context.Context) (none E, ready bool) {
		start()
		select {
		case <-built:
			return engine, true
		case <-ctx.Done():
			return none, false
		}
	}
}

// onDemand returns a search whose engine is built [inBackground] on its first turn, and
// so costs nothing if another search wins before that.
func onDemand[E interface{ Add([]sat.Lit) }](t *task, build func(*sat.Formula) E, run func(context.Context, E) sat.Answer) *modelSearch {
	formula := t.formula
	awaitEngine := inBackground(func() E { return build(formula) })
	var pending [][]sat.Lit
	return &modelSearch{task: t, turn: func(ctx context.Context, added [][]sat.Lit) (sat.Answer, error) {
		pending = append(pending, added...)
		engine, ready := awaitEngine(ctx)
		if !ready {
			return sat.Answer{}, nil
		}
		for _, clause := range pending {
			engine.Add(clause)
		}
		pending = nil
		return run(ctx, engine), nil
	}}
}

func (m *modelSearch) next(ctx context.Context) (grid.Grid, sat.Status, error) {
	answer, err := m.turn(ctx, m.added)
	m.added = nil
	m.task.meter.conflicts.Add(answer.Conflicts)
	if err != nil || answer.Status != sat.Satisfiable {
		return nil, answer.Status, err
	}
	solution, err := m.task.decoder.Decode(answer.Model)
	return solution, sat.Satisfiable, err
}

func (m *modelSearch) exclude(solution grid.Grid) {
	m.added = append(m.added, m.task.decoder.Exclude(solution))
}

func openGophersat(formula *sat.Formula, options Options) sat.Engine {
	return gophersat.New(formula, options.Encoding)
}

// enumerateOn returns the enumerate of a row that has nothing but a clause engine.
func enumerateOn(name string, open func(*sat.Formula, Options) sat.Engine) func(context.Context, *task) (bool, error) {
	return func(ctx context.Context, t *task) (bool, error) {
		if err := t.encode(ctx); err != nil {
			return false, err
		}
		exhausted, err := t.race(ctx, lane{{name, t.querying(open(t.formula, t.options), 0)}})
		return exhausted, t.acceptGivingUp(err)
	}
}
