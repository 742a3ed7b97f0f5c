package gridtext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file is the tokeniser. It turns one line into cells, and notes what else
// the line might be, such as a title or a border. rows.go decides that later, from
// the lines around it. The first of these that fits a line gives its cells:
//
//  1. A rating or a date has no cells.
//  2. A long word is a whole puzzle or a wide row, and the other words are a note.
//  3. A boxed row whose empty cells are spaces, or delimited numbers with one bad field.
//  4. Delimited fields, of which an empty one is a cell.
//  5. Words, each of which is a cell or a run of cells.
//
// Before 4 and 5, a comment or prose is cut from the end of the line.

const (
	// blankMarks stand for an empty cell. So may 0 and x, as the alphabet decides.
	blankMarks = "._-*?"
	// softSeparators part cells, as spaces do. Two in a row mean no more than one.
	softSeparators = `,;:|/+"'()[]{}&\` + "`"
	// shortestLine is the length of a 4x4 puzzle on one line.
	shortestLine = 16
	// widestCompact is the most cells in a row of one character each: 0-Z.
	widestCompact = 36
	// widestStray is the most cells in a line that can be a mere number or label.
	widestStray = 3
)

// ambiguity is what else a line that reads as a row might be.
type ambiguity uint8

const (
	sure        ambiguity = iota
	maybeWords            // mostly letters, as a title is
	maybeLabel            // a number or size, as in "2024 edition" or "16x16"
	maybeBorder           // one blank mark over and over, as in "-----"
	maybeGap              // only empty fields
)

// row is the cells on one line.
type row struct {
	line int
	// text is the whole line. A row of a nested list has none.
	text  string
	cells []string
	// compact says that each cell was one character, with no separator.
	compact   bool
	ambiguity ambiguity
	// barred is the number of cells between bars, if the line has such groups.
	barred int
	// others holds the words beside a puzzle that is one long word.
	others []string
	// words holds the words of a line that has only a few.
	words []string
	// note is the prose that was cut from the end of the line.
	note string
}

func (r row) isSure() bool      { return r.ambiguity == sure }
func (r row) mayBeBorder() bool { return r.ambiguity == maybeBorder }
func (r row) isShort() bool     { return len(r.cells) <= widestStray }

var (
	// factPattern matches a line that is a rating or a date.
	factPattern     = spelling.Pattern(`^\s*(\d\d?\.[1-9]/\d\d?\.\d/\d\d?\.\d|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d(\d\d)?|\d\d\.\d\d\.(19|20)\d\d)(\s+\d\d?:\d\d.*|T.*|[\s,;]*)$`)
	exponentPattern = spelling.Pattern(`\b\d(\.\d*[eE]\+0?[0-2]|[eE]\+0[0-2])\b`)
	sizePattern     = spelling.Pattern(`^\s*(\d+)(?:\s*[x×]\s*|\s+)(\d+)\s*$`)
)

// tokenise returns the cells of a normalised line, or false if it is prose.
func tokenise(line string) (row, bool) {
	if strings.ContainsAny(line, "./-") && factPattern().MatchString(line) {
		return row{}, false
	}
	words := splitWords(line, isSeparator)
	if len(words) > maxCells {
		return row{cells: words}, true
	}
	if at := longWord(words); at >= 0 {
		return longWordRow(words, at)
	}
	if r, ok := spacedBoxes(line); ok {
		return r, true
	}
	if cells := damagedFields(line); cells != nil {
		return row{cells: cells}, true
	}
	return separatedRow(line, words)
}

// longWordRow makes a row of one word. After other words it must look like a puzzle,
// as it may be an id in a sentence.
func longWordRow(words []string, at int) (row, bool) {
	r := row{cells: characters(words[at]), compact: true, others: slices.Delete(slices.Clone(words), at, at+1)}
	r.ambiguity = ambiguityOf(r.cells, words[at])
	return r, at == 0 || len(r.cells) > widestCompact || r.repeats() > 0 && r.fitsOneLine()
}

// separatedRow makes a row of a line's fields, or else of its words.
func separatedRow(line string, words []string) (row, bool) {
	body, cut := withoutNote(line)
	if cut {
		words = splitWords(body, isSeparator)
	}
	r := row{cells: fields(body)}
	if r.cells == nil {
		r.cells, r.compact = cellsOf(words)
		r.barred = cellsBetweenBars(body, len(r.cells))
	}
	if len(words) <= widestStray {
		r.words = words
	}
	if note, found := strings.CutPrefix(line, body); found && (!source.IsComment(note) || !variant.Comment().IsHarmless(note)) {
		r.note = note
	}
	r.ambiguity = ambiguityOf(r.cells, body)
	numbersTitle := cut && r.isSure() && len(words) == 1 && all(words[0], isDigit)
	if numbersTitle || len(words) <= widestStray && isSquareSize(line) {
		r.ambiguity = maybeLabel
	}
	hasPunctuation := !all(body, func(c rune) bool { return isCell(c) || isSeparator(c) })
	return r, len(r.cells) > 0 && (r.ambiguity != maybeWords || !hasPunctuation)
}

