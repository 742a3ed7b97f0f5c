package gridtext

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file splits the rows in which an empty place is a cell.

// fields splits a line at its delimiter, so that an empty field is a cell. It
// returns nil unless each field is one cell.
func fields(line string) []string {
	delimiter := delimiterOf(line)
	if delimiter == "" {
		return nil
	}
	if inner := strings.TrimSpace(line); delimiter == "|" && len(inner) > 1 && inner[0] == '|' && inner[len(inner)-1] == '|' {
		line = inner[1 : len(inner)-1]
	}
	if delimiter == "|" && strings.Contains(line, " ") {
		line = strings.ReplaceAll(line, "||", "|")
	}
	cells := strings.SplitN(line, delimiter, maxCells+1)
	var words []string
	for i, field := range cells {
		field = strings.TrimFunc(field, isSeparator)
		if cells[i] = plainCell(strings.Replace(field, ",", ".", 1)); strings.ContainsFunc(field, isSeparator) && !all(cells[i], isDigit) {
			return nil
		}
		if field != "" {
			words = append(words, cells[i])
		}
	}
	if len(words) < len(cells) && len(cells) >= fewestNumbered && !slices.ContainsFunc(words, notNumber) {
		return cells
	}
	if _, compact := cellsOf(words); compact {
		return nil
	}
	return cells
}

var spacedBoxesPattern = spelling.Pattern(`^\s*\|(?:(?: [1-9 ]){2,3} \|){2,3}\s*$`)

// spacedBoxes reads a boxed row whose empty cells are only spaces: "| 5 3   |   7   |".
func spacedBoxes(line string) (r row, ok bool) {
	if !strings.Contains(line, "|") || !spacedBoxesPattern().MatchString(line) {
		return r, false
	}
	for box := range strings.SplitSeq(strings.Trim(strings.TrimSpace(line), "|"), "|") {
		r.barred = len(box) / 2
		for i := 1; i < len(box); i += 2 {
			r.cells = append(r.cells, strings.TrimSpace(box[i:i+1]))
		}
	}
	r.ambiguity = ambiguityOf(r.cells, line)
	return r, true
}

// damagedFields returns the fields of a delimited row of numbers in which one
// field, before the last, is not a cell. Keeping it lets the error name it.
func damagedFields(line string) []string {
	at := slices.IndexFunc(delimiters[:], func(d string) bool { return strings.Count(line, d) >= widestStray })
	if at < 0 || delimiters[at] == "|" {
		return nil
	}
	cells := strings.SplitN(line, delimiters[at], maxCells+1)
	for i, field := range cells {
		cells[i] = plainCell(strings.Trim(field, `" `))
	}
	isValue := func(cell string) bool { return cell != "" && len(cell) <= widestStray && all(cell, isDigit) }
	if countFunc(cells, notNumber) != 1 || countFunc(cells, isValue) < 2 {
		return nil
	}
	bad := slices.IndexFunc(cells, notNumber)
	if isLast := strings.Join(cells[bad+1:], "") == ""; isLast || !strings.ContainsFunc(cells[bad], isWordLetter) {
		return nil
	}
	return cells
}

// delimiterOf returns the delimiter of the highest rank that a line has, or "".
func delimiterOf(line string) string {
	for _, delimiter := range delimiters {
		if strings.Contains(line, delimiter) {
			return delimiter
		}
	}
	return ""
}

// delimiters are in order of rank: a comma beside a semicolon is a decimal one.
var delimiters = [...]string{";", "\t", ",", "|"}
