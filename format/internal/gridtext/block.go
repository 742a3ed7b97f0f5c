package gridtext

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file gathers rows into blocks, and decides what each block is. The first of
// these that fits decides:
//
//  1. DIMACS clauses, a map of regions, or triples. Each has a look of its own.
//  2. Stray lines: titles, borders and a few short numbers. They are skipped.
//  3. One damaged line in a run of one-line puzzles.
//  4. One-line puzzles, if most lines fold to a square and repeat their symbols.
//  5. The rows of grids. rows.go chooses them, and squares.go hands them over.

// A block is the rows up to the next gap, with those after it if they complete a
// grid. It is judged as a whole, so that a grid with a row missing never borrows
// one from the next.
type block struct {
	// lines has all that the block was made from.
	lines []row
	// rows has those that may be rows of a grid, without padding or labels.
	rows []row
	// side is the usual number of cells in a row.
	side int
}

var (
	errOneCell = errors.New("these lines have one cell each: write a row a line, or a puzzle a line")
	errClauses = errors.New("these lines are the clauses of a DIMACS formula, each ended by 0, and no grid: write the grid a row a line")
)

func (r *reader) readBlock() {
	afterLine := r.text.lineWidth > 0
	r.text.lineWidth = 0
	rows, cut := r.paragraph()
	rows, taken := r.takeOthers(rows)
	if taken {
		return
	}
	switch b := newBlock(rows); {
	case cut && b.side > grid.MaxSide:
		r.abandon(rows[0].line, errSide)
	case b.side == 1 && len(b.rows) > widestStray:
		r.abandon(rows[0].line, errOneCell)
	case cut && b.side > 0 && len(b.rows) > b.side:
		r.emitBlock(r.wholeGrids(b))
	case b.isStray(r.side()):
		r.text.strays = rows
		r.skipRows(rows...)
	case afterLine && b.hasOneRow() && r.peek().gap == 0:
		r.emitDamagedLines(b.rows)
	default:
		r.emitBlock(r.join(rows))
	}
}

// paragraph takes rows up to the next gap or one-line puzzle. It is cut at maxBlock cells.
func (r *reader) paragraph() (rows []row, cut bool) {
	for size := 0; size < maxBlock; {
		next := r.peek().row
		if next.cells == nil || rows != nil && r.isWhole(next) {
			return rows, false
		}
		r.pop()
		const rowCost = 4 // a row takes as much memory as this many cells
		rows = append(rows, next)
		size += len(next.cells) + rowCost
	}
	return rows, true
}

// putBack queues a gap and some rows again, before all else.
func (r *reader) putBack(gap int, rows []row) {
	var items []item
	if gap > 0 {
		items = append(items, item{gap: gap})
	}
	for _, row := range rows {
		items = append(items, item{row: row})
	}
	r.text.queue = append(items, r.text.queue...)
}

// wholeGrids puts back the rows of the last grid of a block that was cut.
func (r *reader) wholeGrids(b block) block {
	whole := len(b.rows) / b.side * b.side
	r.putBack(0, b.rows[whole:])
	b.rows = b.rows[:whole]
	return b
}

// takeOthers deals with a paragraph that holds clauses, a map or triples. Of one
// that only ends in a map, it returns the rows before that.
func (r *reader) takeOthers(rows []row) (rest []row, taken bool) {
	if len(rows) > 1 && allFunc(rows, row.isClause) {
		r.abandon(rows[0].line, errClauses)
		return nil, true
	}
	switch start, end := findMap(rows); {
	case r.Like != nil || end == 0:
	case start == 0:
		r.putBack(0, rows[end:])
		return nil, r.takeMap(rows[:end])
	default:
		r.putBack(0, rows[start:])
		rows = rows[:start]
	}
	return rows, r.readTriples(rows)
}

// isClause recognises a literal and the 0 that ends it. Longer clauses never pass for rows.
func (r row) isClause() bool {
	return len(r.words) == 2 && r.words[1] == "0" && len(r.words[0]) > 2 && all(strings.TrimPrefix(r.words[0], "-"), isDigit)
}

// skipRows notes the lines that are passed over, borders aside.
func (r *reader) skipRows(rows ...row) {
	for _, line := range rows {
		if line.ambiguity != maybeGap && !line.mayBeBorder() {
			r.text.collection.skip(line.line)
			r.skipText(line.text, line.line)
		}
	}
}

