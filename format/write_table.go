package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
)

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
		added = append(added, Column{tableColumns[i], value})
	}
	optional := []Column{{"box", needed.box}, {"symbols", needed.symbols}, {"count", ""}}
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
