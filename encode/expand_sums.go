package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// weightedSum is the one kind that every sum is restated as: the digits in Cells,
// each times its weight, add up to a total from Min to Max.
const weightedSum grid.Kind = "weighted sum"

func ones(count, sign int) []int { return slices.Repeat([]int{sign}, count) }

// balanced says that the added cells, less the subtracted ones, make the total.
func balanced(added, subtracted []grid.Cell, total int) grid.Rule {
	return grid.Rule{
		Kind:    weightedSum,
		Cells:   slices.Concat(added, subtracted),
		Weights: append(ones(len(added), 1), ones(len(subtracted), -1)...),
		Min:     total,
		Max:     total,
	}
}

// comparedSum turns a comparison with a total into bounds. "Not equal" is a choice of two.
func comparedSum(_ grid.Shape, rule grid.Rule) []grid.Rule {
	total := rule.Values[0]
	within := func(least, most int) []grid.Rule {
		sum := grid.Rule{Kind: weightedSum, Cells: rule.Cells, Weights: rule.Weights, Min: least, Max: most}
		if sum.Weights == nil {
			sum.Weights = ones(len(rule.Cells), 1)
		}
		return []grid.Rule{sum}
	}
	below, above := within(-sat.Unbounded, total-1), within(total+1, sat.Unbounded)
	switch rule.Compare {
	case grid.NotEqual:
		return []grid.Rule{{Kind: grid.Any, Rules: append(below, above...)}}
	case grid.Less:
		return below
	case grid.Greater:
		return above
	case grid.AtMost:
		return within(-sat.Unbounded, total)
	case grid.NoLess:
		return within(total, sat.Unbounded)
	default:
		return within(total, total)
	}
}

// cage keeps its kind if the digits start at 1, for which its combinations can be listed.
// With other digits it becomes a sum of cells that differ.
func cage(shape grid.Shape, rule grid.Rule) []grid.Rule {
	switch {
	case len(rule.Values) == 0:
		return []grid.Rule{distinct(rule.Cells...)}
	case shape.Offset == 0:
		return alsoDistinct(shape, rule)
	}
	return []grid.Rule{distinct(rule.Cells...), balanced(rule.Cells, nil, rule.Values[0])}
}

// longestPill is the most cells in a bulb that is read as a sum, whose weights
// grow tenfold with each.
const longestPill = 6

// arrow reads its bulb as a decimal number, with weights 1, 10 and so on. That fails if
// the bulb has several cells and a digit may be 10 or more, and the rule is then kept.
func arrow(shape grid.Shape, rule grid.Rule) []grid.Rule {
	const base = 10
	if len(rule.Others) > longestPill || len(rule.Others) > 1 && shape.Digit(shape.Values) >= base {
		return []grid.Rule{rule}
	}
	sum := balanced(rule.Cells, rule.Others, 0)
	for i := len(sum.Weights) - 2; i >= len(rule.Cells); i-- {
		sum.Weights[i] = sum.Weights[i+1] * base
	}
	return []grid.Rule{sum}
}

func doubleArrow(_ grid.Shape, rule grid.Rule) []grid.Rule {
	first, last, inner := split(rule.Cells)
	return []grid.Rule{balanced(inner, []grid.Cell{first, last}, 0)}
}

// equalSums compares each piece with the shortest, which says the most.
func equalSums(pieces [][]grid.Cell) (rules []grid.Rule) {
	pieces = slices.SortedStableFunc(slices.Values(pieces), func(x, y []grid.Cell) int { return len(x) - len(y) })
	for i := 1; i < len(pieces); i++ {
		rules = append(rules, balanced(pieces[i], pieces[0], 0))
	}
	return rules
}

func equalGroups(_ grid.Shape, rule grid.Rule) []grid.Rule { return equalSums(rule.Groups) }

func zipper(_ grid.Shape, rule grid.Rule) []grid.Rule {
	var pieces [][]grid.Cell
	for i, j := 0, len(rule.Cells)-1; i <= j; i, j = i+1, j-1 {
		pieces = append(pieces, []grid.Cell{rule.Cells[i], rule.Cells[j]}[:min(j-i+1, 2)])
	}
	return equalSums(pieces)
}

// regionSum cuts a line where it enters another box, and gives the pieces equal sums.
func regionSum(shape grid.Shape, rule grid.Rule) []grid.Rule {
	var pieces [][]grid.Cell
	for _, cell := range rule.Cells {
		switch last := len(pieces) - 1; {
		case !sameBox(shape, cell, cell): // the cell is in no box
		case last >= 0 && sameBox(shape, pieces[last][0], cell):
			pieces[last] = append(pieces[last], cell)
		default:
			pieces = append(pieces, []grid.Cell{cell})
		}
	}
	return equalSums(pieces)
}
