package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// matrix is a table with origins down the side and destinations along the top.
type matrix struct {
	*table
	header int
	top    row
	// from and period are the columns of those labels. period is -1 if there is none.
	from, period int
}

// matrixHeader returns the row of destinations, or -1 if no amounts stand under one.
func (t *table) matrixHeader() int {
	rows := t.top()
	// The widest row may be one with a stray cell, so look for the names first.
	header := slices.IndexFunc(rows, func(r row) bool { return slices.ContainsFunc(rows, r.heads) })
	if header < 0 {
		width := 2
		for i, r := range rows {
			if len(r.cells) > width && !r.lone() {
				header, width = i, len(r.cells)
			}
		}
	}
	if header < 0 || header == len(rows)-1 || !t.matrix(header).mayHoldAmounts() {
		return -1
	}
	return header
}

// heads reports whether r ends in a word that labels a row below it.
func (r row) heads(below row) bool {
	end := len(r.cells) - 1
	label := slices.IndexFunc(below.cells, func(cell string) bool { return strings.EqualFold(cell, r.cells[end]) })
	return below.line > r.line && label >= 0 && label < end && label <= below.margin()+1 &&
		!r.lone() && !isNumber(r.cells[end]) && !isBlank(r.cells[end])
}

// leftEdge is the first column of the table under a header.
func (t *table) leftEdge(header int) int {
	edge := t.rows[header].margin()
	for _, r := range t.top()[header:] {
		if !r.lone() || r.margin() == edge-1 {
			edge = min(edge, r.margin())
		}
	}
	return edge
}

// matrix finds the columns of labels: by name, or else as the first one or two.
func (t *table) matrix(header int) matrix {
	top, edge := t.rows[header], t.leftEdge(header)
	named := func(name string) int {
		return slices.IndexFunc(top.cells, func(cell string) bool { return keyword(cell) == name })
	}
	m := matrix{t, header, top, named("from"), named("period")}
	if m.from < 0 {
		if m.from = edge; m.period == edge || m.period < 0 && top.at(edge+1) == "" {
			m.from++
		}
	}
	if m.period < 0 && m.from == edge+1 {
		m.period = edge
	}
	return m
}

// destination names a column of amounts, or is "".
func (m matrix) destination(column int) string {
	if name := m.top.at(column); column != m.from && column != m.period && !isTotal(name) && !isNote(name) {
		return name
	}
	return ""
}

// mayHoldAmounts tells a matrix from a list, whose second column is all names.
func (m matrix) mayHoldAmounts() bool {
	first := 0
	for first < len(m.top.cells) && m.destination(first) == "" {
		first++
	}
	words := false
	for _, r := range m.table.top()[m.header+1:] {
		cell := r.at(first)
		if isNumber(cell) || isClosed(cell) {
			return true
		}
		words = words || !isBlank(cell) && cell != m.top.at(first)
	}
	return !words
}

// body is the rows under the header. An origin with no amounts is no footer.
func (m matrix) body() []row {
	rows := m.below(m.header)
	for _, r := range m.rows[m.header+1:] {
		trailing := len(rows) == 0 || r.line > rows[len(rows)-1].line
		if trailing && r.lone() && r.margin() == m.from && (m.period >= 0 || slices.Contains(m.top.cells, r.at(m.from))) {
			rows = append(rows, r)
		}
	}
	return rows
}

func (d *draft) readMatrix(m matrix, period string) error {
	if err := d.readMatrixHeader(m); err != nil {
		return err
	}
	destinations := make([]string, len(m.top.cells))
	for column := range destinations {
		destinations[column] = m.destination(column)
	}
	rows := m.body()
	if len(rows) == 0 {
		return fault(m.source(m.top), "no origins stand under this header")
	}
	for _, r := range rows {
		from := r.at(m.from)
		if isTotal(from) || from == "" && isTotal(r.at(m.period)) {
			continue
		}
		period = cmp.Or(r.at(m.period), period) // merged cells name a period once
		if err := m.checkRow(r, period); err != nil {
			return err
		}
		d.mention(schedule.Price{Period: period, From: from, Source: m.source(r)})
		for column, to := range destinations[:len(r.cells)] {
			if to == "" {
				continue
			}
			if err := d.addPrice(schedule.Price{Period: period, From: from, To: to}, m.figure(r, column)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m matrix) checkRow(r row, period string) error {
	switch {
	case r.at(m.from) == "":
		return fault(m.source(r), "this row names no origin")
	case m.period >= 0 && period == "":
		return fault(m.source(r), "this row names no period")
	}
	for column, name := range m.top.cells {
		if name == "" && r.at(column) != "" && column != m.from && column != m.period {
			return fault(m.source(r), "%.40q stands in a column with no destination above it", r.at(column))
		}
	}
	return m.checkWidth(r, m.top)
}

func (d *draft) readMatrixHeader(m matrix) error {
	source, corner := m.source(m.top), m.top.at(m.from)
	switch {
	case isNumber(corner):
		return fault(source, "a matrix needs the names of the stations along the top and down the side")
	case keyword(corner) == "to":
		return fault(source, "a matrix has the origins down the side, and this one has the destinations: transpose it")
	}
	for column, name := range m.top.cells {
		if isTotal(name) {
			d.warn(source, "%q is taken for a sum, and not a station", name)
		}
		d.mention(schedule.Price{To: m.destination(column), Source: source})
	}
	if stray := slices.IndexFunc(m.rows[:m.header], m.looksPriced); stray >= 0 {
		d.warn(m.source(m.rows[stray]), "this row is not used, since the header is taken to be line %d", m.top.line)
	}
	if keyword(corner) == "cost" || keyword(m.sheet) == "cost" {
		return d.setAmounts("cost", source)
	}
	titles := append(slices.Clone(m.rows[:m.header]), row{line: m.top.line, cells: []string{corner}})
	for _, title := range titles {
		if strings.Contains(spelling.Fold(strings.Join(title.cells, " ")), "cost") && d.amounts == "" && d.options.Amounts == "" {
			d.warn(m.source(title), "this speaks of costs, but a matrix is taken for profits unless --amounts cost is given")
		}
	}
	return nil
}

// looksPriced reports a row with one of the stations, and then a number.
func (m matrix) looksPriced(r row) bool {
	origin := r.at(m.from)
	return origin != "" && slices.Contains(m.top.cells[min(m.from+1, len(m.top.cells)):], origin) && slices.ContainsFunc(r.cells[m.from+1:], isNumber)
}
