package gridtext

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// item is what a line of text, or a part of a nested list, turned out to be.
// With no field set, it is the end of the text.
type item struct {
	row row
	// gap measures a break between rows: 1 for an empty line, more for prose.
	gap int
	// text is the line of prose or the comment that makes the gap.
	text string
	// act deals with a header, a fault or a line in a format of its own. No grid
	// goes on past it.
	act func()
}

// proseGap makes a title part grids more strongly than a few empty lines do.
const proseGap = 4

type textState struct {
	// queue holds the items that were scanned and not yet used.
	queue []item
	list  listScanner
	// lineWidth is the length of the puzzle on the line before, if there was one.
	lineWidth int
	// strays holds the last short lines, which may be a header of bare numbers.
	strays     []row
	collection collection
	// tripleHeader is set once a line has named the row, the column and the value.
	tripleHeader *tripleHeader
	// nearTriple is the first line that would be a damaged triple, if the text held such.
	nearTriple int
}

// readText reads rows, whole puzzles on a line, nested lists and tables, in any mix.
func (r *reader) readText() {
	for !r.stopped {
		if len(r.text.queue) == 0 && !r.text.list.open() {
			line, ok := r.nextLine()
			if !ok {
				break
			}
			if entry, ok := r.notedNine(line, r.lines.Number); ok {
				r.emitLineEntry(entry, nil, nineCells)
				r.pack()
				continue
			}
			r.scanLine(line)
			continue
		}
		switch next := r.peek(); {
		case next.act != nil:
			r.pop()
			next.act()
		case next.row.cells == nil:
			if r.pop(); next.row.line > 0 {
				r.text.collection.skip(next.row.line)
			}
			r.text.lineWidth = 0
		case r.isWhole(next.row), r.continuesLines(next.row):
			r.pop()
			r.emitLine(next.row)
		default:
			r.readBlock()
		}
	}
	if r.wasOneCell() {
		r.hold(r.build(r.text.strays, nil))
	}
}

// continuesLines reports a line that could be a puzzle, and is as long as the one before it.
func (r *reader) continuesLines(line row) bool {
	return len(line.cells) == r.text.lineWidth && line.isSure() && line.fitsOneLine()
}

// wasOneCell reports that the whole text was one cell, and so a 1x1 grid.
func (r *reader) wasOneCell() bool {
	strays := r.text.strays
	if r.index > 0 || r.text.collection.skipped != 1 || len(strays) != 1 {
		return false
	}
	return len(strays[0].cells) == 1 && strays[0].isSure()
}

func (r *reader) emitLine(line row) {
	if root(len(line.cells)) > 0 && r.takeMap(line.folded()) {
		return
	}
	entry, err := r.buildLine(line)
	r.emitLineEntry(entry, err, len(line.cells))
}

func (r *reader) emitLineEntry(entry variant.Entry, err error, width int) {
	if err == nil {
		err = r.follow(&entry, entry.Puzzle.Source.Line)
	} else {
		err = r.withLengthHint(err, width)
	}
	r.text.lineWidth, r.text.strays = width, nil
	r.hold(entry, err)
}

func (r *reader) push(next item) { r.text.queue = append(r.text.queue, next) }

// later queues something to be done once the rows above it have been dealt with.
func (r *reader) later(act func()) { r.push(item{act: act}) }

func (r *reader) pop() {
	if len(r.text.queue) > 0 {
		next := r.text.queue[0]
		r.text.queue = r.text.queue[1:]
		r.skipText(next.text, next.row.line)
	}
}

func (r *reader) peek() item {
	for len(r.text.queue) == 0 {
		if r.text.list.open() {
			r.scanList()
		} else if line, ok := r.lines.Next(); ok {
			r.scanLine(line)
		} else {
			return item{}
		}
	}
	return r.text.queue[0]
}

