package grid_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

// digits reads rows of digits, with spaces between the rows.
func digits(text string) (g grid.Grid) {
	for row := range strings.FieldsSeq(text) {
		var values []int
		for _, digit := range row {
			values = append(values, int(digit-'0'))
		}
		g = append(g, values)
	}
	return g
}

// at reads cells as two digits each, row and column, counted from 1.
func at(text string) (cells []grid.Cell) {
	for _, pair := range digits(text) {
		cells = append(cells, grid.Cell{Row: pair[0] - 1, Column: pair[1] - 1})
	}
	return cells
}

const pattern = "123456789 456789123 789123456 234567891 567891234 891234567 345678912 678912345 912345678"

type placed struct {
	cells, others string
	values        []int
}

// Each kind is placed on the pattern once where it holds, and once where it fails.
var placedCases = map[grid.Kind][2]placed{
	grid.Cage:            {{"11 12 21", "", []int{7}}, {"14 21", "", []int{8}}},
	grid.Sum:             {{"14 21", "", []int{8}}, {"11 22 33", "", []int{14}}},
	grid.Odd:             {{"11 13", "", nil}, {"11 12", "", nil}},
	grid.Even:            {{"12 14", "", nil}, {"12 13", "", nil}},
	grid.Minimum:         {{"11 12", "", nil}, {"12", "", nil}},
	grid.Maximum:         {{"33 32", "", nil}, {"32", "", nil}},
	grid.Difference:      {{"21 11", "", []int{3}}, {"11 21", "", []int{1}}},
	grid.Ratio:           {{"12 11", "", []int{2}}, {"12 13", "", []int{2}}},
	grid.XV:              {{"12 13", "", []int{5}}, {"12 13", "", []int{10}}},
	grid.Quadruple:       {{"31 32 41 42", "", []int{2, 8}}, {"31 32 41 42", "", []int{2, 2}}},
	grid.Clone:           {{"14 15", "21 22", nil}, {"14 15", "22 21", nil}},
	grid.ColumnIndexer:   {{"14", "", nil}, {"21", "", nil}},
	grid.RowIndexer:      {{"11 21", "", nil}, {"12", "", nil}},
	grid.BoxIndexer:      {{"12 33", "", nil}, {"14", "", nil}},
	grid.Thermometer:     {{"11 12 22", "", nil}, {"13 14 21", "", nil}},
	grid.SlowThermometer: {{"13 14 21", "", nil}, {"13 12", "", nil}},
	grid.Palindrome:      {{"14 13 21", "", nil}, {"14 13 22", "", nil}},
	grid.Between:         {{"15 14 21 13", "", nil}, {"15 13 14 21", "", nil}},
	grid.Lockout:         {{"12 11 17 16", "", []int{4}}, {"12 11 17 15", "", []int{4}}},
	grid.Arrow:           {{"13 19", "11 12", nil}, {"11 12", "14", nil}},
	grid.DoubleArrow:     {{"11 12 13 14", "", nil}, {"11 12 13 15", "", nil}},
	grid.Zipper:          {{"11 12 15 13 14", "", nil}, {"11 12 16 13 14", "", nil}},
	grid.RegionSum:       {{"12 13 15 11 21", "", nil}, {"11 15 21", "", nil}},
	grid.Renban:          {{"13 15 14", "", nil}, {"12 14 21", "", nil}},
	grid.Nabner:          {{"11 15 13", "", nil}, {"11 15 12", "", nil}},
	grid.Whispers:        {{"11 16 27 19", "", []int{5}}, {"11 15", "", []int{5}}},
	grid.Entropic:        {{"13 14 17 11", "", nil}, {"14 17 16", "", nil}},
	grid.Modular:         {{"11 12 13 14", "", nil}, {"11 12 14", "", nil}},
	grid.Sandwich:        {{"21 22 23 24 25 26 27 28 29", "", []int{0}}, {"11 12 13 14 15 16 17 18 19", "", []int{45}}},
	grid.XSum:            {{"21 22 23 24 25 26 27 28 29", "", []int{22}}, {"21 22 23 24 25 26 27 28 29", "", []int{26}}},
	grid.Skyscraper:      {{"21 22 23 24 25 26 27 28 29", "", []int{6}}, {"29 28 27 26 25 24 23 22 21", "", []int{6}}},
}

func holds(t *testing.T, shape grid.Shape, rule grid.Rule, g grid.Grid) bool {
	puzzle, err := grid.New(shape)
	require.NoError(t, err)
	require.NoError(t, puzzle.Verify(g), "the grid must keep to its shape")
	puzzle.Add(rule)
	require.NoError(t, puzzle.Validate())
	return puzzle.Verify(g) == nil
}

