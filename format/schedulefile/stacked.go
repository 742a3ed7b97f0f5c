package schedulefile

import (
	"slices"
	"strings"
)

// periodMatrix is one of several matrices that stand one below another.
type periodMatrix struct {
	matrix
	period string
}

// stacked cuts a table that repeats its matrix for each period, which it names in
// the corner or on the row above. It returns nil for any other table, such as one
// that repeats its header on each page.
func (m matrix) stacked() []periodMatrix {
	if m.period >= 0 {
		return nil
	}
	var headers []int
	for i := m.header; i < len(m.rows)-1; i++ {
		if m.isHeader(m.rows[i]) && m.rows[i+1].at(m.side) == m.rows[m.header+1].at(m.side) {
			headers = append(headers, i)
		}
	}
	if len(headers) < 2 {
		return nil
	}
	titled := m.rows[headers[1]].at(m.side) == m.headings.at(m.side)
	var stack []periodMatrix
	end, seen := len(m.rows), map[string]bool{}
	for _, header := range slices.Backward(headers) {
		part := *m.table
		part.rows, end = m.rows[header:end], header
		period := m.rows[header].at(m.side)
		if titled {
			end--
			if end < 0 || !m.rows[end].lone() {
				return nil
			}
			period = m.rows[end].filled()[0]
		}
		if period == "" || seen[period] {
			return nil
		}
		seen[period] = true
		stack = append(stack, periodMatrix{matrix{&part, 0, m.rows[header], m.side, m.period}, period})
	}
	slices.Reverse(stack)
	// The first keeps the titles above it, which may speak of costs.
	first := &stack[0].matrix
	first.rows, first.header = m.rows[:m.header+len(first.rows)], m.header
	return stack
}

// isHeader reports whether a row is the matrix's header, whatever its corner says.
func (m matrix) isHeader(r row) bool {
	return len(r.cells) == len(m.headings.cells) && m.side < len(r.cells) && slices.EqualFunc(r.cells[m.side+1:], m.headings.cells[m.side+1:], strings.EqualFold)
}

func (d *draft) readStacked(stack []periodMatrix) error {
	first := stack[0]
	d.warn(first.source(first.headings), "the %d matrices are taken for periods, from %q to %q", len(stack), first.period, stack[len(stack)-1].period)
	for _, part := range stack {
		if err := d.readMatrix(part.matrix, part.period); err != nil {
			return err
		}
	}
	return nil
}
