package gridtext

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file reads a puzzle that lists its givens as a row, a column and a value each.

// triple is one given, as it was written.
type triple struct{ row, column, value, line int }

// The names that a header may give to each number of a triple.
var tripleNames = [3][]string{
	{"row", "r", "i", "y"},
	{"column", "col", "c", "j", "x"},
	{"value", "val", "v", "k", "digit", "number", "num", "clue", "given"},
}

// tripleHeader is a line such as "row,col,value", which may name further columns.
type tripleHeader struct {
	// places says where the row, the column and the value stand in a line.
	places [3]int
	// delimiter parts so many fields. It is empty if there are only the three.
	delimiter string
	fields    int
}

// mostTripleFields keeps the labels of a large grid's columns from passing for c, i and k.
const mostTripleFields = 8

// findTripleNames returns the place of each of the three names.
func findTripleNames(fields []string) (places [3]int, found bool) {
	for i, names := range tripleNames {
		places[i] = slices.IndexFunc(fields, func(field string) bool { return slices.Contains(names, strings.ToLower(field)) })
	}
	return places, len(fields) <= mostTripleFields && !slices.Contains(places[:], -1)
}

// scanTripleHeader queues the header of a list of triples.
func (r *reader) scanTripleHeader(line string, number int) bool {
	if len(line) > longestName || !strings.ContainsFunc(line, isLetter) {
		return false
	}
	var header tripleHeader
	names := splitWords(line, isSeparator)
	if len(names) != len(tripleNames) {
		header.delimiter = delimiterOf(line)
		if header.delimiter == "" || strings.Contains(line, ", ") && variant.IsSentence(line) {
			return false
		}
		names = splitRecord(line, header.delimiter)
	}
	places, found := findTripleNames(names)
	if !found {
		return false
	}
	header.places, header.fields = places, len(names)
	r.later(func() {
		r.text.tripleHeader = &header
		for i, name := range names {
			// A further column says something of each cell, as a map does.
			isHarmless := name == "" || strings.EqualFold(name, "index") || variant.NewLabel("column", name).IsAside()
			if !isHarmless && !slices.Contains(places[:], i) {
				r.note(variant.Rule("column", name), variant.Below, number, true)
			}
		}
	})
	return true
}

// withoutOtherFields cuts a line under the header down to its triple, in the header's order.
func (h *tripleHeader) withoutOtherFields(line string) string {
	if h.delimiter == "" {
		return line
	}
	fields := splitRecord(line, h.delimiter)
	if len(fields) <= slices.Max(h.places[:]) || len(fields) > h.fields {
		return line
	}
	var kept []string
	for _, place := range slices.Sorted(slices.Values(h.places[:])) {
		kept = append(kept, fields[place])
	}
	return strings.Join(kept, h.delimiter)
}

// order says which of a line's three numbers is the row, the column and the value.
func (h *tripleHeader) order() [3]int {
	order := [3]int{0, 1, 2}
	if h != nil {
		for i, place := range h.places {
			order[i] = countFunc(h.places[:], func(other int) bool { return other < place })
		}
	}
	return order
}

// numbers returns the words of a short line of plain numbers, or nil.
func (r row) numbers() []int {
	words := r.words
	if words == nil {
		words = r.cells
	}
	if len(words) > len(tripleNames) {
		return nil
	}
	var values []int
	for _, word := range words {
		word = plainCell(word)
		value, err := strconv.Atoi(word)
		if err != nil || value < 0 || strconv.Itoa(value) != word {
			return nil
		}
		values = append(values, value)
	}
	return values
}

func (r row) isTriple() bool { return len(r.numbers()) == len(tripleNames) }

// isNearTriple reports three fields of which one is no number. Elsewhere it may be a title.
func isNearTriple(line string) bool {
	if len(line) > shortestLine*2 || count(line, isDigit) < 2 {
		return false
	}
	fields := strings.Split(strings.ReplaceAll(strings.ReplaceAll(line, ";", ","), "\t", ","), ",")
	if len(fields) == 1 && isDigit(rune(line[0])) {
		fields = strings.Fields(line)
	}
	isNumber := func(field string) bool { return row{words: []string{strings.Trim(field, `" `)}}.numbers() != nil }
	return len(fields) == len(tripleNames) && countFunc(fields, isNumber) == len(fields)-1
}

// readTriples reads rows as triples, with those that follow, if they are such and no grid.
func (r *reader) readTriples(rows []row) bool {
	// Under a header, short lines are triples, however damaged.
	headed := r.text.tripleHeader != nil && allFunc(rows, row.isShort) && slices.ContainsFunc(rows, row.isSure)
	if !headed && !slices.ContainsFunc(rows, row.isTriple) {
		return false
	}
	rows = slices.DeleteFunc(slices.Concat(r.text.strays, rows), func(r row) bool { return r.ambiguity == maybeGap || r.ambiguity == maybeWords })
	announced := 0
	if size := rows[0].numbers(); len(size) > 0 && !rows[0].isTriple() && len(rows) > 1 {
		announced, rows = size[0], rows[1:]
	}
	if !headed && (countFunc(rows, row.isTriple) < len(rows)-1 || !r.areTriples(rows, announced)) {
		return false
	}
	first := rows[0].line
	r.beside.standing = slices.DeleteFunc(r.beside.standing, func(part variant.Part) bool { return part.Source.Line == first }) // it was no stray line
	triples, err := r.allTriples(rows)
	// Without a header or a size, a list of cages has the same form.
	mayBeRules := announced == 0 && r.text.tripleHeader == nil
	switch list := r.listPart(rows[0]); {
	case err != nil:
		r.failAsList(rows[0], err)
	case !mayBeRules:
		r.hold(r.buildTriples(triples, announced))
	case r.index > 0:
		r.refuseHeld(list, "follows a grid, "+mayBeItsRules)
	default:
		r.hold(r.buildTriples(triples, announced))
		r.beside.list = &list
	}
	r.text.strays, r.text.nearTriple = nil, 0
	return true
}