// join adds the paragraphs that are further bands of an unfinished grid. A band has
// rows of about the same width, no more of them than are missing, and no wider a gap
// above it than the bands before it had.
func (r *reader) join(rows []row) block {
	b := newBlock(rows)
	height, usualGap := b.height(), 0
	for height < b.side && b.side <= grid.MaxSide {
		gap := r.popGap()
		next := r.peek().row
		if next.cells == nil || r.isWhole(next) || usualGap > 0 && gap > usualGap+1 {
			break
		}
		more, _ := r.paragraph()
		band := newBlock(more)
		asWide := b.side < 2*band.side && band.side < 2*b.side
		added := countFunc(band.rows, func(r row) bool { return r.isSure() && b.isWide(r) })
		if !asWide || height+added > b.side {
			r.putBack(gap, more)
			break
		}
		rows = append(rows, more...)
		height += max(band.height(), 1)
		usualGap = max(usualGap, gap)
	}
	return newBlock(rows)
}

// popGap passes over empty lines and prose, and returns the size of the gap.
func (r *reader) popGap() (gap int) {
	for r.peek().gap > 0 {
		gap += r.peek().gap
		r.pop()
	}
	return gap
}

// isWide reports a line that is about as wide as a row, and so may be a damaged one.
func (b block) isWide(r row) bool { return 2*len(r.cells) > b.side }

// fits reports a line that is exactly as wide as a row.
func (b block) fits(r row) bool { return len(r.cells) == b.side }

func (b block) height() int     { return countFunc(b.rows, b.isWide) }
func (b block) hasOneRow() bool { return countFunc(b.rows, b.fits) == 1 }

// isStray reports a block that is no grid and no part of one. knownSide is the side
// that a header or an option has given, or 0.
func (b block) isStray(knownSide int) bool {
	sureRows := countFunc(b.rows, row.isSure)
	isSquare := b.side > 1 && len(b.rows) == b.side
	switch {
	case len(b.rows) == 0:
		return true
	case isSquare, b.side == knownSide && sureRows > 0:
		return false
	case b.side <= widestStray:
		return sureRows < 2 || b.side == 1 && len(b.rows) <= widestStray
	}
	// One line of letters is a title, and one of dashes a border. Two are rows.
	lettered := countFunc(b.rows, func(r row) bool { return r.ambiguity == maybeWords && r.repeats() == 0 })
	return sureRows == 0 && lettered < 2 && countFunc(b.rows, row.mayBeBorder) < 2
}

// emitDamagedLines gives each line its place in a run of one-line puzzles.
func (r *reader) emitDamagedLines(lines []row) {
	for _, line := range lines {
		if width := len(line.cells); width < shortestLine {
			short := r.faultf(line.line, "this line has %s, too few for a puzzle", spelling.Plural(width, "cell"))
			r.emit(variant.Entry{}, r.withLengthHint(short, width))
		} else {
			r.emitLine(line)
		}
	}
}

// emitBlock hands over a block's puzzles, whether each has a line or many.
func (r *reader) emitBlock(b block) {
	switch lines, err := r.holdsLines(b); {
	case err != nil:
		r.fail(b.rows[0].line, err)
	case lines:
		for _, line := range b.rows {
			if line.isShort() {
				r.skipRows(line)
			} else {
				r.emitLine(line)
			}
		}
	default:
		r.emitGrids(b)
	}
	r.text.strays, r.header.order = nil, 0
}

// holdsLines decides whether each line of the block is a puzzle of its own. Such lines
// fold to a square and repeat their symbols, which the rows of a grid do not. Without
// a repeat, the number of lines decides.
func (r *reader) holdsLines(b block) (bool, error) {
	if r.layout == manyLines || r.side() == b.side {
		return false, nil
	}
	lines := slices.DeleteFunc(slices.Clone(b.rows), row.isShort)
	folding := countFunc(lines, row.fitsOneLine)
	if 2*folding <= len(lines) {
		return false, nil
	}
	repeating := countFunc(lines, func(r row) bool { return r.fitsOneLine() && r.repeats() > 0 })
	allCompact := folding == len(lines) && lines[0].compact
	switch small := root(b.side); {
	case 2*repeating > len(lines), allCompact && repeating > 0:
		return true, nil
	case len(lines)%b.side != 0:
		return allCompact || 2*len(lines) <= b.side, nil
	case allCompact && grid.DefaultBox(small) != grid.Box{}:
		return false, grid.OptionErrorf("these lines could be the rows of a %dx%[1]d grid, or each a %dx%[2]d puzzle: pass %v or %v",
			b.side, small, option("from", "rows"), option("from", "line"))
	}
	return false, nil
}
