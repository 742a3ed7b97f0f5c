package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsat/gridsat/grid"
)

// This file tells what one word of a line is: a cell, a run of cells, or prose.

// splitWords stops soon after maxCells, so that a huge line costs little.
func splitWords(line string, separates func(rune) bool) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(line, separates) {
		if words == nil && len(word) <= widestStray && !unicode.IsLetter(rune(word[0])) { // a row of cells is likely to follow
			words = make([]string, 0, min(len(line)/2+1, grid.MaxSide))
		}
		if words = append(words, word); len(words) > maxCells {
			break
		}
	}
	return words
}

func characters(words ...string) []string {
	if len(words) == 1 {
		return strings.SplitN(words[0], "", maxCells+1)
	}
	var cells []string
	for _, word := range words {
		cells = append(cells, strings.SplitN(word, "", maxCells+1)...)
		if len(cells) > maxCells {
			break
		}
	}
	return cells
}

// isLong reports whether a word could be a whole puzzle or a wide row, even a damaged
// one. It is mostly digits and blanks, or else all cells and unlike a word of prose.
func isLong(word string) bool {
	if len(word) < shortestLine {
		return false
	}
	length := utf8.RuneCountInString(word)
	if length < shortestLine {
		return false
	}
	cells := count(word, isCell)
	if 2*cells > length && 2*count(word, isWordLetter) <= length {
		return true
	}
	return cells == length && (length > widestCompact || !isProse(word))
}

// longWord returns the place of the longest long word, or -1. Of two equally long, a
// puzzle wins over its solution.
func longWord(words []string) int {
	best := -1
	for i, word := range words {
		switch {
		case !isLong(word):
		case best < 0, len(word) > len(words[best]):
			best = i
		case len(word) == len(words[best]) && isFull(words[best]) && !isFull(word):
			best = i
		}
	}
	if best >= 0 && areRowsOfSquare(words) {
		return -1
	}
	return best
}

// areRowsOfSquare reports words that are the equal parts of one puzzle.
func areRowsOfSquare(words []string) bool {
	return len(words) > 2 && sameLength(words) && len(words[0]) <= widestCompact && root(len(words)*len(words[0])) > 0
}

// isFull reports a word with no empty cell.
func isFull(word string) bool { return !strings.ContainsAny(word, blankMarks+"0") }

func sameLength(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return len(word) != len(words[0]) })
}

// isProse recognises a word that no row holds: "Grid", "ED=2.3", "数独". Its letters
// outweigh its digits and blanks, and are of both cases or are no cells.
func isProse(word string) bool {
	letters := count(word, isWordLetter)
	if letters == 0 || isBlankWord(word) {
		return false
	}
	if strings.Contains(word, "=") {
		return true
	}
	blanks := count(strings.TrimSuffix(word, "."), isBlankMark) // but for a full stop
	if 2*letters <= count(word, isDigit)+4*blanks {
		return false
	}
	capitals := count(word, func(c rune) bool { return isWordLetter(c) && unicode.IsUpper(c) })
	return capitals > 0 && capitals < letters || !all(word, isCell)
}

// notNumber reports a word of several characters that is neither a number nor a blank.
func notNumber(cell string) bool { return len(cell) > 1 && !all(cell, isDigit) && !isBlank(cell) }

func hasBlankMark(cell string) bool { return len(cell) > 1 && strings.ContainsAny(cell, blankMarks) }

// isBlank reports a cell that is empty in every alphabet but the user's own.
func isBlank(cell string) bool { return all(cell, isBlankMark) }

// isBlankWord recognises what programs print for an empty cell.
func isBlankWord(word string) bool {
	return word == "-1" || len(word) > 1 && len(word) < 5 && slices.Contains([]string{"null", "none", "nil", "nan", "na"}, strings.ToLower(word))
}

// plainCell drops what programs add to a cell: "5.0" is 5, and "null" is a blank.
func plainCell(word string) string {
	if whole, fraction, found := strings.Cut(word, "."); found && fraction != "" && strings.Trim(fraction, "0") == "" &&
		(whole == "-1" || whole != "" && all(whole, isDigit)) {
		word = whole
	}
	if isBlankWord(word) {
		return "."
	}
	return word
}

func countFunc[T any](list []T, is func(T) bool) int {
	total := 0
	for _, item := range list {
		if is(item) {
			total++
		}
	}
	return total
}

func allFunc[T any](list []T, is func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !is(item) })
}
