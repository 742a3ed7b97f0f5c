package schedule

import (
	"cmp"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// compiler builds the puzzle of one problem.
type compiler struct {
	*Problem
	periodIndex, fromIndex, toIndex *spelling.Index

	puzzle   *grid.Puzzle
	warnings []string
	// matched counts the trains that the rules so far have matched.
	matched int
}

func newCompiler(p *Problem) (*compiler, error) {
	if err := p.validateLists(); err != nil {
		return nil, &grid.InputError{Source: p.Source, Err: err}
	}
	if err := p.validateBox(); err != nil {
		return nil, &grid.InputError{Source: cmp.Or(p.BoxSource, p.Source), Err: err}
	}
	puzzle, err := grid.New(p.shape())
	if err != nil {
		return nil, err
	}
	puzzle.Source = p.Source
	c := &compiler{
		Problem: p, puzzle: puzzle,
		periodIndex: spelling.NewIndex("period", p.Periods), toIndex: spelling.NewIndex("station", p.Stations),
	}
	if c.fromIndex = c.toIndex; p.roster() {
		c.fromIndex = spelling.NewIndex("origin", p.Origins)
	}
	return c, nil
}

func (c *compiler) state(text string, source grid.Source, rules []grid.Rule) {
	c.puzzle.Statements = append(c.puzzle.Statements, grid.Statement{Text: text, Source: source, Rules: rules})
}

func (c *compiler) addBalance() {
	if c.Unbalanced {
		return
	}
	periods, stations := len(c.Periods), len(c.Stations)
	least, most := periods/stations, (periods+stations-1)/stations
	rules := make([]grid.Rule, stations)
	for station := range rules {
		rules[station] = grid.Rule{Kind: grid.Balance, Cells: cellsOf(span(0, periods), station), Min: least, Max: most}
	}
	subject := "each route and each rest runs"
	if c.roster() {
		subject = "each origin goes to each destination"
	}
	c.state(fmt.Sprintf("balance: %s %s", subject, between(least, most, periods)), c.BalanceSource, rules)
}

func (c *compiler) addBoxes() {
	box := c.box()
	if box == (grid.Box{}) {
		return
	}
	var rules []grid.Rule
	for top := 0; top < len(c.Periods); top += box.Rows {
		for left := 0; left < len(c.Stations); left += box.Columns {
			rules = append(rules, grid.Rule{Kind: grid.Distinct, Cells: cellsOf(span(top, box.Rows), span(left, box.Columns)...)})
		}
	}
	c.state(fmt.Sprintf("boxes: each %v box (periods x stations) holds each origin once", box), c.BoxSource, rules)
}

func cellsOf(periods []int, stations ...int) []grid.Cell {
	cells := make([]grid.Cell, 0, len(periods)*len(stations))
	for _, period := range periods {
		for _, station := range stations {
			cells = append(cells, grid.Cell{Row: period, Column: station})
		}
	}
	return cells
}

// ruleOn returns a rule about one route in some periods.
func ruleOn(kind grid.Kind, r route, periods []int) grid.Rule {
	return grid.Rule{Kind: kind, Cells: cellsOf(periods, r.to), Values: []int{r.from + 1}}
}

// during words a choice of periods, to end a sentence.
func (n *Names) during(periods []int) string {
	if len(periods) == len(n.Periods) && len(periods) > 1 {
		return " in every period"
	}
	return " in " + list(n.Periods, periods, "and")
}
