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
	t := n.closures(puzzle)
	for _, find := range []func() string{t.shortOfStaff, t.emptyPlace, t.brokenLimit, t.brokenTally, t.shortOfRoutes} {
		if obstacle := find(); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

// closures knows which trains the statements close.
type closures struct {
	*Names
	puzzle     *grid.Puzzle
	statements []grid.Statement
	// closedBy has, for each train, 1 more than the first statement to close it, or 0.
	closedBy []int32
}

func (n *Names) closures(puzzle *grid.Puzzle) *closures {
	t := &closures{Names: n, puzzle: puzzle, statements: puzzle.Statements, closedBy: make([]int32, n.train(len(n.Periods), route{}))}
	for i, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			t.closeBy(rule, i)
		}
	}
	return t
}

// closer returns the entry of closedBy for a value in a cell.
func (t *closures) closer(cell grid.Cell, value int) *int32 {
	return &t.closedBy[t.train(cell.Row, t.routeOf(cell.Column, value))]
}

func (t *closures) closeBy(rule grid.Rule, statement int) {
	if rule.Kind != grid.Forbid && rule.Kind != grid.Allow {
		return
	}
	closeTrain := func(cell grid.Cell, value int) {
		by := t.closer(cell, value)
		*by = cmp.Or(*by, int32(statement+1))
	}
	for _, cell := range rule.Cells {
		if rule.Kind == grid.Forbid {
			for _, value := range rule.Values {
				closeTrain(cell, value)
			}
			continue
		}
		for other := range t.puzzle.Values {
			if !slices.Contains(rule.Values, other+1) {
				closeTrain(cell, other+1)
			}
			if len(rule.Values) == 1 && other != cell.Column && !t.ByPerson() {
				closeTrain(grid.Cell{Row: cell.Row, Column: other}, rule.Values[0])
			}
		}
	}
}

// causes gathers the statements behind an obstacle. They may repeat.
type causes []int32

func (c *causes) add(by int32) {
	if by != 0 && (len(*c) == 0 || (*c)[len(*c)-1] != by) {
		*c = append(*c, by)
	}
}

// mostCited keeps a reason to a sentence.
const mostCited = 4

func (t *closures) cite(c causes) string {
	slices.Sort(c)
	c = slices.Compact(c)
	var cited []string
	for _, by := range c[:min(len(c), mostCited)] {
		cited = append(cited, cite(t.statements[by-1]))
	}
	if len(c) > mostCited {
		cited = append(cited, fmt.Sprintf("%d more", len(c)-mostCited))
	}
	return strings.Join(cited, " and ")
}

func (t *closures) shortOfStaff() string {
	if !t.ByPerson() {
		return ""
	}
	if needed := t.staffing().needed; needed > len(t.Origins) {
		return fmt.Sprintf("the headcounts need %d people in each period, and the staff number %d", needed, len(t.Origins))
	}
	return ""
}

// emptyPlace finds a station that can receive nothing, or send nothing, in a period.
func (t *closures) emptyPlace() string {
	unreachable, stranded := "nothing can reach %s in %s, given %s", "%s has nowhere to go in %s, given %s"
	if t.ByPerson() {
		unreachable = stranded
	} else if t.Roster() {
		unreachable = "nobody can be on %s in %s, given %s"
	}
	for period, when := range t.Periods {
		in := func(column int) grid.Cell { return grid.Cell{Row: period, Column: column} }
		for place, name := range t.Columns() {
			if by := t.allClosed(func(other int) *int32 { return t.closer(in(place), other+1) }); by != nil {
				return fmt.Sprintf(unreachable, name, when, t.cite(by))
			}
			if t.ByPerson() {
				continue
			}
			if by := t.allClosed(func(other int) *int32 { return t.closer(in(other), place+1) }); by != nil {
				return fmt.Sprintf(stranded, t.Origin(place+1), when, t.cite(by))
			}
		}
	}
	return ""
}

// allClosed returns nil unless the route to or from every other station is closed.
func (t *closures) allClosed(closer func(other int) *int32) (by causes) {
	for other := range t.puzzle.Values {
		if *closer(other) == 0 {
			return nil
		}
		by.add(*closer(other))
	}
	return by
}

// reach is how many of some trains must and can run, and why.
type reach struct {
	least, most    int
	forced, closed causes
}

