package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/anneal"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// task is one question about one puzzle, and what is known of the answer.
type task struct {
	puzzle  *grid.Puzzle
	options Options
	needs   ability
	// limit is the number of solutions that settles the question. 0 means all.
	limit uint64
	visit func(grid.Grid) bool

	reduced *encode.Reduced
	formula *sat.Formula
	decoder *encode.Map
	// annealTables builds, once for all jobs, the formula as annealing reads it.
	annealTables func() *anneal.Tables
	result       grid.Result
	// satisfied is set once no more solutions are wanted.
	satisfied bool
	meter     meter
}

// answer runs the task. The three statuses are for reaching the limit, and for
// running out of solutions with none or some found.
func (t *task) answer(ctx context.Context, atLimit, none, some grid.Status) (grid.Result, error) {
	return t.run(ctx, func(e *engine) error {
		exhausted, err := t.enumeratePinned(ctx, e)
		t.result.Status = t.verdict(exhausted, atLimit, none, some)
		return err
	})
}

// checkThen does as [Check], and goes on to more if the status is the one given.
// It then reports that status only once more has finished.
func (t *task) checkThen(ctx context.Context, given grid.Status, more func(*engine) error) (grid.Result, error) {
	t.limit = 2
	return t.run(ctx, func(e *engine) error {
		exhausted, err := t.enumerate(ctx, e)
		status := t.verdict(exhausted, grid.Multiple, grid.None, grid.Unique)
		if err == nil && status == given {
			err = more(e)
		}
		if err == nil {
			t.result.Status = status
		}
		return err
	})
}

// verdict is the status after enumerating: one of the three, if that was finished.
func (t *task) verdict(exhausted bool, atLimit, none, some grid.Status) grid.Status {
	switch {
	case t.satisfied:
		return atLimit
	case exhausted && t.result.Count == 0:
		return none
	case exhausted:
		return some
	}
	return t.result.Status
}

// run checks the input, reports progress, and turns the end of ctx into a
// status. work sets the result's status only if it has reached a verdict.
func (t *task) run(ctx context.Context, work func(*engine) error) (grid.Result, error) {
	e, err := chooseEngine(&t.options, t.needs)
	if err != nil {
		return grid.Result{}, err
	}
	if err := t.puzzle.Validate(); err != nil {
		return grid.Result{}, err
	}
	asked, solving := t.options, t.needs == canFind
	t.options.IgnoreUnread = true // side questions are about the rules that were read
	start := time.Now()
	defer t.meter.watch(t.options.Progress, start)()
	t.result.Engine = e.name
	if err := t.warnOfTrust(work, e); err != nil && (ctx.Err() == nil || !errors.Is(err, ctx.Err())) {
		return grid.Result{}, err
	}
	if t.result.Status == "" {
		if ctx.Err() == nil {
			return grid.Result{}, fmt.Errorf("%s gave up without an answer", t.result.Engine)
		}
		t.result.Status, t.result.Stopped = grid.Unknown, stopCause(ctx)
	}
	stats := &t.result.Stats
	stats.Conflicts, stats.Moves = t.meter.conflicts.Load(), t.meter.moves.Load()
	stats.Search = time.Since(start) - stats.Presolve - stats.Encode
	return qualify(ctx, t.puzzle, t.result, asked, solving)
}

// unfinished is nil unless the result is Unknown. That need not be the doing of
// ctx: an outside solver may give up by itself.
func unfinished(ctx context.Context, result grid.Result) error {
	if result.Status != grid.Unknown {
		return nil
	}
	return cmp.Or(ctx.Err(), errors.New(result.Reason))
}

func stopCause(ctx context.Context) grid.Stop {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return grid.Timeout
	}
	return grid.Interrupted
}

func (t *task) jobs() int {
	return cmp.Or(t.options.Jobs, runtime.GOMAXPROCS(0))
}

// enumerate offers solutions until the task is satisfied or ctx ends. It
// reports whether there are no others.
func (t *task) enumerate(ctx context.Context, e *engine) (exhausted bool, err error) {
	if over, exhausted, err := t.firstTimetable(ctx, e); over {
		return exhausted, err
	}
	if over, exhausted, err := t.backtrackOrPresolve(ctx, e); over {
		return exhausted, err
	}
	return e.enumerate(ctx, t)
}

// presolve sets t.reduced, and checks that the engine can take it.
func (t *task) presolve(ctx context.Context, e *engine) (err error) {
	defer t.meter.phase("presolve", &t.result.Stats.Presolve)()
	if t.reduced, err = encode.Presolve(ctx, t.puzzle, t.options.Presolve); err != nil {
		return err
	}
	// Presolve refutes givens that clash, unless it is off, but it does not name them.
	if t.reduced.Refutation != "" || t.options.Presolve == encode.None {
		if clash := t.puzzle.Clash(); clash != nil {
			t.reduced.Refutation = clash.Error()
		}
	}
	if t.reduced.Refutation != "" {
		t.result.Reason = t.reduced.Refutation
		if e.name == autoName {
			t.result.Engine = "presolve"
		}
		return nil
	}
	t.result.Stats.Candidates = t.reduced.Open()
	if e.handles != nil && !e.handles(t.reduced) {
		return fmt.Errorf("the %s engine cannot take this puzzle's size, rules or level of presolve: use cdcl or auto", e.name)
	}
	return nil
}

// encode sets t.formula and t.decoder, unless they are set.
func (t *task) encode(ctx context.Context) (err error) {
	if t.formula != nil {
		return nil
	}
	stats := &t.result.Stats
	defer t.meter.phase("encode", &stats.Encode)()
	// Optimisers, proofs and a caller's own engine read only groups and clauses.
	if t.needs == canOptimise || t.reduced.RulesOnly || t.options.NewEngine != nil {
		t.formula, t.decoder, err = t.reduced.Formula(ctx)
	} else {
		t.formula, t.decoder, err = t.reduced.Flattened(ctx, cdcl.Prepare)
	}
	if err != nil {
		return err
	}
	stats.Variables, stats.Groups, stats.Clauses = t.formula.Vars, len(t.formula.Groups), len(t.formula.Clauses)
	return nil
}

// offer takes a solution that no engine has offered before, and keeps it. One
// goroutine may call it at a time.
func (t *task) offer(engineName string, solution grid.Grid) error {
	if err := t.verifyFrom(engineName, solution); err != nil {
		return err
	}
	t.result.Engine = engineName
	switch t.result.Count++; t.result.Count {
	case 1:
		t.result.Solution = solution
	case 2:
		if solution.Equal(t.result.Solution) {
			return fmt.Errorf("%s gave one solution twice", engineName)
		}
		t.result.Other = solution
	}
	t.meter.solutions.Store(t.result.Count)
	declined := t.visit != nil && !t.visit(solution.Clone())
	t.satisfied = declined || t.result.Count == t.limit
	return nil
}

// verifyFrom checks what an engine calls a solution against the puzzle itself.
func (t *task) verifyFrom(engineName string, solution grid.Grid) error {
	if err := t.puzzle.Verify(solution); err != nil {
		return fmt.Errorf("%s gave a wrong solution: %w", engineName, err)
	}
	return nil
}
