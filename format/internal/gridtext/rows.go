package gridtext

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file decides which lines of a block are rows. The sure ones show the grid's side
// and its symbols. An ambiguous line is a row only if it agrees with them, and is needed
// to make a square.

func newBlock(lines []row) block {
	b := block{lines: lines, rows: slices.Clone(lines)}
	if hasExplicitBlanks(lines) {
		b.rows = withoutEmptyColumns(slices.DeleteFunc(b.rows, func(r row) bool { return r.ambiguity == maybeGap }))
	}
	b.side = usualWidth(b.rows)
	b.rows = b.withoutUnlike()
	return b.withoutLabels()
}

// usualWidth is the commonest width. One sure row that is not short outvotes all other
// lines, and ties go to the wider.
func usualWidth(rows []row) int {
	votes, best := map[int]int{}, 0
	for _, r := range rows {
		width := len(r.cells)
		switch {
		case !r.isSure():
			votes[width]++
		case r.isShort():
			votes[width] += 2
		default:
			votes[width] += len(rows) + 1
		}
		if votes[width] > votes[best] || votes[width] == votes[best] && width > best {
			best = width
		}
	}
	return best
}

// withoutUnlike drops the ambiguous lines that are unlike the sure rows: those of
// another width, letters among digits, and dashes where the blank is a dot.
func (b block) withoutUnlike() []row {
	if allFunc(b.rows, row.isSure) {
		return b.rows
	}
	var sureCells strings.Builder
	for _, r := range b.rows {
		if r.isSure() && b.fits(r) {
			sureCells.WriteString(strings.Join(r.cells, ""))
		}
	}
	used := sureCells.String()
	const mostTitles = 2
	lettered := strings.ContainsFunc(used, isWordLetter) ||
		countFunc(b.rows, func(r row) bool { return r.ambiguity == maybeWords && b.fits(r) }) > mostTitles
	isLike := func(r row) bool {
		switch {
		case r.isSure():
			return true
		case r.ambiguity == maybeWords && lettered && 4*len(r.cells) > 3*b.side && strings.ContainsAny(strings.Join(r.cells, ""), blankMarks):
			return true // a damaged row, which must be reported
		case !b.fits(r):
			return false
		case used == "":
			return true
		case r.mayBeBorder():
			return strings.Contains(used, strings.Join(r.cells, "")[:1])
		}
		return r.ambiguity != maybeWords || lettered
	}
	return slices.DeleteFunc(b.rows, func(r row) bool { return !isLike(r) })
}

// chooseRows picks the lines that are rows. It returns at least one, and a multiple of
// the side if it can. The first reading that makes a square wins:
//
//  1. Sure rows alone make whole grids, with titles between them.
//  2. The grid lies inside a margin of empty cells.
//  3. Every line is a row.
//  4. The sure lines are the rows, and the others are spacing.
//  5. The grid has empty rows at its top or at its bottom.
func (b *block) chooseRows() ([]row, error) {
	if rows := b.withoutTitles(); len(rows) > 0 && len(rows)%b.side == 0 && allFunc(rows, row.isSure) {
		return rows, nil
	}
	rows := b.belowTitles()
	if inner, found := b.insideMargin(rows); found {
		return inner, nil
	}
	sureRows := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isSure() })
	switch {
	case len(rows) == b.side, len(rows) == len(sureRows):
		return b.trimmed(rows), nil
	case len(sureRows) == b.side:
		return sureRows, nil
	case allFunc(rows, func(r row) bool { return r.isSure() || r.ambiguity == maybeWords }):
		return rows, nil // none of them can be spacing
	}
	return b.withEmptyRows(rows)
}

// isTitle reports a line of the wrong width that cannot be a damaged row, as it is
// short or has no empty cell.
func (b block) isTitle(r row) bool {
	return !b.fits(r) && (r.isShort() || isFull(strings.Join(r.cells, "")))
}

// withoutTitles drops the titles and ambiguous lines that stand between whole grids.
func (b block) withoutTitles() []row {
	var rows []row
	for _, r := range b.rows {
		if inGrid := len(rows)%b.side != 0; inGrid || r.isSure() && !b.isTitle(r) {
			rows = append(rows, r)
		}
	}
	return rows
}

// belowTitles drops the titles at the top, unless the last of them is wide enough to be a row.
func (b block) belowTitles() []row {
	first := slices.IndexFunc(b.rows, func(r row) bool { return !b.isTitle(r) })
	if first <= 0 || b.isWide(b.rows[first-1]) {
		return b.rows
	}
	return b.rows[first:]
}

// sureSpan returns the first sure row, and the place after the last.
func sureSpan(rows []row) (first, end int) {
	end = len(rows)
	for end > 0 && !rows[end-1].isSure() {
		end--
	}
	return max(slices.IndexFunc(rows, row.isSure), 0), end
}

// insideMargin finds a grid inside a margin of empty cells, as in a spreadsheet. A
// square block is a grid with empty edges instead, if that is the likelier size.
func (b *block) insideMargin(rows []row) (inner []row, found bool) {
	first, end := sureSpan(rows)
	wholeIsLikelier := root(b.side) > 0 || grid.DefaultBox(end-first) == grid.Box{}
	if first == end || len(rows) == b.side && wholeIsLikelier {
		return nil, false
	}
	inner = b.trimmed(rows[first:end])
	return inner, len(inner) == b.side
}

var errEmptyRows = errors.New("some rows here may be empty cells or may be spacing: write . or 0 in the empty cells of the grid")

// withEmptyRows finds a grid whose own first or last rows are empty, if it is clear which.
func (b block) withEmptyRows(rows []row) ([]row, error) {
	switch first, end := sureSpan(rows); {
	case end == 0 && len(rows)%b.side == 0: // empty grids
		return rows, nil
	case len(rows) < b.side: // the caller reports it
		return rows, nil
	case first == 0 && end <= b.side:
		return rows[:b.side], nil
	case end == len(rows) && end-first <= b.side:
		return rows[end-b.side:], nil
	}
	return nil, errEmptyRows
}

// trimmed drops the empty columns beside a grid, and narrows the block, if a square is
// left whose largest value is its side.
func (b *block) trimmed(rows []row) []row {
	used, side := usedColumns(rows), len(rows)
	first := slices.Index(used, true)
	end := first + side
	if first < 0 || side >= b.side || end > len(used) || slices.Contains(used[end:], true) {
		return rows
	}
	if first > 0 && !used[end-1] {
		return rows // the square could start further to the left
	}
	// A value past a side such as 9 is more likely a slip than a sign of a 10x10.
	if highest := survey(rows).highest; highest < side || highest > side && root(side) == 0 {
		return rows
	}
	rows = slices.Clone(rows)
	for i, r := range rows {
		rows[i].cells = r.cells[min(first, len(r.cells)):min(end, len(r.cells))]
	}
	b.side = side
	return rows
}
