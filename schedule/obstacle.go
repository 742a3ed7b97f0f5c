package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Obstacle says why the puzzle has no timetable, where counting alone shows it.
// Otherwise it returns "", and only a search can tell. The puzzle must be valid.
func (n *Names) Obstacle(puzzle *grid.Puzzle) string {
	c := n.closures(puzzle)
	for _, find := range []func() string{c.shortOfStaff, c.emptyPlace, c.brokenLimit, c.brokenTally, c.shortOfRoutes} {
		if obstacle := find(); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

// closures knows which trains cannot run, and which statement closes each. The methods that
// look for an obstacle return it in words, or "".
type closures struct {
	*Names
	puzzle     *grid.Puzzle
	statements []grid.Statement
	// closedBy has, for each train, the first statement that closes it, counted from 1, or 0.
	closedBy []int32
}

func (n *Names) closures(puzzle *grid.Puzzle) *closures {
	c := &closures{Names: n, puzzle: puzzle, statements: puzzle.Statements, closedBy: make([]int32, n.trainIndex(len(n.Periods), route{}))}
	for i, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			c.closeBy(rule, i)
		}
	}
	return c
}

// closedByAt returns the entry of closedBy for a value in a cell.
func (c *closures) closedByAt(cell grid.Cell, value int) *int32 {
	return &c.closedBy[c.trainIndex(cell.Row, c.routeOf(cell.Column, value))]
}

func (c *closures) closeBy(rule grid.Rule, statement int) {
	if rule.Kind != grid.Forbid && rule.Kind != grid.Allow {
		return
	}
	closeTrain := func(cell grid.Cell, value int) {
		by := c.closedByAt(cell, value)
		*by = cmp.Or(*by, int32(statement+1))
	}
	for _, cell := range rule.Cells {
		if rule.Kind == grid.Forbid {
			for _, value := range rule.Values {
				closeTrain(cell, value)
			}
			continue
		}
		for other := range c.puzzle.Values {
			if !slices.Contains(rule.Values, other+1) {
				closeTrain(cell, other+1)
			}
			if len(rule.Values) == 1 && other != cell.Column && !c.ByPerson() {
				closeTrain(grid.Cell{Row: cell.Row, Column: other}, rule.Values[0])
			}
		}
	}
}

// causes has the statements behind an obstacle, counted from 1. They may repeat.
type causes []int32

func (c *causes) add(by int32) {
	if by != 0 && (len(*c) == 0 || (*c)[len(*c)-1] != by) {
		*c = append(*c, by)
	}
}

// mostCited keeps a reason to a sentence.
const mostCited = 4

func (c *closures) citeAll(all causes) string {
	slices.Sort(all)
	all = slices.Compact(all)
	var cited []string
	for _, by := range all[:min(len(all), mostCited)] {
		cited = append(cited, cite(c.statements[by-1]))
	}
	if len(all) > mostCited {
		cited = append(cited, fmt.Sprintf("%d more", len(all)-mostCited))
	}
	return strings.Join(cited, " and ")
}

func (c *closures) shortOfStaff() string {
	if !c.ByPerson() {
		return ""
	}
	if needed := c.staffing().needed; needed > len(c.Origins) {
		return fmt.Sprintf("the headcounts need %d people in each period, and the staff number %d", needed, len(c.Origins))
	}
	return ""
}

// emptyPlace finds a station that can receive nothing, or send nothing, in a period.
func (c *closures) emptyPlace() string {
	unreachable, stranded := "nothing can reach %s in %s, given %s", "%s has nowhere to go in %s, given %s"
	if c.ByPerson() {
		unreachable = stranded
	} else if c.Roster() {
		unreachable = "nobody can be on %s in %s, given %s"
	}
	for period, when := range c.Periods {
		in := func(column int) grid.Cell { return grid.Cell{Row: period, Column: column} }
		for place, name := range c.Columns() {
			if by := c.allClosed(func(other int) *int32 { return c.closedByAt(in(place), other+1) }); by != nil {
				return fmt.Sprintf(unreachable, name, when, c.citeAll(by))
			}
			if c.ByPerson() {
				continue
			}
			if by := c.allClosed(func(other int) *int32 { return c.closedByAt(in(other), place+1) }); by != nil {
				return fmt.Sprintf(stranded, c.Origin(place+1), when, c.citeAll(by))
			}
		}
	}
	return ""
}

// allClosed returns the statements that close the routes to or from every station, or nil
// if one is open. closedBy looks at the route with one other station.
func (c *closures) allClosed(closedBy func(other int) *int32) (by causes) {
	for other := range c.puzzle.Values {
		if *closedBy(other) == 0 {
			return nil
		}
		by.add(*closedBy(other))
	}
	return by
}

// runBounds says how many of some trains must run and can run, and which statements force
// or close them.
type runBounds struct {
	least, most    int
	forced, closed causes
}

func (c *closures) routeBounds(r route, cells []grid.Cell) (found runBounds) {
	for _, cell := range cells {
		c.extend(&found, c.fact(cell.Row, r))
	}
	return found
}

