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
		m := t.matrix(header)
		if stack := m.stacked(); stack != nil && period == "" {
			return d.readStacked(stack)
		}
		return d.readMatrix(m, period)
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
		cure := ""
		if !c.has("period") && period == "" {
			cure = ": a column of periods must be called period"
		}
		d.warn(t.source(t.rows[header]), "only period, from, to and %s are used, and not %s%s", amount, strings.Join(others, ", "), cure)
	}
	for _, r := range t.below(header) {
		price := schedule.Price{Period: cmp.Or(c.cell(r, "period"), period), From: c.cell(r, "from"), To: c.cell(r, "to")}
		if (price.From == "" || price.To == "") && isTotal(r.cells[r.margin()]) {
			continue
		}
		if err := c.checkFilled(r, "period", "from", "to"); err != nil {
			return err
		}
		if err := d.addPrice(price, t.figure(r, c.places[amount])); err != nil {
			return err
		}
	}
	return nil
}

func isClosed(cell string) bool { return strings.EqualFold(cell, closedWord) }

// isBlank reports what people write on a diagonal.
func isBlank(cell string) bool {
	return slices.Contains([]string{"", "-", "--", "–", "—", "x", "×", "n/a", "na", "nan", "."}, spelling.Fold(cell))
}
