package schedulefile

import (
	"github.com/gridsat/gridsat/grid"
)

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
	at := grid.Source{File: t.file}
	if len(t.rows) > 0 {
		at = t.source(t.rows[0])
	}
	return fault(at, "no table of profits was found: it needs a header with from, to and profit (or cost), or stations along the top and down the side")
}