// extend adds one train to the bounds.
func (c *closures) extend(found *runBounds, fact grid.Fact) {
	if by := *c.closedByAt(fact.Cell, fact.Value); by != 0 {
		found.closed.add(by)
		return
	}
	found.most++
	for value := 1; value <= c.puzzle.Values; value++ {
		if value != fact.Value && *c.closedByAt(fact.Cell, value) == 0 {
			return
		}
	}
	found.least++
	for value := 1; value <= c.puzzle.Values; value++ {
		found.forced.add(*c.closedByAt(fact.Cell, value))
	}
}

// brokenTally finds a total or a headcount that the open trains cannot meet.
func (c *closures) brokenTally() string {
	for _, statement := range c.statements {
		for _, rule := range statement.Rules {
			for _, tally := range rule.Tallies {
				if rule.Max > 0 || len(tally.If)+len(tally.Against) > 0 || len(tally.Facts) == 0 {
					continue
				}
				var found runBounds
				for _, fact := range tally.Facts {
					c.extend(&found, fact)
				}
				if clash := c.clash(found, Range{tally.Min, tally.Max}, statement); clash != "" {
					return c.describeFacts(tally.Facts) + " occurs " + clash
				}
			}
		}
	}
	return ""
}

// limit is one rule's least and most runs of one route.
type limit struct {
	route
	grid.Rule
	statement int32
}

func (c *closures) allLimits() (balances map[route]limit, counts []limit) {
	balances = map[route]limit{}
	for i, statement := range c.statements {
		for _, rule := range statement.Rules {
			for _, r := range c.countedRoutes(rule) {
				if l := (limit{r, rule, int32(i + 1)}); rule.Kind == grid.Count {
					counts = append(counts, l)
				} else if len(rule.Cells) == len(c.Periods) {
					balances[r] = l
				}
			}
		}
	}
	return balances, counts
}

// brokenLimit finds a route that must run more often than it may.
func (c *closures) brokenLimit() string {
	balances, counts := c.allLimits()
	for _, count := range counts {
		if obstacle := c.limitClash(count, c.routeBounds(count.route, count.Cells)); obstacle != "" {
			return obstacle
		}
		if balance, found := balances[count.route]; found {
			if obstacle := c.limitClash(balance, c.dayBounds(count, balance)); obstacle != "" {
				return obstacle
			}
		}
	}
	for _, r := range c.routes() {
		if balance, found := balances[r]; found {
			if obstacle := c.limitClash(balance, c.routeBounds(r, balance.Cells)); obstacle != "" {
				return obstacle
			}
		}
	}
	return ""
}

// dayBounds bounds a route's runs over the whole day, when count limits them in a part of it.
func (c *closures) dayBounds(count, balance limit) runBounds {
	day, part := c.routeBounds(count.route, balance.Cells), c.routeBounds(count.route, count.Cells)
	if count.Min > part.least {
		day.least += count.Min - part.least
		day.forced.add(count.statement)
	}
	if count.Max < part.most {
		day.most -= part.most - count.Max
		day.closed.add(count.statement)
	}
	return day
}

func (c *closures) limitClash(l limit, found runBounds) string {
	if clash := c.clash(found, Range{l.Min, l.Max}, c.statements[l.statement-1]); clash != "" {
		return c.runs(l.route) + " " + clash
	}
	return ""
}

// clash says how the bounds miss what a statement allows, as the end of a sentence. It
// returns "" if they do not.
func (c *closures) clash(found runBounds, allowed Range, statement grid.Statement) string {
	var text string
	var by causes
	switch {
	case found.least > allowed.Max:
		text, by = "at least "+times(found.least), found.forced
	case found.most < allowed.Min:
		text, by = between(0, found.most, maxCount), found.closed
	default:
		return ""
	}
	if len(by) > 0 {
		text += ", given " + c.citeAll(by)
	}
	text += ", against " + cite(statement)
	if isBalance(statement) {
		text += easeBalance
	}
	return text
}

// shortOfRoutes finds a station whose open routes, run as often as balance
// allows, do not fill the day.
func (c *closures) shortOfRoutes() string {
	balances, _ := c.allLimits()
	if c.ByPerson() || len(balances) < len(c.Stations)*len(c.Stations) {
		return ""
	}
	for station := range c.Stations {
		for _, sending := range []bool{false, true} {
			filled, name, by := 0, c.Stations[station], causes{}
			for other := range c.Stations {
				r := route{other, station}
				if sending {
					r, name = route{station, other}, c.Origin(station+1)
				}
				found := c.routeBounds(r, balances[r].Cells)
				filled += min(found.most, balances[r].Max)
				if found.most < balances[r].Max {
					by = append(by, found.closed...)
				}
			}
			if filled < len(c.Periods) && len(by) > 0 {
				return fmt.Sprintf("under balance, %s has open %s for only %d of the %d periods, given %s%s",
					name, c.words().routes, filled, len(c.Periods), c.citeAll(by), easeBalance)
			}
		}
	}
	return ""
}