// cellsBetweenBars returns the size of the equal groups that bars make of a row's cells, or 0.
func cellsBetweenBars(line string, cells int) int {
	if groups := strings.Count(strings.Trim(line, "| \t"), "|") + 1; groups > 1 && cells%groups == 0 {
		return cells / groups
	}
	return 0
}

// isSquareSize recognises "16x16" and "9 9".
func isSquareSize(line string) bool {
	if !strings.ContainsAny(strings.TrimSpace(line), "x× \t") {
		return false
	}
	size := sizePattern().FindStringSubmatch(line)
	return size != nil && size[1] == size[2]
}

// withoutNote cuts a line at its comment or its first word of prose. A label
// before a colon goes instead, if a whole row of cells follows it.
func withoutNote(line string) (body string, cut bool) {
	const fewestCells = 9
	label, after, _ := strings.Cut(line, ":")
	if strings.ContainsFunc(label, isWordLetter) && !strings.ContainsFunc(after, isWordLetter) && len(splitWords(after, isSeparator)) >= fewestCells {
		return after, true
	}
	body = withoutComment(line)
	if at := proseStart(body); at >= 0 {
		return strings.TrimRightFunc(body[:at], isSeparator), true
	}
	return body, body != line
}

// withoutComment cuts a line at a comment, or at a setting such as "ED=2.3".
func withoutComment(line string) string {
	for _, mark := range []string{" #", "\t#", " %", " //"} {
		line, _, _ = strings.Cut(line, mark)
	}
	if before, _, found := strings.Cut(line, "="); found {
		return strings.TrimRightFunc(strings.TrimSpace(before), func(c rune) bool { return !isSeparator(c) })
	}
	return line
}

// proseStart returns the offset of a line's first word of prose, or -1. Letters of one
// case are prose too, unless all words are equally long, as groups of cells are.
func proseStart(line string) int {
	words, offset := splitWords(line, isSeparator), 0
	grouped := sameLength(words)
	for _, word := range words {
		offset += strings.Index(line[offset:], word)
		isLetters := len(word) > 2 && count(word, isWordLetter) > 1 && all(word, isLetter) && !isBlankWord(word)
		if isProse(word) || isLetters && !grouped {
			return offset
		}
		offset += len(word)
	}
	return -1
}

// fewestNumbered is the side from which numbers have two digits.
const fewestNumbered = 10

// cellsOf decides whether each word is a cell, or each character.
func cellsOf(words []string) (cells []string, compact bool) {
	cells = make([]string, len(words))
	for i, word := range words {
		cells[i] = plainCell(word)
	}
	if areRuns(cells) {
		return characters(words...), true
	}
	return cells, false
}

// areRuns reports words that are runs of cells, as in "003 020 600" or "5.3 7..".
// Words of several characters are single cells only if they are pencil marks or numbers.
func areRuns(words []string) bool {
	longest := 0
	for _, word := range words {
		longest = max(longest, utf8.RuneCountInString(word))
	}
	isMarks := func(word string) bool { return candidates(word, len(words)) != nil || isPlayers(word) }
	isPadded := func(word string) bool { return len(word) == 2 && word[0] == '0' && isDigit(rune(word[1])) }
	switch {
	case longest <= 1:
		return false
	case len(words) <= widestStray:
		return true
	case allFunc(words, isMarks), allFunc(words, isPadded):
		return false
	case 2*countFunc(words, notNumber) > len(words):
		return true
	case len(words) < fewestNumbered: // a row of so few cells needs no long numbers
		return sameLength(words) || slices.ContainsFunc(words, hasBlankMark)
	}
	const fewestOfThreeDigits = 100
	return sameLength(words) && longest > 2 && len(words) < fewestOfThreeDigits
}

// ambiguityOf says what else the cells of this text could be.
func ambiguityOf(cells []string, text string) ambiguity {
	joined := strings.Join(cells, "")
	if joined == "" {
		return maybeGap
	}
	const borderMarks = "_-*"
	if mark := joined[:1]; strings.Contains(borderMarks, mark) && strings.Trim(joined, mark) == "" {
		return maybeBorder
	}
	// A title has few blanks, and is no longer than a row of letters can be.
	if len(cells) <= widestCompact && hasAdjacentLetters(text) && count(joined, isWordLetter) > 2*count(joined, isBlankMark) {
		return maybeWords
	}
	return sure
}

func hasAdjacentLetters(text string) bool {
	previous := ' '
	for _, c := range text {
		if isWordLetter(previous) && isWordLetter(c) {
			return true
		}
		previous = c
	}
	return false
}
