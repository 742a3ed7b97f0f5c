// Package planning puts the verbs of package solve to a schedule, with what only
// its names can tell: a shorter way to "none", and reasons in the planner's words.
package planning

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/amount"
	"github.com/gridsat/gridsat/internal/timetable"
	"github.com/gridsat/gridsat/schedule"
	"github.com/gridsat/gridsat/solve"
)

// Best is [solve.Best], which it spares a search where counting shows no timetable.
func Best(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle, options solve.Options) (grid.Result, error) {
	if names.Obstacle(puzzle) != "" {
		return grid.Result{Status: grid.None, Engine: "presolve"}, nil
	}
	result, err := solve.Best(ctx, puzzle, options)
	if same := slices.Index(result.Warnings, amount.AllSame); same >= 0 {
		result.Warnings[same] = timetable.SameAmount(puzzle)
	}
	return result, err
}

// Verify is [solve.Verify]. A valid timetable is the result's solution, to be shown.
func Verify(names *schedule.Names, puzzle *grid.Puzzle, trains grid.Grid) (grid.Result, error) {
	result, err := solve.Verify(puzzle, trains)
	if fault := names.Verify(puzzle, trains); fault != nil {
		result.Reason = fault.Error()
	} else {
		result.Solution = trains
	}
	return result, err
}
