package schedulefile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file accounts for what stands around a table: titles, footers and comments.

// caption is a text that may tell what the amounts are.
type caption struct {
	text   string
	source grid.Source
}

// captions returns the titles and footers of the table under a header, and the
// comments above it. It refuses those that hold prices, a setting or a rule.
func (t *table) captions(header int, priced func(row) bool) ([]caption, error) {
	var captions []caption
	for _, r := range slices.Concat(t.rows[:header], t.footer(header)) {
		if priced(r) {
			return nil, fault(t.source(r), "this row has amounts, and stands above the header on line %d: give it a header, or start it with #", t.rows[header].line)
		}
		text := strings.Join(r.filled(), " ")
		if name := statedKey(text); name != "" {
			return nil, fault(t.source(r), "a table of amounts cannot set %s: move it to YAML or to a Settings or Rules sheet, or start the row with #", name)
		}
		captions = append(captions, caption{text, t.source(r)})
	}
	for _, r := range t.comments {
		if r.lone() && r.line < t.rows[header].line {
			captions = append(captions, caption{r.first(), t.source(r)})
		}
	}
	return captions, nil
}

// statement matches a word, the mark after it, and the rest of the line.
var statement = spelling.Pattern(`^(\pL+)\s*([:= ])\s*(\S.*)`)

// statedKey returns the setting or kind of rule that a line such as "balance: none" gives.
func statedKey(text string) string {
	match := statement().FindStringSubmatch(spelling.Fold(text))
	if match == nil {
		return ""
	}
	name, value := match[1], match[3]
	_, boxErr := grid.ParseBox(value)
	switch {
	case name == "amounts": // readCaptions takes "amounts: cost" for a title
	case slices.Contains(choices[name], value), name == "box" && boxErr == nil, name == "missing" && isNumber(value),
		name == "forbid", name == "require", match[2] != " " && slices.Contains([]string{"follow", "headcount", closedWord}, name):
		return name
	}
	return ""
}

// dropComments moves the rows that start with # to the comments. Three such rows stay: one
// whose first cell is a name elsewhere in the table; one such as #2, if no row starts with
// a plain number; and a header whose first column is called #.
func (t *table) dropComments() {
	marked := func(r row) bool { return r.first()[0] == '#' && !isSheetError(r.first()) }
	if !slices.ContainsFunc(t.rows, marked) {
		return
	}
	t.uncommentHeader()
	names := map[string]bool{}
	bareNumbers := false
	for _, r := range t.rows {
		bareNumbers = bareNumbers || startsWithDigit(r.first())
		for _, cell := range r.cells[r.margin()+1:] {
			if strings.HasPrefix(cell, "#") {
				names[cell] = true
			}
		}
	}
	firstLine := t.rows[max(slices.IndexFunc(t.rows, func(r row) bool { return !r.lone() }), 0)].line
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
		if !marked(r) {
			return false
		}
		first := r.first()
		numbered := len(first) > 1 && strings.TrimFunc(first[1:], unicode.IsDigit) == ""
		headsNumbers := first == "#" && r.line == firstLine
		if names[first] || numbered && !bareNumbers || headsNumbers {
			return false
		}
		t.comments = append(t.comments, r)
		return true
	})
}

// uncommentHeader drops the # that programs such as NumPy put before a table's only header.
func (t *table) uncommentHeader() {
	isHeader := func(r row) bool { return len(r.places(func(cell string) bool { return roleOf(cell) != "" })) > 2 }
	headers := slices.DeleteFunc(slices.Clone(t.firstRows()), func(r row) bool { return !isHeader(r) })
	if len(headers) != 1 {
		return
	}
	if first := &headers[0].cells[headers[0].margin()]; roleOf(*first) != "" {
		*first = strings.TrimLeft(*first, "# ")
	}
}
