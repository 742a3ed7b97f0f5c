package schedule

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Timetable is a solution in the planner's terms. Profits are in the units of the
// puzzle's objective, where a cost is negative.
type Timetable struct {
	// Trains[i][j] is the train that reaches station j in period i.
	Trains [][]Train
	// Profits has the sum of each period, and Total their sum.
	Profits []int64
	Total   int64
}

// Train is one cell of a timetable.
type Train struct {
	From   string
	Rests  bool
	Profit int64
	// Unpriced marks a train that the table of profits left out.
	Unpriced bool
}

// Timetable names and prices a solution of the puzzle that the names belong to.
func (n *Names) Timetable(puzzle *grid.Puzzle, solution grid.Grid) Timetable {
	t := Timetable{Trains: make([][]Train, len(solution)), Profits: make([]int64, len(solution))}
	for period, values := range solution {
		for station, value := range values {
			rests := n.isRest(route{value - 1, station})
			t.Trains[period] = append(t.Trains[period], Train{From: n.Origin(value), Rests: rests, Unpriced: !rests && puzzle.Objective != nil})
		}
	}
	if puzzle.Objective == nil {
		return t
	}
	for _, term := range puzzle.Objective.Terms {
		if solution.At(term.Cell) == term.Value {
			train := &t.Trains[term.Cell.Row][term.Cell.Column]
			train.Unpriced = false
			train.Profit += term.Amount
			t.Profits[term.Cell.Row] += term.Amount
			t.Total += term.Amount
		}
	}
	return t
}

// Verify is [grid.Puzzle.Verify] in the planner's words.
func (n *Names) Verify(puzzle *grid.Puzzle, g grid.Grid) error {
	fault := puzzle.Verify(g)
	if fault == nil || len(g) != len(n.Periods) {
		return fault
	}
	for period, values := range g {
		if len(values) != len(n.Stations) || slices.Min(values) < 0 || slices.Max(values) > len(values) {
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
	for station, value := range values {
		if value == 0 {
			return fmt.Errorf("%s has no train in %s", n.Stations[station], n.Periods[period])
		}
		if first := slices.Index(values, value); first < station {
			return fmt.Errorf("%s is used twice in %s: %s, and %s", n.Origin(value), n.Periods[period],
				n.describe(route{value - 1, first}), n.describe(route{value - 1, station}))
		}
	}
	return nil
}

// breach says how a full timetable breaks a rule, or returns "".
func (n *Names) breach(rule grid.Rule, g grid.Grid) string {
	for i, cell := range rule.Cells {
		value := g.At(cell)
		listed := slices.Contains(rule.Values, value)
		if rule.Kind == grid.Allow && !listed || rule.Kind == grid.Forbid && listed {
			return n.runs(route{value - 1, cell.Column}) + " in " + n.Periods[cell.Row]
		}
		if rule.Kind != grid.Distinct {
			continue
		}
		if first := slices.IndexFunc(rule.Cells, func(c grid.Cell) bool { return g.At(c) == value }); first < i {
			return n.Describe(rule.Cells[first], value) + " and " + n.Describe(cell, value) + " share a box"
		}
	}
	for _, l := range n.limits(rule) {
		count := 0
		for _, cell := range rule.Cells {
			if g.At(cell) == l.from+1 {
				count++
			}
		}
		if count < rule.Min || count > rule.Max {
			return n.runs(l) + " " + times(count)
		}
	}
	return ""
}

// limits lists the routes that a rule holds between its Min and Max over its cells.
func (n *Names) limits(rule grid.Rule) (routes []route) {
	if len(rule.Cells) == 0 || slices.ContainsFunc(rule.Cells, func(c grid.Cell) bool { return c.Column != rule.Cells[0].Column }) {
		return nil
	}
	to := rule.Cells[0].Column
	switch {
	case rule.Kind == grid.Balance:
		for from := range n.Stations {
			routes = append(routes, route{from, to})
		}
	case rule.Kind == grid.Count && len(rule.Values) == 1:
		routes = []route{{rule.Values[0] - 1, to}}
	}
	return routes
}

// cite quotes a statement with its place.
func cite(s grid.Statement) string {
	if s.Source.Line == 0 {
		return `"` + s.Text + `"`
	}
	return fmt.Sprintf(`"%s" (%v)`, s.Text, s.Source)
}
