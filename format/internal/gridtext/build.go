package gridtext

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// build turns a square of cells into a puzzle. Every text format ends here.
// box is what a header of bare numbers said, or nil.
func (r *reader) build(rows []row, box *grid.Box) (variant.Entry, error) {
	entry, err := r.blank(len(rows), rows[0].line, cmp.Or(box, uprightBox(rows)))
	if err != nil {
		return variant.Entry{}, err
	}
	var notes strings.Builder
	for _, row := range rows {
		notes.WriteString(row.note)
		if rows[0].line != rows[len(rows)-1].line {
			entry.Puzzle.RowLines = append(entry.Puzzle.RowLines, row.line)
		}
	}
	r.addRemark(&entry, notes.String(), rows[0].line)
	if symbols := r.alphabet(); symbols == nil || symbols.counts() {
		rows = withoutProgress(rows)
		if marks := markedGrid(rows); marks != nil {
			mark(entry.Puzzle, marks)
			return entry, nil
		}
	}
	if r.fillLikePuzzle(&entry, rows) {
		return entry, nil
	}
	symbols, err := r.alphabetFor(rows, entry.Puzzle.Shape)
	if err != nil {
		return variant.Entry{}, r.fault(rows[0].line, err)
	}
	if !symbols.counts() {
		entry.Symbols = symbols.symbols
	}
	if err := r.fill(entry.Puzzle.Givens, rows, symbols); err != nil {
		return entry, err
	}
	return entry, r.strayCorner(entry.Puzzle.Givens, rows)
}

// uprightBox returns the default box turned upright if the bars in every row draw that, or nil.
func uprightBox(rows []row) *grid.Box {
	usual := grid.DefaultBox(len(rows))
	if usual.Rows == usual.Columns || !allFunc(rows, func(r row) bool { return r.barred == usual.Rows }) {
		return nil
	}
	return &grid.Box{Rows: usual.Columns, Columns: usual.Rows}
}

// fillLikePuzzle reads a solution in the symbols of its puzzle, and reports whether it keeps to them.
func (r *reader) fillLikePuzzle(entry *variant.Entry, rows []row) bool {
	if r.alphabet() != nil || r.Like == nil || len(r.Like()) != entry.Puzzle.Values {
		return false
	}
	if r.fill(entry.Puzzle.Givens, rows, newAlphabet(r.Like())) != nil {
		return false
	}
	entry.Symbols = r.Like()
	return true
}

// alphabetFor returns the symbols that were chosen, or else those that the cells suggest.
func (r *reader) alphabetFor(rows []row, shape grid.Shape) (*alphabet, error) {
	chosen := r.alphabet()
	if chosen == nil {
		guessed, err := guessSymbols(rows, shape, r.header.order > 0)
		return newAlphabet(guessed), err
	}
	if len(chosen.symbols) != shape.Values {
		return nil, fmt.Errorf("the grid needs %d symbols, and %s has %d", shape.Values, quote(chosen.String()), len(chosen.symbols))
	}
	return chosen, nil
}

// strayCorner reports one value that alone makes a grid larger, where only empty
// fields stand between it and the other cells.
func (r *reader) strayCorner(givens grid.Grid, rows []row) error {
	side := len(givens)
	last := grid.Cell{Row: side - 1, Column: side - 1}
	sideIsKnown := r.side() != 0 || r.Like != nil
	if sideIsKnown || givens.At(last) == 0 || rows[last.Row].cells[0] != "" || givens.Filled() <= side {
		return nil
	}
	inner := 0
	for i, values := range givens {
		for j, value := range values {
			if value != 0 && (i != last.Row || j != last.Column) {
				inner = max(inner, i+1, j+1, value)
			}
		}
	}
	if inner == side || side <= smallestBoxed {
		return nil
	}
	return r.faultf(rows[last.Row].line, "%v lies outside the %dx%[2]d that the other cells make: remove it or, for a %dx%[3]d, %s", last, inner, side, edgeCure)
}

// smallestBoxed is the side of the smallest grid that has boxes.
const smallestBoxed = 4