// scanLine queues the item that a line is. A border queues nothing.
func (r *reader) scanLine(bytes []byte) {
	number := r.lines.Number
	if !source.IsText(bytes) {
		r.later(func() { r.notText(number) })
		return
	}
	raw := r.withDots(string(bytes))
	if r.text.tripleHeader != nil && strings.ContainsFunc(raw, isDigit) && !source.IsComment(raw) {
		raw = r.text.tripleHeader.withoutOtherFields(raw)
	}
	switch {
	case strings.Trim(raw, " \x1a") == "":
		r.push(item{gap: 1})
	case len(raw) > maxCellLine:
		if !r.text.list.start(raw, number) {
			r.later(func() { r.fail(number, errLongCells) })
		}
	case r.scanPiece(raw, number), r.scanAddress(strings.TrimSpace(raw), number), r.scanHeader(raw, number):
	case r.scanOwnSymbols(raw, number), r.scanNamed(raw, number), r.scanCellList(raw, number):
	default:
		r.scanCells(raw, number)
	}
}

func (r *reader) scanPiece(line string, number int) bool {
	line = strings.Trim(line, " \t\",;")
	piece := r.piece(line)
	if piece != nil {
		r.later(func() { r.emit(piece.Read(line, r.source(number))) })
	}
	return piece != nil
}

func (r *reader) scanHeader(line string, number int) bool {
	act := r.headerLine(line, number)
	if act != nil {
		r.later(act)
	}
	return act != nil
}

// scanOwnSymbols queues a row in the user's symbols, which might pass for words.
func (r *reader) scanOwnSymbols(line string, number int) bool {
	if r.alphabet() == nil {
		return false
	}
	cells, ok := r.alphabet().tokenise(line)
	if ok {
		cells.line = number
		r.push(item{row: cells})
	}
	return ok
}

func (r *reader) scanCells(raw string, number int) {
	line := withoutMarkup(normalise(raw))
	if isNearTriple(line) {
		r.text.nearTriple = cmp.Or(r.text.nearTriple, number)
	}
	switch {
	case line != raw && strings.TrimSpace(line) == "":
		r.push(item{gap: 1})
	case source.IsComment(line):
		if !r.scanRemark(line, number) {
			r.push(item{gap: proseGap, text: line})
		}
	case isBorder(line), r.text.list.start(line, number), r.startsTable(raw), r.scanTripleHeader(line, number):
	case r.scanNamed(asSetting(line), number), r.scanTitle(line, number):
	case source.StartsWithCellError(line) && r.text.collection.count > 0:
		r.later(func() {
			r.emit(variant.Entry{}, r.faultf(number, "a spreadsheet has left %s in place of a puzzle", quote(line)))
		})
	default:
		r.pushCells(line, number)
	}
}

// asSetting turns a sheet's row of a name and a value into "name: value". It returns
// nothing for any other row, such as prose, which has a space after its comma.
func asSetting(line string) string {
	at := strings.IndexAny(line, ",;\t")
	if at < 0 || len(line) > longestName {
		return ""
	}
	name, rest := line[:at], line[at:]
	isTitle := strings.Contains(strings.ToLower(name), "sudoku") || strings.Trim(rest, ",;\t ") == ""
	if isTitle || strings.HasPrefix(rest, ", ") {
		return ""
	}
	return strings.TrimRight(name, ": ") + ":" + rest[1:]
}

func (r *reader) pushCells(line string, number int) {
	cells, ok := tokenise(line)
	if !ok {
		cells, ok = lettersOfMap(line)
	}
	cells.line, cells.text = number, line
	isRow := ok && !startsWithCellName(line) && !cells.isNumberedRule()
	mayBeProse := !isRow || cells.ambiguity == maybeWords && cells.note == "" && cells.others == nil
	switch {
	case mayBeProse && r.scanRemark(line, number):
	case isRow:
		r.push(item{row: cells.withoutSize()})
	default:
		r.pushText(line, number)
	}
}

// isNumberedRule reports "1. Digits on the diagonals differ", whose number would pass for cells.
func (r row) isNumberedRule() bool {
	return r.isShort() && r.note != "" && (variant.MentionsRule(r.note) || variant.MayBeRule(r.note))
}

// pushText queues a line of words, which parts grids.
func (r *reader) pushText(line string, number int) {
	r.push(item{row: row{line: number}, gap: proseGap, text: line})
}

var cellNamePattern = spelling.Pattern(`(?i)^r\d+c\d+[ !<>=]`)

