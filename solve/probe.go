package solve

import (
	"context"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// prober puts side questions, about puzzles like a task's own, to its engine.
type prober struct {
	engine  *engine
	options Options
	meter   *meter
}

// prober runs on one job, so that a seed repeats its answers.
func (t *task) prober(e *engine) *prober {
	options := t.options
	options.Jobs, options.Bulk, options.Progress = 1, true, nil
	return &prober{e, options, &t.meter}
}

// settle looks for up to limit solutions, as [Solve] and [Check] do. Its error
// is the context's if that ends first.
func (p *prober) settle(ctx context.Context, puzzle *grid.Puzzle, limit uint64) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: p.options, needs: canRefute, limit: limit}
	if limit == 1 {
		t.needs = canFind
	}
	result, err := t.answer(ctx, grid.AtLeast, grid.Exact, grid.Exact)
	p.meter.conflicts.Add(result.Stats.Conflicts)
	p.meter.moves.Add(result.Stats.Moves)
	if err == nil && result.Status == grid.Unknown {
		err = ctx.Err()
	}
	return result, err
}

// find looks for a solution other than except, which may be nil, within a budget
// of conflicts. A formula of only what presolve leaves open is so much smaller
// than one with switchable givens that it pays to build it for each question.
func (p *prober) find(ctx context.Context, puzzle *grid.Puzzle, except grid.Grid, conflicts int64) (grid.Grid, sat.Status, error) {
	t := &task{puzzle: puzzle, options: p.options}
	if err := t.presolve(ctx, p.engine); err != nil {
		return nil, sat.Unknown, err
	}
	if t.reduced.Refutation != "" {
		return nil, sat.Unsatisfiable, nil
	}
	return p.findIn(ctx, t, except, conflicts)
}

// findIn is find for a task that presolve has not refuted.
func (p *prober) findIn(ctx context.Context, t *task, except grid.Grid, conflicts int64) (grid.Grid, sat.Status, error) {
	if err := t.encode(ctx); err != nil {
		return nil, sat.Unknown, err
	}
	engine := p.engine.open(t)
	if except != nil && agrees(t.decoder.Fixed, except) {
		engine.Add(t.decoder.Exclude(except))
	}
	solution, answer, err := p.ask(ctx, t, engine, sat.Query{Conflicts: conflicts}, t.puzzle)
	return solution, answer.Status, err
}

// ask puts a query to an engine that is open on t's formula, and checks any
// solution against puzzle. Its error is the context's if that ends first.
func (p *prober) ask(ctx context.Context, t *task, engine sat.Engine, query sat.Query, puzzle *grid.Puzzle) (grid.Grid, sat.Answer, error) {
	answer, err := engine.Solve(ctx, query)
	p.meter.conflicts.Add(answer.Conflicts)
	switch {
	case err != nil || answer.Status == sat.Unsatisfiable:
		return nil, answer, err
	case answer.Status == sat.Unknown && query.Conflicts == 0 && ctx.Err() == nil:
		return nil, answer, fmt.Errorf("%s gave up without an answer", p.engine.name)
	case answer.Status == sat.Unknown:
		return nil, answer, ctx.Err()
	}
	solution, err := t.decoder.Decode(answer.Model)
	if err == nil {
		err = puzzle.Verify(solution)
	}
	if err != nil {
		return nil, sat.Answer{}, fmt.Errorf("%s gave a wrong solution: %w", p.engine.name, err)
	}
	return solution, answer, nil
}

// agrees reports whether a solution holds every value of a partial grid.
func agrees(partial, solution grid.Grid) bool {
	for row, values := range partial {
		for column, value := range values {
			if value != 0 && value != solution[row][column] {
				return false
			}
		}
	}
	return true
}

// step names the phase, and how far it has come.
func (m *meter) step(name string, done, total int) {
	phase := fmt.Sprintf("%s %d/%d", name, done, total)
	m.phaseName.Store(&phase)
}

// cellsOf lists the cells of a shape in reading order.
func cellsOf(shape grid.Shape) []grid.Cell {
	cells := make([]grid.Cell, 0, shape.Rows*shape.Columns)
	for index := range cap(cells) {
		if cell := (grid.Cell{Row: index / shape.Columns, Column: index % shape.Columns}); shape.Has(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}