// counts reports whether the symbols are the numbers from 1.
func (a *alphabet) counts() bool {
	for i, symbol := range a.symbols {
		if symbol != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// blank returns an entry with a puzzle that has no givens yet.
func (r *reader) blank(side, line int, box *grid.Box) (variant.Entry, error) {
	if announced := r.header.order; announced > 0 && announced != side {
		return variant.Entry{}, r.faultf(line, "the header says order %d, and the grid has a side of %d", announced, side)
	}
	shape := grid.Square(side)
	if chosen := r.box(); chosen != nil {
		box = chosen
	}
	if box != nil {
		shape.Box = *box
	}
	puzzle, err := grid.New(shape)
	if err != nil {
		return variant.Entry{}, r.fault(line, errors.Unwrap(err))
	}
	puzzle.Source = r.source(line)
	return variant.Entry{Puzzle: puzzle, BoxAssumed: box == nil}, nil
}

func (r *reader) fill(values grid.Grid, rows []row, symbols *alphabet) error {
	for i, row := range rows {
		for j, cell := range row.cells {
			value, known := symbols.value(cell)
			if !known {
				fault := fmt.Errorf("%v holds %s, which is neither blank nor one of %s", grid.Cell{Row: i, Column: j}, quote(cell), symbols)
				if r.alphabet() == nil && !all(cell, isDigit) {
					return r.faultf(row.line, "%w; for another alphabet, pass %v", fault, option("symbols", ""))
				}
				return r.fault(row.line, fault)
			}
			values[i][j] = value
		}
	}
	return r.strayQuery(values, rows)
}

// strayQuery reports a ? beside another blank. It then stands for a value that
// somebody could not read, or that was lost in saving.
func (r *reader) strayQuery(values grid.Grid, rows []row) error {
	var query *grid.Cell
	others := false
	for i, row := range rows {
		for j, cell := range row.cells {
			switch {
			case values[i][j] != 0:
			case cell != "?":
				others = true
			case query == nil:
				query = &grid.Cell{Row: i, Column: j}
			}
		}
	}
	if query == nil || !others {
		return nil
	}
	return r.faultf(rows[query.Row].line, `%v holds "?", and other empty cells are marked otherwise: write its value, or mark them all alike`, *query)
}

// root returns the square root of a square, and 0 for any other number.
func root(square int) int {
	if side := int(math.Sqrt(float64(square))); side*side == square {
		return side
	}
	return 0
}

// folded cuts a line of cells into the rows of a square.
func (r row) folded() []row {
	var rows []row
	for cells := range slices.Chunk(r.cells, root(len(r.cells))) {
		rows = append(rows, row{line: r.line, cells: cells, compact: r.compact})
	}
	return rows
}

// buildLine reads a puzzle that stands on one line.
func (r *reader) buildLine(line row) (variant.Entry, error) {
	line = line.withoutLastDelimiter()
	if len(line.cells) > maxCells {
		return variant.Entry{}, r.fault(line.line, errSide)
	}
	marks, err := r.markedLine(line)
	if err != nil {
		return variant.Entry{}, r.fault(line.line, err)
	}
	if marks != nil {
		entry, err := r.blank(root(len(marks)), line.line, nil)
		if err == nil {
			mark(entry.Puzzle, marks)
			err = r.attach(&entry, line.others)
		}
		return entry, err
	}
	if root(len(line.cells)) == 0 {
		side := int(math.Round(math.Sqrt(float64(len(line.cells)))))
		if before := r.text.collection.side; before > 0 {
			side = before
		} else if len(line.cells) > widestCompact && len(line.cells) < nineCells {
			side = root(nineCells)
		}
		return variant.Entry{}, r.faultf(line.line, "this line has %s, which make no square: %dx%[2]d needs %d", spelling.Plural(len(line.cells), "cell"), side, side*side)
	}
	entry, err := r.build(line.folded(), nil)
	if err == nil {
		err = r.attach(&entry, line.others)
	}
	return entry, err
}

// solutionIn reads a full grid in the puzzle's own symbols, or returns nil.
func solutionIn(e *variant.Entry, text string) grid.Grid {
	p := e.Puzzle
	if len(text) < p.Rows*p.Columns {
		return nil
	}
	solution := grid.NewGrid(p.Rows, p.Columns)
	if e.Symbols == nil && p.Values < len(alphanumerics) && len(text) == p.Rows*p.Columns {
		for i := range len(text) {
			value := rank(text[i : i+1])
			if value < 1 || value > p.Values {
				return nil
			}
			solution[i/p.Columns][i%p.Columns] = value
		}
		return solution
	}
	cells := splitWords(text, isSeparator)
	if len(cells) != p.Rows*p.Columns {
		cells = graphemes(strings.Join(cells, ""))
	}
	if len(cells) != p.Rows*p.Columns {
		return nil
	}
	symbols := alphabetOf(e.Symbols, p.Values)
	for i, cell := range cells {
		value, _ := symbols.value(plainCell(cell))
		if value == 0 {
			return nil
		}
		solution[i/p.Columns][i%p.Columns] = value
	}
	return solution
}
