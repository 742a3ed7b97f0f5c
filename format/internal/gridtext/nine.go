package gridtext

import (
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file is the short cut for 9x9 lines, which come by the million. It
// declines wherever the full reader might decide otherwise.

const nineCells = 81

// nine is a 9x9 puzzle in one allocation.
type nine struct {
	puzzle grid.Puzzle
	rows   [9][]int
	cells  [nineCells]int
}

// plainNine reads exactly 81 digits and dots.
func (r *reader) plainNine(line []byte, number int) (variant.File, bool) {
	if len(line) != nineCells || r.header != (header{}) || r.Box != nil || r.chosen != nil || r.Like != nil && r.Like() != nil || r.layout > oneLine {
		return variant.File{}, false
	}
	if line[0] > '0' && (line[0] == line[1] || line[0] == line[9]) || r.beside.heading.Name != "" {
		return variant.File{}, false // it may be a map
	}
	n, zeros := new(nine), 0
	for i, c := range line {
		digit := digitValues[c]
		if digit == 0 {
			return variant.File{}, false
		}
		n.cells[i] = int(digit & 0xf)
		zeros += int(digit >> 5)
	}
	if zeros > 0 && zeros <= 9 {
		return variant.File{}, false // so few may be values
	}
	for i := range n.rows {
		n.rows[i] = n.cells[9*i : 9*i+9 : 9*i+9]
	}
	n.puzzle.Shape = grid.Shape{Rows: 9, Columns: 9, Values: 9, Box: grid.Box{Rows: 3, Columns: 3}}
	n.puzzle.Givens, n.puzzle.Source = n.rows[:], r.source(number)
	return variant.File{Puzzle: &n.puzzle, BoxAssumed: true}, true
}

// digitValues spares plainNine a branch that cannot be predicted. The low bits
// are the value, 0x10 marks a cell, and 0x20 the digit 0.
var digitValues = [256]byte{'.': 0x10, '0': 0x30, '1': 0x11, '2': 0x12, '3': 0x13, '4': 0x14, '5': 0x15, '6': 0x16, '7': 0x17, '8': 0x18, '9': 0x19}

// notedNine also takes a rating, a name or a solution after the puzzle.
func (r *reader) notedNine(line []byte, number int) (variant.File, bool) {
	if len(line) <= nineCells {
		return r.plainNine(line, number)
	}
	note := line[nineCells:]
	if len(note) > longestName || !strings.ContainsRune(" \t,;:", rune(note[0])) || !source.IsText(note) {
		return variant.File{}, false
	}
	words := splitWords(normalise(string(note)), isSeparator)
	for _, word := range words {
		if len(word) > nineCells || len(word) == nineCells && !isFull(word) {
			return variant.File{}, false
		}
	}
	entry, ok := r.plainNine(line[:nineCells], number)
	return entry, ok && r.attach(&entry, words) == nil
}
