package variant

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// This file spots talk of rules in languages other than English. It matters for comments,
// titles and names, which are harmless in any form. Other sentences are caught by their form.

// The stems below are matched anywhere in a text, as words are inflected and compounded, and
// some scripts have no spaces. None of them is part of a common English word.
var (
	// ruleStems say "rules" or name one: diagonals, a knight's move, cages, consecutive digits.
	ruleStems = newStems(`regeln regels regler regla règle regras regole zasady variante правила правило ルール 规则 規則 규칙
		diagonale diagonali diagonais diagonalsudoku przekątn диагонал 対角 对角 對角 대각
		springerzug rösselsprung anti-cavalier anticavalier anticaballo anticavallo коня ナイト 无马 马步
		käfig jaula gabbia killersudoku キラー 杀手
		aufeinanderfolg benachbart consécuti consecutivo соседн 連続 连续`)
	// subjectStems are what a rule is about: digits, cells and sums. They count only in a sentence.
	subjectStems = newStems(`ziffer zahlen chiffre cifra cifre cijfer cyfr números dígito casilla caselle
		цифр числ клетк сумм 数字 數字 숫자 أرقام`)
	symmetryStems = newStems(`symmetr symétr simetr simétr simmetr симметр 対称 对称`)
)

// stems are parts of words, in small letters. Those in ASCII stand apart, as most text needs no others.
type stems struct{ ascii, others []string }

func newStems(list string) (s stems) {
	for stem := range strings.FieldsSeq(list) {
		if isASCII(stem) {
			s.ascii = append(s.ascii, stem)
		} else {
			s.others = append(s.others, stem)
		}
	}
	return s
}

func (s stems) occurIn(lower string) bool {
	occurs := func(stem string) bool { return strings.Contains(lower, stem) }
	return slices.ContainsFunc(s.ascii, occurs) || !isASCII(lower) && slices.ContainsFunc(s.others, occurs)
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

// mentionsTranslatedRule reports text such as "Regeln: Diagonalen" or "Цифры не повторяются".
func mentionsTranslatedRule(text string) bool {
	const shortestStem, fewestWords = 5, 3
	if len(text) < shortestStem {
		return false
	}
	lower := strings.ToLower(text[:min(len(text), longestRemark)])
	if ruleStems.occurIn(lower) {
		return !isAboutSymmetry(lower)
	}
	return countWords(lower) >= fewestWords && subjectStems.occurIn(lower)
}
