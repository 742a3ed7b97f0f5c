// Package puzzlejson stores everything that a puzzle means as one JSON object.
// Only the places where things were said are left behind.
package puzzlejson

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// Format and Version stand in every document. A reader refuses fields that it
// does not know, since one of them might be a rule.
const (
	Format  = "gridsat-puzzle"
	Version = 1
)

// Document is the stored form of a puzzle. Embed it to add fields.
type Document struct {
	Format     string      `json:"format"`
	Version    int         `json:"version"`
	Values     int         `json:"values"`
	Box        string      `json:"box"`
	RowsOnly   bool        `json:"rows_only,omitempty"`
	Regions    grid.Grid   `json:"regions,omitempty"`
	Subgrids   []cell      `json:"subgrids,omitempty"`
	Givens     grid.Grid   `json:"puzzle"`
	Statements []statement `json:"statements,omitempty"`
	Objective  *objective  `json:"objective,omitempty"`
}

type statement struct {
	Text  string `json:"text"`
	Rules []rule `json:"rules"`
}

type rule struct {
	Kind   grid.Kind `json:"kind"`
	Cells  []cell    `json:"cells,omitempty"`
	Others []cell    `json:"others,omitempty"`
	Values []int     `json:"values,omitempty"`
	Min    int       `json:"min,omitempty"`
	Max    int       `json:"max,omitempty"`
}

type objective struct {
	Decimals int    `json:"decimals,omitempty"`
	Cost     bool   `json:"cost,omitempty"`
	Terms    []term `json:"terms"`
}

type term struct {
	Cell   cell  `json:"cell"`
	Value  int   `json:"value"`
	Amount int64 `json:"amount"`
}

// cell is a row and a column, counted from 1.
type cell [2]int

func storeCell(c grid.Cell) cell { return cell{c.Row + 1, c.Column + 1} }
func loadCell(c cell) grid.Cell  { return grid.Cell{Row: c[0] - 1, Column: c[1] - 1} }

// From returns the document of a puzzle.
func From(p *grid.Puzzle) Document {
	d := Document{Format: Format, Version: Version, Values: p.Values, Box: p.Box.String(), RowsOnly: p.RowsOnly, Givens: p.Givens}
	d.Regions, d.Subgrids = p.Regions, each(p.Subgrids, storeCell)
	d.Statements = each(p.Statements, func(s grid.Statement) statement {
		return statement{s.Text, each(s.Rules, func(r grid.Rule) rule {
			return rule{r.Kind, each(r.Cells, storeCell), each(r.Others, storeCell), r.Values, r.Min, r.Max}
		})}
	})
	if o := p.Objective; o != nil {
		d.Objective = &objective{o.Decimals, o.Cost, each(o.Terms, func(t grid.Term) term {
			return term{storeCell(t.Cell), t.Value, t.Amount}
		})}
	}
	return d
}

// Puzzle returns the valid puzzle that the document holds, or a
// [*grid.InputError]. Source is where the document stands.
func (d Document) Puzzle(source grid.Source) (*grid.Puzzle, error) {
	if d.Format != Format || d.Version != Version {
		return nil, &grid.InputError{Source: source, Err: fmt.Errorf("this is %q version %d, and only %q version %d can be read", d.Format, d.Version, Format, Version)}
	}
	box, err := grid.ParseBox(d.Box)
	if err != nil {
		return nil, &grid.InputError{Source: source, Err: err}
	}
	p := &grid.Puzzle{Shape: grid.Shape{Rows: len(d.Givens), Values: d.Values, Box: box, RowsOnly: d.RowsOnly}, Givens: d.Givens, Source: source}
	p.Regions, p.Subgrids = d.Regions, each(d.Subgrids, loadCell)
	if p.Rows > 0 {
		p.Columns = len(d.Givens[0])
	}
	p.Statements = each(d.Statements, func(s statement) grid.Statement {
		return grid.Statement{Text: s.Text, Source: source, Rules: each(s.Rules, func(r rule) grid.Rule {
			return grid.Rule{Kind: r.Kind, Cells: each(r.Cells, loadCell), Others: each(r.Others, loadCell), Values: r.Values, Min: r.Min, Max: r.Max}
		})}
	})
	if o := d.Objective; o != nil {
		p.Objective = &grid.Objective{Decimals: o.Decimals, Cost: o.Cost, Terms: each(o.Terms, func(t term) grid.Term {
			return grid.Term{Cell: loadCell(t.Cell), Value: t.Value, Amount: t.Amount}
		})}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return p, nil
}

// Marshal returns the puzzle as one line of JSON, with no newline.
func Marshal(p *grid.Puzzle) []byte {
	data, _ := json.Marshal(From(p)) // plain data cannot fail
	return data
}

// Unmarshal reads what [Marshal] wrote.
func Unmarshal(data []byte, source grid.Source) (*grid.Puzzle, error) {
	var d Document
	if err := Decode(data, &d); err != nil {
		return nil, &grid.InputError{Source: source, Err: err}
	}
	return d.Puzzle(source)
}

// Decode fills a Document, or a struct that embeds one.
func Decode[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("this is not %s version %d: %w", Format, Version, err)
	}
	return nil
}

// each converts a list, and keeps an empty one nil.
func each[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}
