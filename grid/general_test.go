package grid_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

// lines reads lists of cells that are parted by commas.
func lines(text string) (groups [][]grid.Cell) {
	for group := range strings.SplitSeq(text, ",") {
		groups = append(groups, at(group))
	}
	return groups
}

// oddThenBreak accepts odd values, a break, and then a 4.
var oddThenBreak = &grid.Machine{Start: []int{0}, Accept: []int{2}, Moves: []grid.Move{{0, 1, 0}, {0, 3, 0}, {0, grid.Break, 1}, {1, 4, 0}, {1, 4, 2}}}

var (
	met    = grid.Rule{Kind: grid.Odd, Cells: at("11")}
	broken = grid.Rule{Kind: grid.Even, Cells: at("11")}
)

// Each pair is a rule that the pattern meets, and one that it breaks.
var generalCases = [][2]grid.Rule{
	{{Kind: grid.Sum, Cells: at("11 12 12"), Weights: []int{1, -2, -1}, Values: []int{-5}}, {Kind: grid.Sum, Cells: at("11 12"), Weights: []int{1, -2}, Values: []int{3}}},
	{{Kind: grid.Sum, Cells: at("11 12"), Compare: grid.AtMost, Values: []int{3}}, {Kind: grid.Sum, Cells: at("11 12"), Compare: grid.Less, Values: []int{3}}},
	{{Kind: grid.Sum, Cells: at("11 12"), Compare: grid.NoLess, Values: []int{3}}, {Kind: grid.Sum, Cells: at("11 12"), Compare: grid.Greater, Values: []int{3}}},
	{{Kind: grid.Sum, Cells: at("11 12"), Compare: grid.NotEqual, Values: []int{4}}, {Kind: grid.Sum, Cells: at("11 12"), Compare: grid.NotEqual, Values: []int{3}}},
	{{Kind: grid.EqualSums, Groups: lines("11 14, 12 13, 15")}, {Kind: grid.EqualSums, Groups: lines("11 14, 12 13, 16")}},
	{{Kind: grid.SameValues, Groups: lines("14 15 21, 22 21 14")}, {Kind: grid.SameValues, Groups: lines("14 15 21, 22 21 15")}},
	{{Kind: grid.Relation, Cells: at("11 12 13"), Expression: "b - a == 1"}, {Kind: grid.Relation, Cells: at("12 11"), Expression: "b - a == 1"}},
	{{Kind: grid.Pairwise, Cells: at("11 12 13"), Expression: "a < b"}, {Kind: grid.Pairwise, Cells: at("11 12 13"), Expression: "b - a == 1"}},
	{{Kind: grid.Table, Cells: at("12 13 16"), Expression: "a * b == c"}, {Kind: grid.Table, Cells: at("12 13 15"), Expression: "a * b == c"}},
	{{Kind: grid.Table, Cells: at("12 13"), Tuples: [][]int{{1, 1}, {2, 3}}}, {Kind: grid.Table, Cells: at("12 13"), Tuples: [][]int{{3, 2}}}},
	{{Kind: grid.Table, Cells: at("12"), Func: func(d []int) bool { return d[0] == 2 }}, {Kind: grid.Table, Cells: at("12"), Expression: "a % (a - 2) == 0"}},
	{{Kind: grid.Regex, Cells: at("11 12 13 14"), Pattern: "1 [2-3]{2} ([^5]|)"}, {Kind: grid.Regex, Cells: at("11 12 13 14"), Pattern: "123"}},
	{{Kind: grid.Regex, Cells: at("11"), Pattern: "<1>2+?"}, {Kind: grid.Regex, Cells: at("11 12"), Pattern: "1|2"}},
	{{Kind: grid.Automaton, Groups: lines("11 13, 14"), Machine: oddThenBreak}, {Kind: grid.Automaton, Cells: at("11 13 14"), Machine: oddThenBreak}},
	{{Kind: grid.Connected, Cells: at("11 12 13 21 22"), Values: []int{1, 2, 5}}, {Kind: grid.Connected, Cells: at("11 12 13 21 22"), Values: []int{1, 5}}},
	{{Kind: grid.Connected, Cells: at("11 12"), Values: []int{1}}, {Kind: grid.Connected, Cells: at("11 12"), Values: []int{3}}},
	{{Kind: grid.Any, Rules: []grid.Rule{broken, met}}, {Kind: grid.Any}},
	{{Kind: grid.All}, {Kind: grid.All, Rules: []grid.Rule{met, {Kind: grid.Any, Rules: []grid.Rule{broken}}}}},
	{{Kind: grid.CountingCircles, Cells: at("11 12 41")}, {Kind: grid.CountingCircles, Cells: at("11 12")}},
	{{Kind: grid.CountDistinct, Cells: at("14 21 15"), Others: at("12")}, {Kind: grid.CountDistinct, Cells: at("14 21 15"), Others: at("13")}},
	{{Kind: grid.CountEqual, Cells: at("14 15 21"), Others: at("11"), Values: []int{1}}, {Kind: grid.CountEqual, Cells: at("15 14 21"), Others: at("12")}},
	{{Kind: grid.Sight, Groups: lines("14 21 15 37, 14 43"), Others: at("13")}, {Kind: grid.Sight, Groups: lines("14 15 21"), Others: at("12")}},
	{{Kind: grid.Rank, Cells: at("14 12"), Groups: lines("21 11, 21 12, 15 11"), Values: []int{2}}, {Kind: grid.Rank, Cells: at("14 12"), Groups: lines("21 11, 21 12"), Values: []int{3}}},
	{{Kind: grid.DistinctLines, Groups: lines("14 15, 22 21")}, {Kind: grid.DistinctLines, Groups: lines("14 15, 11 12, 21 22")}},
}

