package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/gridtext"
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
		text = append(text, spelling.Printable(a.verdict())...)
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
	return s.settle(text, start, needed), nil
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
