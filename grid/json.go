package grid

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// DocumentFormat stands in every document. A reader refuses fields that it does
// not know, since one of them might be a rule.
const DocumentFormat = "gridsat-puzzle"

// NewestVersion is the latest version of the stored formats. Every earlier one
// can be read too.
const NewestVersion = 2

// Document is the stored form of a puzzle. Embed it to add fields.
type Document struct {
	Format       string        `json:"format"`
	Version      int           `json:"version"`
	Values       int           `json:"values"`
	Lowest       *int          `json:"lowest,omitempty"`
	Box          string        `json:"box"`
	RowsOnly     bool          `json:"rows_only,omitempty"`
	Free         bool          `json:"free,omitempty"`
	Regions      Grid          `json:"regions,omitempty"`
	Subgrids     []storedCell  `json:"subgrids,omitempty"`
	FoundRegions int           `json:"found_regions,omitempty"`
	Layers       []storedLayer `json:"layers,omitempty"`
	// Givens has the main grid alone, and ExtraGivens the other cells, by name.
	Givens      Grid              `json:"puzzle"`
	ExtraGivens map[string]int    `json:"extra_givens,omitempty"`
	Statements  []storedStatement `json:"statements,omitempty"`
	Objective   *storedObjective  `json:"objective,omitempty"`
	Notes
}

type storedLayer struct {
	Name    string `json:"name"`
	Size    int    `json:"size,omitempty"`
	Columns int    `json:"columns,omitempty"`
	Values  int    `json:"values,omitempty"`
}

type storedObjective struct {
	Decimals int          `json:"decimals,omitempty"`
	Cost     bool         `json:"cost,omitempty"`
	Terms    []storedTerm `json:"terms"`

	Penalties  []Penalty  `json:"penalties,omitempty"`
	Goals      []SoftRule `json:"goals,omitempty"`
	Kept       Grid       `json:"kept,omitempty"`
	ChangeCost *int64     `json:"change_cost,omitempty"`
}

type storedTerm struct {
	Cell   storedCell `json:"cell"`
	Value  int        `json:"value"`
	Amount int64      `json:"amount"`
}

// Document returns the document of a valid puzzle.
func (p *Puzzle) Document() Document {
	c := &codec{Shape: p.Shape, version: p.FormatVersion()}
	d := Document{
		Format: DocumentFormat, Version: c.version, Values: p.Values, Box: p.Box.String(), RowsOnly: p.RowsOnly, Free: p.Free,
		Regions: p.Regions, Subgrids: c.storeCells(p.Subgrids), FoundRegions: p.FoundRegions,
		Layers: each(p.Extra, func(l Layer) storedLayer { return storedLayer(l) }),
		Givens: p.Main(p.Givens), Notes: p.Notes,
	}
	if p.Offset != 0 {
		d.Lowest = new(p.Lowest())
	}
	if p.Layered() {
		d.ExtraGivens = map[string]int{}
		for _, cell := range p.ExtraCells() {
			if value := p.Givens.At(cell); value != 0 {
				d.ExtraGivens[p.Name(cell)] = value
			}
		}
	}
	d.Statements = each(p.Statements, func(s Statement) storedStatement { return storedStatement{s.Text, each(s.Rules, c.storeRule)} })
	if o := p.Objective; o != nil {
		d.Objective = &storedObjective{o.Decimals, o.Cost, each(o.Terms, func(t Term) storedTerm {
			return storedTerm{c.storeCell(t.Cell), t.Value, t.Amount}
		}), o.Penalties, o.Goals, o.Kept, o.ChangeCost}
	}
	return d
}

// Puzzle returns the valid puzzle that the document holds, or a
// [*InputError]. Source is where the document stands.
func (d Document) Puzzle(source Source) (*Puzzle, error) {
	p, err := d.load(source)
	if err != nil {
		return nil, &InputError{Source: source, Err: err}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if err := p.ValidateSolution(); err != nil {
		return nil, err
	}
	return p, nil
}

func (d Document) load(source Source) (*Puzzle, error) {
	if d.Format != DocumentFormat || d.Version < 1 || d.Version > NewestVersion {
		return nil, fmt.Errorf("this is %q version %d, and only %q up to version %d can be read", d.Format, d.Version, DocumentFormat, NewestVersion)
	}
	shape, err := d.shape()
	if err != nil {
		return nil, err
	}
	c := &codec{Shape: shape, version: d.Version}
	p := &Puzzle{Shape: shape, Givens: shape.Extend(d.Givens), Notes: d.Notes, Source: source}
	for _, name := range slices.Sorted(maps.Keys(d.ExtraGivens)) {
		cell, err := shape.CellNamed(name)
		if err != nil || cell.Row < shape.Rows {
			return nil, cmp.Or(err, fmt.Errorf("%.40q is not an extra cell", name))
		}
		p.Givens[cell.Row][cell.Column] = d.ExtraGivens[name]
	}
	p.Statements = each(d.Statements, func(s storedStatement) Statement {
		return Statement{Text: s.Text, Source: source, Rules: each(s.Rules, c.loadRule)}
	})
	p.Finish()
	if d.Version == 1 {
		p.spareBannedMarks()
	}
	if o := d.Objective; o != nil {
		p.Objective = &Objective{Decimals: o.Decimals, Cost: o.Cost, Terms: each(o.Terms, func(t storedTerm) Term {
			return Term{Cell: c.loadCell(t.Cell), Value: t.Value, Amount: t.Amount}
		}), Penalties: o.Penalties, Goals: o.Goals, Kept: o.Kept, ChangeCost: o.ChangeCost}
	}
	return p, c.err
}

func (d Document) shape() (Shape, error) {
	box, err := ParseBox(d.Box)
	if err != nil {
		return Shape{}, err
	}
	var plain codec
	s := Shape{
		Rows: len(d.Givens), Values: d.Values, Box: box, RowsOnly: d.RowsOnly, Free: d.Free,
		Regions: d.Regions, Subgrids: plain.loadCells(d.Subgrids), FoundRegions: d.FoundRegions,
		Extra: each(d.Layers, func(l storedLayer) Layer { return Layer(l) }),
	}
	if s.Rows > 0 {
		s.Columns = len(d.Givens[0])
	}
	if d.Lowest != nil {
		s.Offset = *d.Lowest - 1
	}
	return s, cmp.Or(plain.err, s.validate())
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
		return fmt.Errorf("this is not %s up to version %d: %w", DocumentFormat, NewestVersion, err)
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
