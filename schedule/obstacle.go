package schedule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Obstacle says why the puzzle has no timetable, where counting alone shows it.
// Otherwise it returns "", and only a search can tell. The puzzle must be valid.
func (n *Names) Obstacle(puzzle *grid.Puzzle) string {
	t := &tally{Names: n, statements: puzzle.Statements, closedBy: make([]int32, n.train(len(n.Periods), route{}))}
	for i, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			t.closeBy(rule, i)
		}
	}
	for _, find := range []func() string{t.emptyPlace, t.brokenLimit, t.shortOfRoutes} {
		if obstacle := find(); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

// tally knows which trains the statements close.
type tally struct {
	*Names
	statements []grid.Statement
	// closedBy has, for each train, 1 more than the first statement to close it, or 0.
	closedBy []int32
}

func (t *tally) closeBy(rule grid.Rule, statement int) {
	closeTrain := func(period int, r route) {
		if by := &t.closedBy[t.train(period, r)]; *by == 0 {
			*by = int32(statement + 1)
		}
	}
	for _, cell := range rule.Cells {
		switch rule.Kind {
		case grid.Forbid:
			for _, value := range rule.Values {
				closeTrain(cell.Row, route{value - 1, cell.Column})
			}
		case grid.Allow:
			for other := range t.Stations {
				if !slices.Contains(rule.Values, other+1) {
					closeTrain(cell.Row, route{other, cell.Column})
				}
				if len(rule.Values) == 1 && other != cell.Column {
					closeTrain(cell.Row, route{rule.Values[0] - 1, other})
				}
			}
		default:
			return
		}
	}
}

// causes gathers the statements behind an obstacle.
type causes []int32

func (c *causes) add(by int32) {
	if by != 0 && !slices.Contains(*c, by) {
		*c = append(*c, by)
	}
}

// mostCited keeps a reason to a sentence.
const mostCited = 4

func (t *tally) cite(c causes) string {
	slices.Sort(c)
	var cited []string
	for _, by := range c[:min(len(c), mostCited)] {
		cited = append(cited, cite(t.statements[by-1]))
	}
	if len(c) > mostCited {
		cited = append(cited, fmt.Sprintf("%d more", len(c)-mostCited))
	}
	return strings.Join(cited, " and ")
}

// emptyPlace finds a station that can receive nothing, or send nothing, in a period.
func (t *tally) emptyPlace() string {
	for period, when := range t.Periods {
		for station := range t.Stations {
			if by := t.allClosed(period, func(from int) route { return route{from, station} }); by != nil {
				return fmt.Sprintf("nothing can reach %s in %s, given %s", t.Stations[station], when, t.cite(by))
			}
			if by := t.allClosed(period, func(to int) route { return route{station, to} }); by != nil {
				return fmt.Sprintf("%s has nowhere to go in %s, given %s", t.Origin(station+1), when, t.cite(by))
			}
		}
	}
	return ""
}

// allClosed returns nil unless the route to or from every other station is closed.
func (t *tally) allClosed(period int, with func(other int) route) (by causes) {
	for other := range t.Stations {
		closer := t.closedBy[t.train(period, with(other))]
		if closer == 0 {
			return nil
		}
		by.add(closer)
	}
	return by
}

// reach is how often a route must and can run in some periods, and why.
type reach struct {
	least, most    int
	forced, closed causes
}

func (t *tally) reach(r route, cells []grid.Cell) (found reach) {
	for _, cell := range cells {
		if closer := t.closedBy[t.train(cell.Row, r)]; closer != 0 {
			found.closed.add(closer)
			continue
		}
		found.most++
		rivals := t.closedBy[t.train(cell.Row, route{0, r.to}):][:len(t.Stations)]
		if slices.Index(rivals, 0) == r.from && !slices.Contains(rivals[r.from+1:], 0) {
			found.least++
			for _, closer := range rivals {
				found.forced.add(closer)
			}
		}
	}
	return found
}

// limit is one rule's least and most runs of one route.
type limit struct {
	route
	grid.Rule
	statement int32
}

func (t *tally) allLimits() (balances map[route]limit, counts []limit) {
	balances = map[route]limit{}
	for i, statement := range t.statements {
		for _, rule := range statement.Rules {
			for _, r := range t.limits(rule) {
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
func (t *tally) brokenLimit() string {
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
	for from := range t.Stations {
		for to := range t.Stations {
			if balance, found := balances[route{from, to}]; found {
				if obstacle := t.against(balance, t.reach(balance.route, balance.Cells)); obstacle != "" {
					return obstacle
				}
			}
		}
	}
	return ""
}

// reachWith is a route's reach over the whole day, when count governs part of it.
func (t *tally) reachWith(count, balance limit) reach {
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

const liftBalance = "; to lift balance, set balance: none (--balance none)"

func (t *tally) against(l limit, found reach) string {
	var fact string
	var by causes
	switch {
	case found.least > l.Max:
		fact, by = "at least "+times(found.least), found.forced
	case found.most < l.Min:
		fact, by = between(0, found.most, len(t.Periods)), found.closed
	default:
		return ""
	}
	text := t.runs(l.route) + " " + fact
	if len(by) > 0 {
		text += ", given " + t.cite(by)
	}
	text += ", against " + cite(t.statements[l.statement-1])
	if l.Kind == grid.Balance {
		text += liftBalance
	}
	return text
}

// shortOfRoutes finds a station whose open routes, run as often as balance
// allows, do not fill the day.
func (t *tally) shortOfRoutes() string {
	balances, _ := t.allLimits()
	if len(balances) < len(t.Stations)*len(t.Stations) {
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
			if slices.Sort(by); filled < len(t.Periods) && len(by) > 0 {
				return fmt.Sprintf("under balance, %s has open routes for only %d of the %d periods, given %s%s",
					name, filled, len(t.Periods), t.cite(slices.Compact(by)), liftBalance)
			}
		}
	}
	return ""
}
