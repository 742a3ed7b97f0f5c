package gridtext

import (
	"encoding/binary"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file is the short cut for 9x9 lines, which come by the million. It
// declines wherever the full reader might decide otherwise.

const nineCells = 81

// plainNine reads exactly 81 digits and dots.
func (r *reader) plainNine(line []byte, number int) (variant.Entry, bool) {
	var digits grid.Digits
	if !r.hasDefaults() || !bareNine(line, &digits) {
		return variant.Entry{}, false
	}
	return variant.Entry{Puzzle: digits.Puzzle(r.source(number)), BoxAssumed: true}, true
}

// hasDefaults reports that no option, header or heading changes what the next line means.
func (r *reader) hasDefaults() bool {
	hasSymbols := r.chosen != nil || r.Like != nil && r.Like() != nil
	return !hasSymbols && r.Box == nil && r.layout <= oneLine && r.header == header{} && r.beside.heading.Name == ""
}

// bareNine fills in the digits, and reports whether the line can only mean those.
func bareNine(line []byte, digits *grid.Digits) bool {
	if len(line) != nineCells {
		return false
	}
	if line[0] > '0' && (line[0] == line[1] || line[0] == line[9]) {
		return false // it may be a map
	}
	// Eight characters are taken at a time. The first, which is left over, goes with seven dots.
	const sevenDots = '.' * (eachByte - 1)
	first, zeros, faults := eightDigits(sevenDots | uint64(line[0]))
	digits[0] = uint8(first)
	for at := 1; at < nineCells; at += 8 {
		eight, zero, fault := eightDigits(binary.LittleEndian.Uint64(line[at:]))
		binary.LittleEndian.PutUint64(digits[at:], eight)
		zeros += zero
		faults |= fault
	}
	zeros = zeros * eachByte >> 56                  // the sum of its bytes
	return faults == 0 && (zeros == 0 || zeros > 9) // fewer zeros may be values
}

const eachByte = 0x0101010101010101

// eightDigits turns characters into values. Each byte of zeros is 1 for the digit 0,
// and faults is 0 if each character is a digit or a dot.
func eightDigits(text uint64) (values, zeros, faults uint64) {
	values = text ^ '0'*eachByte
	dots := values >> 4 & eachByte
	values ^= dots * ('.' ^ '0')
	zeros = eachByte &^ ((values+15*eachByte)>>4 | dots)
	return values, zeros, (values|(values+6*eachByte))&(0xf0*eachByte) | values&(dots*0xff)
}

// notedNine also takes a rating, a name or a solution after the puzzle.
func (r *reader) notedNine(line []byte, number int) (variant.Entry, bool) {
	if len(line) <= nineCells {
		return r.plainNine(line, number)
	}
	note := line[nineCells:]
	if len(note) > longestName || !strings.ContainsRune(" \t,;:", rune(note[0])) || !source.IsText(note) {
		return variant.Entry{}, false
	}
	words := splitWords(normalise(string(note)), isSeparator)
	for _, word := range words {
		if len(word) > nineCells || len(word) == nineCells && !isFull(word) {
			return variant.Entry{}, false
		}
	}
	entry, ok := r.plainNine(line[:nineCells], number)
	return entry, ok && r.attach(&entry, words) == nil
}
