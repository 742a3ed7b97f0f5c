package schedulefile

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// synonyms gives the usual name of a column or key that has several.
var synonyms = map[string]string{
	"periods": "period", "origin": "from", "destination": "to", "rests": "rest",
	"profits": "profit", "costs": "cost", "col": "column", "kind": "rule",
}

func keyword(cell string) string {
	word := heading(cell)
	if usual, found := synonyms[word]; found {
		return usual
	}
	return word
}

// columns is the header of a table whose columns have names.
type columns struct {
	*table
	header int
	places map[string]int
}

// findHeader returns the first row that has at least two of the names, or -1.
func (t *table) findHeader(names ...string) int {
	return slices.IndexFunc(t.top(), func(r row) bool {
		found := 0
		for _, name := range names {
			if slices.ContainsFunc(r.cells, func(cell string) bool { return keyword(cell) == name }) {
				found++
			}
		}
		return found >= 2
	})
}

// columns places the known names in a header. Other columns are the user's own,
// unless they look like a known name that is missing.
func (t *table) columns(header int, known ...string) (c columns, others []string, err error) {
	c = columns{t, header, map[string]int{}}
	r := t.rows[header]
	for place, cell := range r.cells {
		name := keyword(cell)
		switch {
		case c.has(name):
			return c, nil, fault(t.source(r), "two columns are called %s", name)
		case slices.Contains(known, name):
			c.places[name] = place
		case cell != "":
			others = append(others, cell)
		}
	}
	for _, other := range others {
		if meant, found := spelling.Nearest(other, known); found && !c.has(meant) && !isNote(other) {
			return c, nil, fault(t.source(r), "%w", spelling.Unknown("column", other, known))
		}
	}
	return c, slices.DeleteFunc(others, isNote), nil
}

func isNote(cell string) bool {
	return slices.Contains([]string{"note", "notes", "comment", "comments", "remark", "remarks"}, heading(cell))
}

func (c columns) has(name string) bool {
	_, found := c.places[name]
	return found
}

// cell is what a row holds in a named column.
func (c columns) cell(r row, name string) string {
	if !c.has(name) {
		return ""
	}
	return r.at(c.places[name])
}

// require reports the first of the columns that the header lacks.
func (c columns) require(names ...string) error {
	for _, name := range names {
		if !c.has(name) {
			return fault(c.source(c.rows[c.header]), "there is no column called %s: the header needs %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// amountName tells whether the amounts are under "profit" or "cost".
func (c columns) amountName() (string, error) {
	switch {
	case c.has("profit") && c.has("cost"):
		return "", fault(c.source(c.rows[c.header]), "there is both a profit and a cost column: keep the one to optimise")
	case c.has("cost"):
		return "cost", nil
	}
	return "profit", nil
}

// checkWidth catches the amount whose comma has split it over two cells.
func (t *table) checkWidth(r, header row) error {
	if len(r.cells) <= len(header.cells) {
		return nil
	}
	cure := "give the column a name"
	if t.separator == ',' {
		cure = "put quotes around a number or name that has a comma"
	}
	return fault(t.source(r), "%.40q stands beyond the last column of the header: %s", r.cells[len(r.cells)-1], cure)
}

// checkFilled reports the first of the named cells that a row leaves empty.
func (c columns) checkFilled(r row, names ...string) error {
	for _, name := range names {
		if c.has(name) && c.cell(r, name) == "" {
			return fault(c.source(r), "the %s column is empty here", name)
		}
	}
	return c.checkWidth(r, c.rows[c.header])
}
