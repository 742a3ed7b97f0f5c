package gridtext

import (
	"errors"
	"fmt"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// collection follows a run of one-line puzzles, to point out what breaks its
// pattern. It never looks ahead, since the next line may wait for this answer.
type collection struct {
	// count is the good puzzles so far. side and line describe the last.
	count, side, line int
	// skipped counts the lines since then that were no puzzle, from firstSkipped on.
	skipped, firstSkipped int
	// titles is how many lines were skipped before each of the last titled puzzles.
	titles, titled int
}

// titledPattern is how many puzzles in a row make their titles a pattern.
const titledPattern = 2

func (c *collection) skip(line int) {
	if c.skipped++; c.skipped == 1 {
		c.firstSkipped = line
	}
}

// follow adds a puzzle to the collection, and warns of what led up to it.
func (r *reader) follow(entry *variant.File, line int) {
	c, side := &r.text.collection, entry.Puzzle.Columns
	if c.skipped != c.titles {
		c.titles, c.titled = c.skipped, 0
	}
	if c.titled++; c.count > 0 && c.skipped > 0 && c.titled <= titledPattern {
		entry.Warnings = append(entry.Warnings, r.skipWarning())
	}
	switch {
	case c.count == 0, side == c.side, side == r.side():
	case side < c.side:
		entry.Warnings = append(entry.Warnings, r.cutWarning(line, side, c.side))
	case c.count == 1 && side*side == nineCells: // a cut from a larger puzzle would show its letters
		entry.Warnings = append(entry.Warnings, r.cutWarning(c.line, c.side, side))
	}
	c.count, c.side, c.line, c.skipped = c.count+1, side, line, 0
}

func (r *reader) skipWarning() string {
	c := &r.text.collection
	text := "this line is no puzzle, and was skipped as a title"
	if c.skipped > 1 {
		text = fmt.Sprintf("this line and %d more are no puzzles, and were skipped as titles", c.skipped-1)
	}
	if c.titled == titledPattern {
		text += "; titles before the next puzzles get no warning"
	}
	return r.source(c.firstSkipped).String() + ": " + text
}

func (r *reader) cutWarning(line, side, usual int) string {
	return fmt.Sprintf("%v: this was read as a %dx%[2]d, next to a %dx%[3]d: is the line cut short?", r.source(line), side, usual)
}

// withLengthHint names the likely cause of a fault in a line that is too short.
func (r *reader) withLengthHint(err error, width int) error {
	usual := r.text.collection.side * r.text.collection.side
	fault, ok := errors.AsType[*grid.InputError](err)
	switch {
	case !ok, width > maxCells:
	case width < usual:
		return r.faultf(fault.Source.Line, "%w; the puzzle before it has %d cells: is this one cut short, or wrapped over several lines?", fault.Err, usual)
	case usual == 0 && root(width) == 0:
		return r.faultf(fault.Source.Line, "%w; %s", fault.Err, wrapCure)
	}
	return err
}

const wrapCure = "if a puzzle is wrapped over several lines, join them"

// wrapped reports lines that are one long puzzle, broken at a margin.
func (r *reader) wrapped(rows []row) error {
	width, total := len(rows[0].cells), 0
	for i, row := range rows {
		if total += len(row.cells); len(row.cells) > width || len(row.cells) < width && i < len(rows)-1 {
			return nil
		}
	}
	if side := root(total); len(rows) == 1 || width < shortestLine || side == 0 || 2*len(rows) > width {
		return nil
	}
	return r.faultf(rows[0].line, "these %d lines are no grid, but their %d cells would fill a %dx%[3]d: %s", len(rows), total, root(total), wrapCure)
}
