package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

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
func IsInline(text string) bool { return variant.IsLink(text) || variant.IsKiller(text) }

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
		return fmt.Errorf("--shape: %w", err)
	}
	for _, name := range v.Rules {
		if _, err := grid.ParseGlobalRule(name); err != nil {
			return fmt.Errorf("--rules: %w", err)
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
		return &grid.InputError{Source: p.Source, Err: fmt.Errorf("this puzzle is no %s: --shape is for a plain text grid of %d rows by %d columns", v.Shape, named.Rows, named.Columns)}
	}
	if v.Regions != "" {
		if p.Regions != nil {
			return &grid.InputError{Source: p.Source, Err: errors.New("this puzzle has regions of its own: leave out --regions")}
		}
		source := grid.Source{File: v.RegionsFile, Line: 1}
		if v.RegionsFile == "" {
			source = grid.Source{File: "--regions"}
		}
		if p.Shape, err = variant.WithRegions(p.Shape, v.Regions, source); err != nil {
			return err
		}
	}
	for _, name := range v.Rules {
		rule, _ := grid.ParseGlobalRule(name)
		rule = variant.GlobalRule(p, rule.Kind)
		p.Statements = append(p.Statements, grid.Statement{Text: rule.String(), Source: grid.Source{File: "--rules"}, Rules: []grid.Rule{rule}})
	}
	return p.Validate()
}

// varied passes each puzzle on as the options' variant, or with a hint that it is one.
func (r *reader) varied(yield func(Entry, error) bool) func(Entry, error) bool {
	v := &r.Variant
	return func(entry Entry, err error) bool {
		switch {
		case err != nil || r.Like != nil:
		case v.Shape != "" || v.Regions != "" || len(v.Rules) > 0:
			entry.boxAssumed = entry.boxAssumed && v.Regions == ""
			if err = v.apply(entry.Puzzle); err != nil {
				entry = Entry{Index: entry.Index, Columns: entry.Columns}
				break
			}
			fallthrough
		default:
			if p := entry.Puzzle; p.Rows > subgridSide && p.Plain() && entry.boxAssumed {
				if hint := shapeHint(p.Givens); hint != "" {
					entry.Warnings = append(slices.Clip(entry.Warnings), hint)
				}
			}
		}
		return yield(entry, err)
	}
}

// subgridSide is the side of the grids in every named shape.
const subgridSide = 9

// shapeHint names the shapes that givens fit, or is empty.
func shapeHint(givens grid.Grid) string {
	var flags []string
	for _, name := range grid.ShapeNames() {
		shape, _ := grid.ParseShape(name)
		if shape.Rows == len(givens) && givens.Filled() > 0 && (&grid.Puzzle{Shape: shape, Givens: givens}).Validate() == nil {
			flags = append(flags, "--shape "+name)
		}
	}
	if flags == nil {
		return ""
	}
	return "this looks like overlapping 9x9 grids, as its size and gaps fit and no value is above 9: pass " + strings.Join(flags, " or ")
}
