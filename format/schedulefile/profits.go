package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

const closedWord = "closed"

// hasProfits reports whether the table has the header of either form.
func hasProfits(t *table) bool { return t.longHeader() >= 0 || t.matrixHeader() >= 0 }

// readProfits adds a table of either form. period is for one that names none.
func (d *draft) readProfits(t *table, period string) error {
	if header := t.longHeader(); header >= 0 {
		return d.readLong(t, header, period)
	}
	if header := t.matrixHeader(); header >= 0 {
		return d.readMatrix(t, header, period)
	}
	source := grid.Source{File: t.file}
	if len(t.rows) > 0 {
		source = t.source(t.rows[0])
	}
	return fault(source, "no table of profits was found: it needs a header with from, to and profit (or cost), or stations along the top and down the side")
}

func (t *table) longHeader() int {
	// With only two of the words, a row may be the title or corner of a matrix.
	header := t.findHeader("from", "to", "profit", "cost")
	if header >= 0 && len(t.rows[header].filled()) == 2 && t.matrixHeader() > header {
		return -1
	}
	return header
}

func (d *draft) readLong(t *table, header int, period string) error {
	c, others, err := t.columns(header, "period", "from", "to", "profit", "cost")
	if err != nil {
		return err
	}
	amount, err := c.amountName()
	if err != nil {
		return err
	}
	if err := cmp.Or(c.require("from", "to", amount), d.setAmounts(amount, t.source(t.rows[header]))); err != nil {
		return err
	}
	if len(others) > 0 {
		d.warn(t.source(t.rows[header]), "only period, from, to and %s are used, and not %s", amount, strings.Join(others, ", "))
	}
	for _, r := range t.below(header) {
		price := schedule.Price{Period: cmp.Or(c.cell(r, "period"), period), From: c.cell(r, "from"), To: c.cell(r, "to")}
		if (price.From == "" || price.To == "") && isTotal(r.cells[r.margin()]) {
			continue
		}
		if err := c.checkFilled(r, "period", "from", "to"); err != nil {
			return err
		}
		d.addPrice(price, t.figure(r, c.places[amount]))
	}
	return nil
}

// matrixHeader returns the row of destinations, or -1 if no amounts stand under one.
func (t *table) matrixHeader() int {
	rows := t.top()
	// The widest row may be one with a stray cell, so look for the names first.
	header := slices.IndexFunc(rows, func(r row) bool {
		return len(r.cells) > 1 && slices.ContainsFunc(rows, func(below row) bool { return below.line > r.line && r.heads(below) })
	})
	if header < 0 {
		width := 2
		for i, r := range rows {
			if len(r.cells) > width && !r.lone() {
				header, width = i, len(r.cells)
			}
		}
	}
	if header < 0 || header == len(rows)-1 {
		return -1
	}
	first, words := t.matrixLabels(header)+1, false
	for _, r := range rows[header+1:] {
		if cell := r.at(first); isNumber(cell) || isClosed(cell) {
			return header
		} else if !isBlank(cell) && cell != rows[header].at(first) {
			words = true
		}
	}
	if words {
		return -1
	}
	return header
}

// heads reports whether r ends in a word that labels the row below.
func (r row) heads(below row) bool {
	last, margin := r.cells[len(r.cells)-1], below.margin()
	return !r.lone() && !isNumber(last) && !isBlank(last) && (below.at(margin) == last || below.at(margin+1) == last)
}

// matrixMargin is the first column of a matrix.
func (t *table) matrixMargin(header int) int {
	margin := t.rows[header].margin()
	for _, r := range t.top()[header:] {
		if !r.lone() || r.margin() == margin-1 {
			margin = min(margin, r.margin())
		}
	}
	return margin
}

// matrixLabels is the column of origins: the first, or the one after the periods.
func (t *table) matrixLabels(header int) int {
	margin, top := t.matrixMargin(header), t.rows[header]
	if keyword(top.at(margin)) == "period" || slices.Contains([]string{"", "from"}, keyword(top.at(margin+1))) {
		return margin + 1
	}
	return margin
}

func (d *draft) readMatrix(t *table, header int, period string) error {
	top, margin, labels := t.rows[header], t.matrixMargin(header), t.matrixLabels(header)
	if err := d.readMatrixHeader(t, top, labels); err != nil {
		return err
	}
	for _, r := range t.matrixRows(header) {
		from := r.at(labels)
		if labels > margin {
			period = cmp.Or(r.at(margin), period) // merged cells name a period once
		}
		switch {
		case isTotal(from), from == "" && isTotal(r.at(margin)):
			continue
		case from == "":
			return fault(t.source(r), "this row names no origin")
		case labels > margin && period == "":
			return fault(t.source(r), "this row names no period")
		}
		if err := t.checkWidth(r, top); err != nil {
			return err
		}
		d.mention(schedule.Price{Period: period, From: from, Source: t.source(r)})
		for column := labels + 1; column < len(r.cells); column++ {
			if to := top.cells[column]; to == "" && r.cells[column] != "" {
				return fault(t.source(r), "%.40q stands in a column with no destination above it", r.cells[column])
			} else if to != "" && !isTotal(to) {
				d.addPrice(schedule.Price{Period: period, From: from, To: to}, t.figure(r, column))
			}
		}
	}
	return nil
}

func (d *draft) readMatrixHeader(t *table, top row, labels int) error {
	corner := top.at(labels)
	if isNumber(corner) {
		return fault(t.source(top), "a matrix needs the names of the stations along the top and down the side")
	}
	for _, name := range top.cells[min(labels+1, len(top.cells)):] {
		if isTotal(name) {
			d.warn(t.source(top), "%q is taken for a sum, and not a station", name)
		} else {
			d.mention(schedule.Price{To: name, Source: t.source(top)})
		}
	}
	if keyword(corner) == "to" {
		return fault(t.source(top), "a matrix has the origins down the side, and this one has the destinations: transpose it")
	}
	if keyword(corner) == "cost" || keyword(t.sheet) == "cost" {
		return d.setAmounts("cost", t.source(top))
	}
	return nil
}

// matrixRows is the rows under a header. An origin with no amounts is no footer.
func (t *table) matrixRows(header int) []row {
	rows := t.below(header)
	for _, r := range t.rows[header+1:] {
		trailing := len(rows) == 0 || r.line > rows[len(rows)-1].line
		if trailing && r.lone() && (r.margin() > t.matrixMargin(header) || slices.Contains(t.rows[header].cells, r.cells[r.margin()])) {
			rows = append(rows, r)
		}
	}
	return rows
}

func isClosed(cell string) bool { return strings.EqualFold(cell, closedWord) }

// isBlank reports what people write on a diagonal.
func isBlank(cell string) bool {
	return slices.Contains([]string{"", "-", "--", "–", "—", "x", "×", "n/a", "na", "nan", "."}, spelling.Fold(cell))
}
