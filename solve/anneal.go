package solve

import (
	"context"
	"errors"
	"sync"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/anneal"
	"github.com/gridsat/gridsat/sat"
)

const annealName = "anneal"

// annealable reports whether the only houses are rows, columns and boxes.
func annealable(r *encode.Reduced) bool {
	return r.Puzzle.Plain() && r.ShapeOnly()
}

func enumerateAnneal(ctx context.Context, t *task) (bool, error) {
	if !annealable(t.reduced) {
		return false, errors.New("the anneal engine solves only presolved sudokus and Latin squares with no other rules: use cdcl or auto")
	}
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	lanes := make([]lane, t.racers())
	for job := range lanes {
		lanes[job] = lane{t.annealing(job, tightTurn)}
	}
	return t.race(ctx, lanes...)
}

// annealing returns a search that makes that many proposals in its first turn.
// Later turns shrink to tightTurn, as annealing fills a grid soon or very late.
func (t *task) annealing(job, proposals int) runner {
	if formula := t.formula; t.annealTables == nil {
		t.annealTables = sync.OnceValue(func() *anneal.Tables { return anneal.NewTables(formula) })
	}
	tables, seed := t.annealTables, t.jobSeed(job)
	build := func(*sat.Formula) *anneal.Search { return tables().NewSearch(seed) }
	return runner{annealName, onDemand(t, build, func(ctx context.Context, search *anneal.Search) sat.Answer {
		turn := max(proposals, tightTurn)
		proposals -= proposals / turnFade
		return search.Run(ctx, turn, &t.meter.moves)
	})}
}
