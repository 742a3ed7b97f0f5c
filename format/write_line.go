package format

import (
	"strconv"

	"github.com/gridsat/gridsat/grid"
)

// lineSymbols spells numbers in one character each. Index 0 is the blank.
const lineSymbols = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// appendLineAnswer gives each answer exactly one line, so that line N of the
// output answers puzzle N.
func appendLineAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	switch {
	case a.showsPuzzle():
		text = a.appendLine(text, a.Puzzle.Givens)
	case a.Picked && a.Err == nil:
		text = append(append(a.appendLine(text, a.Puzzle.Givens), ' '), a.status()...)
	case a.Result.Status == grid.Exact:
		text = strconv.AppendUint(text, a.Result.Count, 10)
	case a.showsCount():
		text = strconv.AppendUint(append(append(text, a.status()...), ' '), a.Result.Count, 10)
	case a.Err != nil:
		text = append(text, a.verdict()...)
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

// appendLine spells a grid as one word: a character a cell where the symbols
// allow, and otherwise with commas between.
func (e *Entry) appendLine(text []byte, g grid.Grid) []byte {
	if e.Symbols == nil && e.Puzzle.Values < len(lineSymbols) {
		for _, row := range g {
			for _, value := range row {
				text = append(text, lineSymbols[value])
			}
		}
		return text
	}
	separated := !e.singleCharacters()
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

func (e *Entry) singleCharacters() bool {
	for value := e.Puzzle.Values; value > 0; value-- {
		if len([]rune(e.symbol(value))) != 1 {
			return false
		}
	}
	return true
}

// cellText spells a value, or the blank.
func (e *Entry) cellText(value int) string {
	if value == 0 {
		return "."
	}
	return e.symbol(value)
}
