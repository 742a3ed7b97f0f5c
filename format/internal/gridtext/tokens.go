package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/source"
)

// This file is the tokeniser. It turns one line into cells, and says how sure
// it is that the line is a row at all. The block that the row stands in settles
// the doubts.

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

// doubt is the reason why a line that reads as a row might be something else.
// A blank mark as a doubt means that the line is only that mark, as a border is.
type doubt byte

const (
	sure       doubt = 0
	maybeWords doubt = 'a' // mostly letters, as a title is
	maybeLabel doubt = 'l' // a number or size, as in "2024 edition" or "16x16"
	maybeGap   doubt = ' ' // only empty fields
)

// row is the cells on one line.
type row struct {
	line  int
	cells []string
	// compact says that each cell was one character, with no separator.
	compact bool
	doubt   doubt
	// barred is the number of cells between bars, if the line has such groups.
	barred int
	// others holds the words beside a puzzle that is one long word.
	others []string
	// words holds the words of a line that has only a few, and note what was cut from its end.
	words []string
	note  string
}

var (
	// factPattern matches a line that is a rating or a date.
	factPattern     = source.Lazy(`^\s*(\d\d?\.[1-9]/\d\d?\.\d/\d\d?\.\d|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d(\d\d)?|\d\d\.\d\d\.(19|20)\d\d)(\s+\d\d?:\d\d.*|T.*|[\s,;]*)$`)
	exponentPattern = source.Lazy(`\b\d(\.\d*[eE]\+0?[0-2]|[eE]\+0[0-2])\b`)
	sizePattern     = source.Lazy(`^\s*(\d+)(?:\s*[x×]\s*|\s+)(\d+)\s*$`)
)

// tokenise returns the cells of a normalised line, or false if it is prose.
func tokenise(line string) (row, bool) {
	if factPattern().MatchString(line) {
		return row{}, false
	}
	words := splitWords(line, isSeparator)
	if len(words) > maxCells {
		return row{cells: words}, true
	}
	if at := longWord(words); at >= 0 {
		r := row{cells: characters(words[at]), compact: true, others: slices.Delete(slices.Clone(words), at, at+1)}
		r.doubt = doubtAbout(r.cells, words[at])
		return r, at == 0 || len(r.cells) > widestCompact || r.repeats() > 0 && r.fitsOneLine()
	}
	if r, ok := spacedBoxes(line); ok {
		return r, true
	}
	if cells := damagedFields(line); cells != nil {
		return row{cells: cells}, true
	}
	body, noted := withoutNote(line)
	if noted {
		words = splitWords(body, isSeparator)
	}
	r := row{cells: fields(body)}
	if len(words) <= widestStray {
		r.words = words
	}
	if note, found := strings.CutPrefix(line, body); found && !source.IsComment(note) {
		r.note = note
	}
	if r.cells == nil {
		r.cells, r.compact = cellsOf(words)
		if groups := strings.Count(strings.Trim(body, "| \t"), "|") + 1; groups > 1 && len(r.cells)%groups == 0 {
			r.barred = len(r.cells) / groups
		}
	}
	r.doubt = doubtAbout(r.cells, body)
	if size := sizePattern().FindStringSubmatch(line); size != nil && size[1] == size[2] || noted && r.doubt == sure && len(words) == 1 && all(words[0], isDigit) {
		r.doubt = maybeLabel
	}
	return r, len(r.cells) > 0 && (r.doubt != maybeWords || all(body, func(c rune) bool { return isCell(c) || isSeparator(c) }))
}

// splitWords stops soon after maxCells, so that a huge line costs little.
func splitWords(line string, separates func(rune) bool) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(line, separates) {
		if words = append(words, word); len(words) > maxCells {
			break
		}
	}
	return words
}

func characters(words ...string) []string {
	var cells []string
	for _, word := range words {
		cells = append(cells, strings.SplitN(word, "", maxCells+1)...)
		if len(cells) > maxCells {
			break
		}
	}
	return cells
}

// isLong reports whether a word could be a whole puzzle or a wide row, even a damaged one.
func isLong(word string) bool {
	if len(word) < shortestLine {
		return false
	}
	length, letters := utf8.RuneCountInString(word), count(word, isWordLetter)
	return length >= shortestLine && (2*letters <= length && 2*count(word, isCell) > length || all(word, isCell) && (length > widestCompact || !isProse(word)))
}

// longWord returns the place of the longest long word, or -1. Words that are
// the equal parts of one puzzle do not count.
func longWord(words []string) int {
	best := -1
	for i, word := range words {
		if isLong(word) && (best < 0 || len(word) > len(words[best]) || len(word) == len(words[best]) && isFull(words[best]) && !isFull(word)) {
			best = i
		}
	}
	if best >= 0 && len(words) > 2 && sameLength(words) && len(words[0]) <= widestCompact && root(len(words)*len(words[0])) > 0 {
		return -1
	}
	return best
}

func isFull(word string) bool { return !strings.ContainsAny(word, blankMarks+"0") }

func sameLength(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return len(word) != len(words[0]) })
}