func TestGeneralRules(t *testing.T) {
	for _, pair := range generalCases {
		for i, rule := range pair {
			assert.Equal(t, i == 0, holds(t, grid.Square(9), rule, digits(pattern)), "%v", rule)
		}
	}
}

func TestArithmeticIsOnDigits(t *testing.T) {
	shape := grid.Shape{Rows: 1, Columns: 5, Values: 5, Offset: -1}
	row := digits("12354") // the digits 0 1 2 4 3
	for _, rule := range []grid.Rule{
		{Kind: grid.Cage, Cells: at("11 12 13"), Values: []int{3}},
		{Kind: grid.Sandwich, Cells: at("11 12 13 14 15"), Values: []int{3}},
		{Kind: grid.Skyscraper, Cells: at("11 12 13 14 15"), Values: []int{3}},
		{Kind: grid.Arrow, Cells: at("12 13"), Others: at("11 15")},
		{Kind: grid.Even, Cells: at("11 13")},
		{Kind: grid.Ratio, Cells: at("13 14"), Values: []int{2}},
		{Kind: grid.XSum, Cells: at("13 11 12"), Values: []int{2}},
		{Kind: grid.ColumnIndexer, Cells: at("14")},
		{Kind: grid.Regex, Cells: at("11 12"), Pattern: "01"},
		{Kind: grid.Relation, Cells: at("11 12"), Expression: "a == 0"},
		{Kind: grid.Allow, Cells: at("11"), Values: []int{1}},
	} {
		assert.True(t, holds(t, shape, rule, row), "%v", rule)
	}
	assert.False(t, holds(t, shape, grid.Rule{Kind: grid.XSum, Cells: at("11 12"), Values: []int{0}}, row))
	assert.Equal(t, "r1c1 is 0 or 4", shape.Describe(grid.Rule{Kind: grid.Allow, Cells: at("11"), Values: []int{1, 5}}))
}

