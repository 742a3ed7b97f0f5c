package gridtext

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// alphanumerics is the order of the usual one-character symbols.
const alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// firstLetter is the place of A in alphanumerics.
const firstLetter = 10

// alphabet is the symbols of the values 1..n.
type alphabet struct {
	symbols []string
	values  map[string]int
}

// newAlphabet accepts each letter in either case, unless both are symbols.
func newAlphabet(symbols []string) *alphabet {
	a := &alphabet{symbols, make(map[string]int, 2*len(symbols))}
	for i, symbol := range symbols {
		a.values[strings.ToLower(symbol)], a.values[strings.ToUpper(symbol)] = i+1, i+1
	}
	for i, symbol := range symbols {
		a.values[symbol] = i + 1
	}
	return a
}

func numbers(from, count int) []string {
	symbols := make([]string, count)
	for i := range symbols {
		symbols[i] = strconv.Itoa(from + i)
	}
	return symbols
}

var numberRangePattern = spelling.Pattern(`^(\d{1,4})-(\d{1,4})$`)

// parseAlphabet reads a range of numbers, a list of words, or characters and their ranges.
func parseAlphabet(text string) (*alphabet, error) {
	if !utf8.ValidString(text) {
		return nil, fmt.Errorf("%q is not UTF-8 text", text)
	}
	symbols := splitWords(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
	if len(symbols) == 1 && !strings.Contains(text, ",") {
		symbols = expandRanges(symbols[0])
	}
	if len(symbols) == 0 || len(symbols) > grid.MaxSide {
		return nil, fmt.Errorf("%s must list from 1 to %d symbols, such as 0-F, 1-9A-G, WORD or red,green", quote(text), grid.MaxSide)
	}
	for i, symbol := range symbols {
		switch {
		case slices.Contains(symbols[:i], symbol):
			return nil, fmt.Errorf("%s is listed twice", quote(symbol))
		case symbol == "." || strings.ContainsAny(symbol, `|;"`) || strings.ContainsFunc(symbol, unicode.IsControl):
			return nil, fmt.Errorf(`%s cannot be a symbol: "." is the blank, and | ; " part cells`, quote(symbol))
		}
	}
	return newAlphabet(symbols), nil
}

func expandRanges(text string) []string {
	if match := numberRangePattern().FindStringSubmatch(text); match != nil {
		from, _ := strconv.Atoi(match[1])
		to, _ := strconv.Atoi(match[2])
		return numbers(from, max(to-from+1, 0))
	}
	parts := graphemes(text)
	var symbols []string
	for i := 0; i < len(parts); i++ {
		if i+2 < len(parts) && parts[i+1] == "-" {
			if from, to := rank(parts[i]), rank(parts[i+2]); from >= 0 && from < to {
				symbols = append(symbols, alphanumericRun(from, to-from+1, unicode.IsLower(rune(parts[i+2][0])))...)
				i += 2
				continue
			}
		}
		symbols = append(symbols, parts[i])
	}
	return symbols
}

// graphemes splits text into the characters that a reader sees.
func graphemes(text string) []string {
	var parts []string
	for state := -1; text != "" && len(parts) <= maxCells; {
		var part string
		part, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		parts = append(parts, part)
	}
	return parts
}

// rank is the place of a one-character cell in alphanumerics, or -1.
func rank(cell string) int {
	switch {
	case len(cell) != 1:
	case isDigit(rune(cell[0])):
		return int(cell[0] - '0')
	case isLetter(rune(cell[0])):
		return int(cell[0]|0x20-'a') + firstLetter
	}
	return -1
}

func alphanumericRun(from, count int, lower bool) []string {
	run := alphanumerics[from : from+count]
	if lower {
		run = strings.ToLower(run)
	}
	return strings.Split(run, "")
}

// value returns the value of a cell, 0 for a blank, or false.
func (a *alphabet) value(cell string) (int, bool) {
	if value, known := a.values[cell]; known {
		return value, true
	}
	if cell != "" && all(cell, isDigit) {
		number, _ := strconv.Atoi(cell) // an overflow gives no symbol
		value, known := a.values[strconv.Itoa(number)]
		return value, known || number == 0
	}
	return 0, isBlank(cell) || strings.EqualFold(cell, "x")
}

// String is a form that parseAlphabet reads.
func (a *alphabet) String() string {
	first, last := a.symbols[0], a.symbols[len(a.symbols)-1]
	for _, text := range []string{first + "-" + last, strings.Join(a.symbols, "")} {
		if slices.Equal(expandRanges(text), a.symbols) && !strings.EqualFold(text, DefaultSetting) {
			return text
		}
	}
	return strings.Join(a.symbols, " ")
}

// tokenise splits a line that holds only these symbols, blanks and separators.
func (a *alphabet) tokenise(line string) (row, bool) {
	known := func(cell string) bool { _, ok := a.value(cell); return ok }
	if !slices.ContainsFunc(a.symbols, func(symbol string) bool { return rank(symbol) < 0 && !all(symbol, isDigit) }) &&
		!strings.ContainsFunc(line, unicode.IsLower) {
		return row{}, false // nothing here that the usual tokeniser would take for prose
	}
	words := splitWords(line, func(c rune) bool { return isSeparator(c) && a.values[string(c)] == 0 })
	if !slices.ContainsFunc(words, func(word string) bool { return a.values[word] > 0 || len(word) > 1 && !isBlank(word) }) {
		return row{}, false
	}
	r := row{cells: words}
	if countFunc(words, known) < len(words) {
		r = row{cells: graphemes(strings.Join(words, "")), compact: true}
	} else if at := strings.IndexAny(line, ",;\t"); at >= 0 && strings.Count(line, line[at:at+1]) >= len(words) {
		r.cells = strings.SplitN(line, line[at:at+1], maxCells+1)
		for i, cell := range r.cells {
			r.cells[i] = strings.Trim(cell, `" `)
		}
	}
	return r, countFunc(r.cells, known) == len(r.cells)
}

// usage is what a grid's cells say about their alphabet.
type usage struct {
	// digits have one character, and numbers more. lower says that the first letter is a small one.
	digits, numbers, letters, lower bool
	// crosses says that x occurs, which may be a blank or a value. blanks says that another mark does.
	blanks, crosses bool
	// highest is the largest rank or number, x aside.
	highest int
	zeros   []grid.Cell
}

func survey(rows []row) usage {
	var u usage
	for i, r := range rows {
		for j, cell := range r.cells {
			value := rank(cell)
			if len(cell) > 1 && all(cell, isDigit) {
				value, _ = strconv.Atoi(cell)
				u.numbers = true
			}
			switch {
			case value < 0:
				u.blanks = u.blanks || isBlank(cell)
				continue
			case cell == "x" || cell == "X":
				u.crosses = true
				continue
			case value == 0:
				u.zeros = append(u.zeros, grid.Cell{Row: i, Column: j})
			case isLetter(rune(cell[0])):
				u.lower = u.lower || !u.letters && cell[0] >= 'a'
				u.letters = true
			default:
				u.digits = true
			}
			u.highest = max(u.highest, value)
		}
	}
	return u
}

// guessSymbols names the alphabet of a square of cells. If fromZero, a header
// has said that 0 is a value.
func guessSymbols(rows []row, shape grid.Shape, fromZero bool) ([]string, error) {
	u, side := survey(rows), shape.Values
	lettered := u.needsLetters(side, rows[0].compact)
	if cross := rank("X"); u.crosses && lettered && u.letters && side >= cross {
		u.highest = max(u.highest, cross)
	} else {
		u.blanks = u.blanks || u.crosses
	}
	first, err := u.firstSymbol(shape, lettered, fromZero)
	onlyLetters := lettered && u.letters && !u.digits && side <= len(alphanumerics)-firstLetter
	switch {
	case onlyLetters && (first == 1 || u.highest >= side):
		return alphanumericRun(firstLetter, side, u.lower), nil
	case err != nil:
		return nil, err
	case !lettered:
		return numbers(first, side), nil
	case first+side > len(alphanumerics):
		return nil, grid.OptionErrorf("digits and letters are too few for a side of %d: list the values with %v", side, option("symbols", ""))
	}
	return alphanumericRun(first, side, u.lower), nil
}

// needsLetters reports an alphabet that has letters, even if no given shows one.
func (u usage) needsLetters(side int, compact bool) bool {
	switch {
	case u.numbers:
		return false
	case side < fewestNumbered:
		return u.letters && !u.digits // a letter among digits is a slip
	}
	return u.letters || compact && side <= widestCompact
}

var errZero = errors.New("0 could be a value or an empty cell")

// firstSymbol returns 0 if that is a value, and otherwise 1.
func (u usage) firstSymbol(shape grid.Shape, lettered, fromZero bool) (int, error) {
	side := shape.Values
	repeated := repeatsInHouse(u.zeros, shape)
	switch {
	case fromZero && (u.blanks && len(u.zeros) > 0 || u.highest < side && !repeated):
		return 0, nil
	case lettered && side == widestCompact && !repeated:
		return 0, nil
	case len(u.zeros) == 0, u.highest >= side, repeated:
		return 1, nil
	case u.blanks:
		return 0, nil
	}
	asValue, asBlank := fmt.Sprintf("0-%d", side-1), fmt.Sprintf("1-%d", side)
	if lettered && side < len(alphanumerics) {
		asValue, asBlank = "0-"+alphanumerics[side-1:side], "1-"+alphanumerics[side:side+1]
	}
	return 0, grid.OptionErrorf("%w: pass %v if it is a value, or %v if it is empty", errZero, option("symbols", asValue), option("symbols", asBlank))
}

func repeatsInHouse(cells []grid.Cell, shape grid.Shape) bool {
	if len(cells) > shape.Values {
		return true
	}
	for i, a := range cells {
		for _, b := range cells[:i] {
			box := shape.Box
			if a.Row == b.Row || a.Column == b.Column ||
				box != (grid.Box{}) && a.Row/box.Rows == b.Row/box.Rows && a.Column/box.Columns == b.Column/box.Columns {
				return true
			}
		}
	}
	return false
}
