package gridtext

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file reads overlapping grids, such as a samurai, and other known shapes from plain text.

// hasWord reports three letters in a row. An x is passed over, as it may be a blank.
func hasWord(line string) bool {
	const shortest = 3
	for run := range strings.FieldsFuncSeq(line, func(c rune) bool { return !unicode.IsLetter(c) }) {
		if count(run, isWordLetter) >= shortest {
			return true
		}
	}
	return false
}

var plainMarks = strings.NewReplacer(`"`, "", "[", " ", "]", " ", "x", ".", "X", ".", ";", ",", "\t", ",")

// shapedRow prepares a line of an overlapping grid of some width. An empty field
// of a table becomes a dot.
func shapedRow(line string, width int) string {
	fields := strings.Split(plainMarks.Replace(line), ",")
	if width > 0 && len(fields) == width+1 && strings.TrimSpace(fields[width]) == "" {
		fields = fields[:width]
	}
	for i, field := range fields {
		if len(fields) > 1 && strings.TrimSpace(field) == "" {
			fields[i] = "."
		}
	}
	return strings.Join(fields, " ")
}

// readAnyShape reads grids of the shape that the options name, and else squares.
func (r *reader) readAnyShape() {
	if r.Shape.Rows != 0 {
		r.readShaped(r.Shape)
	} else if !r.refuseOblong() {
		r.readText()
	}
}

// ShapeHint names the shapes of overlapping grids that givens fit, or is nil.
func ShapeHint(givens grid.Grid) error {
	var options []any
	for _, name := range grid.ShapeNames() {
		shape, _ := grid.ParseShape(name)
		if shape.Rows == len(givens) && givens.Filled() > 0 && (&grid.Puzzle{Shape: shape, Givens: givens}).Validate() == nil {
			options = append(options, option("shape", name))
		}
	}
	if options == nil {
		return nil
	}
	return grid.OptionErrorf("this looks like overlapping 9x9 grids, as its size and gaps fit and no value is above 9: pass %v"+
		strings.Repeat(" or %v", len(options)-1), options...)
}

// readShaped reads grids of a known shape, a row a line or each on one line.
func (r *reader) readShaped(shape grid.Shape) {
	var text strings.Builder
	rows, first, last := 0, 0, 0
	for line, number := range r.contentLines {
		if rows == 0 && (r.scanNamed(line, number) || r.scanCellList(line, number)) {
			r.actNow()
			continue
		}
		if rows == 0 && (hasWord(line) || strings.Trim(line, ",;\t ") == "") {
			r.skipText(line, number)
			continue
		}
		line = shapedRow(line, shape.Columns)
		if rows++; rows == 1 {
			first, last = number, number
		}
		text.WriteString(strings.Repeat("\n", number-last) + line)
		last = number
		if rows == shape.Rows || rows == 1 && variant.WholeGrid(shape, line) {
			r.hold(variant.ReadGivens(shape, r.shapedSymbols(), text.String(), r.source(first)))
			rows = 0
			text.Reset()
		}
	}
	if rows > 0 {
		r.fail(first, fmt.Errorf("this grid has %s, and its shape has %d", spelling.Plural(rows, "row"), shape.Rows))
	}
}

// shapedSymbols returns the user's symbols, or those of the puzzle that is being answered.
func (r *reader) shapedSymbols() []string {
	if r.Symbols == nil && r.Like != nil {
		return r.Like()
	}
	return r.Symbols
}

// refuseOblong names the shape of a grid that is not square, should it fit one.
// It looks ahead only if the first row is as wide as such a shape.
func (r *reader) refuseOblong() bool {
	first := r.lines.LookPast(func(line string) bool { return !hasCells(normalise(line)) || isShortTitle(line) })
	width := variant.Width(shapedRow(normalise(first[:min(len(first), longestOblongRow)]), 0))
	for _, name := range grid.ShapeNames() {
		shape, _ := grid.ParseShape(name)
		if shape.Columns != width || shape.Rows == width {
			continue
		}
		var rows []string
		r.lines.LookPast(func(line string) bool {
			if line = normalise(line); hasCells(line) && !isShortTitle(line) {
				rows = append(rows, shapedRow(line, width))
			}
			return len(rows) <= shape.Rows
		})
		if f, err := variant.ReadGivens(shape, nil, strings.Join(rows, "\n"), grid.Source{}); err == nil && f.Puzzle.Givens.Filled() > 0 {
			r.abandon(0, ShapeHint(f.Puzzle.Givens))
			return true
		}
	}
	return false
}

// longestOblongRow is more than any named shape needs for a drawn row.
const longestOblongRow = 512

// isShortTitle reports a short line of words. A long one may be a puzzle, past which a
// stream must not be read.
func isShortTitle(line string) bool {
	return len(line) < 2*shortestLine && hasWord(line) && strings.Contains(line, " ")
}

// RegionMaps reads a letter map from each line, or from as many lines as each is long.
func RegionMaps(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, anyLayout, (*reader).readRegionMaps)
}

func (r *reader) readRegionMaps() {
	var rows []string
	first := 0
	for line, number := range r.contentLines {
		if line = strings.ReplaceAll(line, `"`, ""); strings.Trim(line, ",;\t ") == "" {
			continue
		}
		if rows == nil {
			first = number
		}
		if rows = append(rows, line); variant.WholeMap(rows) {
			r.emit(variant.ReadRegions(strings.Join(rows, "\n"), r.source(first)))
			rows = nil
		}
	}
	if rows != nil {
		r.fail(first, errors.New("this is not a whole map: it needs a letter for each cell of a square"))
	}
}
