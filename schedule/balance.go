package schedule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

func (c *compiler) addBalance() error {
	if kinds := []string{string(Even), string(Nearest), string(NoBalance)}; !slices.Contains(kinds, string(c.Balance)) {
		return spelling.Unknown("balance", string(c.Balance), kinds)
	}
	if c.Balance == NoBalance {
		return nil
	}
	if c.ByPerson() {
		return c.addEqualShares()
	}
	periods, stations := len(c.Periods), len(c.Stations)
	least, most := periods/stations, (periods+stations-1)/stations
	text := "each route and each rest runs " + between(least, most, periods)
	if c.Roster() {
		text = "each person takes each post " + between(least, most, periods)
	}
	if c.Balance == Nearest {
		var tallies []grid.Tally
		for _, r := range c.routes() {
			tallies = append(tallies, grid.Tally{Facts: c.facts(span(0, periods), r), Min: least, Max: most})
		}
		c.aimForBalance(text, tallies)
		return nil
	}
	rules := make([]grid.Rule, stations)
	for station := range rules {
		rules[station] = grid.Rule{Kind: grid.Balance, Cells: cellsOf(span(0, periods), station), Min: least, Max: most}
	}
	c.state(balanceLabel+text, c.BalanceSource, rules...)
	return nil
}

// balanceLabel starts the text of the statement that balance makes. It tells that
// statement from the others in a stored puzzle.
const balanceLabel = "balance: "

func (c *compiler) aimForBalance(text string, tallies []grid.Tally) {
	goal := grid.SoftRule{Text: balanceLabel + "as nearly as the rules allow, " + text, Source: c.BalanceSource, Tallies: tallies}
	c.objective.Goals = append(c.objective.Goals, goal)
}

func isBalance(s grid.Statement) bool { return strings.HasPrefix(s.Text, balanceLabel) }

// easeBalance ends a reason in which even balance has a part.
const easeBalance = "; set balance: nearest to come as close to even as the rules allow, or balance: none to lift it"

// WithoutBalance returns the puzzle with its balance lifted, and the reason to give if
// only that one has a timetable. It returns nil if there is no even balance to lift.
func WithoutBalance(puzzle *grid.Puzzle) (lifted *grid.Puzzle, reason string) {
	place := slices.IndexFunc(puzzle.Statements, isBalance)
	if place < 0 {
		return nil, ""
	}
	lifted = puzzle.Clone()
	lifted.Statements = slices.Delete(lifted.Statements, place, place+1)
	return lifted, fmt.Sprintf("the other rules can be met, but not together with %s%s", cite(puzzle.Statements[place]), easeBalance)
}
