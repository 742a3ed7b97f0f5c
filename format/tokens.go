package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file is the tokeniser. It turns one line into cells, and says how sure
// it is that the line is a row at all. The block that the row stands in settles
// the doubts.

const (
	// blankMarks stand for an empty cell. So may 0 and x, as the alphabet decides.
	blankMarks = "._-*"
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
}

// lazyPattern compiles on first use, since most runs need none and start-up counts.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	datePattern     = lazyPattern(`^\s*(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d(\d\d)?|\d\d\.\d\d\.(19|20)\d\d)(\s+\d\d?:\d\d.*|T.*|[\s,;]*)$`)
	exponentPattern = lazyPattern(`\b\d(\.\d*[eE]\+0?[0-2]|[eE]\+0[0-2])\b`)
	sizePattern     = lazyPattern(`^\s*(\d+)(?:\s*[x×]\s*|\s+)(\d+)\s*$`)
)

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "%") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, fence)
}

// fence frames code in Markdown, as chats and forums paste it.
const fence = "```"

// normalise folds what keyboards and word processors put in place of ASCII,
// and numbers as NumPy saves them.
func normalise(line string) string {
	if strings.Contains(line, "e+0") || strings.Contains(line, "E+0") {
		line = exponentPattern().ReplaceAllStringFunc(line, func(text string) string {
			number, _ := strconv.ParseFloat(text, 64)
			return strconv.FormatFloat(number, 'f', -1, 64)
		})
	}
	if utf8.RuneCountInString(line) == len(line) {
		return line
	}
	return strings.Map(func(c rune) rune {
		switch {
		case strings.ContainsRune("·•∙⋅・。□", c):
			return '.'
		case strings.ContainsRune("‐‑‒–—−", c):
			return '-'
		case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", c):
			return '|'
		case strings.ContainsRune("“”‘’", c):
			return '"'
		case c == '、':
			return ','
		case unicode.Is(unicode.Cf, c):
			return -1
		}
		return c
	}, norm.NFKC.String(line))
}

func isDigit(c rune) bool     { return c >= '0' && c <= '9' }
func isLetter(c rune) bool    { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isBlankMark(c rune) bool { return c == '.' || c == '_' || c == '-' || c == '*' }
func isCell(c rune) bool      { return isDigit(c) || isBlankMark(c) || isLetter(c) }
func isDrawing(c rune) bool   { return c >= 0x2500 && c <= 0x257f }

// isWordLetter leaves out x, which is also a blank.
func isWordLetter(c rune) bool { return unicode.IsLetter(c) && c|0x20 != 'x' }

func isSeparator(c rune) bool {
	return !isCell(c) && (unicode.IsSpace(c) || strings.ContainsRune(softSeparators, c))
}

func count(text string, is func(rune) bool) int {
	total := 0
	for _, c := range text {
		if is(c) {
			total++
		}
	}
	return total
}

func all(text string, is func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return !is(c) })
}

// isBorder recognises the lines that cannot be a row of blanks.
func isBorder(line string) bool {
	if !all(line, func(c rune) bool {
		return isBlankMark(c) || isSeparator(c) || isDrawing(c) || strings.ContainsRune("=~#", c)
	}) {
		return false
	}
	dashes := strings.Contains(line, "--")
	return strings.ContainsFunc(line, isDrawing) || strings.ContainsAny(line, "=~`") ||
		dashes && strings.ContainsAny(line, "+:*'") || dashes && strings.Contains(line, ".-") && strings.Contains(line, "------")
}

// tokenise returns the cells of a normalised line, or false if it is prose.
func tokenise(line string) (row, bool) {
	if datePattern().MatchString(line) {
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
	if cells := damagedFields(line); cells != nil {
		return row{cells: cells}, true
	}
	body, noted := withoutNote(line)
	if noted {
		words = splitWords(body, isSeparator)
	}
	r := row{cells: fields(body)}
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

// fields splits a line at its delimiter, so that an empty field is a cell. It
// returns nil unless each field is one cell.
func fields(line string) []string {
	at := slices.IndexFunc(delimiters[:], func(d string) bool { return strings.Contains(line, d) })
	if at < 0 {
		return nil
	}
	delimiter := delimiters[at]
	if inner := strings.TrimSpace(line); delimiter == "|" && len(inner) > 1 && inner[0] == '|' && inner[len(inner)-1] == '|' {
		line = inner[1 : len(inner)-1]
	}
	if delimiter == "|" && strings.Contains(line, " ") {
		line = strings.ReplaceAll(line, "||", "|")
	}
	cells := strings.SplitN(line, delimiter, maxCells+1)
	var words []string
	for i, field := range cells {
		field = strings.TrimFunc(field, isSeparator)
		if cells[i] = plainCell(strings.Replace(field, ",", ".", 1)); strings.ContainsFunc(field, isSeparator) && !all(cells[i], isDigit) {
			return nil
		}
		if field != "" {
			words = append(words, cells[i])
		}
	}
	if len(words) < len(cells) && len(cells) >= fewestNumbered && !slices.ContainsFunc(words, notNumber) {
		return cells
	}
	if _, compact := cellsOf(words); compact {
		return nil
	}
	return cells
}

// damagedFields returns the fields of a delimited row of numbers in which one
// field, before the last, is not a cell. Keeping it lets the error name it.
func damagedFields(line string) []string {
	at := slices.IndexFunc(delimiters[:], func(d string) bool { return strings.Count(line, d) >= widestStray })
	if at < 0 {
		return nil
	}
	cells := strings.SplitN(line, delimiters[at], maxCells+1)
	for i, field := range cells {
		cells[i] = plainCell(strings.Trim(field, `" `))
	}
	isWord := func(cell string) bool { return notNumber(cell) && strings.ContainsFunc(cell, isWordLetter) }
	bad := slices.IndexFunc(cells, notNumber)
	if delimiters[at] == "|" || countFunc(cells, notNumber) != 1 || !isWord(cells[bad]) || strings.Join(cells[bad+1:], "") == "" ||
		countFunc(cells, func(cell string) bool { return cell != "" && len(cell) <= widestStray && all(cell, isDigit) }) < 2 {
		return nil
	}
	return cells
}

// delimiters are in order of rank: a comma beside a semicolon is a decimal one.
var delimiters = [...]string{";", "\t", ",", "|"}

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
	switch {
	case longest <= 1:
	case len(cells) >= fewestWords && !slices.ContainsFunc(cells, func(cell string) bool { return candidates(cell, len(cells)) == nil }):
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
	switch {
	case isBlankWord(word):
		return "."
	case len(word) == 2 && word[0] == 'u' && isDigit(rune(word[1])): // .sdx marks a value that the player placed
		return word[1:]
	}
	return word
}

func doubtAbout(cells []string, text string) doubt {
	joined := strings.Join(cells, "")
	if joined == "" {
		return maybeGap
	}
	if mark := joined[0]; mark != '.' && isBlankMark(rune(mark)) && strings.Trim(joined, joined[:1]) == "" {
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
