package format

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// Variant is what turns a plain puzzle into a variant. The zero value changes nothing.
type Variant struct {
	// Shape is one of [grid.ShapeNames].
	Shape string
	// Rules names some of [grid.GlobalRules].
	Rules []string
	// Regions is a letter map, a row a line or all on one line.
	Regions string
	// RegionsFile names the map's file in messages.
	RegionsFile string
	// Word spells these options where they stand as the source of a rule.
	Word OptionWords
}

// ReadRegions reads a file that holds a letter map, for [Variant.Regions].
func ReadRegions(r io.Reader, file string) (string, error) {
	data, err := source.ReadAll(r, file, "", variant.MaxBytes)
	if err == nil && strings.TrimSpace(string(data)) == "" {
		err = errors.New("the file is empty")
	}
	return string(data), err
}

// IsInline reports whether text is a link or a killer string, even a faulty one.
func IsInline(text string) bool {
	return slices.ContainsFunc(pieces, func(piece gridtext.Piece) bool { return piece.Claims(text) })
}

// Side returns the side of the grid that Regions maps, or 0 if it maps none.
func (v Variant) Side() int {
	file, err := variant.ReadRegions(v.Regions, grid.Source{})
	if err != nil {
		return 0
	}
	return file.Puzzle.Values
}

func (v Variant) validate() error {
	if _, err := grid.ParseShape(v.Shape); v.Shape != "" && err != nil {
		return grid.OptionErrorf("%v: %w", grid.Option{Name: "shape"}, err)
	}
	for _, name := range v.Rules {
		if _, err := grid.ParseGlobalRule(name); err != nil {
			return grid.OptionErrorf("%v: %w", grid.Option{Name: "rules"}, err)
		}
	}
	return nil
}

// Empty returns the variant with no givens. The shape serves unless v names one.
func (v Variant) Empty(shape grid.Shape) (*grid.Puzzle, error) {
	if err := v.validate(); err != nil {
		return nil, err
	}
	if v.Shape != "" {
		shape, _ = grid.ParseShape(v.Shape)
	}
	puzzle, err := grid.New(shape)
	if err != nil {
		return nil, err
	}
	return puzzle, v.apply(puzzle)
}

func (v Variant) apply(p *grid.Puzzle) (err error) {
	if named, _ := grid.ParseShape(v.Shape); v.Shape != "" && !slices.Equal(named.Subgrids, p.Subgrids) {
		return &grid.InputError{Source: p.Source, Err: grid.OptionErrorf("this puzzle is no %s: %v is for a plain text grid of %d rows by %d columns",
			v.Shape, grid.Option{Name: "shape"}, named.Rows, named.Columns)}
	}
	if v.Regions != "" {
		if p.Regions != nil {
			return &grid.InputError{Source: p.Source, Err: grid.OptionErrorf("this puzzle has regions of its own: leave out %v", grid.Option{Name: "regions"})}
		}
		source := grid.Source{File: v.RegionsFile, Line: 1}
		if v.RegionsFile == "" {
			source = grid.Source{File: v.Word.of("regions", "")}
		}
		if p.Shape, err = variant.WithRegions(p.Shape, v.Regions, source); err != nil {
			return err
		}
	}
	for _, name := range v.Rules {
		rule, _ := grid.ParseGlobalRule(name)
		rule = p.Sparing(rule)
		p.Statements = append(p.Statements, grid.Statement{Text: rule.String(), Source: grid.Source{File: v.Word.of("rules", "")}, Rules: []grid.Rule{rule}})
	}
	return p.Validate()
}

// applyTo makes a puzzle the variant. If there is none to make, it refuses a
// puzzle that is plainly one.
func (v *Variant) applyTo(f *variant.Entry) error {
	p := f.Puzzle
	if v.Shape != "" || v.Regions != "" || len(v.Rules) > 0 {
		f.BoxAssumed = f.BoxAssumed && v.Regions == ""
		if err := v.apply(p); err != nil {
			return err
		}
	}
	const subgridSide = 9 // in every named shape
	if p.Rows <= subgridSide || !p.Plain() || !f.BoxAssumed {
		return nil
	}
	if hint := gridtext.ShapeHint(p.Givens); hint != nil {
		return &grid.InputError{Source: p.Source, Err: grid.OptionErrorf("%w, or for one large grid %v", hint, grid.Option{Name: "box", Value: p.Box.String()})}
	}
	return nil
}
