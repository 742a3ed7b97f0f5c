package schedulefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file says how alike two names are spelt.

// spelt is a name with the forms in which it is compared.
type spelt struct {
	text string
	// bare has no accents, spaces or punctuation, so that Zürich is Zurich, and p.m. is pm.
	bare    string
	letters []rune // of bare
	// numbers has the numbers in the name. Names that differ in those, as T1 and T2 do, are
	// meant to differ.
	numbers string
}

func spell(name string) spelt {
	stripped := bare(name)
	return spelt{name, stripped, []rune(stripped), fmt.Sprint(numbersIn(name))}
}

// bare strips a name of its accents, spaces and punctuation. A mark after a digit stays,
// since 1-2 is not 12. A name that is a number gets one spelling, so that 02 is 2.
func bare(name string) string {
	if number, err := strconv.ParseFloat(name, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	var kept strings.Builder
	previous := ' '
	for _, r := range norm.NFD.String(spelling.Fold(name)) {
		isAccent := '\u0300' <= r && r <= '\u036f'
		if unicode.IsDigit(previous) || !isAccent && !unicode.IsPunct(r) && !unicode.IsSpace(r) {
			kept.WriteRune(r)
		}
		previous = r
	}
	return kept.String()
}

// shortestWord is the length below which a name is taken for a code. Codes are all spelt
// nearly alike, so their likeness says nothing.
const shortestWord = 4

// isNearWord reports whether a few slips of the hand would turn a word into name.
func isNearWord(name, word string) bool {
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	if utf8.RuneCountInString(word) < shortestWord || letters(word) == letters(name) {
		return false
	}
	_, near := spelling.Nearest(name, []string{word})
	return near
}

// resembles reports whether one name could be the other, mistyped, cut short or with
// words added.
func (s spelt) resembles(other spelt) bool {
	const shortestPart = 2
	short, long := slices.Clone(s.letters), slices.Clone(other.letters)
	if len(short) > len(long) {
		short, long = long, short
	}
	within := len(short) >= shortestPart && strings.Contains(string(long), string(short))
	slices.Sort(short)
	slices.Sort(long)
	shuffled := len(short) > shortestPart && slices.Equal(short, long)
	return s.numbers == other.numbers && (within || shuffled || isNearWord(s.text, other.text)) && !differInLabel(s.text, other.text)
}

// isOneSlipFrom reports two words that differ by one letter: added, dropped, changed or
// swapped with the next.
func (s spelt) isOneSlipFrom(other spelt) bool {
	a, b := s.letters, other.letters
	length := max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	if length < shortestWord {
		// Ary for Ayr is a slip, but codes in capitals, such as SAN and SNA, are alike on purpose.
		return swapped && length == shortestWord-1 && s.text != strings.ToUpper(s.text)
	}
	return (max(len(a), len(b)) == 1 || swapped) && !differInLabel(s.text, other.text)
}

// differInLabel reports names such as Gate A and Gate B, which differ only in a word of one letter.
func differInLabel(a, b string) bool {
	return slices.EqualFunc(words(a), words(b), func(a, b string) bool { return a == b || len(a) == 1 && len(b) == 1 })
}

// inSeries reports whether a third name is one slip from both a and b, as StopC is from StopA
// and StopB. Such names are alike on purpose.
func inSeries(a, b spelt, all []spelt) bool {
	return slices.ContainsFunc(all, func(third spelt) bool { return third.isOneSlipFrom(a) && third.isOneSlipFrom(b) })
}

// alikePeriods is [spelt.resembles] for periods, whose usual names are close to each other:
// Tue is Tuesday, but Sunday is not Monday.
func alikePeriods(rare, common spelt, isRare bool) bool {
	if !isPeriodPhrase(common.text) {
		return rare.resembles(common)
	}
	if isPeriodPhrase(rare.text) {
		return strings.HasPrefix(rare.bare, common.bare) || strings.HasPrefix(common.bare, rare.bare)
	}
	_, near := spelling.Nearest(rare.text, []string{common.text})
	return near && isRare || rare.resembles(common)
}

// isPeriodPhrase reports a usual name of a period, or several of them: "Mon am".
func isPeriodPhrase(name string) bool {
	return looksLikePeriod(name) || !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return !looksLikePeriod(word) })
}
