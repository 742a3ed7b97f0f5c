package schedulefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/schedule"
)

// matrix is a table with origins down the side and destinations along the top, unless
// its corner says that it is the other way round.
type matrix struct {
	*table
	header int
	top    row
	// from is the column of the names down the side. period is that of the periods, or -1.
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
	second := role(top.at(edge + 1))
	switch {
	case m.from >= 0:
	case m.period == edge, m.period < 0 && top.at(edge+1) == "",
		m.period < 0 && (second == "from" || second == "to" || role(top.at(edge)) == "period") && t.holdsNames(header, edge+1):
		m.from = edge + 1
	default:
		m.from = edge
	}
	// Day may also be the name of a post, and then no origin has two rows.
	if m.period < 0 && m.from == edge && second == "period" && (t.holdsNames(header, edge+1) || m.repeatsOrigin()) {
		m.period = edge + 1
	}
	if m.period < 0 && m.from == edge+1 {
		m.period = edge
	}
	return m
}

// repeatsOrigin reports whether an origin has two rows under one header.
func (m matrix) repeatsOrigin() bool {
	seen := map[string]bool{}
	for _, r := range m.rows[m.header+1:] {
		if r.lone() || m.isHeader(r) {
			return false
		}
		if seen[r.at(m.from)] {
			return true
		}
		seen[r.at(m.from)] = true
	}
	return false
}

// label is the name above a column of amounts, or "".
func (m matrix) label(column int) string {
	if name := m.top.at(column); column != m.from && column != m.period && !isNote(name) {
		return name
	}
	return ""
}

// mayHoldAmounts tells a matrix from a list or a timetable, whose cells are names.
func (m matrix) mayHoldAmounts() bool {
	first := 0
	for first < len(m.top.cells) && m.label(first) == "" {
		first++
	}
	if m.holdsNames(m.header, first) {
		return false
	}
	corner := m.top.at(m.from)
	hasAmount := func(r row) bool {
		return slices.ContainsFunc(r.cells[min(first, len(r.cells)):], func(cell string) bool { return isNumber(cell) || isClosed(cell) })
	}
	return m.period < 0 || corner == "" || sideRole(corner) != "" || slices.ContainsFunc(m.table.top()[m.header+1:], hasAmount)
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
	d.hasMatrix = true
	rows := m.body()
	labels, err := d.readMatrixHeader(m, rows)
	if err != nil {
		return err
	}
	price := func(side, top string) schedule.Price { return schedule.Price{Period: period, From: side, To: top} }
	direction, labelled, err := m.direction(rows)
	if err != nil {
		return err
	}
	if direction == "to" {
		price = func(side, top string) schedule.Price { return schedule.Price{Period: period, From: top, To: side} }
	}
	mention := func(side, top string, r row) {
		names := price(side, top)
		names.Source = m.source(r)
		d.mention(names)
	}
	for _, label := range labels {
		mention("", label, m.top)
	}
	for _, r := range rows {
		side := r.at(m.from)
		if d.isSum(side) || side == "" && isTotal(r.at(m.period)) || d.isSum(r.at(m.period)) {
			continue
		}
		if !labelled {
			period = cmp.Or(r.at(m.period), period) // a period may be named once for its rows
		}
		if m.period >= 0 && period == "" && !labelled && side != "" {
			return fault(m.source(r), "this row names no period")
		}
		if err := m.checkRow(r); err != nil {
			return err
		}
		mention(side, "", r)
		for column, label := range labels[:len(r.cells)] {
			if label == "" {
				continue
			}
			amount, err := m.figure(r, column)
			if err == nil {
				err = d.addPrice(price(side, label), amount)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (m matrix) checkRow(r row) error {
	if r.at(m.from) == "" {
		return fault(m.source(r), "this row names no origin")
	}
	for column, name := range m.top.cells {
		if name == "" && r.at(column) != "" && column != m.from && column != m.period {
			return fault(m.source(r), "%.40q stands in a column with no destination above it", r.at(column))
		}
	}
	return cmp.Or(m.checkWidth(r, m.top), m.checkComputed(r, m.from, m.period))
}

// readMatrixHeader returns the name above each column that is to be read, and "" for the others.
func (d *draft) readMatrixHeader(m matrix, body []row) ([]string, error) {
	at, corner := m.source(m.top), m.top.at(m.from)
	switch {
	case isNumber(corner):
		return nil, fault(at, "a matrix needs the names of the stations along the top and down the side")
	case len(body) == 0:
		return nil, fault(at, "no origins stand under this header")
	}
	labels := make([]string, len(m.top.cells))
	for column, name := range m.top.cells {
		switch {
		case d.isSum(name) && m.fallsShort(body, column):
			return nil, fault(at, "%q is no sum of the other amounts: delete it, or list it in %v", name, setting("stations", ""))
		case d.isSum(name):
			d.warnOfSum(name, at)
		case isNote(name) && m.label(column-1) != "":
			if err := m.checkSpill(body, m.top, column); err != nil {
				return nil, err
			}
		default:
			labels[column] = m.label(column)
		}
	}
	captions, err := m.captions(m.header, m.looksPriced)
	if err = cmp.Or(err, m.checkAllComputed(m.top)); err != nil {
		return nil, err
	}
	if keyword(corner) == "cost" || keyword(m.sheet) == "cost" {
		return labels, d.setAmounts("cost", at)
	}
	if keyword(corner) == "profit" {
		return labels, nil
	}
	if m.from > 0 && m.period != m.from-1 {
		captions = append(captions, caption{m.top.at(m.from - 1), at})
	}
	// A sheet that is called Profits may hold costs, as the template's does.
	if keyword(m.sheet) != "profit" {
		captions = append(captions, caption{m.sheet, at})
	}
	known, err := d.readCaptions(append(captions, caption{corner, at}))
	if err == nil && !known && m.sheet == "" {
		err = checkFileName(m.file)
	}
	return labels, err
}

// fallsShort reports a column, with a row of the same name, whose amounts are mostly
// too small to be sums. It may be a station that is called Total.
func (m matrix) fallsShort(body []row, column int) bool {
	name := m.top.at(column)
	if slices.Contains(averageWords, heading(name)) || !slices.ContainsFunc(body, func(r row) bool { return r.at(m.from) == name }) {
		return false
	}
	short := 0
	for _, r := range body {
		total, err := strconv.ParseFloat(r.exact(column), 64)
		sum := 0.0
		for place := range r.cells {
			if amount, err := strconv.ParseFloat(r.exact(place), 64); err == nil && m.label(place) != "" && !isTotal(m.label(place)) {
				sum += amount
			}
		}
		if err == nil && total < sum*staleShare && sum > 0 {
			short++
		}
	}
	return 2*short > len(body)
}

// staleShare is the least of its sum that a total is taken to keep when amounts are edited.
const staleShare = 0.75

// looksPriced reports a row with one of the stations, and then a number.
func (m matrix) looksPriced(r row) bool {
	origin := r.at(m.from)
	return origin != "" && slices.Contains(m.top.cells[min(m.from+1, len(m.top.cells)):], origin) && slices.ContainsFunc(r.cells[m.from+1:], isNumber)
}