func TestMalformedGeneralRules(t *testing.T) {
	two := at("11 12")
	deep := met
	for range 100 {
		deep = grid.Rule{Kind: grid.Any, Rules: []grid.Rule{deep}}
	}
	for message, rule := range map[string]grid.Rule{
		"2 cells and 1 weights":     {Kind: grid.Sum, Cells: two, Weights: []int{1}, Values: []int{1}},
		"is not a comparison":       {Kind: grid.Sum, Cells: two, Compare: "=<", Values: []int{1}},
		"takes no weights":          {Kind: grid.Cage, Cells: two, Weights: []int{1, 2}},
		"either tuples or":          {Kind: grid.Relation, Cells: two},
		"each tuple needs 2":        {Kind: grid.Relation, Cells: two, Tuples: [][]int{{1}}},
		"unknown name c":            {Kind: grid.Relation, Cells: two, Expression: "a < c"},
		"must be a condition":       {Kind: grid.Relation, Cells: two, Expression: "a + b"},
		"fault at character 3":      {Kind: grid.Relation, Cells: two, Expression: "a = b"},
		"cannot hold 1..999999":     {Kind: grid.Relation, Cells: two, Expression: "a in 1..999999"},
		"cannot hold now()":         {Kind: grid.Relation, Cells: two, Expression: "now() > a"},
		"too many to try":           {Kind: grid.Table, Cells: at("11 12 13 14 15 16 17 18"), Expression: "a > b"},
		"10 is not a value":         {Kind: grid.Regex, Cells: two, Pattern: "1A"},
		"never closed":              {Kind: grid.Regex, Cells: two, Pattern: "(1"},
		`"*" where a digit`:         {Kind: grid.Regex, Cells: two, Pattern: "*1"},
		"invalid repeat count":      {Kind: grid.Regex, Cells: two, Pattern: "1{99}{99}"},
		"needs a machine":           {Kind: grid.Automaton, Cells: two},
		"compares 1 cells with 2":   {Kind: grid.SameValues, Groups: lines("11, 12 13")},
		"start on the same cell":    {Kind: grid.Sight, Groups: lines("11, 12"), Others: at("11")},
		"nested 64 deep at most":    deep,
		"r10c1 is not a cell":       {Kind: grid.Any, Rules: []grid.Rule{{Kind: grid.Odd, Cells: []grid.Cell{{Row: 9}}}}},
		"takes exactly 1 counter":   {Kind: grid.CountDistinct, Cells: two},
		"takes no rules inside it":  {Kind: grid.Odd, Cells: two, Rules: []grid.Rule{met}},
		"has only one":              {Kind: grid.EqualSums, Groups: lines("11 12")},
		"give it two or more":       {Kind: grid.SameValues, Groups: lines("11 12")},
		"compares groups":           {Kind: grid.DistinctLines, Groups: lines("11 12")},
		"takes only groups of cell": {Kind: grid.EqualSums, Cells: two, Groups: lines("11, 12")},
	} {
		puzzle, _ := grid.New(grid.Square(9))
		puzzle.Add(rule)
		assert.ErrorContains(t, puzzle.Validate(), message)
	}
}

func TestLayers(t *testing.T) {
	shape := grid.Shape{Rows: 2, Columns: 3, Values: 3, Extra: []grid.Layer{{Name: "shade", Size: 4, Columns: 2, Values: 2}, {Name: "n", Size: 1}}}
	puzzle, err := grid.New(shape)
	require.NoError(t, err)
	shade := shape.LayerCells("shade")
	assert.Equal(t, at("31 32 33 41"), shade)
	assert.Equal(t, "r2c3 shade.r2c1 n", shape.Names(at("23 33 51")))
	assert.ElementsMatch(t, at("31 41"), shape.Neighbours(shade[2]))
	assert.ElementsMatch(t, at("11 22"), shape.Neighbours(grid.Cell{Row: 1}))

	solution := digits("123 231 122 100 300")
	require.NoError(t, puzzle.Verify(solution))
	assert.Equal(t, digits("12 21"), shape.LayerRows(solution, "shade"))
	assert.ErrorContains(t, puzzle.Verify(digits("123 231 132 100 300")), "shade.r1c2 holds 3, and values run from 1 to 2")
	assert.ErrorContains(t, puzzle.Verify(digits("123 231 122 100 000")), "n is empty")
	assert.ErrorContains(t, puzzle.Verify(digits("123 231 122 110 300")), "r4c2 is not a cell")
}

func TestFoundRegions(t *testing.T) {
	puzzle, err := grid.New(grid.Shape{Rows: 2, Columns: 3, Values: 3, FoundRegions: 3})
	require.NoError(t, err)
	require.NoError(t, puzzle.Verify(digits("123 312 112 122")))
	for fault, g := range map[string]string{
		"numbered as they first appear":                   "123 312 221 211",
		"has 4 cells, and needs 3":                        "123 312 111 122",
		"is not connected":                                "123 312 121 212",
		"r1c2 and r2c1 are both 2, in the region at r1c1": "123 231 112 122",
	} {
		assert.ErrorContains(t, puzzle.Verify(digits(g)), fault)
	}
}

