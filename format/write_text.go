package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/iss"
	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// lineSymbols spells numbers in one character each. Index 0 is the blank.
const lineSymbols = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// appendLineAnswer gives each answer exactly one line, so that line N of the
// output answers puzzle N.
func appendLineAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	switch {
	case a.showsPuzzle():
		return appendLinePuzzle(text, s)
	case a.picked():
		text = append(append(a.appendLine(text, a.Puzzle.Givens), ' '), a.status()...)
	case a.hasInsight() || a.Result.Difficulty != "":
		text = a.appendInsightLine(text)
	case a.Result.Status == grid.Exact:
		text = strconv.AppendUint(text, a.Result.Count, 10)
	case a.showsCount():
		text = strconv.AppendUint(append(append(text, a.status()...), ' '), a.Result.Count, 10)
	case a.Err != nil:
		text = append(text, spelling.Printable(a.Verdict())...)
	case a.Result.Solution == nil:
		text = append(text, a.status()...)
	default:
		text = a.appendLine(text, a.Result.Solution)
		if a.Result.Status != grid.Solved {
			text = append(append(text, ' '), a.status()...)
		}
		if a.Result.Other != nil {
			text = a.appendLine(append(text, ' '), a.Result.Other)
		}
	}
	return append(text, '\n'), nil
}

func appendLinePuzzle(text []byte, s *stream) ([]byte, error) {
	a, start := &s.answer, len(text)
	text = append(a.appendPuzzleLine(text), '\n')
	needed, err := a.settingsFor(text[start:], a.lineAlphabet(), "line")
	if err != nil {
		return nil, err
	}
	// Several sparse lines that are no wider than a row could be read as one grid.
	side := a.Puzzle.Values
	if s.written > 0 && (side*side <= len(lineSymbols) || !a.onePerCell()) {
		cells := slices.Concat(a.spelled(a.Puzzle.Givens, ".")...)
		if size := strconv.Itoa(side); gridtext.MayPassForRow(cells) || s.settings.size == size {
			needed.size = size
		}
	}
	return s.insertHeaders(text, start, needed), nil
}

// appendPuzzleLine spells the givens or, if the puzzle has them, the pencil marks.
func (e *Entry) appendPuzzleLine(text []byte) []byte {
	var marks [][]int
	if len(e.Puzzle.Statements) > 0 {
		marks = gridtext.MarksOf(e.Puzzle)
	}
	if marks == nil {
		return e.appendLine(text, e.Puzzle.Givens)
	}
	for _, candidates := range marks {
		text = append(text, strings.Repeat(".", e.Puzzle.Values)...)
		for _, value := range candidates {
			text[len(text)-e.Puzzle.Values+value-1] = lineSymbols[value]
		}
	}
	return text
}

// lineAlphabet returns the symbols that appendLine uses. Nil means numbers.
func (e *Entry) lineAlphabet() []string {
	if e.Symbols == nil {
		return gridtext.LineSymbols(e.Puzzle.Values)
	}
	return e.Symbols
}

// appendLine spells a grid as one word: a character a cell where the symbols
// allow, and otherwise with commas between.
func (e *Entry) appendLine(text []byte, g grid.Grid) []byte {
	g = e.main(g)
	if e.Symbols == nil && e.Puzzle.Values < len(lineSymbols) {
		for _, row := range g {
			for _, value := range row {
				text = append(text, lineSymbols[value])
			}
		}
		return text
	}
	separated := !e.onePerCell()
	for row, values := range g {
		for column, value := range values {
			if separated && row+column > 0 {
				text = append(text, ',')
			}
			text = append(text, e.cellText(value)...)
		}
	}
	return text
}

// onePerCell reports whether a line can give each cell one character.
func (e *Entry) onePerCell() bool {
	if e.Symbols == nil {
		return e.Puzzle.Values < len(lineSymbols)
	}
	return !slices.ContainsFunc(e.Symbols, func(symbol string) bool { return len(symbol) > 1 && uniseg.GraphemeClusterCount(symbol) > 1 })
}

// cellText spells a value, or the blank.
func (e *Entry) cellText(value int) string {
	if value == 0 {
		return "."
	}
	return e.symbol(value)
}

// rowStyle is what tells rows with spaces from CSV.
type rowStyle struct {
	separator byte
	// field prepares a cell for a column of this width, and comment a line of words.
	field   func(text string, width int) string
	comment func(text string) string
}

var (
	spacedRows = rowStyle{' ', rightAligned, func(text string) string { return text }}
	csvRows    = rowStyle{',', func(text string, _ int) string { return csvField(text) }, csvField}
)