// isProse recognises a word that no row holds: "Grid", "ED=2.3", "数独".
func isProse(word string) bool {
	letters := count(word, isWordLetter)
	if letters == 0 || isBlankWord(word) {
		return false
	}
	capitals := count(word, func(c rune) bool { return isWordLetter(c) && unicode.IsUpper(c) })
	mixedCase := capitals > 0 && capitals < letters
	return strings.Contains(word, "=") || 2*letters > count(word, isDigit)+4*count(strings.TrimSuffix(word, "."), isBlankMark) &&
		(mixedCase || !all(word, isCell))
}

// withoutNote cuts a line at its comment or its first word of prose. A label
// before a colon goes instead, if a whole row of cells follows it.
func withoutNote(line string) (body string, cut bool) {
	if label, after, found := strings.Cut(line, ":"); found && count(label, isWordLetter) > 0 {
		const fewestCells = 9
		if words := splitWords(after, isSeparator); len(words) >= fewestCells && all(after, func(c rune) bool { return !isWordLetter(c) }) {
			return after, true
		}
	}
	for _, comment := range []string{" #", "\t#", " %", " //", "="} {
		if before, _, found := strings.Cut(line, comment); found {
			if line, cut = before, true; comment == "=" {
				line = strings.TrimRightFunc(strings.TrimSpace(line), func(c rune) bool { return !isSeparator(c) })
			}
		}
	}
	words, offset := splitWords(line, isSeparator), 0
	uneven := !sameLength(words)
	for _, word := range words {
		offset += strings.Index(line[offset:], word)
		if isProse(word) || uneven && len(word) > 2 && count(word, isWordLetter) > 1 && all(word, isLetter) && !isBlankWord(word) {
			return strings.TrimRightFunc(line[:offset], isSeparator), true
		}
		offset += len(word)
	}
	return line, cut
}

// fewestNumbered is the side from which numbers have two digits.
const fewestNumbered = 10

// cellsOf decides whether each word is a cell, or each character.
func cellsOf(words []string) (cells []string, compact bool) {
	cells = make([]string, len(words))
	longest := 0
	for i, word := range words {
		cells[i] = plainCell(word)
		longest = max(longest, utf8.RuneCountInString(cells[i]))
	}
	// Equal words are groups of cells ("003 020 600"), unless numbers need that many digits.
	grouped := sameLength(cells) && (len(cells) < fewestNumbered || longest > 2 && len(cells) < 100)
	const fewestWords = 4
	isMarks := func(cell string) bool { return candidates(cell, len(cells)) != nil || isPlaced(cell) }
	isPadded := func(cell string) bool { return len(cell) == 2 && cell[0] == '0' && isDigit(rune(cell[1])) }
	switch {
	case longest <= 1:
	case len(cells) >= fewestWords && (countFunc(cells, isMarks) == len(cells) || countFunc(cells, isPadded) == len(cells)):
	case len(cells) < fewestWords, grouped, 2*countFunc(cells, notNumber) > len(cells), len(cells) < fewestNumbered && slices.ContainsFunc(cells, hasBlankMark):
		return characters(words...), true
	}
	return cells, false
}

func countFunc[T any](list []T, is func(T) bool) int {
	total := 0
	for _, item := range list {
		if is(item) {
			total++
		}
	}
	return total
}

// notNumber reports a word of several characters that is neither a number nor a blank.
func notNumber(cell string) bool { return len(cell) > 1 && !all(cell, isDigit) && !isBlank(cell) }

func hasBlankMark(cell string) bool { return len(cell) > 1 && strings.ContainsAny(cell, blankMarks) }

// isBlank reports a cell that is empty in every alphabet but the user's own.
func isBlank(cell string) bool { return all(cell, isBlankMark) }

func isBlankWord(word string) bool {
	return word == "-1" || len(word) > 1 && len(word) < 5 && slices.Contains([]string{"null", "none", "nil", "nan", "na"}, strings.ToLower(word))
}

// plainCell drops what programs add to a cell: "5.0" is 5, and "null" is a blank.
func plainCell(word string) string {
	if whole, fraction, found := strings.Cut(word, "."); found && fraction != "" && strings.Trim(fraction, "0") == "" &&
		(whole == "-1" || whole != "" && all(whole, isDigit)) {
		word = whole
	}
	if isBlankWord(word) {
		return "."
	}
	return word
}

func doubtAbout(cells []string, text string) doubt {
	joined := strings.Join(cells, "")
	if joined == "" {
		return maybeGap
	}
	if mark := joined[0]; mark != '.' && mark != '?' && isBlankMark(rune(mark)) && strings.Trim(joined, joined[:1]) == "" {
		return doubt(mark)
	}
	letters, adjacent, previous := count(joined, isWordLetter), false, false
	for _, c := range text {
		adjacent = adjacent || previous && isWordLetter(c)
		previous = isWordLetter(c)
	}
	// A title has few blanks, and no word of it is longer than a row can be.
	if adjacent && letters > 2*count(joined, isBlankMark) && len(cells) <= widestCompact {
		return maybeWords
	}
	return sure
}
