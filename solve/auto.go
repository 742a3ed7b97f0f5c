package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// An everyday puzzle is one that gophersat settles in a few milliseconds.
const everydayCandidates = 1000

// Tests lower these, so that small puzzles reach the later engines.
var (
	// everydayConflicts is what gophersat may spend on each solution of an everyday puzzle.
	everydayConflicts int64 = 300
	// Under annealCandidates, clause learning is always the faster.
	annealCandidates = 2200
)

const (
	// A grid is loose with this many candidates in an average open cell.
	looseCandidates = 11
	// looseTurn is annealing's first turn on a loose grid, in proposals a candidate.
	// Each is shorter than the last by one part in turnFade.
	looseTurn, turnFade = 200, 8
	// tightTurn is its turn on any other, half as long as a turn of cdcl.
	tightTurn = 1 << 20
)

// enumerateAuto holds the rules for choosing an engine.
func enumerateAuto(ctx context.Context, t *task) (bool, error) {
	if isVariant(t.reduced) {
		return raceVariant(ctx, t)
	}
	if t.everyday() && !t.reduced.HasConnected() {
		if exhausted, err := tryGophersat(ctx, t); exhausted || t.satisfied || err != nil {
			return exhausted, err
		}
	}
	if marks, classic := backtrack.MarksOf(t.reduced); classic {
		return t.raceClassic(ctx, &marks)
	}
	if !annealable(t.reduced) || t.needs == canCount || t.result.Stats.Candidates < annealCandidates {
		return enumerateCDCL(ctx, t)
	}
	return raceLarge(ctx, t)
}

// raceLarge sets annealing against clause learning. Annealing wins where cells
// have many candidates, and clause learning where the grid is nearly forced.
func raceLarge(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	candidates := t.result.Stats.Candidates
	openCells := t.puzzle.Rows*t.puzzle.Columns - t.decoder.Fixed.Filled()
	loose := candidates >= looseCandidates*openCells
	lanes := t.cdclLanes()
	for job, l := range lanes {
		if loose {
			lanes[job] = lane{t.annealing(job, looseTurn*candidates), l[0]}
		} else {
			lanes[job] = lane{l[0], t.annealing(job, tightTurn)}
		}
	}
	return t.race(ctx, lanes...)
}

// everyday reports whether gophersat gets the first try. It runs one search at a time.
// A task of one job waits for it, so that its answer does not depend on what else runs.
func (t *task) everyday() bool {
	return t.needs != canCount && !t.options.Bulk && t.result.Stats.Candidates <= everydayCandidates &&
		!gophersat.RaceDetector && (t.jobs() == 1 || !gophersat.Busy())
}

// tryGophersat gives up when a solution takes more than everydayConflicts.
func tryGophersat(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	trial := t.querying(openGophersat(t.formula, t.options), everydayConflicts)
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