func rightAligned(text string, width int) string {
	return strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0)) + text
}

// csvField quotes text where it must, and keeps a spreadsheet from running it.
func csvField(text string) string {
	if text = spelling.EscapeFormula(text); strings.ContainsAny(text, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func (style rowStyle) appendAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	grids, blank := a.grids(), "."
	if a.Symbols == nil {
		blank = "0"
	}
	if s.written > 0 && len(grids) > 0 {
		text = append(text, '\n')
	}
	if a.showsPuzzle() {
		start := len(text)
		text = style.appendRows(text, a.spelled(grids[0], blank))
		needed, err := a.settingsFor(text[start:], a.Symbols, s.To)
		if err != nil {
			return nil, err
		}
		return s.insertHeaders(text, start, needed), nil
	}
	text = style.appendComments(text, s.appendHeading(nil, "# "))
	for i, g := range grids {
		if i > 0 {
			text = append(text, '\n')
		}
		text = style.appendRows(text, a.spelled(g, blank))
		text = style.appendComments(text, a.extrasComments(g, false))
	}
	return style.appendComments(text, s.appendStats(nil, "# ")), nil
}

func (style rowStyle) appendComments(text, comments []byte) []byte {
	for line := range strings.Lines(string(comments)) {
		text = append(append(text, style.comment(strings.TrimSuffix(line, "\n"))...), '\n')
	}
	return text
}

func (style rowStyle) appendRows(text []byte, cells [][]string) []byte {
	width := 1
	for _, row := range cells {
		for _, cell := range row {
			width = max(width, uniseg.StringWidth(cell))
		}
	}
	for _, row := range cells {
		for _, cell := range row {
			text = append(append(text, style.field(cell, width)...), style.separator)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// spelled gives the text of each cell. A puzzle with pencil marks shows them.
func (a *Answer) spelled(g grid.Grid, blank string) [][]string {
	if a.Result.Candidates != nil {
		return a.spelledCandidates()
	}
	if step := a.step(); step != nil {
		return a.spelledStep(step)
	}
	if a.showsPuzzle() && len(a.Puzzle.Statements) > 0 {
		if marks := gridtext.MarksOf(a.Puzzle); marks != nil {
			return a.spelledMarks(marks)
		}
	}
	return a.spelledValues(g, blank)
}

// spelledMarks takes the pencil marks of each cell in reading order.
func (a *Answer) spelledMarks(marks [][]int) [][]string {
	cells := make([]string, len(marks))
	for i, candidates := range marks {
		cells[i] = joined(candidates, a.symbol, "")
	}
	return slices.Collect(slices.Chunk(cells, a.Puzzle.Columns))
}

func (a *Answer) spelledValues(g grid.Grid, blank string) [][]string {
	g = a.main(g)
	cells := make([][]string, len(g))
	for row, values := range g {
		cells[row] = slices.Repeat([]string{blank}, len(values))
		for column, value := range values {
			if value != 0 {
				cells[row][column] = a.symbol(value)
			}
		}
	}
	return cells
}

// tableColumns follow the input's own, and take the place of any of the same name.
var tableColumns = []string{"puzzle", "solution", "status", "clues"}

// appendTableAnswer writes one CSV row. An answer that needs columns which the
// header lacks, as one from another file may, starts a new table.
func appendTableAnswer(text []byte, s *stream) ([]byte, error) {
	columns, err := s.answer.tableRow(s.needsSize())
	if err != nil {
		return nil, err
	}
	fields, fits := place(columns, s.columns)
	if !fits {
		if s.columns != nil {
			text = append(text, '\n')
		}
		s.columns = nil
		for _, column := range columns {
			s.columns = append(s.columns, column.Name)
		}
		text = appendRecord(text, s.columns)
		fields, _ = place(columns, s.columns)
	}
	return appendRecord(text, fields), nil
}

// place puts each value under its name. Names may repeat.
func place(columns []Column, names []string) (fields []string, fits bool) {
	fields = make([]string, len(names))
	at := 0
	for _, column := range columns {
		skipped := slices.Index(names[at:], column.Name)
		if skipped < 0 {
			return nil, false
		}
		at += skipped + 1
		fields[at-1] = column.Value
	}
	return fields, true
}

func appendRecord(text []byte, fields []string) []byte {
	for _, field := range fields {
		text = append(append(text, csvField(field)...), ',')
	}
	text[len(text)-1] = '\n'
	return text
}

func (a *Answer) tableRow(sized bool) ([]Column, error) {
	var puzzle, solution, clues string
	var needed settings
	if a.Puzzle != nil {
		line := a.appendPuzzleLine(nil)
		var err error
		if needed, err = a.settingsFor(line, a.lineAlphabet(), "table"); err != nil && a.showsPuzzle() {
			return nil, err
		}
		if needed.size != "" || sized {
			needed.symbols = gridtext.SpellSymbols(a.lineAlphabet(), a.Puzzle.Values)
		}
		puzzle, clues = string(line), strconv.Itoa(a.Puzzle.Givens.Filled())
		if a.Result.Solution != nil {
			solution = string(a.appendLine(nil, a.Result.Solution))
		} else if a.showsPuzzle() && a.Solution != nil {
			solution = string(a.appendLine(nil, a.Solution))
		}
	}
	var added []Column
	for i, value := range []string{puzzle, solution, a.status(), clues} {
		added = append(added, Column{Name: tableColumns[i], Value: value})
	}
	optional := []Column{{Name: "box", Value: needed.box}, {Name: "symbols", Value: needed.symbols}, {Name: "count", Value: ""}}
	if a.showsCount() {
		optional[2].Value = strconv.FormatUint(a.Result.Count, 10)
	}
	optional = append(optional, a.insightColumns()...)
	added = append(added, slices.DeleteFunc(optional, func(c Column) bool { return c.Value == "" })...)
	own := slices.DeleteFunc(slices.Clone(a.Columns), func(c Column) bool {
		return slices.ContainsFunc(added, func(taken Column) bool { return strings.EqualFold(taken.Name, c.Name) })
	})
	return append(own, added...), nil
}

// file is the answer's puzzle, with the solution that was found or else claimed.
func (a *Answer) file() variant.Entry {
	if a.Puzzle == nil {
		return variant.Entry{}
	}
	p := *a.Puzzle
	switch {
	case !a.showsPuzzle() && a.hasUnread(): // a solution by the other rules must not pass for the setter's
	case !a.showsPuzzle():
		p.Notes.Solution = a.Result.Solution
	case a.Solution != nil:
		p.Notes.Solution = a.Solution
	}
	return variant.Entry{Puzzle: &p, Symbols: a.Symbols}
}

func appendYAMLAnswer(text []byte, s *stream) ([]byte, error) {
	return s.appendYAML(text, s.answer.file())
}

// appendYAML gives the verdict as a comment, and the solution under its key.
func (s *stream) appendYAML(text []byte, f variant.Entry) ([]byte, error) {
	if s.written > 0 {
		text = append(text, "---\n"...)
	}
	if text = s.appendHeading(text, "# "); f.Puzzle == nil {
		return text, nil
	}
	return variant.AppendYAML(text, f)
}

// appendDrawnPuzzle shows a puzzle that a bare grid cannot hold as a puzzle file
// with its grid drawn, which can be read back.
func (s *stream) appendDrawnPuzzle(text []byte) ([]byte, error) {
	spelled, f := s.answer, s.answer.file()
	if spelled.Symbols = f.WrittenSymbols(); spelled.Symbols == nil {
		spelled.Symbols = variant.Digits(f.Puzzle.Shape)
	}
	figure := spelled.figure(f.Puzzle.Givens)
	figure.Spelled = spelled.spelledValues(f.Puzzle.Givens, render.Blank) // the rules state any pencil marks
	f.Puzzle.Notes.Solution, f.Drawing = nil, string(figure.AppendText(nil, false))
	return s.appendYAML(text, f)
}

func (e *Entry) isVariant() bool {
	p := e.Puzzle
	return p.Objective == nil && (!p.Plain() || len(p.Statements) > 0 && gridtext.MarksOf(p) == nil || e.keepsMore("") != nil)
}

// puzzleLines makes a renderer of a format that gives each puzzle one line, and
// has no room for a verdict.
func puzzleLines(write func([]byte, variant.Entry) ([]byte, error)) renderer {
	return func(text []byte, s *stream) ([]byte, error) {
		a := &s.answer
		switch {
		case a.status() == statusError:
			return append(text, "# "+spelling.Printable(a.Verdict())+"\n"...), nil
		case !a.showsPuzzle():
			return nil, &grid.InputError{Source: a.source(), Err: grid.OptionErrorf("%v holds puzzles and not answers: use it with convert", grid.Option{Name: "to", Value: s.To})}
		}
		return write(text, a.file())
	}
}

func appendISS(text []byte, s *stream) ([]byte, error) {
	if s.written > 0 {
		text = append(text, iss.Separator+"\n"...)
	}
	return puzzleLines(iss.Append)(text, s)
}