// areTriples tells triples from 3x3 grids, and from rows in three groups of digits.
func (r *reader) areTriples(rows []row, announced int) bool {
	const small = 3
	least, most, cells := math.MaxInt, 0, map[[2]int]bool{}
	for _, row := range rows {
		if numbers := row.numbers(); row.isTriple() {
			least, most = min(least, slices.Min(numbers)), max(most, slices.Max(numbers))
			cells[[2]int{numbers[0], numbers[1]}] = true
		}
	}
	switch {
	case r.text.tripleHeader != nil:
		return true
	case least >= fewestNumbered || most > grid.MaxSide || r.side() == small || r.layout != anyLayout:
		return false
	case announced > small:
		return len(rows) > 1
	case most > small:
		return len(rows) > small || len(rows) == 2
	}
	return len(rows) > small && len(cells) == len(rows)
}

// allTriples adds the triples after any empty lines.
func (r *reader) allTriples(rows []row) ([]triple, error) {
	for prose := 0; len(rows) <= maxCells; r.pop() {
		next := r.peek()
		if next.gap > 0 {
			prose = cmp.Or(prose, next.row.line)
			continue
		}
		if !next.row.isTriple() && next.row.ambiguity != maybeGap {
			break
		}
		if prose > 0 {
			rows, prose = append(rows, row{line: prose}), 0
		}
		rows = append(rows, next.row)
	}
	if damaged := r.text.nearTriple; damaged > 0 {
		rows = []row{{line: damaged}}
	}
	order := r.text.tripleHeader.order()
	var triples []triple
	for _, row := range rows {
		if numbers := row.numbers(); row.isTriple() {
			triples = append(triples, triple{numbers[order[0]], numbers[order[1]], numbers[order[2]], row.line})
		} else if row.ambiguity != maybeGap {
			return nil, r.faultf(row.line, "this line is not a row, a column and a value, as those around it are")
		}
	}
	return triples, nil
}

// extent is the least and the greatest of some numbers.
type extent struct{ least, most int }

func (e extent) with(number int) extent { return extent{min(e.least, number), max(e.most, number)} }

// buildTriples works out the side, and whether places and values count from 0 or from 1.
func (r *reader) buildTriples(triples []triple, announced int) (variant.Entry, error) {
	line := triples[0].line
	places, values := extent{least: math.MaxInt}, extent{least: math.MaxInt}
	for _, t := range triples {
		places, values = places.with(t.row).with(t.column), values.with(t.value)
	}
	side := cmp.Or(r.side(), announced)
	if side == 0 {
		side = places.most + 1 - min(places.least, 1)
		if root(side) == 0 && values.most != side {
			return variant.Entry{}, r.faultf(line, `these lines are a row, a column and a value each, and do not show the grid's size: put a line such as "# size: 9" above them`)
		}
	}
	if places.least > 0 && places.most < side {
		return variant.Entry{}, r.faultf(line, "the rows and columns of these givens could count from 0 or from 1: write them as a grid")
	}
	firstPlace, firstValue := min(places.least, 1), 1
	switch symbols := r.alphabet(); {
	case symbols != nil:
		firstValue = min(rank(symbols.symbols[0]), 1)
	case firstPlace == 1 || values.most >= side:
	case values.least == 0 && len(triples) < side*side:
		firstValue = 0
	default:
		return variant.Entry{}, r.faultf(line, "the values of these givens could count from 0 or from 1: pass %v or %v",
			option("symbols", fmt.Sprint("0-", side-1)), option("symbols", fmt.Sprint("1-", side)))
	}
	entry, err := r.blank(side, line, nil)
	if err == nil {
		err = r.place(entry.Puzzle, triples, firstPlace, firstValue)
	}
	if err != nil || firstValue == 1 {
		return entry, err
	}
	entry.Symbols = numbers(0, side)
	return entry, r.chooseBoxes(&entry)
}

func (r *reader) place(p *grid.Puzzle, triples []triple, firstPlace, firstValue int) error {
	for _, t := range triples {
		cell, value := grid.Cell{Row: t.row - firstPlace, Column: t.column - firstPlace}, t.value+1-firstValue
		switch {
		case !p.Has(cell) || value > p.Values:
			return r.faultf(t.line, "row %d, column %d and value %d do not fit a grid with a side of %d", t.row, t.column, t.value, p.Values)
		case p.Givens.At(cell) != 0 && p.Givens.At(cell) != value:
			return r.faultf(t.line, "%v is given twice, with two values", cell)
		}
		p.Givens[cell.Row][cell.Column] = value
	}
	return nil
}

// chooseBoxes is for triples that count everything from 0, as benchmarks of Latin squares do.
func (r *reader) chooseBoxes(entry *variant.Entry) error {
	p := entry.Puzzle
	if !entry.BoxAssumed || p.Box == (grid.Box{}) {
		return nil
	}
	if p.Clash() == nil {
		return r.faultf(p.Source.Line, "these givens could be those of a Latin square or of a sudoku: pass %v or %v", option("box", "none"), option("box", p.Box.String()))
	}
	p.Box, entry.BoxAssumed = grid.Box{}, false
	return nil
}
