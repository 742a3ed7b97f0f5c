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
	rows, err := b.chooseRows()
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

const mayBeItsRules = "and may be its rules: state them in a puzzle file (YAML)"

// failRows reports rows that make no puzzle.
func (r *reader) failRows(rows []row, side int, err error) {
	if r.beside.heading.IsProgress() || !isList(rows, side) && !isDamagedMap(rows) {
		r.hold(variant.Entry{}, err)
		return
	}
	r.failAsList(rows[0], err)
}

// failAsList reports lines that are no puzzle, and may be a list of cages or a damaged map.
// The grids that they could belong to get no plain answer.
func (r *reader) failAsList(first row, err error) {
	b, list := &r.beside, r.listPart(first)
	switch {
	case r.Like != nil:
		r.emit(variant.Entry{}, err)
	case r.index == 0:
		r.emit(variant.Entry{}, err)
		b.list = &list
	case r.index == 1 && b.held.Puzzle != nil: // every later grid may have such a list
		r.refuseHeld(list, "follows a grid, "+mayBeItsRules)
	case b.held.Puzzle != nil:
		r.replaceHeld(list, "follows a grid, "+mayBeItsRules)
		b.above = append(b.above, list)
	default:
		r.emit(variant.Entry{}, err)
		b.above = append(b.above, list)
	}
}

// listPart names a list by its first line.
func (r *reader) listPart(first row) variant.Part {
	return r.part(variant.Caption("list"), cmp.Or(first.text, strings.Join(first.cells, " ")), first.line)
}

// isList tells a list from a grid with a few slips. Such a grid has most of its rows, and
// most of those are as wide as the side and hold no larger number.
func isList(rows []row, side int) bool {
	if 2*countFunc(rows, row.isListItem) < len(rows) {
		return false
	}
	isSound := func(r row) bool {
		used := survey([]row{r})
		return len(r.cells) == side && (used.highest <= side || used.letters && !r.compact || allFunc(r.cells, r.isMarks))
	}
	return 2*countFunc(rows, isSound) <= len(rows) || 2*len(rows) < side || side <= widestStray
}

// isListItem reports a line of several words, with a digit and no mark of an empty cell.
func (r row) isListItem() bool {
	words := r.cells
	if r.compact {
		words = splitWords(r.text, isSeparator)
	}
	if len(words) < 2 || !r.hasDigit() || slices.ContainsFunc(words[1:], isBlank) { // a dash may lead an item
		return false
	}
	// A line that is mostly cells has one long word, equal groups of cells, or many zeros.
	const longestNumber = 2
	grouped := r.compact && sameLength(words) && (len(words[0]) > longestNumber || slices.ContainsFunc(words, hasBlankMark))
	sparse := len(words) >= shortestLine && 4*countFunc(words, func(word string) bool { return word == "0" }) > len(words)
	return !grouped && !sparse && longWord(words) < 0
}

func (r row) hasDigit() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return strings.ContainsFunc(cell, isDigit) })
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
