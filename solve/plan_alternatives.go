package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// MaxAlternatives limits [Alternatives], as each one takes a search of its own.
const MaxAlternatives = 1000

// Alternatives finds the best timetables, up to count of them, and lists the best first.
// Each is Optimal if it is proved the best of those that are not listed before it. If
// it finds none, the one result is that of [Plan].
//
// The searches share the time to ctx's deadline.
func Alternatives(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle, count int, options Options) ([]grid.Result, error) {
	if count < 1 || count > MaxAlternatives {
		return nil, grid.OptionErrorf("%v must be from 1 to %d, not %d", grid.Option{Name: "alternatives"}, MaxAlternatives, count)
	}
	var results []grid.Result
	var shortfall []string
	for left := puzzle.Clone(); len(results) < count && shortfall == nil; {
		// The earlier searches get a little more than their part, as they matter more.
		result, err := planWithin(ctx, 2/float64(count-len(results)+1), names, left, options)
		switch {
		case err != nil:
			return nil, err
		case result.Solution != nil:
			results = append(results, result)
			left.Statements = append(left.Statements, otherThan(result.Solution))
		case results == nil:
			return []grid.Result{result}, nil
		case result.Status == grid.None:
			shortfall = []string{fmt.Sprintf("there is no other timetable, so this is the last of %d", len(results))}
		default:
			shortfall = []string{fmt.Sprintf("the search stopped after %d of the %d alternatives", len(results), count)}
		}
	}
	// A search that was stopped may have been beaten by a later one.
	slices.SortStableFunc(results, func(a, b grid.Result) int {
		return slices.Compare(demerits(puzzle.Objective, a.Solution), demerits(puzzle.Objective, b.Solution))
	})
	last := &results[len(results)-1]
	last.Warnings = append(last.Warnings, shortfall...)
	return results, nil
}

// planWithin is Plan in a share of the time left, or in all of it if that finds nothing.
func planWithin(ctx context.Context, share float64, names *schedule.Names, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	limited, cancel := withShare(ctx, share)
	defer cancel()
	result, err := Plan(limited, names, puzzle, options)
	if err == nil && result.Stopped != "" && result.Solution == nil && ctx.Err() == nil {
		return Plan(ctx, names, puzzle, options)
	}
	return result, err
}

// otherThan states that a solution differs from this one.
func otherThan(solution grid.Grid) grid.Statement {
	facts := (&grid.Objective{Kept: solution}).KeptFacts()
	differs := grid.Rule{Kind: grid.Tallied, Tallies: []grid.Tally{{Facts: facts, Max: len(facts) - 1}}}
	return grid.Statement{Text: "not a timetable that is already listed", Rules: []grid.Rule{differs}}
}

// demerits lists what an objective ranks by, in order. Less is better.
func demerits(o *grid.Objective, solution grid.Grid) (list []int64) {
	if o == nil {
		return nil
	}
	for _, goal := range o.Goals {
		list = append(list, int64(grid.Breaches(goal.Tallies, solution)))
	}
	changes := int64(len(o.Changes(solution)))
	if o.ChangeCost != nil {
		return append(list, changes**o.ChangeCost-o.Profit(solution))
	}
	return append(list, changes, -o.Profit(solution))
}
