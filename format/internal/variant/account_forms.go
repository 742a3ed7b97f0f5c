package variant

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/internal/spelling"
)

// No vocabulary knows every rule, or every language. This file therefore judges a
// value by its form: a sentence or a list of cells may be a rule, whatever its words
// are. Its word lists only say what is harmless, so a gap in them hides no rule.

// MayBeRule reports whether a line of text is a sentence or a list of cells, and is not
// known to be harmless.
func MayBeRule(text string) bool { return Part{Label: Text(), Value: text}.MayBeRule() }

// MayBeRule reports whether a part has the form of a rule, or speaks of one in another language.
func (p Part) MayBeRule() bool {
	text := p.Value[:min(len(p.Value), longestRemark)]
	switch {
	case mentionsTranslatedRule(text):
		return true
	case p.role == asRemark, p.role == asTitle:
		return false
	case p.role == asText && isPairOfNumbers(text): // the size of the next grid, or of its boxes
		return false
	}
	_, value := splitLabel(text)
	return (isStatement(text) || mayNameCells(value) && !isSolvingTalk(text)) && !isPlain(text)
}

func isPairOfNumbers(text string) bool {
	return strings.Trim(text, "0123456789 \t,;") == "" && len(words(text)) == 2
}

// splitLabel cuts "Rating: 7.2" into its name and its value. Other text has no name.
func splitLabel(text string) (name, value string) {
	at := strings.IndexAny(text, ":=")
	if at < 0 || !strings.ContainsFunc(text[:at], unicode.IsLetter) || strings.ContainsAny(text[:at], "[{") {
		return "", text
	}
	return text[:at], strings.TrimSpace(text[at+1:])
}

var (
	// plainWords make up the commonest titles, and with ordinaryWords the usual rules.
	plainWords = wordSet(`daily day difficult easy evil expert hard level medium no or puzzle puzzles repeat repeats very`)
	// chatWords show that a text speaks to the readers of a forum.
	chatWords = wordSet(`anyone hello help please solver thanks`)
	// creditPattern matches a year or a copyright mark.
	creditPattern = spelling.Pattern(`\b(19|20)\d\d\b|©`)
)

// isPlain reports a text that can hold no rule: "Puzzle 12", "Source: the morning paper".
func isPlain(text string) bool {
	name, value := splitLabel(text)
	const longestLabel = 2 // words; more make the start of a sentence
	if name != "" && len(strings.Fields(name)) <= longestLabel && NewLabel("", name).isRecord() {
		return true
	}
	isUnknown := func(word string) bool { return word == "x" || !plainWords[word] && !ordinaryWords[word] }
	return !mayNameCells(value) && !slices.ContainsFunc(wordsOf(withoutSizes(text)), isUnknown)
}

// isStatement tells a sentence, in any language, from a title, a question, a credit
// and talk about solving. A sentence is long, or else ends with a full stop.
func isStatement(text string) bool {
	const fewestWords, fewestWithStop = 6, 3
	length := countWords(text)
	if length < fewestWithStop {
		return false
	}
	text = strings.TrimRight(text, `"”» `)
	stopped := strings.TrimRight(text, ".。।") != text
	if !stopped && (length < fewestWords || isCapitalised(text)) {
		return false
	}
	isQuestion := strings.TrimRight(text, "?？") != text
	return !isQuestion && !creditPattern().MatchString(text) && !isSolvingTalk(text) && !hasAny(wordsOf(text), chatWords)
}

// unspacedScripts put no spaces between their words.
var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai}

// countWords counts the runs between spaces that have a letter. In a script without
// spaces, three characters count as two words.
func countWords(text string) int {
	spaced, unspaced, counted := 0, 0, false
	for _, c := range text {
		switch {
		case unicode.IsSpace(c):
			counted = false
		case c > unicode.MaxLatin1 && unicode.In(c, unspacedScripts...):
			unspaced++
		case !counted && unicode.IsLetter(c):
			spaced++
			counted = true
		}
	}
	return spaced + unspaced*2/3
}

// isCapitalised reports a title in which each long word starts with a capital.
func isCapitalised(text string) bool {
	const longestMinor = len("from")
	isLowerCase := func(word string) bool { return len(word) > longestMinor && unicode.IsLower([]rune(word)[0]) }
	return strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper) &&
		!slices.ContainsFunc(strings.Fields(text), isLowerCase)
}

// largestPlace is the number of the last cell of a 16x16. Larger numbers are more
// likely to be scores or times.
const largestPlace = 256

var (
	// cellNamePattern matches r1c2 and B7.
	cellNamePattern = spelling.Pattern(`(?i)^(r\d+c\d+|[a-p]\d\d?)$`)
	// axisWords name the numbers of a cell, or of a pair of cells, in an object. So may any one letter.
	axisWords = wordSet(`col column row from to start end`)
	// quantityPattern matches what has two numbers and is one: "3,5" and "12:30".
	quantityPattern = spelling.Pattern(`^\d+(,\d+|(:\d\d){1,2})$`)
)

// mayNameCells reports a value that holds nothing but cells or small whole numbers:
// [7], {"row":0,"col":1}, "0-1-2", "A1 A2" or "r1c1".
func mayNameCells(value string) bool {
	if value == "" || len(value) > longestRemark {
		return false
	}
	bracketed := strings.ContainsAny(value[:1], "[{(")
	separates := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;:|+-=<>"'[]{}()`, c) }
	numbers, names := 0, 0
	for word := range strings.FieldsFuncSeq(value, separates) {
		switch {
		case isPlace(word), bracketed && isPlace(strings.TrimSuffix(word, ".5")): // a half is an edge
			numbers++
		case bracketed && (len(word) == 1 || axisWords[word]):
		case len(word) > 1 && unicode.IsDigit(rune(word[1])) && cellNamePattern().MatchString(word):
			names++
		default:
			return false
		}
	}
	switch {
	case names > 0:
		return len(value) > len("A10") // one short name is more likely an id
	case bracketed:
		return numbers > 0
	}
	return numbers > 1 && !quantityPattern().MatchString(value)
}

// isPlace reports a whole number that could count cells, rows or columns.
func isPlace(word string) bool {
	if word == "" || !unicode.IsDigit(rune(word[0])) {
		return false
	}
	number, err := strconv.Atoi(word)
	return err == nil && number <= largestPlace
}
