package gridtext

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// collection follows a run of one-line puzzles, to point out what breaks its
// pattern. It never looks ahead, since the next line may wait for this answer.
type collection struct {
	// count is the good puzzles so far, and side is that of the last.
	count, side int
	// announced says that a header or an option gave that side.
	announced bool
	// skipped counts the lines since the last puzzle, of which firstSkipped is the first.
	skipped, firstSkipped int
	// The last titled puzzles in a row each had this many titles above them.
	titles, titled int
}

// titledPattern is how many puzzles in a row make their titles a pattern.
const titledPattern = 2

func (c *collection) skip(line int) {
	if c.skipped++; c.skipped == 1 {
		c.firstSkipped = line
	}
}

// follow adds a puzzle to the collection, and warns of what led up to it. It
// refuses a smaller one that is more likely the start of a line that was cut short.
func (r *reader) follow(entry *variant.Entry, line int) error {
	c, p := &r.text.collection, entry.Puzzle
	if c.skipped != c.titles {
		c.titles, c.titled = c.skipped, 0
	}
	c.titled++
	if c.count > 0 && c.skipped > 0 && c.titled <= titledPattern {
		entry.Warnings = append(entry.Warnings, r.skipWarning())
	}
	c.skipped = 0
	switch held := r.beside.held.Puzzle; {
	case p.Columns == r.side(), !entry.BoxAssumed && r.box() == nil: // its size was stated
	case p.Columns < c.side && SeemsCut(p, c.side):
		return r.cutFault(line, p.Columns, c.side)
	case p.Columns < c.side:
		entry.Warnings = append(entry.Warnings, fmt.Sprintf("%v: this is a %dx%[2]d, after a %dx%[3]d", r.source(line), p.Columns, c.side))
	case c.count == 1 && !c.announced && p.Columns == nineSide && held != nil && SeemsCut(held, nineSide):
		// A cut from a larger puzzle would show its letters.
		r.beside.held = variant.Entry{}
		r.deliver(variant.Entry{}, r.cutFault(held.Source.Line, c.side, nineSide))
	}
	c.count++
	c.side, c.announced = p.Columns, p.Columns == r.side()
	return nil
}

// SeemsCut reports givens that make a sound start of a grid of this side, and no
// sound puzzle of their own: they clash, or lack two values and so have several solutions.
func SeemsCut(p *grid.Puzzle, side int) bool {
	if p.Columns >= side || p.Statements != nil || !p.Plain() {
		return false
	}
	cells := slices.Concat(p.Givens...)
	larger, _ := grid.New(grid.Square(side)) // a puzzle has had this side
	used := map[int]bool{0: true}
	for i, value := range cells {
		larger.Givens[i/side][i%side] = value
		used[value] = true
	}
	return larger.Clash() == nil && (p.Clash() != nil || len(used) < p.Values)
}

func (r *reader) cutFault(line, side, usual int) error {
	return r.faultf(line, `this line has the cells of a %dx%[1]d, and seems to be a %dx%[2]d that was cut short: if it is whole, put "# size: %[1]d" above it`, side, usual)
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
