package gridtext

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file decides which lines and columns of a block belong to its grids, and
// which are titles, labels, borders or margin.

var errEmptyRows = errors.New("some rows here may be empty cells or may be spacing: write . or 0 in the empty cells of the grid")

// settle chooses the lines that are rows. It returns at least one, and a
// multiple of the side if it can.
func (b *block) settle() ([]row, error) {
	if rows := b.withoutTitles(); len(rows) > 0 && len(rows)%b.side == 0 && !slices.ContainsFunc(rows, isDoubtful) {
		return rows, nil
	}
	rows := b.rows
	if lead := slices.IndexFunc(rows, func(r row) bool { return !b.isTitle(r) }); lead > 0 && 2*len(rows[lead-1].cells) <= b.side {
		rows = rows[lead:]
	}
	if inner, found := b.framed(rows); found {
		return inner, nil
	}
	certain := slices.DeleteFunc(slices.Clone(rows), isDoubtful)
	switch {
	case len(rows) == b.side, len(certain) == len(rows):
		return b.trimmed(rows), nil
	case len(certain) == b.side:
		return certain, nil
	case !slices.ContainsFunc(rows, func(r row) bool { return r.doubt != sure && r.doubt != maybeWords }):
		return rows, nil
	}
	return b.placed(rows)
}

func isDoubtful(r row) bool { return r.doubt != sure }

// isTitle reports a line of the wrong width that cannot be a damaged row.
func (b block) isTitle(r row) bool {
	return len(r.cells) != b.side && (len(r.cells) <= widestStray || isFull(strings.Join(r.cells, "")))
}

// withoutTitles drops the titles and doubtful lines that stand between whole grids.
func (b block) withoutTitles() []row {
	var rows []row
	for _, r := range b.rows {
		if len(rows)%b.side != 0 || !b.isTitle(r) && r.doubt == sure {
			rows = append(rows, r)
		}
	}
	return rows
}

// span returns the first sure row, and the place after the last.
func span(rows []row) (first, end int) {
	for end = len(rows); end > 0 && isDoubtful(rows[end-1]); {
		end--
	}
	for first < end && isDoubtful(rows[first]) {
		first++
	}
	return first, end
}

// framed finds a grid inside a margin of empty cells, as in a spreadsheet. A
// square block is a grid with empty edges instead, if that is the likelier size.
func (b *block) framed(rows []row) (inner []row, found bool) {
	first, end := span(rows)
	if height := end - first; height == 0 || len(rows) == b.side && (root(b.side) > 0 || grid.DefaultBox(height) == grid.Box{}) {
		return nil, false
	}
	inner = b.trimmed(rows[first:end])
	return inner, len(inner) == b.side
}

// placed finds a grid whose own first or last rows are empty, if it is clear which.
func (b block) placed(rows []row) ([]row, error) {
	switch first, end := span(rows); {
	case end == 0 && len(rows)%b.side == 0, len(rows) < b.side:
		return rows, nil
	case first == 0 && end <= b.side:
		return rows[:b.side], nil
	case end == len(rows) && end-first <= b.side:
		return rows[end-b.side:], nil
	}
	return nil, errEmptyRows
}

// trimmed drops the empty columns beside a grid, if what is left is square.
func (b *block) trimmed(rows []row) []row {
	used := usedColumns(rows)
	first, side := slices.Index(used, true), len(rows)
	if first < 0 || side >= b.side || first+side > len(used) || slices.Contains(used[first+side:], true) ||
		first > 0 && !used[first+side-1] {
		return rows
	}
	// A value past a side such as 9 is more likely a slip than a sign of a 10x10.
	if highest := survey(rows).highest; highest < side || highest > side && root(side) == 0 {
		return rows
	}
	rows = slices.Clone(rows)
	for i, r := range rows {
		rows[i].cells = r.cells[min(first, len(r.cells)):min(first+side, len(r.cells))]
	}
	b.side = side
	return rows
}

// hasExplicitBlanks reports that empty cells are marked, so that empty fields are padding.
func hasExplicitBlanks(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return r.doubt == sure && (countFunc(r.cells, func(cell string) bool { return cell == "0" }) > 1 ||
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

// withoutLabels drops a row of column labels, and a column of row labels, if a
// square is left. An empty corner tells both from a grid that is one larger.
func (b block) withoutLabels() block {
	if len(b.rows) <= widestStray+1 {
		return b
	}
	top, below := b.rows[0].cells, b.rows[1:]
	if len(top) == len(below)+1 && top[0] == "" && isSequence(firstCells(below)) {
		top = top[1:]
	}
	// Above an empty last line, 1 2 3 4 is a first row unless it would clash.
	mayBeRow := isDoubtful(below[len(below)-1]) && slices.Equal(b.rows[0].cells, numbers(1, len(below))) &&
		!slices.ContainsFunc(below, func(r row) bool { return sharesCell(r.cells, top) })
	if len(top) == len(below) && isSequence(top) && !mayBeRow {
		b.rows = below
	}
	if b.side == len(b.rows)+1 && isSequence(firstCells(b.rows)) {
		b.side--
		for i := range b.rows {
			b.rows[i].cells = b.rows[i].cells[1:]
		}
	}
	return b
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
