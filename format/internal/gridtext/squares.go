package gridtext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file hands over the grids of a block, or says why its rows make none.

func (r *reader) emitGrids(b block) {
	first := b.rows[0].line
	if b.side > grid.MaxSide && len(b.rows) > 1 {
		r.fail(first, errSide)
		return
	}
	above := r.text.strays
	if lead := slices.IndexFunc(b.rows, func(r row) bool { return !r.isShort() }); lead > 0 {
		above = b.rows[:lead]
	}
	rows, err := b.settle()
	switch {
	case err != nil:
		r.fail(first, err)
	case len(rows)%b.side != 0:
		r.failRows(rows, b.side, cmp.Or(r.wrapped(rows), r.ragged(rows, b.side), r.misshapen(rows, b.side)))
	case r.isFragment(b.side):
		r.refuseHeld(r.part(variant.Data("line"), strings.Join(rows[0].cells, " "), first),
			fmt.Sprintf(`starts what is more likely a piece of other data than a %dx%[1]d grid: if it is one, put "# size: %[1]d" above it`, b.side))
	default:
		r.skipTitles(b, rows)
		r.text.collection = collection{}
		for square := range slices.Chunk(rows, b.side) {
			r.emitSquare(square, strayBox(above, b.side))
		}
	}
}

// skipTitles accounts for the narrow lines of a block that did not become rows.
func (r *reader) skipTitles(b block, rows []row) {
	for _, line := range b.lines {
		_, used := slices.BinarySearchFunc(rows, line.line, func(r row, line int) int { return r.line - line })
		if !used && len(line.cells) < b.side {
			r.skipText(line.text, line.line)
		}
	}
}

func (r *reader) emitSquare(rows []row, box *grid.Box) {
	if err := r.ragged(rows, len(rows)); err != nil {
		r.failRows(rows, len(rows), err)
		return
	}
	if r.takeMap(rows) {
		return
	}
	if entry, err := r.build(rows, box); err != nil {
		r.failRows(rows, len(rows), err)
	} else {
		r.hold(entry, nil)
	}
}

const followsGrid = "follows a grid, and may be its rules: state them in a puzzle file (YAML)"

// failRows reports rows that make no puzzle. If they look like a list of cages or a
// damaged map, they may be the rules of a grid beside them, which must not be answered.
func (r *reader) failRows(rows []row, side int, err error) {
	b := &r.beside
	if r.Like != nil || b.heading.IsProgress() || !isNumberList(rows, side) && !isDamagedMap(rows) {
		r.hold(variant.Entry{}, err)
		return
	}
	list := r.part(variant.Data("list"), cmp.Or(rows[0].text, strings.Join(rows[0].cells, " ")), rows[0].line)
	switch {
	case r.index == 0: // each grid may have its list above it
		r.emit(variant.Entry{}, fmt.Errorf("%w; nothing below it is read, as it may be a list of rules", err))
		r.stopped = true
	case b.held.Puzzle == nil:
		r.emit(variant.Entry{}, err)
	case r.index == 1: // each grid may have its list above or below it
		r.refuseHeld(list, followsGrid)
	default:
		r.replaceHeld(list, followsGrid)
	}
}

// isNumberList tells lists of numbers from a grid with a few slips. Such a grid has
// most of its rows, and most of those are as wide as the side and hold no larger number.
func isNumberList(rows []row, side int) bool {
	if side >= shortestLine && len(rows) < side/2 || !allFunc(rows, row.hasOnlyNumbers) {
		return false // the first are damaged one-line puzzles
	}
	sound := countFunc(rows, func(r row) bool {
		return len(r.cells) == side && (survey([]row{r}).highest <= side || allFunc(r.cells, r.isMarks))
	})
	return 2*sound <= len(rows) || len(rows) < side/2 || side <= widestStray
}

// hasOnlyNumbers reports a line of several small numbers, or an item of a YAML list.
func (r row) hasOnlyNumbers() bool {
	words := r.cells
	if r.compact {
		words = splitWords(r.text, isSeparator)
	}
	const longestNumber = 2 // longer words are groups of cells
	isNumber := func(word string) bool { return word != "" && len(word) <= longestNumber && all(word, isDigit) }
	return len(words) > 1 && (words[0] == "-" || isNumber(words[0])) && allFunc(words[1:], isNumber)
}

func (r row) isMarks(cell string) bool { return candidates(cell, len(r.cells)) != nil }

// isDamagedMap reports rows with no empty cell, most of which have equal neighbours.
func isDamagedMap(rows []row) bool {
	return len(rows) > widestStray && !slices.ContainsFunc(allCells(rows), isBlank) && 2*countFunc(rows, row.hasTwins) > len(rows)
}

// isFragment reports a tiny grid that nothing announced, after a larger one or amid other text.
func (r *reader) isFragment(side int) bool {
	const mostTitles = 2
	last := r.beside.last
	return side <= widestStray && r.side() != side && (r.text.collection.skipped > mostTitles || last != nil && last.Rows > widestStray)
}

func (r *reader) ragged(rows []row, side int) error {
	for i, row := range rows {
		if len(row.cells) != side {
			return r.faultf(row.line, "row %d has %s, the others have %d", i+1, spelling.Plural(len(row.cells), "cell"), side)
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
	return r.faultf(rows[0].line, "this grid has %s of %s, and %w", spelling.Plural(len(rows), "row"), spelling.Plural(side, "cell"), errNotSquare)
}

var errNotSquare = errors.New("must have as many rows as columns")
