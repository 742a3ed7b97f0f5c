package gridtext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A block is the rows up to the next gap, with those after it if they complete a
// grid. It is judged as a whole, so that a grid with a row missing never borrows
// one from the next.
type block struct {
	// rows has no padding, and none of the doubtful lines that the others expose.
	rows []row
	// side is the usual number of cells in a row.
	side int
}

func (r *reader) readBlock() {
	amidLines := r.text.lineWidth > 0
	r.text.lineWidth = 0
	rows, cut := r.paragraph()
	rows, taken := r.takeOthers(rows)
	if taken {
		return
	}
	b := newBlock(rows)
	switch {
	case cut && b.side > grid.MaxSide:
		r.abandon(rows[0].line, errSide)
		return
	case b.side == 1 && len(b.rows) > widestStray:
		r.abandon(rows[0].line, errors.New("these lines have one cell each: write a row a line, or a puzzle a line"))
		return
	case cut && len(b.rows) > b.side && b.side > 0:
		whole := len(b.rows) / b.side * b.side
		r.putBack(0, b.rows[whole:])
		b.rows = b.rows[:whole]
	case b.isStray(r.side()):
		r.text.strays = rows
		r.skipRows(rows...)
		return
	case amidLines && countFunc(b.rows, func(r row) bool { return len(r.cells) == b.side }) == 1 && r.peek().gap == 0:
		for _, line := range b.rows {
			if len(line.cells) < shortestLine {
				short := r.faultf(line.line, "this line has %s, too few for a puzzle", plural(len(line.cells), "cell"))
				r.emit(variant.File{}, r.withLengthHint(short, len(line.cells)))
			} else {
				r.emitLine(line)
			}
		}
		return
	default:
		b = r.join(rows)
	}
	if lines, err := r.holdsLines(b); err != nil {
		r.fail(b.rows[0].line, err)
	} else if lines {
		for _, line := range b.rows {
			if len(line.cells) > widestStray {
				r.emitLine(line)
			} else {
				r.skipRows(line)
			}
		}
	} else {
		r.emitGrids(b)
	}
	r.text.strays, r.header.order = nil, 0
}

