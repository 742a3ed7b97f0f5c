package solve

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Plan is [Best], which it spares a search where counting shows no timetable.
func Plan(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	if names.Obstacle(puzzle) != "" {
		return grid.Result{Status: grid.None, Engine: "presolve"}, nil
	}
	result, err := Best(ctx, puzzle, options)
	if same := slices.Index(result.Warnings, allSame); same >= 0 {
		result.Warnings[same] = sameAmount(puzzle)
	}
	return result, err
}

// VerifyTimetable is [Verify]. A valid timetable is the result's solution, to be shown.
func VerifyTimetable(names *schedule.Names, puzzle *grid.Puzzle, trains grid.Grid) (grid.Result, error) {
	result, err := Verify(puzzle, trains)
	if fault := names.Verify(puzzle, trains); fault != nil {
		result.Reason = fault.Error()
	} else {
		result.Solution = trains
	}
	return result, err
}
