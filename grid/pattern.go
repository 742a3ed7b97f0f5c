package grid

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// maxPattern limits a pattern's length.
const maxPattern = 1 << 14

type patternKey struct {
	text           string
	values, offset int
}

var patterns cache[patternKey, *regexp.Regexp]

// Regexp compiles the pattern of a [Regex] rule. The result matches a string that
// has each cell's value as one rune.
//
// A pattern writes the digits as 0 to 9, then A to Z in either case, or any digit
// as <37>. It has ".", classes such as [135], [2-5] and [^1], groups, "|", and
// the repeats "*", "+", "?", {n}, {n,} and {n,m}. Spaces mean nothing.
func (s Shape) Regexp(pattern string) (*regexp.Regexp, error) {
	return patterns.get(patternKey{pattern, s.Values, s.Offset}, func() (*regexp.Regexp, error) {
		if len(pattern) > maxPattern {
			return nil, fmt.Errorf("a pattern may have %d characters at most", maxPattern)
		}
		translated, err := s.translatePattern(strings.Join(strings.Fields(pattern), ""))
		if err != nil {
			return nil, err
		}
		compiled, err := regexp.Compile(`(?s)^(?:` + translated + `)$`)
		if fault, known := errors.AsType[*syntax.Error](err); known {
			return nil, fmt.Errorf("its pattern has a fault: %s", fault.Code)
		}
		return compiled, err
	})
}

var (
	patternToken = spelling.Pattern(`\[\^?[^\[\]]+\]|\{\d+,?\d*\}|<\d+>|.`)
	classToken   = spelling.Pattern(`<\d+>|.`)
	leadingZeros = spelling.Pattern(`\b0+(\d)`)
)

// translatePattern rewrites a pattern in the syntax of package regexp. It puts
// whatever is repeated in a group, so that repeats stack and none is lazy.
func (s Shape) translatePattern(pattern string) (string, error) {
	var text string
	var opened []int // where each open group starts in text
	last := -1       // where the item that a repeat would apply to starts
	for _, token := range patternToken().FindAllString(pattern, -1) {
		switch {
		case token == "(":
			opened = append(opened, len(text))
			text, last = text+"(?:", -1
		case token == "|":
			text, last = text+token, -1
		case token == ")" && len(opened) > 0:
			text, last = text+token, opened[len(opened)-1]
			opened = opened[:len(opened)-1]
		case last >= 0 && (strings.Contains("*+?", token) || token[0] == '{' && len(token) > 1):
			// Package regexp would read {04} as four characters to match.
			text = text[:last] + "(?:" + text[last:] + ")" + leadingZeros().ReplaceAllString(token, "$1")
		default:
			item, err := s.translateItem(token)
			if err != nil {
				return "", err
			}
			text, last = text+item, len(text)
		}
	}
	if len(opened) > 0 {
		return "", errors.New("its pattern has a ( that is never closed")
	}
	return text, nil
}

// translateItem rewrites what matches one cell: a dot, a digit or a class.
func (s Shape) translateItem(token string) (string, error) {
	if token == "." {
		return token, nil
	}
	if token[0] != '[' || len(token) == 1 {
		return s.translateDigit(token)
	}
	members, negated := strings.CutPrefix(token[1:len(token)-1], "^")
	class := "["
	if negated {
		class = "[^"
	}
	parts := classToken().FindAllString(members, -1)
	for i, part := range parts {
		if part != "-" || i == 0 || i == len(parts)-1 || slices.Contains(parts[max(i-2, 0):i], "-") {
			var err error
			if part, err = s.translateDigit(part); err != nil {
				return "", err
			}
		}
		class += part
	}
	return class + "]", nil
}

func (s Shape) translateDigit(token string) (string, error) {
	const oneCharacter, decimal = 36, 10
	base := oneCharacter
	if len(token) > 1 {
		base = decimal
	}
	digit, err := strconv.ParseUint(strings.Trim(token, "<>"), base, 16)
	if err != nil {
		return "", fmt.Errorf("its pattern has %.20q where a digit should be", token)
	}
	value := s.Value(int(digit))
	return fmt.Sprintf(`\x{%x}`, value), valuesInRange(Rule{Values: []int{value}}, s)
}

func patterned(r Rule, s Shape) error {
	if r.Pattern == "" {
		return errors.New("it needs a pattern")
	}
	_, err := s.Regexp(r.Pattern)
	return err
}

func regex(r Rule, s Shape, g Grid) bool {
	runes := make([]rune, len(r.Cells))
	for i, cell := range r.Cells {
		runes[i] = rune(g.At(cell))
	}
	compiled, _ := s.Regexp(r.Pattern)
	return compiled.MatchString(string(runes))
}