func (t *closures) reach(r route, cells []grid.Cell) (found reach) {
	for _, cell := range cells {
		t.extend(&found, t.fact(cell.Row, r))
	}
	return found
}

// extend adds one train to a reach.
func (t *closures) extend(found *reach, fact grid.Fact) {
	if closer := *t.closer(fact.Cell, fact.Value); closer != 0 {
		found.closed.add(closer)
		return
	}
	found.most++
	for value := 1; value <= t.puzzle.Values; value++ {
		if value != fact.Value && *t.closer(fact.Cell, value) == 0 {
			return
		}
	}
	found.least++
	for value := 1; value <= t.puzzle.Values; value++ {
		found.forced.add(*t.closer(fact.Cell, value))
	}
}

// brokenTally finds a total or a headcount that the open trains cannot meet.
func (t *closures) brokenTally() string {
	for _, statement := range t.statements {
		for _, rule := range statement.Rules {
			for _, tally := range rule.Tallies {
				if rule.Max > 0 || len(tally.If)+len(tally.Against) > 0 || len(tally.Facts) == 0 {
					continue
				}
				var found reach
				for _, fact := range tally.Facts {
					t.extend(&found, fact)
				}
				if clash := t.clash(found, Range{tally.Min, tally.Max}, statement); clash != "" {
					return t.matched(tally.Facts) + " occurs " + clash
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

func (t *closures) allLimits() (balances map[route]limit, counts []limit) {
	balances = map[route]limit{}
	for i, statement := range t.statements {
		for _, rule := range statement.Rules {
			for _, r := range t.limited(rule) {
				if l := (limit{r, rule, int32(i + 1)}); rule.Kind == grid.Count {
					counts = append(counts, l)
				} else if len(rule.Cells) == len(t.Periods) {
					balances[r] = l
				}
			}
		}
	}
	return balances, counts
}

// brokenLimit finds a route that must run more often than it may.
func (t *closures) brokenLimit() string {
	balances, counts := t.allLimits()
	for _, count := range counts {
		if obstacle := t.against(count, t.reach(count.route, count.Cells)); obstacle != "" {
			return obstacle
		}
		if balance, found := balances[count.route]; found {
			if obstacle := t.against(balance, t.reachWith(count, balance)); obstacle != "" {
				return obstacle
			}
		}
	}
	for _, r := range t.routes() {
		if balance, found := balances[r]; found {
			if obstacle := t.against(balance, t.reach(r, balance.Cells)); obstacle != "" {
				return obstacle
			}
		}
	}
	return ""
}

// reachWith is a route's reach over the whole day, when count governs part of it.
func (t *closures) reachWith(count, balance limit) reach {
	day, part := t.reach(count.route, balance.Cells), t.reach(count.route, count.Cells)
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

func (t *closures) against(l limit, found reach) string {
	if clash := t.clash(found, Range{l.Min, l.Max}, t.statements[l.statement-1]); clash != "" {
		return t.runs(l.route) + " " + clash
	}
	return ""
}

// clash ends a sentence on how a reach misses what a statement allows, or returns "".
func (t *closures) clash(found reach, allowed Range, statement grid.Statement) string {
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
		text += ", given " + t.cite(by)
	}
	text += ", against " + cite(statement)
	if isBalance(statement) {
		text += easeBalance
	}
	return text
}

// shortOfRoutes finds a station whose open routes, run as often as balance
// allows, do not fill the day.
func (t *closures) shortOfRoutes() string {
	balances, _ := t.allLimits()
	if t.ByPerson() || len(balances) < len(t.Stations)*len(t.Stations) {
		return ""
	}
	for station := range t.Stations {
		for _, sending := range []bool{false, true} {
			filled, name, by := 0, t.Stations[station], causes{}
			for other := range t.Stations {
				r := route{other, station}
				if sending {
					r, name = route{station, other}, t.Origin(station+1)
				}
				found := t.reach(r, balances[r].Cells)
				if filled += min(found.most, balances[r].Max); found.most < balances[r].Max {
					by = append(by, found.closed...)
				}
			}
			if filled < len(t.Periods) && len(by) > 0 {
				return fmt.Sprintf("under balance, %s has open %s for only %d of the %d periods, given %s%s",
					name, t.words().routes, filled, len(t.Periods), t.cite(by), easeBalance)
			}
		}
	}
	return ""
}
