package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// clauseSearch lists a task's solutions on a clause engine, by forbidding each
// one that is found.
type clauseSearch struct {
	task   *task
	engine sat.Engine
	// conflicts is the budget of one turn. 0 means no limit.
	conflicts int64
}

func (c *clauseSearch) next(ctx context.Context) (grid.Grid, sat.Status, error) {
	answer, err := c.engine.Solve(ctx, sat.Query{Conflicts: c.conflicts})
	c.task.meter.conflicts.Add(answer.Conflicts)
	if err != nil || answer.Status != sat.Satisfiable {
		return nil, answer.Status, err
	}
	solution, err := c.task.decoder.Decode(answer.Model)
	return solution, sat.Satisfiable, err
}

func (c *clauseSearch) exclude(solution grid.Grid) { c.engine.Add(c.task.decoder.Exclude(solution)) }

func openGophersat(t *task) sat.Engine { return sat.NewGophersat(t.formula, t.options.Encoding) }

func enumerateGophersat(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	return t.race(ctx, lane{{gophersatName, &clauseSearch{task: t, engine: openGophersat(t)}}})
}
