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

// plainNine reads exactly 81 digits and dots.
func (r *reader) plainNine(line []byte, number int) (variant.File, bool) {
	if r.header != (header{}) || r.Box != nil || r.chosen != nil || r.Like != nil && r.Like() != nil || r.layout > oneLine || r.beside.heading.Name != "" {
		return variant.File{}, false
	}
	var digits grid.Digits
	if !bareNine(line, &digits) {
		return variant.File{}, false
	}
	return variant.File{Puzzle: digits.Puzzle(r.source(number)), BoxAssumed: true}, true
}

// bareNine fills in the digits, and reports whether the line can only mean those.
func bareNine(line []byte, digits *grid.Digits) bool {
	if len(line) != nineCells {
		return false
	}
	if line[0] > '0' && (line[0] == line[1] || line[0] == line[9]) {
		return false // it may be a map
	}
	cells, zeros := byte(0x10), 0
	for i, c := range (*[nineCells]byte)(line) {
		digit := digitValues[c]
		digits[i] = digit & 0xf
		cells &= digit
		zeros += int(digit >> 5)
	}
	return cells != 0 && (zeros == 0 || zeros > 9) // fewer zeros may be values
}

// digitValues spares bareNine a branch that cannot be predicted. The low bits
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
