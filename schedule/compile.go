package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// compiler builds the puzzle of one problem.
type compiler struct {
	*Problem
	ctx                             context.Context
	periodIndex, fromIndex, toIndex *spelling.Index

	puzzle *grid.Puzzle
	// objective becomes the puzzle's, unless it stays empty.
	objective grid.Objective
	warnings  []string
	// matched counts the trains that the rules so far have matched.
	matched int
}

func newCompiler(ctx context.Context, asked *Problem) (*compiler, error) {
	p := *asked
	p.MissingTerms = 0
	if err := p.validateLists(); err != nil {
		return nil, withSource(err, p.Source)
	}
	if err := p.validateBox(); err != nil {
		return nil, &grid.InputError{Source: cmp.Or(p.BoxSource, p.Source), Err: err}
	}
	puzzle, err := grid.New(p.shape())
	if err != nil {
		return nil, withSource(err, p.Source)
	}
	puzzle.Source = p.Source
	if p.Balance == "" && p.ByPerson() {
		p.Balance = NoBalance
	}
	p.Balance = cmp.Or(p.Balance, Even)
	return &compiler{
		Problem: &p, ctx: ctx, puzzle: puzzle,
		objective:   grid.Objective{Decimals: p.Decimals, Cost: p.Cost},
		periodIndex: spelling.NewIndex("period", p.Periods),
		fromIndex:   spelling.NewIndex(p.words().origin, p.origins()),
		toIndex:     spelling.NewIndex(p.words().station, p.destinations()),
	}, nil
}

// withSource gives an error a source, unless it has one.
func withSource(err error, source grid.Source) error {
	if input, is := errors.AsType[*grid.InputError](err); is {
		return &grid.InputError{Source: cmp.Or(input.Source, source), Err: input.Err}
	}
	return &grid.InputError{Source: source, Err: err}
}

func (c *compiler) state(text string, source grid.Source, rules ...grid.Rule) {
	c.puzzle.Statements = append(c.puzzle.Statements, grid.Statement{Text: text, Source: source, Rules: rules})
}

// countMatched adds trains to those that the rules have matched, which are limited. Every
// rule passes here, so it also reports the end of the context.
func (c *compiler) countMatched(trains int) error {
	c.matched += trains
	if c.matched > maxMatched {
		return fmt.Errorf("the rules match more than the limit of %d %ss in all", maxMatched, c.words().train)
	}
	return c.ctx.Err()
}

func tallied(tallies []grid.Tally) grid.Rule { return grid.Rule{Kind: grid.Tallied, Tallies: tallies} }

// addObjective adds the timetable to keep, and gives the puzzle its objective.
func (c *compiler) addObjective() error {
	o := c.objective
	o.Kept, o.ChangeCost = c.Keep, c.ChangeCost
	if c.Keep == nil && c.ChangeCost != nil {
		return errors.New("a cost for each change needs a timetable to keep")
	}
	if o.Priced() || o.Ranked() {
		c.puzzle.Objective = &o
	}
	return nil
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
	text := "boxes: each %v box (periods x stations) holds each origin once"
	if c.Roster() {
		text = "boxes: each %v box (periods x posts) holds each person once"
	}
	c.state(fmt.Sprintf(text, box), c.BoxSource, rules...)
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
func (n *Names) ruleOn(kind grid.Kind, r route, periods []int) grid.Rule {
	fact := n.fact(0, r)
	return grid.Rule{Kind: kind, Cells: cellsOf(periods, fact.Cell.Column), Values: []int{fact.Value}}
}