func TestPlacedRules(t *testing.T) {
	for kind, cases := range placedCases {
		for i, c := range cases {
			rule := grid.Rule{Kind: kind, Cells: at(c.cells), Others: at(c.others), Values: c.values}
			assert.Equal(t, i == 0, holds(t, grid.Square(9), rule, digits(pattern)), "%v", rule)
		}
	}
}

// Each kind has a grid that it accepts, and one that it rejects. A side of 5 has no boxes.
var globalCases = map[grid.Kind][2]string{
	grid.Diagonals:       {"1234 3412 4321 2143", "1234 3412 2143 4321"},
	grid.FallingDiagonal: {"12345 23451 34512 45123 51234", "12345 51234 45123 34512 23451"},
	grid.RisingDiagonal:  {"12345 51234 45123 34512 23451", "12345 23451 34512 45123 51234"},
	grid.Windoku:         {"1234 3412 4321 2143", "1234 3412 2143 4321"},
	grid.Disjoint:        {"1234 3412 2143 4321", "1234 3421 4312 2143"},
	grid.AntiKnight:      {"1243 3421 4312 2134", "1234 3412 2143 4321"},
	grid.AntiKing:        {"12345 34512 51234 23451 45123", "12345 23451 34512 45123 51234"},
	grid.NonConsecutive:  {"1357246 3572461 5724613 7246135 2461357 4613572 6135724", "1234 3412 2143 4321"},
	grid.AntiRatio:       {"13254 32541 25413 54132 41325", "1234 3412 2143 4321"},
	grid.AntiXV:          {"12435 24351 43512 35124 51243", "1234 3412 2143 4321"},
}

func TestGlobalRules(t *testing.T) {
	for kind, grids := range globalCases {
		rule, err := grid.ParseGlobalRule(string(kind))
		require.NoError(t, err)
		for i, text := range grids {
			g := digits(text)
			assert.Equal(t, i == 0, holds(t, grid.Square(len(g)), rule, g), "%v on %s", kind, text)
		}
	}
}

func TestEveryVariantHasItsCases(t *testing.T) {
	elsewhere := []grid.Kind{grid.Allow, grid.Forbid, grid.Count, grid.Balance, grid.Distinct}
	for _, pair := range generalCases {
		elsewhere = append(elsewhere, pair[0].Kind)
	}
	for _, kind := range grid.Kinds() {
		assert.True(t, placedCases[kind][0].cells != "" || globalCases[kind][0] != "" || slices.Contains(elsewhere, kind), "%s needs a row in placedCases, globalCases or generalCases", kind)
	}
}

func TestExemptEdges(t *testing.T) {
	rule := grid.Rule{Kind: grid.NonConsecutive, Cells: at("11 11 22 22"), Others: at("12 21 12 21")}
	assert.True(t, holds(t, grid.Square(2), rule, digits("12 21")))
	rule.Cells, rule.Others = rule.Cells[1:], rule.Others[1:]
	assert.False(t, holds(t, grid.Square(2), rule, digits("12 21")))
}

func TestNamedShapes(t *testing.T) {
	// Rows, columns, cells and houses.
	for name, wanted := range map[string][4]int{
		"samurai": {21, 21, 369, 131}, "butterfly": {12, 12, 144, 64}, "sohei": {21, 21, 288, 104}, "windmill": {21, 21, 333, 127},
		"gattai8": {21, 33, 576, 208}, "sumo": {33, 33, 909, 335}, "shogun": {21, 45, 783, 285},
	} {
		shape, err := grid.ParseShape(name)
		require.NoError(t, err)
		cells := 0
		for i := range shape.Rows * shape.Columns {
			if shape.Has(grid.Cell{Row: i / shape.Columns, Column: i % shape.Columns}) {
				cells++
			}
		}
		assert.Equal(t, wanted, [4]int{shape.Rows, shape.Columns, cells, len(shape.Houses())}, name)
		assert.False(t, shape.Plain())
	}
}

func TestMalformedVariants(t *testing.T) {
	for message, rule := range map[string]grid.Rule{
		"exactly 2 cells":        {Kind: grid.Ratio, Cells: at("11"), Values: []int{2}},
		"exactly 1 number":       {Kind: grid.Sum, Cells: at("11")},
		"listed twice":           {Kind: grid.Cage, Cells: at("11 11")},
		"at least 1 bulb cell":   {Kind: grid.Arrow, Cells: at("11")},
		"rule needs boxes":       {Kind: grid.Windoku},
		"needs boxes or regions": {Kind: grid.Disjoint},
		"pairs 1 cells with 0":   {Kind: grid.Clone, Cells: at("11")},
	} {
		puzzle, _ := grid.New(grid.Square(5))
		puzzle.Add(rule)
		assert.ErrorContains(t, puzzle.Validate(), message)
	}
	_, err := grid.New(grid.Jigsaw(digits("11 12")))
	assert.ErrorContains(t, err, "the region at r1c1 has 3 cells")
}
