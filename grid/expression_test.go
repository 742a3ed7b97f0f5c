package grid_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func TestExpressionsAreExact(t *testing.T) {
	shape := grid.Shape{Rows: 1, Columns: 2, Values: 6, Offset: -1}
	for text, want := range map[string]func(a, b int) bool{
		"a / b > 1":                        func(a, b int) bool { return b != 0 && a > b },
		"b == 0 or a / b > 1":              func(a, b int) bool { return b == 0 || a > b },
		"not (a % b == 0)":                 func(a, b int) bool { return b != 0 && a%b != 0 },
		"a ^ -1 > 0.3":                     func(a, _ int) bool { return 0 < a && a <= 3 },
		"a / 10 + b / 10 == 0.3":           func(a, b int) bool { return a+b == 3 },
		"a / b in [1.5, 2]":                func(a, b int) bool { return b != 0 && (2*a == 3*b || a == 2*b) },
		"a / -2 == -b / 4":                 func(a, b int) bool { return 2*a == b },
		"(a - b) % 2 == 1":                 func(a, b int) bool { return (a+b)%2 == 1 },
		"a % -3 == -1":                     func(a, _ int) bool { return a%3 == 2 },
		"(a / 2) % 1 == 0.5":               func(a, _ int) bool { return a%2 == 1 },
		"floor(a / 2) % 2 == 0":            func(a, _ int) bool { return a/2%2 == 0 },
		"floor(-a / 2) == -b":              func(a, b int) bool { return (a+1)/2 == b },
		"a ^ 2 % 3 == b ** 3":              func(a, b int) bool { return a*a%3 == b*b*b },
		"a * 4611686018427387904 * 4 == 0": func(a, _ int) bool { return a == 0 },
		"a ^ 40 + b == a ^ 40":             func(_, b int) bool { return b == 0 },
		"a ^ 9 ^ 9 >= 0":                   func(a, _ int) bool { return a <= 1 },
		"abs(a / 2 - b) == 0.5":            func(a, b int) bool { return a-2*b == 1 || a-2*b == -1 },
		"min(a, b, 2) < max(a / 2, 1)":     func(a, b int) bool { return 2*min(a, b, 2) < max(a, 2) },
		"a < b + 1 <= 3":                   func(a, b int) bool { return a <= b && b <= 2 },
		"a not in [1, b]":                  func(a, b int) bool { return a != 1 && a != b },
		"(a > 2 ? 1 : 0) + b == 1":         func(a, b int) bool { return a/3+b == 1 },
		"(a > 2) != (b > 2)":               func(a, b int) bool { return a/3 != b/3 },
	} {
		rule := grid.Rule{Kind: grid.Relation, Cells: at("11 12"), Expression: text}
		puzzle, err := grid.New(shape)
		require.NoError(t, err)
		puzzle.Add(rule)
		require.NoError(t, puzzle.Validate())
		same := grid.Rule{Kind: grid.Relation, Func: func(d []int) bool { return want(d[0], d[1]) }}
		assert.Equal(t, same.Passing(shape), rule.Passing(shape), text)
	}
}

func TestRefusedExpressions(t *testing.T) {
	doubling := strings.Repeat("(0<", 100) + "a" + strings.Repeat("<9?1:0)", 100) + "==1"
	for text, message := range map[string]string{
		"a == b // 2":                       "floor(a / b)",
		"a == b /* 2 */":                    "floor(a / b)",
		"a = b":                             "write ==",
		"$env == 1":                         "unknown name $env",
		"a > 2 ? b == 1 : b":                "one result is a condition",
		"not a > 2":                         "not (a > b)",
		"a ^ 0.5 == b":                      "exponent must be a whole number",
		"a ^ (1 / 2) == b":                  "exponent must be a whole number",
		"(a > 2) + 1 == b":                  "stands where another",
		"a and b":                           "stands where another",
		"a in b":                            "stands where another",
		"abs(a, b) == 1":                    "fault at character",
		`a == "1"`:                          "cannot hold",
		"all([a], true)":                    "cannot hold",
		doubling:                            "4096 parts at most",
		strings.Repeat("a+", 99) + "b == c": "too long to try",
	} {
		puzzle, err := grid.New(grid.Square(9))
		require.NoError(t, err)
		puzzle.Add(grid.Rule{Kind: grid.Table, Cells: at("11 12 13 14 15 16 17"), Expression: text})
		assert.ErrorContains(t, puzzle.Validate(), message, text)
	}
}
