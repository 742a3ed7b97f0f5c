package schedule

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Verify is [grid.Puzzle.Verify] in the planner's words.
func (n *Names) Verify(puzzle *grid.Puzzle, g grid.Grid) error {
	fault := puzzle.Verify(g)
	if fault == nil || len(g) != puzzle.Rows {
		return fault
	}
	for period, values := range g {
		if len(values) != puzzle.Columns || slices.Min(values) < 0 || slices.Max(values) > puzzle.Values {
			return fault
		}
		if err := n.verifyPeriod(period, values); err != nil {
			return err
		}
	}
	for _, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			if breach := n.breach(rule, g); breach != "" {
				return fmt.Errorf("%s, against %s", breach, cite(statement))
			}
		}
	}
	return fault
}

func (n *Names) verifyPeriod(period int, values []int) error {
	when := n.Periods[period]
	for column, value := range values {
		first := slices.Index(values, value)
		switch {
		case value == 0 && n.ByPerson():
			return fmt.Errorf("%s is neither on a post nor off in %s", n.Origins[column], when)
		case value == 0 && n.Roster():
			return fmt.Errorf("%s has nobody in %s", n.Stations[column], when)
		case value == 0:
			return fmt.Errorf("%s has no train in %s", n.Stations[column], when)
		case first < column && !n.ByPerson():
			return fmt.Errorf("%s is used twice in %s: %s, and %s", n.Origin(value), when,
				n.describe(n.routeOf(first, value)), n.describe(n.routeOf(column, value)))
		}
	}
	return nil
}

// breach says how a full timetable breaks a rule, or returns "".
func (n *Names) breach(rule grid.Rule, g grid.Grid) string {
	if grid.Breaches(rule.Tallies, g) > rule.Max {
		first := slices.IndexFunc(rule.Tallies, func(t grid.Tally) bool { return t.Breaches(g) > 0 })
		return n.tallyBreach(rule.Tallies[first], g)
	}
	for i, cell := range rule.Cells {
		value := g.At(cell)
		listed := slices.Contains(rule.Values, value)
		if rule.Kind == grid.Allow && !listed || rule.Kind == grid.Forbid && listed {
			return n.occurs(grid.Fact{Cell: cell, Value: value})
		}
		if rule.Kind != grid.Distinct {
			continue
		}
		if first := slices.IndexFunc(rule.Cells, func(c grid.Cell) bool { return g.At(c) == value }); first < i {
			return n.Describe(rule.Cells[first], value) + " and " + n.Describe(cell, value) + " share a box"
		}
	}
	for _, r := range n.countedRoutes(rule) {
		count := 0
		for _, cell := range rule.Cells {
			if n.routeOf(cell.Column, g.At(cell)) == r {
				count++
			}
		}
		if count < rule.Min || count > rule.Max {
			return n.runs(r) + " " + times(count)
		}
	}
	return ""
}

// occurs words a true fact: "A to B runs in noon".
func (n *Names) occurs(fact grid.Fact) string {
	return n.runs(n.routeOf(fact.Cell.Column, fact.Value)) + " in " + n.Periods[fact.Cell.Row]
}

func (n *Names) tallyBreach(tally grid.Tally, g grid.Grid) string {
	held := func(facts []grid.Fact) []grid.Fact {
		return slices.DeleteFunc(slices.Clone(facts), func(f grid.Fact) bool { return g.At(f.Cell) != f.Value })
	}
	causes, found := held(tally.If), held(tally.Facts)
	switch {
	case len(causes) > 0 && len(found) > 0:
		return n.occurs(causes[0]) + " and " + n.occurs(found[0])
	case len(causes) > 0:
		return n.occurs(causes[0]) + " and what must follow does not"
	case len(tally.Facts) == 0:
		return "nothing matches"
	case len(tally.Against) > 0:
		return fmt.Sprintf("%s occurs %s and %s %s", n.describeFacts(tally.Facts), times(len(found)), n.describeFacts(tally.Against), times(len(held(tally.Against))))
	}
	return n.describeFacts(tally.Facts) + " occurs " + times(len(found))
}

// describeFacts words some facts as the pattern that they come from: "any resting in noon".
func (n *Names) describeFacts(facts []grid.Fact) string {
	m := match{rests: true}
	for _, fact := range facts {
		r := n.routeOf(fact.Cell.Column, fact.Value)
		m.periods, m.from, m.to = append(m.periods, fact.Cell.Row), append(m.from, r.from), append(m.to, r.to)
		m.rests = m.rests && n.isRest(r)
	}
	for _, places := range []*[]int{&m.periods, &m.from, &m.to} {
		slices.Sort(*places)
		*places = slices.Compact(*places)
	}
	return n.subject(m, "or") + n.duringSome("in", m.periods)
}

// countedRoutes lists the routes whose runs in a rule's cells must number from its Min to its Max.
func (n *Names) countedRoutes(rule grid.Rule) (routes []route) {
	if len(rule.Cells) == 0 || slices.ContainsFunc(rule.Cells, func(c grid.Cell) bool { return c.Column != rule.Cells[0].Column }) {
		return nil
	}
	column := rule.Cells[0].Column
	switch {
	case rule.Kind == grid.Balance:
		for place := range n.Values() {
			routes = append(routes, n.routeOf(column, place+1))
		}
	case rule.Kind == grid.Count && len(rule.Values) == 1:
		routes = []route{n.routeOf(column, rule.Values[0])}
	}
	return routes
}
