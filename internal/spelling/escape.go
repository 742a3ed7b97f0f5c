package spelling

import (
	"strconv"
	"strings"
	"unicode"
)

// EscapeFormula puts an apostrophe before a CSV field that a spreadsheet would
// run as a formula. Numbers stay as they are.
func EscapeFormula(field string) string {
	if isFormula(field) {
		return "'" + field
	}
	return field
}

// UnescapeFormula undoes [EscapeFormula].
func UnescapeFormula(field string) string {
	if isFormula(field) {
		return strings.TrimPrefix(field, "'")
	}
	return field
}

// isFormula looks past apostrophes, so that escaping can be undone.
func isFormula(field string) bool {
	field = strings.TrimLeft(field, "' ")
	if field == "" || !strings.ContainsAny(field[:1], "=+-@\t\r") {
		return false
	}
	_, err := strconv.ParseFloat(field, 64)
	return err != nil
}

// Printable replaces control characters, so that text stays on its line and
// cannot steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// List joins words as a sentence does: "1, 2 or 3", if the conjunction is "or".
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
