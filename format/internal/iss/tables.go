package iss

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// The types that carry a rule of the setter's own: a table, a pattern or a machine.

const (
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	// oldBase64Digits has the last two swapped.
	oldBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	bitsPerDigit    = 6
)

// parseBitSet lists the bits that are set. Each character gives six, lowest first.
func parseBitSet(text, digits string) ([]int, error) {
	var members []int
	for i := range len(text) {
		bits := strings.IndexByte(digits, text[i])
		if bits < 0 {
			return nil, fmt.Errorf("%.20q is not in Base64", text)
		}
		for bit := range bitsPerDigit {
			if bits>>bit&1 != 0 {
				members = append(members, i*bitsPerDigit+bit)
			}
		}
	}
	return members, nil
}

// bitSetText is the reverse of [parseBitSet].
func bitSetText(members []int) string {
	var text []byte
	for _, member := range members {
		for len(text) <= member/bitsPerDigit {
			text = append(text, 0)
		}
		text[member/bitsPerDigit] |= 1 << (member % bitsPerDigit)
	}
	for i, bits := range text {
		text[i] = base64Digits[bits]
	}
	return string(text)
}

func hasTuple(tuples [][]int, values ...int) bool {
	return slices.ContainsFunc(tuples, func(tuple []int) bool { return slices.Equal(tuple, values) })
}

// pairs reads a key with a bit for each two values, and the lists that it binds.
func pairs(kind grid.Kind, digits string) translation {
	return func(a *arguments) []grid.Rule {
		bits, err := parseBitSet(a.text(), digits)
		a.check(err)
		tuples := [][]int{}
		for _, bit := range bits {
			if bit < a.Values*a.Values {
				tuples = append(tuples, []int{bit/a.Values + 1, bit%a.Values + 1})
			}
		}
		a.check(a.spend(len(tuples) / cheapSteps))
		for _, pair := range tuples {
			mirrored := (pair[1]-1)*a.Values + pair[0] - 1
			_, symmetric := slices.BinarySearch(bits, mirrored)
			a.require(kind == grid.Relation || symmetric, "its key must be symmetric")
		}
		var rules []grid.Rule
		for _, list := range a.lists() {
			switch cells := a.cellsNamed(list); {
			case len(cells) < 2:
			case len(tuples) == 0:
				rules = append(rules, never()...)
			default:
				rules = append(rules, grid.Rule{Kind: kind, Cells: cells, Tuples: tuples})
			}
		}
		return rules
	}
}

func regex(a *arguments) []grid.Rule {
	pattern, err := decodePattern(a.text())
	a.check(err)
	var rules []grid.Rule
	for _, list := range a.lists() {
		rules = append(rules, grid.Rule{Kind: grid.Regex, Cells: a.cellsNamed(list), Pattern: pattern})
	}
	return rules
}

func decodePattern(text string) (string, error) {
	if strings.Contains(text, "%") {
		return url.PathUnescape(text)
	}
	pattern, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return "", errors.New("its pattern is not in Base64")
	}
	return string(pattern), nil
}

// bracketedDigit is gridsat's own way to write any digit in a pattern.
var bracketedDigit = spelling.Pattern(`<\d+>`)

func encodePattern(pattern string) string {
	plain := bracketedDigit().ReplaceAllStringFunc(withoutSpace(pattern), func(bracketed string) string {
		digit, _ := strconv.ParseInt(strings.Trim(bracketed, "<>"), 10, 0) // the pattern is valid
		return strconv.FormatInt(digit, maxSide+1)
	})
	return base64.RawURLEncoding.EncodeToString([]byte(cmp.Or(plain, "()")))
}

func automaton(a *arguments) []grid.Rule {
	text := a.text()
	a.check(a.spend(len(text)))
	if a.err != nil {
		return nil
	}
	machine, err := decodeMachine(text, a.Values)
	a.check(err)
	var rules []grid.Rule
	for _, list := range a.lists() {
		rule := grid.Rule{Kind: grid.Automaton, Groups: a.segments(list), Machine: machine}
		if len(rule.Groups) == 1 {
			rule.Cells, rule.Groups = rule.Groups[0], nil
		}
		rules = append(rules, rule)
	}
	return rules
}
