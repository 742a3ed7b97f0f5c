package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/internal/race"
	"github.com/gridsat/gridsat/sat"
)

// An everyday puzzle is one that gophersat settles in a few milliseconds.
const (
	everydayCandidates = 1000
	everydayConflicts  = 300
)

// enumerateAuto holds the rules for choosing an engine.
func enumerateAuto(ctx context.Context, t *task) (bool, error) {
	if t.everyday() {
		if exhausted, err := tryGophersat(ctx, t); exhausted || t.satisfied || err != nil {
			return exhausted, err
		}
	}
	if marks, classic := backtrack.MarksOf(t.reduced); classic {
		return t.raceClassic(ctx, &marks)
	}
	return enumerateCDCL(ctx, t)
}

func (t *task) everyday() bool {
	return t.needs != canCount && !t.options.Bulk && t.result.Stats.Candidates <= everydayCandidates &&
		!race.Enabled && !sat.GophersatBusy()
}

// tryGophersat gives up when a solution takes more than everydayConflicts.
func tryGophersat(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	trial := &clauseSearch{task: t, engine: openGophersat(t), conflicts: everydayConflicts}
	return t.race(ctx, lane{{gophersatName, oneTurn{trial, giveUp}}})
}

// oneTurn ends the race at the first turn that brings nothing.
type oneTurn struct {
	search
	giveUp func()
}

func (o oneTurn) next(ctx context.Context) (grid.Grid, sat.Status, error) {
	solution, status, err := o.search.next(ctx)
	if status == sat.Unknown {
		o.giveUp()
	}
	return solution, status, err
}
