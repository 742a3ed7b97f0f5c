package gridtext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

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
func isBlankMark(c rune) bool { return c == '.' || c == '_' || c == '-' || c == '*' || c == '?' }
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

// isBorder recognises a drawn line that cannot be a row of blanks.
func isBorder(line string) bool {
	isStroke := func(c rune) bool {
		return isBlankMark(c) || isSeparator(c) || isDrawing(c) || strings.ContainsRune("=~#", c)
	}
	switch {
	case !all(line, isStroke):
		return false
	case strings.ContainsFunc(line, isDrawing), strings.ContainsAny(line, "=~`"):
		return true
	}
	// Dashes may be blanks, unless they have corners, as in "+---+" or ".------.".
	hasCorners := strings.ContainsAny(line, "+:*'") || strings.Contains(line, ".-") && strings.Contains(line, "------")
	return strings.Contains(line, "--") && hasCorners
}
