package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/schedule"
)

// Plan finds the best timetable of a compiled schedule. It is [Best], with reasons and
// warnings in the planner's names, and no search where counting shows that there is none.
func Plan(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	if _, err := chooseEngine(&options, canOptimise); err != nil {
		return grid.Result{}, err
	}
	if err := cmp.Or(puzzle.Validate(), names.ValidateFor(puzzle.Shape)); err != nil {
		return grid.Result{}, err
	}
	if obstacle := names.Obstacle(puzzle); obstacle != "" {
		return grid.Result{Status: grid.None, Reason: obstacle, Engine: "presolve"}, nil
	}
	found, err := bestOf(ctx, puzzle, options)
	if err != nil {
		return grid.Result{}, err
	}
	result := found.Result
	if result.Solution == nil {
		return Diagnose(ctx, names, puzzle, result), nil
	}
	if err := names.Audit(puzzle, result.Solution); err != nil {
		return grid.Result{}, err
	}
	if found.allSame {
		result.Warnings = append(result.Warnings, whyAllSame(names, puzzle))
	}
	return result, nil
}

// Diagnose gives a result about a schedule its reason in the planner's names, if it
// says that there is no timetable. [Plan] does so by itself.
func Diagnose(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle, result grid.Result) grid.Result {
	switch {
	case result.Explanation != nil:
		result.Reason = names.Obstacle(puzzle)
	case result.Status == grid.None || result.Status == grid.Exact && result.Count == 0:
		result.Reason = whyNoTimetable(ctx, names, puzzle)
	}
	return result
}

// diagnosisConflicts keeps the search for a reason to some tens of milliseconds.
const diagnosisConflicts = 2000

func whyNoTimetable(ctx context.Context, names *schedule.Names, puzzle *grid.Puzzle) string {
	if obstacle := names.Obstacle(puzzle); obstacle != "" {
		return obstacle
	}
	if lifted, reason := schedule.WithoutBalance(puzzle); lifted != nil && solvesQuickly(ctx, lifted) {
		return reason
	}
	return "the rules contradict each other"
}

// solvesQuickly reports whether a short search finds a solution.
func solvesQuickly(ctx context.Context, puzzle *grid.Puzzle) bool {
	puzzle.Objective = nil
	encoded, err := encode.Puzzle(ctx, puzzle, encode.Singles)
	if err != nil {
		return false
	}
	answer, err := openCDCL(encoded.Formula, Options{}).Solve(ctx, sat.Query{Conflicts: diagnosisConflicts})
	return err == nil && answer.Status == sat.Satisfiable
}

// VerifyTimetable is [Verify] in the planner's names. A valid timetable is the result's
// solution, to be shown.
func VerifyTimetable(names *schedule.Names, puzzle *grid.Puzzle, trains grid.Grid) (grid.Result, error) {
	result, err := Verify(puzzle, trains)
	if err != nil {
		return grid.Result{}, err
	}
	if fault := names.Verify(puzzle, trains); fault != nil {
		return grid.Result{Status: grid.Invalid, Reason: fault.Error()}, nil //nolint:nilerr // the fault is the verdict
	}
	result.Solution = trains
	return result, names.Audit(puzzle, trains)
}

// whyAllSame tells a planner why every timetable of a priced schedule has the same
// total, which the caller has found, and what would change that.
func whyAllSame(names *schedule.Names, puzzle *grid.Puzzle) string {
	name := puzzle.Objective.Name()
	start := fmt.Sprintf("every valid timetable has the same %s, so the first one found is optimal", name)
	switch {
	case names.Roster() && runsEquallyOften(puzzle):
		return fmt.Sprintf("%s: balance puts each person on each post equally often. "+
			"For the %s to matter, let people differ in their best periods, or set balance: none", start, name)
	case names.Roster():
		return start + ": the rules leave no choice that changes the total"
	case !runsEquallyOften(puzzle):
		return fmt.Sprintf("%s: the rules leave no choice that changes the total. For the %s to matter, let it depend on both ends of a route, or drop a rule", start, name)
	case byRouteOnly(puzzle):
		return fmt.Sprintf("%s: the %s depends only on the route, and balance runs every route equally often. "+
			"For it to matter, give it by period, use fewer periods than stations, or set balance: none", start, name)
	}
	return fmt.Sprintf("%s: balance runs every route equally often, and no open train gains more than another from its period. "+
		"For the %s to matter, let routes differ in their best periods, or set balance: none", start, name)
}

func runsEquallyOften(puzzle *grid.Puzzle) bool {
	return slices.ContainsFunc(puzzle.Statements, func(s grid.Statement) bool {
		return len(s.Rules) > 0 && s.Rules[0].Kind == grid.Balance && s.Rules[0].Min == s.Rules[0].Max
	})
}

func byRouteOnly(puzzle *grid.Puzzle) bool {
	amounts := map[[2]int]int64{}
	for _, term := range puzzle.Objective.Terms {
		route := [2]int{term.Value, term.Cell.Column}
		if earlier, found := amounts[route]; found && earlier != term.Amount {
			return false
		}
		amounts[route] = term.Amount
	}
	return true
}
