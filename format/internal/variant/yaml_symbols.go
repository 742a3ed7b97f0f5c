package variant

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// SettleDigits makes the puzzle's digits and its symbols agree: symbols such as 0-5
// set the lowest digit, and digits that do not count from 1 get their symbols.
func (f *Entry) SettleDigits() {
	switch p := f.Puzzle; {
	case f.Symbols == nil && p.Offset != 0:
		f.Symbols = Digits(p.Shape)
	case f.Symbols != nil && p.Offset == 0 && !f.OwnDigits:
		p.Offset = offsetOf(f.Symbols)
	}
}

// offsetOf returns the [grid.Shape.Offset] that symbols show. It is 0 unless they
// are consecutive numbers, which may go on from 9 to A.
func offsetOf(symbols []string) int {
	if len(symbols) == 0 {
		return 0
	}
	first, err := strconv.ParseUint(symbols[0], 10, 16)
	if err != nil || first > grid.MaxSide {
		return 0
	}
	const lettered = 36
	countsIn := func(base int) bool {
		for i, symbol := range symbols {
			digit, err := strconv.ParseUint(symbol, base, 16)
			if err != nil || digit != first+uint64(i) || base == lettered && len(symbol) > 1 {
				return false
			}
		}
		return true
	}
	if countsIn(10) || countsIn(lettered) {
		return int(first) - 1
	}
	return 0
}

// Digits spells the values of a shape as its digits. It is nil if those count from 1.
func Digits(shape grid.Shape) (symbols []string) {
	for value := 1; shape.Offset != 0 && value <= shape.Values; value++ {
		symbols = append(symbols, strconv.Itoa(shape.Digit(value)))
	}
	return symbols
}

// blankMarks stand for an empty cell, and reservedMarks for anything but a value.
const (
	blankMarks    = ".-_*"
	reservedMarks = blankMarks + "#+=|,;"
)

// readSymbols settles how the file spells its values, and which digits they are.
// The symbols that the reader was given come before those of the file.
func (r *yamlReader) readSymbols(root *yaml.Node, keys source.Fields) {
	if node := keys["symbols"]; node != nil && r.symbols == nil {
		if r.symbols = words(r.joined(node)); len(r.symbols) == 1 && r.shape.Values > 1 {
			r.symbols = strings.Split(r.symbols[0], "")
		}
	}
	if r.symbols != nil && (len(r.symbols) != r.shape.Values || variety(r.symbols) != len(r.symbols)) {
		r.Fail(root, "the puzzle needs %d different symbols, and has %.60s", r.shape.Values, strings.Join(r.symbols, " "))
	}
	r.shape.Offset = offsetOf(r.symbols)
	if node := keys["lowest"]; node != nil {
		r.shape.Offset = r.Number(node) - 1
	} else if r.shape.Offset != 0 && r.version == 1 && (keys["rules"] != nil || keys["cages"] != nil || keys["objective"] != nil) {
		r.Fail(root, "the rules of a version 1 file count from 1, and its symbols count from %d: add lowest: %[1]d, or lowest: 1, to say which is meant", r.shape.Lowest())
	}
}

// value reads a digit that a cell may hold, or a symbol that is not a number.
func (r *yamlReader) value(node *yaml.Node, text string) int {
	if _, err := strconv.Atoi(text); err != nil && slices.Contains(r.symbols, text) {
		return slices.Index(r.symbols, text) + 1
	}
	digit := r.ParseNumber(node, text)
	if value := r.shape.Value(digit); value < 1 || value > r.shape.Values {
		r.Fail(node, "%d is not a value: they run from %d to %d", digit, r.shape.Lowest(), r.shape.Digit(r.shape.Values))
	}
	return r.shape.Value(digit)
}

func (r *yamlReader) values(node *yaml.Node) (values []int) {
	for _, text := range words(r.joined(node)) {
		values = append(values, r.value(node, text))
	}
	return values
}

// filling reads a grid of values, and the line of each row.
func (r *yamlReader) filling(node *yaml.Node) (grid.Grid, []int) {
	g, lines, err := r.gridText(node).filling(r.shape, r.symbols)
	r.Check(node, err)
	return g, lines
}

// filling does as [gridText.values], in some symbols or else in the shape's digits.
func (b gridText) filling(shape grid.Shape, symbols []string) (g grid.Grid, lines []int, err error) {
	if symbols == nil {
		symbols = Digits(shape)
	}
	if symbols == nil {
		return b.values(shape)
	}
	values := map[string]int{"0": 0}
	for _, mark := range blankMarks {
		values[string(mark)] = 0
	}
	for _, spell := range []func(string) string{strings.ToLower, strings.ToUpper, strings.Clone} {
		for i, symbol := range symbols {
			values[spell(symbol)] = i + 1
		}
	}
	rows, err := b.table(shape)
	if err != nil {
		return nil, nil, err
	}
	g = grid.NewGrid(shape.Rows, shape.Columns)
	for i, row := range rows {
		lines = append(lines, row.source.Line)
		for j, text := range row.words {
			value, known := values[text]
			if g[i][j] = value; !known {
				return nil, nil, located(row.source, fmt.Errorf("%v holds %.20q: write one of %s to %s, or . for an empty cell",
					grid.Cell{Row: i, Column: j}, text, symbols[0], symbols[len(symbols)-1]))
			}
		}
	}
	return g, lines, nil
}

// extraGivens reads the givens outside the grid, each under the name of its cell.
func (r *yamlReader) extraGivens(p *grid.Puzzle, node *yaml.Node) {
	givens := r.Mapping(node, "cell")
	for _, name := range slices.Sorted(maps.Keys(givens)) {
		cell, err := p.CellNamed(name)
		if r.Check(givens[name], err); cell.Row < p.Rows || !p.Includes(cell) {
			r.Fail(givens[name], "%.40q is not an extra cell", name)
		}
		if r.Err() == nil {
			p.Givens[cell.Row][cell.Column] = r.value(givens[name], r.Text(givens[name]))
		}
	}
}

// WrittenSymbols returns the symbols in which a puzzle file spells the grid. It is
// nil for the puzzle's digits, which also stand in for symbols that a file cannot hold.
func (f Entry) WrittenSymbols() []string {
	unfit := func(symbol string) bool { return strings.ContainsAny(symbol, reservedMarks) }
	if slices.Equal(f.Symbols, Digits(f.Puzzle.Shape)) || slices.ContainsFunc(f.Symbols, unfit) {
		return nil
	}
	return f.Symbols
}
