// Package schedule turns stations, periods, profits and rules into a puzzle, and
// its solutions into timetables.
//
// Rows are periods, columns are stations, and a cell holds the station that the
// arriving train left from. A station that holds itself rests. In each period
// every station sends one train and receives one, or rests.
//
// A duty roster has staff for origins and posts for stations. Unless it has one
// person to each post, its columns are the staff, and a cell holds the person's post.
package schedule

import (
	"cmp"
	"context"

	"github.com/gridsat/gridsat/grid"
)

// maxTrains limits periods x stations x stations. The prices of that many trains
// take 64 MiB.
const maxTrains = 1 << 21

// Problem is what a planner asks for. Prices and rules may spell a name in
// another letter case.
type Problem struct {
	Names
	Balance Balance
	// Cyclic makes the first period follow the last, for windows, offsets and ranges.
	Cyclic bool

	// Prices may be empty: then any valid timetable will do.
	Prices []Price
	// Decimals places the point: with 2, an amount of 150 stands for 1.50.
	Decimals int
	// Cost says that the amounts are costs, so that the least total is best.
	Cost bool
	// At most one of these says what becomes of the trains that Prices leaves out: they
	// are forbidden, count as 0, or have the amount Missing. With none of them, a table of
	// profits counts them as 0 with a warning, and a table of costs is refused. A rest that
	// is left out always counts as 0.
	CloseUnpriced, ZeroUnpriced bool
	Missing                     *int64

	Rules []Rule

	// Keep is an earlier solution, with 0 where it says nothing. The best timetable
	// changes the fewest of its cells, and among those earns most.
	Keep grid.Grid
	// ChangeCost, if set, allows more changes: each must earn more than that amount.
	ChangeCost *int64

	// Source is the file as a whole. BoxSource and BalanceSource are where those
	// were asked for, if they were.
	Source, BoxSource, BalanceSource grid.Source
}

// Balance says how evenly the routes share the periods. The zero Balance is Even,
// or NoBalance for a roster that is laid out [Names.ByPerson].
type Balance string

// The kinds of balance.
const (
	// Even: with T periods and n stations, each route and each rest runs from
	// floor(T/n) to ceil(T/n) times. Staff share each post, and the time off, equally.
	Even Balance = "even"
	// Nearest: the fewest runs over or under Even that the rules allow. This takes
	// priority over the fewest changes and the most profit.
	Nearest Balance = "nearest"
	// NoBalance leaves the routes free.
	NoBalance Balance = "none"
)

// Price is what one train earns or costs. From a station to itself, it prices a rest,
// and to [Off], a person's time off.
type Price struct {
	// Period is empty for every period.
	Period, From, To string
	Amount           int64
	// Closed forbids the train.
	Closed bool
	Source grid.Source
}

// Kind says what a rule does with the trains that it matches.
type Kind string

// The kinds of rule. Each only ever takes timetables away.
const (
	// Require: in each of the periods, one of the matching trains runs, or all
	// the stations of Rest rest.
	Require Kind = "require"
	// Forbid: no matching train runs in any of the periods.
	Forbid Kind = "forbid"
	// Frequency: each matching route runs from Min to Max times over the periods.
	Frequency Kind = "frequency"
	// Total: the matching trains together number from Min to Max.
	Total Kind = "total"
	// Follow: each matching train that runs is followed by one that matches Then, or
	// by none that matches Not.
	Follow Kind = "follow"
)

// Rule restricts the trains that it matches. An empty Periods, From or To means
// all. Rests match only through Rest, or when From and To are one station. A period
// may be a range, such as "06:00..09:00".
type Rule struct {
	Kind              Kind
	Periods, From, To []string
	// Rest lists stations, or staff who are off, in place of From and To. "all"
	// matches every rest.
	Rest []string

	// Min and Max belong to Frequency and Total. A nil Max sets no limit.
	Min int
	Max *int
	// Each lists some of "from", "to" and "period". A Total then holds separately for
	// each of those that a matching train has. In a Follow, the second train has the
	// same origin, or destination, as the first.
	Each []string
	// Window makes a Total hold separately for every so many periods in a row.
	Window int

	// A Follow has one of Then and Not, for the train that runs After some periods.
	// Then does not apply to a train for which After reaches past the last period.
	Then, Not *Pattern
	After     Range

	// Penalty, if set, lets the rule be broken at that amount for each breach: a train too
	// many or too few, a period without its required train, or a first train of a Follow
	// for which the rule fails.
	Penalty *int64
	Source  grid.Source
}

// Pattern matches trains as a [Rule] does.
type Pattern struct {
	Periods, From, To, Rest []string
	// Return, in place of From, To and Rest, matches the first train's route backwards.
	Return bool
}

// Range has the numbers from Min to Max.
type Range struct{ Min, Max int }

// Plan is a problem that is ready to solve.
type Plan struct {
	// Puzzle has a statement for balance, one for the boxes, and one for each
	// rule and closed train, all in the planner's words. What may be broken or
	// changed at a price is in its objective.
	Puzzle *grid.Puzzle
	Names  *Names
	// Warnings belong beside every answer.
	Warnings []string
}

// Compile checks the problem and states it as a puzzle. Its errors are
// [*grid.InputError]s. A problem with no timetable is not an error.
func (p *Problem) Compile() (*Plan, error) { return p.CompileContext(context.Background()) }

// CompileContext is [Problem.Compile], and returns the context's error soon after that has ended.
func (p *Problem) CompileContext(ctx context.Context) (*Plan, error) {
	plan, err := p.compile(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return plan, err
}

func (p *Problem) compile(ctx context.Context) (*Plan, error) {
	c, err := newCompiler(ctx, p)
	if err != nil {
		return nil, err
	}
	c.addHeadcounts()
	if err := c.addBalance(); err != nil {
		return nil, &grid.InputError{Source: cmp.Or(p.BalanceSource, p.Source), Err: err}
	}
	c.addBoxes()
	for _, rule := range p.Rules {
		if err := c.addRule(rule); err != nil {
			return nil, &grid.InputError{Source: rule.Source, Err: err}
		}
	}
	if err := c.addPrices(); err != nil {
		return nil, err
	}
	if err := c.addObjective(); err != nil {
		return nil, &grid.InputError{Source: p.Source, Err: err}
	}
	if err := c.puzzle.Validate(); err != nil {
		return nil, err
	}
	names := c.Names
	names.asked = c.withoutAmounts()
	return &Plan{Puzzle: c.puzzle, Names: &names, Warnings: c.warnings}, nil
}
