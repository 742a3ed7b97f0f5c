package gridtext

import (
	"slices"
	"strings"
)

// This file removes the labels of rows and columns, and a spreadsheet's padding.

// withoutLabels drops a row of column labels, and a column of row labels, if a
// square is left.
func (b block) withoutLabels() block {
	if len(b.rows) <= widestStray+1 {
		return b
	}
	if hasColumnLabels(b.rows[0].cells, b.rows[1:]) {
		b.rows = b.rows[1:]
	}
	if b.side == len(b.rows)+1 && isSequence(firstCells(b.rows)) {
		b.side--
		for i := range b.rows {
			b.rows[i].cells = b.rows[i].cells[1:]
		}
	}
	return b
}

// hasColumnLabels reports a top line that counts as far as there are rows below it.
func hasColumnLabels(top []string, below []row) bool {
	// If the last line is empty, and so perhaps no row, 1 2 3 4 is a row unless it would clash.
	clashes := func(r row) bool { return sharesCell(r.cells, top) }
	if !below[len(below)-1].isSure() && slices.Equal(top, numbers(1, len(below))) && !slices.ContainsFunc(below, clashes) {
		return false
	}
	if len(top) == len(below)+1 && top[0] == "" && isSequence(firstCells(below)) {
		top = top[1:] // the corner above the labels of the rows
	}
	return len(top) == len(below) && isSequence(top)
}

func sharesCell(a, b []string) bool {
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			return true
		}
	}
	return false
}

func firstCells(rows []row) []string {
	cells := make([]string, len(rows))
	for i, r := range rows {
		if len(r.cells) > 0 {
			cells[i] = r.cells[0]
		}
	}
	return cells
}

// isSequence recognises labels: 1, 2, 3 or 0, 1, 2, perhaps after a name, or
// A, B, C, which may skip I.
func isSequence(cells []string) bool {
	letters := strings.ToUpper(strings.Join(cells, ""))
	if name := strings.TrimRightFunc(cells[0], isDigit); name != "" && name != cells[0] {
		cells = slices.Clone(cells)
		for i := range cells {
			cells[i] = strings.TrimPrefix(cells[i], name)
		}
	}
	return slices.Equal(cells, numbers(0, len(cells))) || slices.Equal(cells, numbers(1, len(cells))) ||
		len(letters) == len(cells) && (strings.HasPrefix(alphanumerics[firstLetter:], letters) || letters == "ABCDEFGHJ")
}

// hasExplicitBlanks reports that empty cells are marked, so that empty fields are padding.
func hasExplicitBlanks(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return r.isSure() && (countFunc(r.cells, func(cell string) bool { return cell == "0" }) > 1 ||
			slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && isBlank(cell) }))
	})
}

// usedColumns tells which columns hold something.
func usedColumns(rows []row) []bool {
	var used []bool
	for _, r := range rows {
		for column, cell := range r.cells {
			if column == len(used) {
				used = append(used, false)
			}
			used[column] = used[column] || cell != ""
		}
	}
	return used
}

func withoutEmptyColumns(rows []row) []row {
	used := usedColumns(rows)
	if !slices.Contains(used, false) {
		return rows
	}
	for i, r := range rows {
		rows[i].cells = []string{}
		for column, cell := range r.cells {
			if used[column] {
				rows[i].cells = append(rows[i].cells, cell)
			}
		}
	}
	return rows
}