// startsWithCellName reports "r1c1 is even", whose first word would pass for four cells.
func startsWithCellName(line string) bool {
	return len(line) < nineCells && strings.IndexAny(line, "rR") == 0 && cellNamePattern().MatchString(line)
}

// notText gives up on a file that is in another encoding from its start. Later
// on, it is more likely that one line is damaged.
func (r *reader) notText(line int) {
	if r.index == 0 {
		r.abandon(line, source.ErrNotUTF8)
	} else {
		r.fail(line, source.ErrNotUTF8)
	}
}

// isWhole reports whether a line is a puzzle, good or bad, whatever follows it.
func (r *reader) isWhole(line row) bool {
	width, side := len(line.withoutLastDelimiter().cells), r.side()
	fillsGrid := side > 0 && width == side*side
	if width > maxCells {
		return true
	}
	// Letters are cells, and no words, if they repeat more than words do.
	switch line.ambiguity {
	case sure:
	case maybeWords:
		if fillsGrid && (line.repeats() > 1 || side <= widestStray) {
			return true
		}
		if line.repeats() < width/2 {
			return false
		}
	default:
		return false
	}
	tooWideForRow := line.compact && width > widestCompact
	switch {
	case fillsGrid && line.isSure():
		return true
	case r.layout == markedCells:
		return tooWideForRow
	case r.layout == oneLine:
		return width > widestStray || width == 1
	case r.layout == manyLines, width == side:
		return false
	}
	// A row may repeat one symbol by a slip. A line that repeats two, of few symbols, is a puzzle.
	return tooWideForRow || line.fitsOneLine() && line.repeats() > 1
}

// withoutLastDelimiter drops an empty last field that spoils a square.
func (r row) withoutLastDelimiter() row {
	if last := len(r.cells) - 1; last >= shortestLine && r.cells[last] == "" && root(last) > 0 {
		r.cells = r.cells[:last]
	}
	return r
}

// withoutSize drops a side, or the size of a box, that stands before a whole puzzle's cells.
func (r row) withoutSize() row {
	if r.compact || len(r.cells) <= shortestLine || r.cells[0] == "0" || r.cells[len(r.cells)-1] == "" {
		return r
	}
	for lead := 1; lead <= 2; lead++ {
		rest := r
		rest.cells = r.cells[lead:]
		side := root(len(rest.cells))
		if side == 0 {
			continue
		}
		box := grid.DefaultBox(side)
		sizes := []string{fmt.Sprint(side), fmt.Sprint(side, side), fmt.Sprint(root(side)), fmt.Sprint(box.Rows, box.Columns)}
		if slices.Contains(sizes, strings.Join(r.cells[:lead], " ")) && rest.fitsOneLine() && rest.repeats() > 1 {
			return rest
		}
	}
	return r
}

// fitsOneLine reports whether the cells, folded to a square, keep to its symbols.
func (r row) fitsOneLine() bool {
	r = r.withoutLastDelimiter()
	side := root(len(r.cells))
	if side == 0 || len(r.cells) < shortestLine {
		return false
	}
	u := survey([]row{r})
	if u.letters && !u.digits && !u.numbers {
		return u.highest-firstLetter < side
	}
	return u.highest <= side || side < fewestNumbered && markedGrid(r.folded()) != nil
}

// repeats counts the cells whose symbol came before. Zeros may be blanks.
func (r row) repeats() int {
	seen, repeats := map[string]bool{}, 0
	for _, cell := range r.cells {
		if isBlank(cell) || strings.Trim(cell, "0xX") == "" {
			continue
		}
		if seen[cell] {
			repeats++
		}
		seen[cell] = true
	}
	return repeats
}

// strayBox returns the box that two bare numbers above a grid give, or nil.
func strayBox(strays []row, side int) *grid.Box {
	var sizes []int
	for _, stray := range strays {
		words := stray.cells
		if stray.compact {
			words = []string{strings.Join(words, "")}
		}
		for _, word := range words {
			size, _ := strconv.Atoi(word)
			sizes = append(sizes, size)
		}
	}
	if len(sizes) != 2 || slices.Min(sizes) < 2 || sizes[0]*sizes[1] != side {
		return nil
	}
	return &grid.Box{Rows: sizes[0], Columns: sizes[1]}
}
