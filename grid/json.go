package grid

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// DocumentFormat and documentVersion stand in every document. A reader refuses fields that it
// does not know, since one of them might be a rule.
const (
	DocumentFormat  = "gridsat-puzzle"
	documentVersion = 1
)

// Document is the stored form of a puzzle. Embed it to add fields.
type Document struct {
	Format     string            `json:"format"`
	Version    int               `json:"version"`
	Values     int               `json:"values"`
	Box        string            `json:"box"`
	RowsOnly   bool              `json:"rows_only,omitempty"`
	Regions    Grid              `json:"regions,omitempty"`
	Subgrids   []storedCell      `json:"subgrids,omitempty"`
	Givens     Grid              `json:"puzzle"`
	Statements []storedStatement `json:"statements,omitempty"`
	Objective  *storedObjective  `json:"objective,omitempty"`
	Notes
}

type storedStatement struct {
	Text  string       `json:"text"`
	Rules []storedRule `json:"rules"`
}

type storedRule struct {
	Kind   Kind         `json:"kind"`
	Cells  []storedCell `json:"cells,omitempty"`
	Others []storedCell `json:"others,omitempty"`
	Values []int        `json:"values,omitempty"`
	Min    int          `json:"min,omitempty"`
	Max    int          `json:"max,omitempty"`
}

type storedObjective struct {
	Decimals int          `json:"decimals,omitempty"`
	Cost     bool         `json:"cost,omitempty"`
	Terms    []storedTerm `json:"terms"`
}

type storedTerm struct {
	Cell   storedCell `json:"cell"`
	Value  int        `json:"value"`
	Amount int64      `json:"amount"`
}

// storedCell is a row and a column, counted from 1.
type storedCell [2]int

func storeCell(c Cell) storedCell { return storedCell{c.Row + 1, c.Column + 1} }
func loadCell(c storedCell) Cell  { return Cell{Row: c[0] - 1, Column: c[1] - 1} }

// Document returns the document of a puzzle.
func (p *Puzzle) Document() Document {
	d := Document{Format: DocumentFormat, Version: documentVersion, Values: p.Values, Box: p.Box.String(), RowsOnly: p.RowsOnly, Givens: p.Givens, Notes: p.Notes}
	d.Regions, d.Subgrids = p.Regions, each(p.Subgrids, storeCell)
	d.Statements = each(p.Statements, func(s Statement) storedStatement {
		return storedStatement{s.Text, each(s.Rules, func(r Rule) storedRule {
			return storedRule{r.Kind, each(r.Cells, storeCell), each(r.Others, storeCell), r.Values, r.Min, r.Max}
		})}
	})
	if o := p.Objective; o != nil {
		d.Objective = &storedObjective{o.Decimals, o.Cost, each(o.Terms, func(t Term) storedTerm {
			return storedTerm{storeCell(t.Cell), t.Value, t.Amount}
		})}
	}
	return d
}

// Puzzle returns the valid puzzle that the document holds, or a
// [*InputError]. Source is where the document stands.
func (d Document) Puzzle(source Source) (*Puzzle, error) {
	if d.Format != DocumentFormat || d.Version != documentVersion {
		return nil, &InputError{Source: source, Err: fmt.Errorf("this is %q version %d, and only %q version %d can be read", d.Format, d.Version, DocumentFormat, documentVersion)}
	}
	box, err := ParseBox(d.Box)
	if err != nil {
		return nil, &InputError{Source: source, Err: err}
	}
	p := &Puzzle{Shape: Shape{Rows: len(d.Givens), Values: d.Values, Box: box, RowsOnly: d.RowsOnly}, Givens: d.Givens, Notes: d.Notes, Source: source}
	p.Regions, p.Subgrids = d.Regions, each(d.Subgrids, loadCell)
	if p.Rows > 0 {
		p.Columns = len(d.Givens[0])
	}
	p.Statements = each(d.Statements, func(s storedStatement) Statement {
		return Statement{Text: s.Text, Source: source, Rules: each(s.Rules, func(r storedRule) Rule {
			return Rule{Kind: r.Kind, Cells: each(r.Cells, loadCell), Others: each(r.Others, loadCell), Values: r.Values, Min: r.Min, Max: r.Max}
		})}
	})
	if o := d.Objective; o != nil {
		p.Objective = &Objective{Decimals: o.Decimals, Cost: o.Cost, Terms: each(o.Terms, func(t storedTerm) Term {
			return Term{Cell: loadCell(t.Cell), Value: t.Value, Amount: t.Amount}
		})}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if err := p.ValidateSolution(); err != nil {
		return nil, err
	}
	return p, nil
}

// MarshalJSON writes the puzzle's [Document].
func (p *Puzzle) MarshalJSON() ([]byte, error) { return json.Marshal(p.Document()) }

// UnmarshalJSON reads a [Document], and refuses a malformed puzzle.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	var d Document
	if err := DecodeDocument(data, &d); err != nil {
		return &InputError{Err: err}
	}
	read, err := d.Puzzle(Source{})
	if err == nil {
		*p = *read
	}
	return err
}

// DecodeDocument fills a Document, or a struct that embeds one.
func DecodeDocument[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("this is not %s version %d: %w", DocumentFormat, documentVersion, err)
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
