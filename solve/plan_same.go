package solve

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// sameAmount tells a planner why every timetable of a priced schedule has the same
// total, which the caller has found, and what would change that.
func sameAmount(names *schedule.Names, puzzle *grid.Puzzle) string {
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
