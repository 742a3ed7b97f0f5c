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
	// headings is the row rows[header], which has the names along the top.
	header   int
	headings row
	// side is the column of the names down the side. period is that of the periods, or -1.
	side, period int
}

// matrixHeader returns the row of destinations, or -1 if no amounts stand under one.
func (t *table) matrixHeader() int {
	rows := t.firstRows()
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

// heads reports whether the last word of r is the label of a row below it, as the last
// station along the top of a matrix also stands down its side. A column of notes may follow.
func (r row) heads(below row) bool {
	end := len(r.cells) - 1
	if end > 0 && isNote(r.cells[end]) {
		end--
	}
	label := slices.IndexFunc(below.cells, func(cell string) bool { return strings.EqualFold(cell, r.cells[end]) })
	return below.line > r.line && label >= 0 && label < end && label <= below.margin()+1 &&
		!r.lone() && !isNumber(r.cells[end]) && !isBlank(r.cells[end])
}

// leftEdge is the first column of the table under a header.
func (t *table) leftEdge(header int) int {
	edge := t.rows[header].margin()
	for _, r := range t.firstRows()[header:] {
		if !r.lone() || r.margin() == edge-1 {
			edge = min(edge, r.margin())
		}
	}
	return edge
}

// matrix finds the columns of origins and periods by their headings. Without those, the
// origins are the first column, or the second if the first holds periods.
func (t *table) matrix(header int) matrix {
	top, edge := t.rows[header], t.leftEdge(header)
	named := func(name string) int {
		return slices.IndexFunc(top.cells, func(cell string) bool { return keyword(cell) == name })
	}
	m := matrix{t, header, top, named("from"), named("period")}
	second := roleOf(top.at(edge + 1))
	switch {
	case m.side >= 0:
	case m.period == edge, m.period < 0 && top.at(edge+1) == "",
		m.period < 0 && (second == "from" || second == "to" || roleOf(top.at(edge)) == "period") && t.holdsNames(header, edge+1):
		m.side = edge + 1
	default:
		m.side = edge
	}
	// A second column called Day holds periods if it holds names, or if an origin has several
	// rows. Otherwise it is a post.
	if m.period < 0 && m.side == edge && second == "period" && (t.holdsNames(header, edge+1) || m.repeatsOrigin()) {
		m.period = edge + 1
	}
	if m.period < 0 && m.side == edge+1 {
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
		if seen[r.at(m.side)] {
			return true
		}
		seen[r.at(m.side)] = true
	}
	return false
}

// label is the name above a column of amounts, or "".
func (m matrix) label(column int) string {
	if name := m.headings.at(column); column != m.side && column != m.period && !isNote(name) {
		return name
	}
	return ""
}

// mayHoldAmounts tells a matrix from a list or a timetable, whose cells are names.
func (m matrix) mayHoldAmounts() bool {
	first := 0
	for first < len(m.headings.cells) && m.label(first) == "" {
		first++
	}
	if m.holdsNames(m.header, first) {
		return false
	}
	corner := m.headings.at(m.side)
	hasAmount := func(r row) bool {
		return slices.ContainsFunc(r.cells[min(first, len(r.cells)):], func(cell string) bool { return isNumber(cell) || isClosed(cell) })
	}
	return m.period < 0 || corner == "" || sideRole(corner) != "" || slices.ContainsFunc(m.firstRows()[m.header+1:], hasAmount)
}

// body is the rows under the header. They include a last origin that has no amounts, though
// it looks like a footer.
func (m matrix) body() []row {
	rows := m.below(m.header)
	for _, r := range m.rows[m.header+1:] {
		trailing := len(rows) == 0 || r.line > rows[len(rows)-1].line
		if trailing && r.lone() && r.margin() == m.side && (m.period >= 0 || slices.Contains(m.headings.cells, r.at(m.side))) {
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
	transposed, err := m.isTransposed(rows)
	if err != nil {
		return err
	}
	price := func(side, top string) schedule.Price {
		if transposed {
			return schedule.Price{Period: period, From: top, To: side}
		}
		return schedule.Price{Period: period, From: side, To: top}
	}
	hasPeriods := m.period >= 0 && m.sideLabel(rows) == ""
	noteNames := func(side, top string, r row) {
		names := price(side, top)
		names.Source = m.source(r)
		d.noteNames(names)
	}
	for _, label := range labels {
		noteNames("", label, m.headings)
	}
	for _, r := range rows {
		side := r.at(m.side)
		if d.isTotal(side) || side == "" && isTotalWord(r.at(m.period)) || d.isTotal(r.at(m.period)) {
			continue
		}
		if hasPeriods {
			period = cmp.Or(r.at(m.period), period) // a period may be named once for its rows
		}
		if hasPeriods && period == "" && side != "" {
			return fault(m.source(r), "this row names no period")
		}
		if err := m.checkRow(r); err != nil {
			return err
		}
		noteNames(side, "", r)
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
	if r.at(m.side) == "" {
		return fault(m.source(r), "this row names no origin")
	}
	if keyword(r.at(m.side)) == "from" && !slices.ContainsFunc(r.cells, isNumber) {
		return fault(m.source(r), "this header differs from the one on line %d: give both the same names in the same order", m.headings.line)
	}
	for column, name := range m.headings.cells {
		if name == "" && r.at(column) != "" && column != m.side && column != m.period {
			return fault(m.source(r), "%.40q stands in a column with no destination above it", r.at(column))
		}
	}
	return cmp.Or(m.checkWidth(r, m.headings), m.checkComputed(r, m.side, m.period))
}

// readMatrixHeader returns the name above each column that is to be read, and "" for the others.
func (d *draft) readMatrixHeader(m matrix, body []row) ([]string, error) {
	at, corner := m.source(m.headings), m.headings.at(m.side)
	switch {
	case isNumber(corner):
		return nil, fault(at, "a matrix needs the names of the stations along the top and down the side")
	case len(body) == 0:
		return nil, fault(at, "no origins stand under this header")
	}
	labels := make([]string, len(m.headings.cells))
	for column, name := range m.headings.cells {
		switch {
		case d.isTotal(name) && m.fallsShort(body, column):
			return nil, fault(at, "%q is no sum of the other amounts: delete it, or list it in %v", name, setting("stations", ""))
		case d.isTotal(name):
			d.warnOfTotal(name, at)
		case isNote(name) && m.label(column-1) != "":
			if err := m.checkSpill(body, m.headings, column); err != nil {
				return nil, err
			}
		default:
			labels[column] = m.label(column)
		}
	}
	captions, err := m.captions(m.header, m.looksPriced)
	if err = cmp.Or(err, m.checkAllComputed(m.headings)); err != nil {
		return nil, err
	}
	return labels, d.readMatrixDirection(m, captions)
}

// fallsShort reports a column, with a row of the same name, whose amounts are mostly
// too small to be sums. It may be a station that is called Total.
func (m matrix) fallsShort(body []row, column int) bool {
	name := m.headings.at(column)
	if slices.Contains(averageWords, heading(name)) || !slices.ContainsFunc(body, func(r row) bool { return r.at(m.side) == name }) {
		return false
	}
	short := 0
	for _, r := range body {
		total, err := strconv.ParseFloat(r.exact(column), 64)
		sum := 0.0
		for place := range r.cells {
			if amount, err := strconv.ParseFloat(r.exact(place), 64); err == nil && m.label(place) != "" && !isTotalWord(m.label(place)) {
				sum += amount
			}
		}
		if err == nil && total < sum*staleShare && sum > 0 {
			short++
		}
	}
	return 2*short > len(body)
}

// staleShare allows for amounts that were raised after their total was worked out: a total
// is at least this share of their sum.
const staleShare = 0.75

// looksPriced reports a row with one of the stations, and then a number.
func (m matrix) looksPriced(r row) bool {
	origin := r.at(m.side)
	isOrigin := func(name string) bool { return strings.EqualFold(name, origin) }
	return origin != "" && slices.ContainsFunc(m.headings.cells[min(m.side+1, len(m.headings.cells)):], isOrigin) && slices.ContainsFunc(r.cells[m.side+1:], isNumber)
}
