package variant

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file tells free text that speaks of a rule from titles, credits and talk
// about solving. Such text is never obeyed, only noted as unread.

var (
	// variantWords name a rule wherever they stand. Two words are also tried joined.
	variantWords = wordSet(`antidiagonal antiking antiknight antiqueen cage cages calcudoku futoshiki hypersudoku kenken kingsmove
		knightmove knightsmove kropki littlekiller nonconsecutive renban sandwich sudokux thermo thermometer thermometers thermos windoku`)
	// halfNames name a rule only together with another word.
	halfNames = wordSet("anti boxes killer latin latinsquare move noboxes")
	// placeWords are what a rule can be about, besides rows, columns and boxes.
	placeWords = wordSet(`adjacent arrow arrows circle circled circles colored coloured corner corners diagonal diagonally diagonals dot
		dots gray green grey highlighted king knight knights marked neighboring neighbors neighbouring neighbours orthogonally outside
		shaded touching window windows`)
	// demandWords are what a rule asks of its place.
	demandWords = wordSet(`add adds consecutive contain contains differ different distinct duplicate duplicates equal even greater hold
		holds increase larger less odd once product ratio repeat repeated repeating repeats same smaller sum sums total totals twice unique`)
	// solvingWords show that the cells in a text are steps of a solution.
	solvingWords = wordSet(`candidate candidates chain eliminate eliminated eliminates hidden hint naked single singles stuck swordfish wing`)

	cellPattern = spelling.Pattern(`(?i)\br\d+c\d+|\bcell \(?\d+[, ]+\d+`)
	// removalPattern matches the end of a chain: "=> r3c1<>5" or "=> -5r3c1".
	removalPattern = spelling.Pattern(`=>.*(<>|≠|-\d+\s*r\d)`)
	// cluePattern matches a whole text such as "r1c1 != 4".
	cluePattern = spelling.Pattern(`(?i)^r\d+c\d+\s*[!<>=≠≤≥]+\s*\d+$`)
)

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

// longestRemark is how much of a text is searched.
const longestRemark = 4096

// MentionsRule reports text such as "Killer Sudoku No. 12" or "Digits on the
// diagonals do not repeat".
func MentionsRule(text string) bool { return mentions(text) != nil }

// mentions returns a word for each rule that a text speaks of.
func mentions(text string) (rules []string) {
	text = text[:min(len(text), longestRemark)]
	if len(text) < len("hyper") || !strings.ContainsFunc(text, unicode.IsLetter) {
		return nil
	}
	if (text[0] == 'r' || text[0] == 'R') && cluePattern().MatchString(text) {
		return []string{"cell"}
	}
	if !slices.ContainsFunc(wordsOf(text), isKeyword) {
		return nil
	}
	for _, sentence := range strings.FieldsFunc(withoutSizes(text), func(c rune) bool { return strings.ContainsRune(".!?\n", c) }) {
		words := wordsOf(sentence)
		rules = append(rules, namedVariants(words)...)
		if isAboutSymmetry(sentence) || isSolvingTalk(sentence) {
			continue
		}
		phrases := strings.FieldsFunc(sentence, func(c rune) bool { return strings.ContainsRune(`:=,;()[]"`, c) })
		if len(words) == 2 && rules == nil {
			phrases = append(phrases, words...)
		}
		for _, phrase := range phrases {
			if NamesVariant(phrase) {
				rules = append(rules, essence(phrase))
			}
		}
		if !hasAny(words, demandWords) {
			continue
		}
		if cellPattern().MatchString(sentence) {
			rules = append(rules, "cell")
		}
		rules = append(rules, slices.DeleteFunc(words, func(word string) bool { return !placeWords[word] })...)
	}
	return rules
}

// isKeyword reports a word of which every mention of a rule has one. Most titles have
// none, and so need no closer look.
func isKeyword(word string) bool {
	return variantWords[word] || demandWords[word] || switches[word] != "" || halfNames[word] || strings.Contains(word, "doku")
}

// namedVariants finds the words that always name a rule, and those that do so next to "sudoku".
func namedVariants(words []string) (names []string) {
	at := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return words[i]
	}
	for i, word := range words {
		besideSudoku := strings.HasSuffix(at(i-1), "sudoku") || strings.HasPrefix(at(i+1), "sudoku")
		switch next := at(i + 1); {
		case solvingWords[next] || strings.HasPrefix(next, "symmetr"): // an X-wing, or diagonal symmetry
		case variantWords[word+next]:
			names = append(names, word+next)
		case variantWords[word]:
			names = append(names, word)
		case !besideSudoku || word == "anti":
		case word == "x" || isVariantWord(word) || strings.HasPrefix(word, "diagonal"):
			names = append(names, word)
		}
	}
	return names
}

// isAboutSymmetry reports a text in which a diagonal is an axis, and no rule.
func isAboutSymmetry(text string) bool { return symmetryStems.occurIn(strings.ToLower(text)) }

// isSolvingTalk reports a step of a solution, in words or in a forum's notation.
func isSolvingTalk(text string) bool {
	return strings.Contains(text, "=>") && removalPattern().MatchString(text) || hasAny(wordsOf(text), solvingWords)
}

// statesRule reports a whole sentence that speaks of a rule.
func statesRule(text string) bool {
	return IsSentence(text) && (MentionsRule(text) || mentionsTranslatedRule(text))
}

// IsSentence tells prose from a name or a list of cells.
func IsSentence(text string) bool {
	const fewestWords = 4
	if strings.Count(text, " ") < fewestWords {
		return false
	}
	words := wordsOf(text[:min(len(text), longestRemark)])
	return len(slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 })) >= fewestWords
}
