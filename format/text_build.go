package format

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// build turns a square of cells into a puzzle. Every text format ends here.
// box is what a header of bare numbers said, or nil.
func (r *reader) build(rows []row, box *grid.Box) (Entry, error) {
	if usual := grid.DefaultBox(len(rows)); box == nil && usual.Rows != usual.Columns &&
		!slices.ContainsFunc(rows, func(r row) bool { return r.barred != usual.Rows }) {
		box = &grid.Box{Rows: usual.Columns, Columns: usual.Rows} // the bars show upright boxes
	}
	entry, err := r.blank(len(rows), rows[0].line, box)
	if err != nil {
		return Entry{}, err
	}
	puzzle := entry.Puzzle
	if rows[0].line != rows[len(rows)-1].line {
		for _, row := range rows {
			puzzle.RowLines = append(puzzle.RowLines, row.line)
		}
	}
	symbols := r.alphabet()
	if marks := markedGrid(rows); marks != nil && (symbols == nil || symbols.counts()) {
		mark(puzzle, marks)
		return entry, nil
	}
	if like := r.Like; symbols == nil && like != nil && len(like.Symbols) == puzzle.Values {
		if entry.Symbols = like.Symbols; r.fill(puzzle.Givens, rows, like.alphabet()) == nil {
			return entry, nil
		}
		entry.Symbols = nil
	}
	if symbols == nil {
		guessed, err := guessSymbols(rows, puzzle.Shape, r.header.order > 0)
		if err != nil {
			return Entry{}, r.fault(rows[0].line, err)
		}
		symbols = newAlphabet(guessed)
	}
	if len(symbols.symbols) != puzzle.Values {
		return Entry{}, r.faultf(rows[0].line, "the grid needs %d symbols, and %s has %d", puzzle.Values, quote(symbols.String()), len(symbols.symbols))
	}
	if !symbols.counts() {
		entry.Symbols = symbols.symbols
	}
	return entry, r.fill(puzzle.Givens, rows, symbols)
}

// counts reports whether the symbols are the numbers from 1.
func (a *alphabet) counts() bool { return slices.Equal(a.symbols, numbers(1, len(a.symbols))) }

// blank returns an entry with a puzzle that has no givens yet.
func (r *reader) blank(side, line int, box *grid.Box) (Entry, error) {
	if announced := r.header.order; announced > 0 && announced != side {
		return Entry{}, r.faultf(line, "the header says order %d, and the grid has a side of %d", announced, side)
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
		return Entry{}, r.fault(line, errors.Unwrap(err))
	}
	puzzle.Source = r.source(line)
	return Entry{Puzzle: puzzle, boxAssumed: box == nil}, nil
}

func (r *reader) fill(values grid.Grid, rows []row, symbols *alphabet) error {
	for i, row := range rows {
		for j, cell := range row.cells {
			value, known := symbols.value(cell)
			if !known {
				cure := ""
				if r.alphabet() == nil && !all(cell, isDigit) {
					cure = "; for another alphabet, pass --symbols"
				}
				return r.faultf(row.line, "%v holds %s, which is neither blank nor one of %s%s", grid.Cell{Row: i, Column: j}, quote(cell), symbols, cure)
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
func (r *reader) buildLine(line row) (Entry, error) {
	line = line.withoutLastDelimiter()
	if len(line.cells) > maxCells {
		return Entry{}, r.fault(line.line, errSide)
	}
	marks, err := r.markedLine(line)
	if err != nil {
		return Entry{}, r.fault(line.line, err)
	}
	if marks != nil {
		entry, err := r.blank(root(len(marks)), line.line, nil)
		if err == nil {
			mark(entry.Puzzle, marks)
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
		return Entry{}, r.faultf(line.line, "this line has %s, which make no square: %dx%[2]d needs %d", plural(len(line.cells), "cell"), side, side*side)
	}
	entry, err := r.build(line.folded(), nil)
	if err == nil {
		entry.attach(line.others)
	}
	return entry, err
}

// attach keeps the words beside a puzzle: its solution, and a note.
func (e *Entry) attach(words []string) {
	var note []string
	for _, word := range words {
		if e.Solution == nil {
			if e.Solution = e.solutionIn(word); e.Solution != nil {
				continue
			}
		}
		if len(word) == e.Puzzle.Rows*e.Puzzle.Columns && isLong(word) && !isFull(word) {
			e.Warnings = []string{"only the first puzzle on this line was read: put each on a line of its own"}
		}
		note = append(note, word)
	}
	if note != nil {
		e.Columns = []Column{{"note", strings.Join(note, " ")}}
	}
}

// solutionIn reads a full grid in the puzzle's own symbols, or returns nil.
func (e *Entry) solutionIn(text string) grid.Grid {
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
	symbols := e.alphabet()
	for i, cell := range cells {
		value, _ := symbols.value(cell)
		if value == 0 {
			return nil
		}
		solution[i/p.Columns][i%p.Columns] = value
	}
	return solution
}

func (e *Entry) alphabet() *alphabet {
	if e.Symbols == nil {
		return newAlphabet(numbers(1, e.Puzzle.Values))
	}
	return newAlphabet(e.Symbols)
}
