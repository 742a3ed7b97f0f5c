package oracle

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
)

// Unusual draws a small puzzle with givens alone, on a shape with other digits
// than usual, no rule for rows, extra cells or regions to be found.
func Unusual() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		small := rapid.SampledFrom(unusualBoards).Draw(t, "shape")
		return Blanked(small.shape, small.blanks, rapid.Uint64().Draw(t, "seed"))
	})
}

// drawGeneral fills in the parts that only the general rules have.
func drawGeneral(t *rapid.T, shape grid.Shape, rule *grid.Rule) {
	cell := rapid.SampledFrom(shape.AllCells())
	lines := func(shortest, longest int) [][]grid.Cell {
		return rapid.SliceOfN(rapid.SliceOfN(cell, shortest, longest), 2, 3).Draw(t, "groups")
	}
	length := rapid.IntRange(1, 3).Draw(t, "length")
	switch rule.Kind {
	case grid.Sum:
		drawSum(t, shape, rule)
	case grid.EqualSums:
		rule.Cells, rule.Groups = nil, lines(1, 3)
	case grid.SameValues, grid.DistinctLines:
		rule.Cells, rule.Groups = nil, lines(length, length)
	case grid.Rank:
		drawRank(t, shape, rule, lines(length, length))
	case grid.Sight:
		rule.Groups = lines(1, 3)
		for _, arm := range rule.Groups {
			arm[0] = rule.Cells[0]
		}
		rule.Cells = nil
	case grid.Relation, grid.Pairwise:
		rule.Cells = append(rule.Cells[:min(len(rule.Cells), 3)], cell.Draw(t, "last"))
		drawTest(t, shape, rule, 2)
	case grid.Table:
		rule.Cells = rule.Cells[:min(len(rule.Cells), 3)]
		drawTest(t, shape, rule, len(rule.Cells))
	case grid.Regex:
		rule.Pattern = drawPattern(t, shape, 2) + ".*"
	case grid.Automaton:
		rule.Machine = drawMachine(t, shape)
		if length == 1 {
			rule.Cells, rule.Groups = nil, lines(1, 2)
		}
	case grid.Connected:
		rule.Cells = shape.Cells()
		if shape.Extra != nil {
			rule.Cells = shape.LayerCells(shape.Extra[0].Name)
		}
		rule.Values = rapid.SliceOfN(rapid.IntRange(1, shape.Values), 1, shape.Values).Draw(t, "values")
	case grid.Any, grid.All:
		rule.Cells = nil
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(grid.Kinds()), 0, 3).Draw(t, "kinds") {
			member := Variant(shape, kind).Draw(t, "member")
			if suits(shape, member) {
				rule.Rules = append(rule.Rules, member)
			}
		}
	}
	if rule.Kind.Takes(grid.PartCounter) {
		rule.Others = []grid.Cell{cell.Draw(t, "counter")}
		if rule.Kind.Takes(grid.PartClue) && length == 1 {
			rule.Values = []int{1}
		}
	}
}

func suits(shape grid.Shape, rule grid.Rule) bool {
	puzzle := grid.Puzzle{Shape: shape, Givens: shape.NewGrid(), Statements: []grid.Statement{{Rules: []grid.Rule{rule}}}}
	return puzzle.Validate() == nil
}

func drawSum(t *rapid.T, shape grid.Shape, rule *grid.Rule) {
	weights := len(rule.Cells)
	if rapid.Bool().Draw(t, "weighted") {
		rule.Weights = rapid.SliceOfN(rapid.IntRange(-3, 3), len(rule.Cells), len(rule.Cells)).Draw(t, "weights")
		rule.Compare = rapid.SampledFrom([]grid.Comparison{grid.Equal, grid.NotEqual, grid.Less, grid.AtMost, grid.Greater, grid.NoLess}).Draw(t, "compare")
		weights = 0
		for _, weight := range rule.Weights {
			weights += weight
		}
	}
	middle := weights * (shape.Lowest() + shape.Digit(shape.Values)) / 2
	rule.Values = []int{middle + rapid.IntRange(-2, 2).Draw(t, "off")}
}

// drawRank sometimes ranks the rows among the columns, whose first cells form houses.
func drawRank(t *rapid.T, shape grid.Shape, rule *grid.Rule, lines [][]grid.Cell) {
	if shape.Plain() && rapid.Bool().Draw(t, "houses") {
		lines = nil
		for _, house := range shape.Houses()[:2*shape.Values] {
			lines = append(lines, house.Cells)
		}
	}
	own := rapid.IntRange(0, len(lines)-1).Draw(t, "own")
	rule.Cells, rule.Groups = lines[own], slices.Concat(lines[:own], lines[own+1:])
	rule.Values = []int{rapid.IntRange(1, len(lines)).Draw(t, "rank")}
}

func drawTest(t *rapid.T, shape grid.Shape, rule *grid.Rule, arity int) {
	last := string(rune('a' + arity - 1))
	switch rapid.IntRange(0, 2).Draw(t, "test") {
	case 0:
		tuple := rapid.SliceOfN(rapid.IntRange(1, shape.Values), arity, arity)
		rule.Tuples = append([][]int{}, rapid.SliceOfN(tuple, 0, 12).Draw(t, "tuples")...)
	case 1:
		form := rapid.SampledFrom([]string{"a * %s > 2", "abs(a - %s) != 1", "a %% %s == 0", "a <= %s", "a + %s in [3, 4, 6]"})
		rule.Expression = fmt.Sprintf(form.Draw(t, "expression"), last)
	default:
		rule.Func = func(digits []int) bool { return (2*digits[0]+digits[arity/2]+digits[arity-1]*digits[0])%3 != 1 }
	}
}

func drawPattern(t *rapid.T, shape grid.Shape, depth int) string {
	digit := func() string {
		return fmt.Sprintf("<%d>", shape.Digit(rapid.IntRange(1, shape.Values).Draw(t, "digit")))
	}
	inner := func() string { return drawPattern(t, shape, depth-1) }
	switch rapid.IntRange(0, 3+3*depth).Draw(t, "form") {
	case 0:
		return digit()
	case 1:
		return "."
	case 2:
		return "[^" + digit() + "]"
	case 3:
		return "[" + digit() + digit() + "]"
	case 4, 7:
		return inner() + inner()
	case 5, 8:
		return "(" + inner() + "|" + inner() + ")"
	}
	return "(" + inner() + ")" + rapid.SampledFrom([]string{"*", "+", "?", "{2}", "{1,2}", "{2,}", "+?"}).Draw(t, "repeat")
}

func drawMachine(t *rapid.T, shape grid.Shape) *grid.Machine {
	const states = 3
	state := rapid.IntRange(0, states-1)
	m := &grid.Machine{Start: rapid.SliceOfN(state, 1, 2).Draw(t, "start"), Accept: rapid.SliceOfN(state, 1, 2).Draw(t, "accept")}
	for from := range states {
		for value := grid.Break; value <= shape.Values; value++ {
			for _, to := range rapid.SliceOfN(state, 0, 2).Draw(t, "to") {
				m.Moves = append(m.Moves, grid.Move{From: from, Value: value, To: to})
			}
		}
	}
	return m
}

// UnusualVariant draws an [Unusual] puzzle with one or two rules of any kind.
func UnusualVariant() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		puzzle := Unusual().Draw(t, "puzzle")
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(grid.Kinds()), 1, 2).Draw(t, "kinds") {
			if rule := Variant(puzzle.Shape, kind).Draw(t, "rule"); suits(puzzle.Shape, rule) {
				puzzle.Add(rule)
			}
		}
		return puzzle
	})
}
