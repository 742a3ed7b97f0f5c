package gridtext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// item is what a line of text, or a part of a nested list, turned out to be.
// With no field set, it is the end of the text.
type item struct {
	row row
	// gap measures a break between rows: 1 for an empty line, more for prose.
	gap int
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
}

// readText reads rows, whole puzzles on a line, nested lists and tables, in any mix.
func (r *reader) readText() {
	for !r.stopped {
		if len(r.text.queue) == 0 && !r.text.list.open() {
			line, ok := r.lines.Next()
			if !ok {
				break
			}
			if entry, ok := r.notedNine(line, r.lines.Number); ok {
				r.emitLineEntry(entry, nil, nineCells)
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
		case r.isWhole(next.row) || len(next.row.cells) == r.text.lineWidth && next.row.doubt == sure && next.row.fitsOneLine():
			r.pop()
			r.emitLine(next.row)
		default:
			r.readBlock()
		}
	}
	if strays := r.text.strays; r.index == 0 && len(strays) == 1 && len(strays[0].cells) == 1 && strays[0].doubt == sure {
		r.emit(r.build(strays, nil))
	}
}

func (r *reader) emitLine(line row) {
	entry, err := r.buildLine(line)
	r.emitLineEntry(entry, err, len(line.cells))
}

func (r *reader) emitLineEntry(entry variant.File, err error, width int) {
	if err == nil {
		r.follow(&entry, entry.Puzzle.Source.Line)
	} else {
		err = r.withLengthHint(err, width)
	}
	r.text.lineWidth, r.text.strays = width, nil
	r.emit(entry, err)
}

func (r *reader) push(next item) { r.text.queue = append(r.text.queue, next) }

func (r *reader) pop() {
	if len(r.text.queue) > 0 {
		r.text.queue = r.text.queue[1:]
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

// scanLine queues what a line is. A border is nothing.
func (r *reader) scanLine(bytes []byte) {
	number := r.lines.Number
	if !source.IsText(bytes) {
		r.push(item{act: func() { r.notText(number) }})
		return
	}
	raw := string(bytes)
	if strings.Trim(raw, " \x1a") == "" {
		r.push(item{gap: 1})
		return
	}
	if len(raw) > maxCellLine {
		if !r.text.list.start(raw, number) {
			r.push(item{act: func() { r.fail(number, errLongCells) }})
		}
		return
	}
	if r.scanAddress(strings.TrimSpace(raw), number) {
		return
	}
	bare := strings.Trim(raw, " \t\",;")
	if piece := r.piece(bare); piece != nil {
		r.push(item{act: func() { r.emit(piece.Read(bare, r.source(number))) }})
		return
	}
	if act := r.headerLine(raw, number); act != nil {
		r.push(item{act: act})
		return
	}
	if symbols := r.alphabet(); symbols != nil {
		if cells, ok := symbols.tokenise(raw); ok {
			cells.line = number
			r.push(item{row: cells})
			return
		}
	}
	switch line := withoutMarkup(normalise(raw)); {
	case line != raw && strings.TrimSpace(line) == "":
		r.push(item{gap: 1})
	case source.IsComment(line):
		r.push(item{gap: proseGap})
	case isBorder(line):
	case r.text.list.start(line, number):
	case r.startsTable(raw):
	default:
		r.pushCells(line, number)
	}
}

var (
	// variantSitePattern matches the addresses that stand for a variant puzzle.
	variantSitePattern  = lazyPattern(`(?i)load=|fpuz|f-puzzles|sudokupad|sudokumaker|sudoku-solver/\S*[?&](q|code)=|crackingthecryptic|tinyurl|bit\.ly`)
	addressCellsPattern = lazyPattern(`[=/]([0-9.]{81})(?:$|[&#])`)
)

// scanAddress takes a web address that holds a 9x9, or that only says where the
// puzzles around it came from.
func (r *reader) scanAddress(line string, number int) bool {
	if !strings.HasPrefix(line, "http") || !strings.Contains(line, "://") || variantSitePattern().MatchString(line) {
		return false
	}
	if match := addressCellsPattern().FindStringSubmatch(line); match != nil {
		r.pushCells(match[1], number)
		return true
	}
	if number == 1 && r.lines.LookPast(func(next string) bool { return strings.TrimSpace(next) == "" }) == "" {
		return false // alone, it is meant as a puzzle
	}
	r.push(item{row: row{line: number}, gap: proseGap})
	return true
}

func (r *reader) pushCells(line string, number int) {
	cells, ok := tokenise(line)
	if cells.line = number; ok {
		r.push(item{row: cells})
	} else {
		r.push(item{row: row{line: number}, gap: proseGap})
	}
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
	switch layout := r.layout; {
	case width > maxCells:
		return true
	case side > 0 && width == side*side && line.doubt != maybeGap && (line.doubt == sure || line.doubt == maybeWords && (line.repeats() > 1 || side <= widestStray)):
		return true
	case line.doubt != sure && (line.doubt != maybeWords || line.repeats() < width/2):
		return false
	case layout == markedCells:
		return line.compact && width > widestCompact
	case layout == oneLine:
		return width > widestStray || width == 1
	case width == side, layout == manyLines:
		return false
	}
	// One repeat may be a slip in a row. Two, in few symbols, are not.
	return line.compact && width > widestCompact || line.fitsOneLine() && line.repeats() > 1
}

// withoutLastDelimiter drops an empty last field that spoils a square.
func (r row) withoutLastDelimiter() row {
	if last := len(r.cells) - 1; last >= shortestLine && r.cells[last] == "" && root(last) > 0 {
		r.cells = r.cells[:last]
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
