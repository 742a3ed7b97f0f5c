package schedulefile

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// columns is the header of a table whose columns have names.
type columns struct {
	*table
	header int
	places map[string]int
	// others are the columns that are neither known nor notes.
	others []int
}

// findHeader returns the first row that has at least two of the names, or -1.
func (t *table) findHeader(names ...string) int {
	return slices.IndexFunc(t.firstRows(), func(r row) bool {
		found := 0
		for _, name := range names {
			if slices.ContainsFunc(r.cells, func(cell string) bool { return keyword(cell) == name }) {
				found++
			}
		}
		return found >= 2
	})
}

// columns finds the known columns in a header. name gives the usual name of a heading.
func (t *table) columns(header int, name func(cell string) string, known ...string) (columns, error) {
	c := columns{table: t, header: header, places: map[string]int{}}
	for place, cell := range c.headings().cells {
		switch word := name(cell); {
		case c.has(word):
			return c, fault(t.source(c.headings()), "two columns are called %s", word)
		case slices.Contains(known, word):
			c.places[word] = place
		case !isNote(cell):
			c.others = append(c.others, place)
		}
	}
	return c, nil
}

// headings is the header row.
func (c columns) headings() row { return c.rows[c.header] }

// checkSpelling refuses a column that looks like a known one which is missing.
func (c columns) checkSpelling(known ...string) error {
	for _, place := range c.others {
		other := c.headings().at(place)
		if meant, found := spelling.Nearest(other, known); found && !c.has(meant) {
			return fault(c.source(c.headings()), "%w", spelling.Unknown("column", other, known))
		}
	}
	return nil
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
			return fault(c.source(c.headings()), "there is no column called %s: the header needs %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// checkFilled refuses a row that lacks a value in one of the named columns, which the
// header must have, or that is wider than the header.
func (c columns) checkFilled(r row, names ...string) error {
	for _, name := range names {
		if err := c.checkCells(r, c.places[name]); err != nil {
			return err
		}
	}
	return c.checkWidth(r, c.headings())
}

// checkCells refuses a row that has no value at one of the places.
func (c columns) checkCells(r row, places ...int) error {
	for _, place := range places {
		if r.at(place) == "" {
			return fault(c.source(r), "the %s column is empty here", heading(c.headings().at(place)))
		}
	}
	return c.checkComputed(r, places...)
}

const quoteCommas = "put quotes around a number or name that has a comma"

// checkWidth catches the amount whose comma has split it over two cells.
func (t *table) checkWidth(r, header row) error {
	if len(r.cells) <= len(header.cells) {
		return nil
	}
	cure := "give the column a name"
	if t.separator == ',' {
		cure = quoteCommas
	}
	return fault(t.source(r), "%.40q stands beyond the last column of the header: %s", r.cells[len(r.cells)-1], cure)
}

// checkSpill catches an amount such as 12,5 that was written without quotes. Its 5 lands in
// the column next, which is not read, and would be lost. Digits there are suspect if that
// column otherwise holds words, or if the row has a cell too many.
func (t *table) checkSpill(rows []row, header row, next int) error {
	if t.separator != ',' || next < 1 || next >= len(header.cells) {
		return nil
	}
	isDigits := func(cell string) bool { return startsWithDigit(cell) && isNumber(cell) }
	numbers, words := 0, 0
	for _, r := range rows {
		if cell := r.at(next); isNumber(cell) {
			numbers++
		} else if !isBlank(cell) {
			words++
		}
	}
	holdsWords := isNote(header.at(next)) || words > 0 && words >= numbers || 2*numbers <= len(rows) && !isData(header.at(next))
	for _, r := range rows {
		before, after := r.at(next-1), r.at(next)
		if (holdsWords || r.width > header.width) && isDigits(after) && isNumber(before) && !strings.Contains(before, ",") && !hasDecimals(before) {
			return fault(t.source(r), "%q stands in the column %s, and may be part of the amount %s,%s: %s", after, header.at(next), before, after, quoteCommas)
		}
	}
	return nil
}

// hasDecimals reports a point that cannot mark thousands.
func hasDecimals(amount string) bool {
	last := strings.LastIndex(amount, ".")
	return last >= 0 && len(amount)-last != len(".000")
}
