package grid

import (
	"encoding/json"
	"fmt"
)

type storedStatement struct {
	Text  string       `json:"text"`
	Rules []storedRule `json:"rules"`
}

type storedRule struct {
	Kind       Kind           `json:"kind"`
	Cells      []storedCell   `json:"cells,omitzero"`
	Others     []storedCell   `json:"others,omitempty"`
	Groups     [][]storedCell `json:"groups,omitempty"`
	Values     []int          `json:"values,omitempty"`
	Min        int            `json:"min,omitempty"`
	Max        *int           `json:"max,omitempty"`
	Weights    []int          `json:"weights,omitempty"`
	Compare    string         `json:"compare,omitempty"`
	Tuples     [][]int        `json:"tuples,omitzero"`
	Expression string         `json:"expression,omitempty"`
	Pattern    string         `json:"pattern,omitempty"`
	Machine    *storedMachine `json:"machine,omitempty"`
	Rules      []storedRule   `json:"rules,omitempty"`
	Tallies    []Tally        `json:"tallies,omitempty"`
}

type storedMachine struct {
	Start  []int `json:"start"`
	Accept []int `json:"accept"`
	// Moves has a state, a value and the next state.
	Moves [][]int `json:"moves"`
}

// storedCell is [row, column], counted from 1, or the name of a cell. Extra cells
// are always named.
type storedCell struct {
	Cell
	name string
}

func (c storedCell) MarshalJSON() ([]byte, error) {
	if c.name != "" {
		return json.Marshal(c.name)
	}
	return fmt.Appendf(nil, "[%d,%d]", c.Row+1, c.Column+1), nil
}

func (c *storedCell) UnmarshalJSON(data []byte) error {
	if data[0] == '"' && len(data) > len(`""`) {
		return json.Unmarshal(data, &c.name)
	}
	var place []int
	if json.Unmarshal(data, &place) != nil || len(place) != 2 {
		return fmt.Errorf("a cell is [row, column] or a name, and not %.40s", data)
	}
	c.Cell = Cell{place[0] - 1, place[1] - 1}
	return nil
}

// codec turns the parts of one puzzle into their stored form and back. It keeps
// the first fault, so that its callers need not check each step.
type codec struct {
	Shape
	version int
	err     error
}

func (c *codec) check(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *codec) storeCell(cell Cell) storedCell {
	if _, _, extra := c.LayerOf(cell); extra {
		return storedCell{name: c.Name(cell)}
	}
	return storedCell{Cell: cell}
}

func (c *codec) loadCell(stored storedCell) Cell {
	if stored.name == "" {
		if c.Layered() && !c.Has(stored.Cell) {
			c.check(fmt.Errorf("%v is not a cell of this puzzle", stored.Cell))
		}
		return stored.Cell
	}
	cell, err := c.CellNamed(stored.name)
	c.check(err)
	return cell
}

func (c *codec) storeCells(cells []Cell) []storedCell { return each(cells, c.storeCell) }
func (c *codec) loadCells(cells []storedCell) []Cell  { return each(cells, c.loadCell) }

// storeRule writes, from version 2 on, what would otherwise be read as a default.
func (c *codec) storeRule(r Rule) storedRule {
	stored := storedRule{
		Kind: r.Kind, Cells: c.storeCells(r.Cells), Others: c.storeCells(r.Others), Groups: each(r.Groups, c.storeCells),
		Values: r.Values, Min: r.Min, Weights: r.Weights, Compare: string(r.Compare),
		Tuples: r.Tuples, Expression: r.Expression, Pattern: r.Pattern, Rules: each(r.Rules, c.storeRule), Tallies: r.Tallies,
	}
	if r.Max != 0 || c.version > 1 && r.Kind.Takes(PartRange) {
		stored.Max = &r.Max
	}
	if stored.Cells == nil && c.version > 1 && r.Kind.Takes(PartExceptions) {
		stored.Cells = []storedCell{}
	}
	if r.Func != nil {
		stored.Tuples = r.Passing(c.Shape)
	}
	if m := r.Machine; m != nil {
		stored.Machine = &storedMachine{m.Start, m.Accept, each(m.Moves, func(m Move) []int { return []int{m.From, m.Value, m.To} })}
	}
	return stored
}

func (c *codec) loadRule(stored storedRule) Rule {
	r := Rule{
		Kind: stored.Kind, Cells: c.loadCells(stored.Cells), Others: c.loadCells(stored.Others), Groups: each(stored.Groups, c.loadCells),
		Values: stored.Values, Min: stored.Min, Weights: stored.Weights,
		Tuples: stored.Tuples, Expression: stored.Expression, Pattern: stored.Pattern, Rules: each(stored.Rules, c.loadRule),
		Tallies: stored.Tallies,
	}
	var err error
	r.Compare, err = ParseComparison(stored.Compare)
	c.check(err)
	if r.Values == nil {
		r.Values = c.DefaultClue(r.Kind)
	}
	if stored.Max != nil {
		r.Max = *stored.Max
	} else if c.version > 1 && r.Kind.Takes(PartRange) {
		r.Max = len(r.Cells)
	}
	if r.Cells == nil && r.Kind.Takes(PartExceptions) && (stored.Cells != nil || c.version == 1) {
		r.Cells = []Cell{} // it spares no edge
	}
	if m := stored.Machine; m != nil {
		r.Machine = &Machine{m.Start, m.Accept, each(m.Moves, c.loadMove)}
	}
	return r
}

func (c *codec) loadMove(move []int) Move {
	if len(move) != 3 {
		c.check(fmt.Errorf("a move is a state, a value and the next state, and one has %d numbers", len(move)))
		return Move{}
	}
	return Move{move[0], move[1], move[2]}
}
