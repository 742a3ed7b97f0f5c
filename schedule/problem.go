// Package schedule turns stations, periods, profits and rules into a puzzle, and
// its solutions into timetables.
//
// Rows are periods, columns are stations, and a cell holds the station that the
// arriving train left from. A station that holds itself rests. In each period
// every station sends one train and receives one, or rests.
package schedule

import (
	"github.com/gridsat/gridsat/grid"
)

// maxTrains limits periods x stations x stations. The prices of that many trains
// take 64 MiB.
const maxTrains = 1 << 21

// Problem is what a planner asks for. Prices and rules may spell a name in
// another letter case.
type Problem struct {
	Names
	// Unbalanced lifts the rule that, with T periods and n stations, each route
	// and each rest runs between floor(T/n) and ceil(T/n) times.
	Unbalanced bool

	// Prices may be empty: then any valid timetable will do.
	Prices []Price
	// Decimals places the point: with 2, an amount of 150 stands for 1.50.
	Decimals int
	// Cost says that the amounts are costs, so that the least total is best.
	Cost bool
	// CloseUnpriced forbids the trains that Prices leaves out. Otherwise they
	// earn 0. A rest that is left out always earns 0.
	CloseUnpriced bool

	Rules []Rule

	// Source is the file as a whole. BoxSource and BalanceSource are where those
	// were asked for, if they were.
	Source, BoxSource, BalanceSource grid.Source
}

// Price is what one train earns or costs. From a station to itself, it prices a rest.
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
)

// Rule restricts the trains that it matches. An empty Periods, From or To means
// all. Rests match only through Rest, or when From and To are one station.
type Rule struct {
	Kind              Kind
	Periods, From, To []string
	// Rest lists stations, in place of From and To.
	Rest []string
	// Min and Max belong to Frequency. A nil Max sets no limit.
	Min    int
	Max    *int
	Source grid.Source
}

// Plan is a problem that is ready to solve.
type Plan struct {
	// Puzzle has a statement for balance, one for the boxes, and one for each
	// rule and closed train, all in the planner's words.
	Puzzle *grid.Puzzle
	Names  *Names
	// Warnings belong beside every answer.
	Warnings []string
}

// Compile checks the problem and states it as a puzzle. Its errors are
// [*grid.InputError]s. A problem with no timetable is not an error.
func (p *Problem) Compile() (*Plan, error) {
	c, err := newCompiler(p)
	if err != nil {
		return nil, err
	}
	c.addBalance()
	c.addBoxes()
	for _, rule := range p.Rules {
		if err := c.addRule(rule); err != nil {
			return nil, &grid.InputError{Source: rule.Source, Err: err}
		}
	}
	if err := c.addPrices(); err != nil {
		return nil, err
	}
	if err := c.puzzle.Validate(); err != nil {
		return nil, err
	}
	names := p.Names
	return &Plan{Puzzle: c.puzzle, Names: &names, Warnings: c.warnings}, nil
}
