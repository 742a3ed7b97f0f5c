package gridtext

import (
	"maps"
	"slices"
	"strings"
)

// This file reads a 9x9 whose empty cells are spaces, with nothing between the cells.

const nineSide = 9

func isSpacedDigits(line string) bool {
	return line != "" && all(line, func(c rune) bool { return c == ' ' || c > '0' && c <= '9' })
}

// withDots writes the empty cells of such a grid as dots, in this line and in the
// grid's further rows. It returns any other line as it is.
func (r *reader) withDots(line string) string {
	if len(line) > nineCells || len(line) <= widestStray || !isSpacedDigits(line) {
		return line
	}
	if len(line) == nineCells && isSpacedLine(line) {
		return strings.ReplaceAll(line, " ", ".")
	}
	if len(line) > nineSide || len(line) < nineSide && strings.TrimSpace(line) == "" {
		return line
	}
	rows := []string{line}
	r.lines.LookPast(func(next string) bool {
		if len(next) > nineSide || !isSpacedDigits(next) {
			return false
		}
		rows = append(rows, next)
		return len(rows) < nineSide
	})
	if !areSpacedRows(rows) {
		return line
	}
	for i, text := range rows {
		rows[i] = strings.ReplaceAll(text, " ", ".") + strings.Repeat(".", nineSide-len(text))
	}
	for range rows[1:] {
		r.lines.Next()
	}
	r.lines.Unread(rows[1:]...)
	return rows[0]
}

// isSpacedLine tells a puzzle from a row of pencil marks, or of a large grid.
func isSpacedLine(line string) bool {
	words := strings.Fields(line)
	marks := len(words) <= nineSide && !slices.ContainsFunc(words, func(word string) bool { return candidates(word, nineSide) == nil })
	return strings.Contains(line, "  ") && !marks && row{cells: characters(words...)}.repeats() > 0
}

// areSpacedRows tells empty cells from the spaces between cells or boxes, which
// leave every row with as many digits as the others.
func areSpacedRows(rows []string) bool {
	digits := map[int]int{}
	for _, text := range rows {
		digits[count(text, isDigit)]++
	}
	const mostlyAlike = nineSide - 1 // one row may be damaged
	alike := slices.Max(slices.Collect(maps.Values(digits))) >= mostlyAlike
	text := strings.Join(rows, "\n")
	return len(rows) == nineSide && strings.Contains(text, " ") && (!alike || strings.Contains(text, "   ")) &&
		slices.ContainsFunc(rows, func(text string) bool { return len(text) == nineSide })
}