func TestNegativeRulesSpareMarksInAnyOrder(t *testing.T) {
	ban, dot := grid.Rule{Kind: grid.AntiRatio}, grid.Rule{Kind: grid.Ratio, Cells: at("11 12"), Values: []int{3}}
	for first, rules := range [][]grid.Rule{{ban, dot}, {dot, ban}} {
		puzzle, _ := grid.New(grid.Square(4))
		puzzle.Add(rules[0])
		puzzle.Add(rules[1])
		wanted := grid.Rule{Kind: grid.AntiRatio, Cells: at("11"), Others: at("12"), Values: []int{3}}
		assert.Equal(t, []grid.Rule{wanted}, puzzle.Statements[first].Rules)
	}
	puzzle, _ := grid.New(grid.Square(4))
	puzzle.Add(grid.Rule{Kind: grid.AntiXV})
	puzzle.Add(grid.Rule{Kind: grid.NonConsecutive, Cells: []grid.Cell{}})
	puzzle.Add(grid.Rule{Kind: grid.Difference, Cells: at("11 12")})
	assert.Empty(t, puzzle.Statements[1].Rules[0].Cells, "an empty list spares no edge")
	assert.Equal(t, "difference 1 at r1c1 r1c2", puzzle.Statements[2].Text)
}

func TestStoredNegativeRulesKeepTheirMeaning(t *testing.T) {
	const first = `{"format":"gridsat-puzzle","version":1,"values":4,"box":"2x2","puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],` +
		`"statements":[{"text":"n","rules":[{"kind":"nonconsecutive"}]},{"text":"d","rules":[{"kind":"MARK","cells":[[1,1],[1,2]]}]}]}`
	for mark, spared := range map[string]int{"difference": 1, "ratio": 0} {
		var puzzle grid.Puzzle
		require.NoError(t, puzzle.UnmarshalJSON([]byte(strings.Replace(first, "MARK", mark, 1))))
		assert.Len(t, puzzle.Statements[0].Rules[0].Cells, spared, mark)
	}
	puzzle, _ := grid.New(grid.Square(4))
	puzzle.Add(grid.Rule{Kind: grid.NonConsecutive, Cells: []grid.Cell{}})
	puzzle.Add(grid.Rule{Kind: grid.Difference, Cells: at("11 12")})
	stored, err := puzzle.MarshalJSON()
	require.NoError(t, err)
	require.NoError(t, puzzle.UnmarshalJSON(stored))
	assert.Empty(t, puzzle.Statements[0].Rules[0].Cells, "a rule that was told to spare no edge still spares none")
}

func TestBuildMachine(t *testing.T) {
	shape := grid.Square(9)
	addsToTen, err := grid.BuildMachine(shape, []int{0}, func(sum, digit int) []int {
		if sum+digit > 10 {
			return nil
		}
		return []int{(sum + digit) % 10}
	}, func(sum int) bool { return sum == 0 })
	require.NoError(t, err)
	assert.True(t, holds(t, shape, grid.Rule{Kind: grid.Automaton, Cells: at("11 19 12 13 15"), Machine: addsToTen}, digits(pattern)))
	assert.False(t, holds(t, shape, grid.Rule{Kind: grid.Automaton, Cells: at("19 12 19"), Machine: addsToTen}, digits(pattern)))

	_, err = grid.BuildMachine(grid.Square(1), []int{0}, func(n, _ int) []int { return []int{n + 1} }, func(int) bool { return true })
	assert.ErrorContains(t, err, "states")
}

// FuzzRuleText feeds the two languages that rules are written in.
func FuzzRuleText(f *testing.F) {
	for _, seed := range []string{"a * b == 12", "a > 1 ? b in [1, 2] : not (a % b == 0)", "1[2-3]{1,2}(<4>|[^1])*+"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, rule := range []grid.Rule{{Kind: grid.Relation, Expression: text}, {Kind: grid.Regex, Pattern: text}} {
			rule.Cells = at("11 12")
			puzzle, _ := grid.New(grid.Square(9))
			puzzle.Add(rule)
			if puzzle.Validate() != nil {
				continue
			}
			if err := puzzle.Verify(digits(pattern)); err != nil {
				require.ErrorContains(t, err, "this does not hold")
			}
		}
	})
}