// takeOthers deals with a paragraph that holds clauses, a map or triples. Of one
// that only ends in a map, it returns the rows before that.
func (r *reader) takeOthers(rows []row) (rest []row, taken bool) {
	if len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool { return !r.isClause() }) {
		r.abandon(rows[0].line, errors.New("these lines are the clauses of a DIMACS formula, each ended by 0, and no grid: write the grid a row a line"))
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

// skipRows notes the lines that are passed over, borders aside.
func (r *reader) skipRows(rows ...row) {
	for _, line := range rows {
		if line.doubt != maybeGap && !isBlankMark(rune(line.doubt)) {
			r.text.collection.skip(line.line)
		}
	}
}

// paragraph takes rows up to the next break, or is cut at maxBlock cells.
func (r *reader) paragraph() (rows []row, cut bool) {
	for size := 0; size < maxBlock; {
		next := r.peek().row
		if next.cells == nil || rows != nil && r.isWhole(next) {
			return rows, false
		}
		r.pop()
		const rowCost = 4 // a row takes as much memory as this many cells
		rows, size = append(rows, next), size+len(next.cells)+rowCost
	}
	return rows, true
}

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

// join adds the paragraphs that are further bands of an unfinished grid.
func (r *reader) join(rows []row) block {
	b := newBlock(rows)
	for have, firstGap := b.height(), 0; have < b.side && b.side <= grid.MaxSide; {
		gap := 0
		for ; r.peek().gap > 0; r.pop() {
			gap += r.peek().gap
		}
		next := r.peek().row
		if next.cells == nil || r.isWhole(next) || firstGap > 0 && gap > firstGap+1 {
			break
		}
		more, _ := r.paragraph()
		band := newBlock(more)
		certain := countFunc(band.rows, func(r row) bool { return r.doubt == sure && 2*len(r.cells) > b.side })
		if have+certain > b.side || 2*band.side <= b.side || band.side >= 2*b.side {
			r.putBack(gap, more)
			break
		}
		rows, have, firstGap = append(rows, more...), have+max(band.height(), 1), max(firstGap, gap)
	}
	return newBlock(rows)
}

func newBlock(rows []row) block {
	b := block{rows: slices.Clone(rows)}
	if hasExplicitBlanks(rows) {
		b.rows = withoutEmptyColumns(slices.DeleteFunc(b.rows, func(r row) bool { return r.doubt == maybeGap }))
	}
	b.side = usualWidth(b.rows)
	var certain strings.Builder
	for _, r := range b.rows {
		if r.doubt == sure && len(r.cells) == b.side {
			certain.WriteString(strings.Join(r.cells, ""))
		}
	}
	// A doubtful line is a row only if the sure rows use its mark, or if such lines are the rule.
	wordy := countFunc(b.rows, func(r row) bool { return r.doubt == maybeWords && len(r.cells) == b.side })
	used := map[doubt]bool{maybeGap: true, maybeLabel: true, maybeWords: wordy > 2 || strings.ContainsFunc(certain.String(), isWordLetter)}
	for _, mark := range blankMarks {
		used[doubt(mark)] = strings.ContainsRune(certain.String(), mark)
	}
	b.rows = slices.DeleteFunc(b.rows, func(r row) bool {
		switch {
		case r.doubt == sure:
			return false
		case r.doubt == maybeWords && used[maybeWords] && 4*len(r.cells) > 3*b.side && strings.ContainsAny(strings.Join(r.cells, ""), blankMarks):
			return false // a damaged row, which must be reported
		}
		return len(r.cells) != b.side || certain.Len() > 0 && !used[r.doubt]
	})
	return b.withoutLabels()
}

// usualWidth goes by the sure rows if there are any. Ties go to the wider.
func usualWidth(rows []row) int {
	votes, best := map[int]int{}, 0
	for _, r := range rows {
		width, weight := len(r.cells), 1
		if r.doubt == sure && width > widestStray {
			weight = len(rows) + 1
		} else if r.doubt == sure {
			weight = 2
		}
		if votes[width] += weight; votes[width] > votes[best] || votes[width] == votes[best] && width > best {
			best = width
		}
	}
	return best
}

// height counts the lines that are about as wide as a row.
func (b block) height() int {
	return countFunc(b.rows, func(r row) bool { return 2*len(r.cells) > b.side })
}

// isStray reports a block that is only titles, borders or a few short numbers.
func (b block) isStray(knownSide int) bool {
	certain := countFunc(b.rows, func(r row) bool { return r.doubt == sure })
	switch {
	case len(b.rows) == 0:
		return true
	case b.side > 1 && len(b.rows) == b.side, b.side == knownSide && certain > 0:
		return false
	case b.side <= widestStray:
		return certain < 2 || b.side == 1 && len(b.rows) <= widestStray
	}
	words := countFunc(b.rows, func(r row) bool { return r.doubt == maybeWords && r.repeats() == 0 })
	marks := countFunc(b.rows, func(r row) bool { return isBlankMark(rune(r.doubt)) })
	return certain == 0 && words < 2 && marks < 2
}

// holdsLines decides whether each line of the block is a puzzle of its own.
func (r *reader) holdsLines(b block) (bool, error) {
	if r.layout == manyLines || r.side() == b.side {
		return false, nil
	}
	wide := slices.DeleteFunc(slices.Clone(b.rows), func(r row) bool { return len(r.cells) <= widestStray })
	fitting := countFunc(wide, row.fitsOneLine)
	if 2*fitting <= len(wide) {
		return false, nil
	}
	repeating := countFunc(wide, func(r row) bool { return r.fitsOneLine() && r.repeats() > 0 })
	switch small := root(b.side); {
	case 2*repeating > len(wide), repeating > 0 && fitting == len(wide) && wide[0].compact:
		return true, nil
	case len(wide)%b.side != 0:
		return 2*len(wide) <= b.side || fitting == len(wide) && wide[0].compact, nil
	case fitting < len(wide), !wide[0].compact, grid.DefaultBox(small) == grid.Box{}:
		return false, nil
	default:
		return false, grid.OptionErrorf("these lines could be the rows of a %dx%[1]d grid, or each a %dx%[2]d puzzle: pass %v or %v",
			b.side, small, option("from", "rows"), option("from", "line"))
	}
}

func (r *reader) emitGrids(b block) {
	first := b.rows[0].line
	if b.side > grid.MaxSide && len(b.rows) > 1 {
		r.fail(first, errSide)
		return
	}
	strays := r.text.strays
	if lead := slices.IndexFunc(b.rows, func(r row) bool { return len(r.cells) > widestStray }); lead > 0 {
		strays = b.rows[:lead]
	}
	rows, err := b.settle()
	switch {
	case err != nil:
		r.fail(first, err)
	case len(rows)%b.side != 0:
		r.hold(variant.File{}, cmp.Or(r.wrapped(rows), r.ragged(rows, b.side), r.misshapen(rows, b.side)))
	default:
		side := b.side
		if r.isFragment(side) {
			r.refuseHeld(r.part(variant.Data("line"), strings.Join(rows[0].cells, " "), first),
				fmt.Sprintf(`starts what is more likely a piece of other data than a %dx%[1]d grid: if it is one, put "# size: %[1]d" above it`, side))
			return
		}
		r.text.collection = collection{}
		for square := range slices.Chunk(rows, side) {
			if err := r.ragged(square, side); err != nil {
				r.emit(variant.File{}, err)
			} else if !r.takeMap(square) {
				r.hold(r.build(square, strayBox(strays, side)))
			}
		}
	}
}

// isFragment reports a tiny grid that nothing announced, after a larger one or amid other text.
func (r *reader) isFragment(side int) bool {
	const mostTitles = 2
	last := r.beside.last
	return side <= widestStray && r.side() != side && (r.text.collection.skipped > mostTitles || last != nil && last.Rows > widestStray)
}

// isClause recognises a literal and the 0 that ends it. Longer clauses never pass for rows.
func (r row) isClause() bool {
	return len(r.words) == 2 && r.words[1] == "0" && len(r.words[0]) > 2 && all(strings.TrimPrefix(r.words[0], "-"), isDigit)
}

func (r *reader) ragged(rows []row, side int) error {
	for i, row := range rows {
		if len(row.cells) != side {
			return r.faultf(row.line, "row %d has %s, the others have %d", i+1, plural(len(row.cells), "cell"), side)
		}
	}
	return nil
}

func (r *reader) misshapen(rows []row, side int) error {
	if len(rows) == 1 && side >= shortestLine {
		if _, err := r.buildLine(rows[0]); err != nil {
			return r.withLengthHint(err, side)
		}
	}
	return r.faultf(rows[0].line, "this grid has %s of %s, and %w", plural(len(rows), "row"), plural(side, "cell"), errNotSquare)
}

var errNotSquare = errors.New("must have as many rows as columns")
