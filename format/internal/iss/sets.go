package iss

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// The types on a set of cells.

func given(a *arguments) []grid.Rule {
	var rules []grid.Rule
	for _, argument := range a.takeRest() {
		parts := strings.Split(argument, "_")
		digits := slices.DeleteFunc(parts[1:], func(digit string) bool { return digit == "" })
		rules = append(rules, allow(variant.WithoutRepeats(a.parseValues(digits)), a.cellNamed(parts[0])))
	}
	return rules
}

func allDifferent(a *arguments) []grid.Rule { return one(distinct(a.cells(1)...)) }

func cage(a *arguments) []grid.Rule {
	total := a.numberOr(0)
	cells := a.cells(1)
	switch {
	case total == 0:
		return one(grid.Rule{Kind: grid.Cage, Cells: variant.WithoutRepeats(cells)})
	case hasRepeats(cells):
		return together(distinct(cells...), clued(grid.Sum, total, cells...))
	}
	return one(clued(grid.Cage, total, cells...))
}

// sum reads "10", or a total with coefficients: "-1_=_2_-1_-1".
func sum(a *arguments) []grid.Rule {
	total, coefficients, weighted := strings.Cut(a.text(), "_=_")
	rule := clued(grid.Sum, a.parseNumber(total), a.cells(1)...)
	if weighted {
		for coefficient := range strings.SplitSeq(coefficients, "_") {
			rule.Weights = append(rule.Weights, a.parseNumber(coefficient))
		}
		a.require(len(rule.Weights) == len(rule.Cells), "it needs one coefficient for each cell")
	}
	return one(rule)
}

func equalSum(a *arguments) []grid.Rule { return equalSums(a.segments(a.takeRest())) }

func equalSums(groups [][]grid.Cell) []grid.Rule {
	if len(groups) < 2 {
		return nil
	}
	return one(grid.Rule{Kind: grid.EqualSums, Groups: groups})
}

// rellikCage says that no set of its digits adds up to the clue. So of each set of
// values with that sum, at least one is missing.
func rellikCage(a *arguments) []grid.Rule {
	total := a.clue()
	cells := variant.WithoutRepeats(a.cells(1))
	rules := one(distinct(cells...))
	var extend func(set []int, left, next int)
	extend = func(set []int, left, next int) {
		if left == 0 && len(set) > 0 {
			rules = append(rules, count(cells, slices.Clone(set), 0, len(set)-1))
			return
		}
		for value := next; value <= a.Values && a.Digit(value) <= left && len(set) < len(cells); value++ {
			if a.Digit(value) > 0 || total == 0 {
				extend(append(set, value), left-a.Digit(value), value+1)
			}
		}
	}
	a.check(a.spend(1 << a.Values / cheapSteps))
	if a.err == nil {
		extend(nil, total, 1)
	}
	return together(rules...)
}

func equalityCage(a *arguments) []grid.Rule {
	cells := a.cells(2)
	a.require(len(cells)%2 == 0, "it needs an even number of cells")
	half := func(test func(digit int) bool) grid.Rule {
		return count(cells, a.valuesWhere(test), len(cells)/2, len(cells)/2)
	}
	return together(
		distinct(cells...),
		half(func(digit int) bool { return digit%2 == 0 }),
		half(func(digit int) bool { return digit < a.Lowest()+a.Values/2 }),
		half(func(digit int) bool { return digit > a.highest()-a.Values/2 }),
	)
}

func containAtLeast(a *arguments) []grid.Rule {
	values := a.values()
	return one(grid.Rule{Kind: grid.Quadruple, Cells: a.cells(1), Values: values})
}

func containExact(a *arguments) []grid.Rule {
	values := a.values()
	cells := a.cells(1)
	times := make([]int, a.Values+1)
	for _, value := range values {
		times[value]++
	}
	var rules []grid.Rule
	for _, value := range variant.WithoutRepeats(values) {
		rules = append(rules, count(cells, []int{value}, times[value], times[value]))
	}
	return together(rules...)
}

func lookAndSay(a *arguments) []grid.Rule {
	clue := a.text()
	rules, err := variant.LookAndSay(a.Shape, clue, a.cells(1))
	a.check(err)
	return together(rules...)
}

func quad(a *arguments) []grid.Rule {
	corner := a.cell()
	values := a.parseValues(a.takeRest())
	if a.err != nil {
		return nil
	}
	cells := a.block(corner, twoByTwo)
	a.require(cells != nil, "its cell must be the top left one of a 2x2 square")
	return one(grid.Rule{Kind: grid.Quadruple, Cells: cells, Values: values})
}

func sameValues(a *arguments) []grid.Rule {
	sets := a.number()
	cells := a.cells(1)
	if !a.require(sets > 0 && len(cells)%sets == 0, "its cells must divide into that many equal sets") || sets == 1 {
		return nil
	}
	return one(grid.Rule{Kind: grid.SameValues, Groups: slices.Collect(slices.Chunk(cells, len(cells)/sets))})
}

// dots reads a mark that binds every two of its cells that share a side.
func dots(kind grid.Kind, clue int) translation {
	return func(a *arguments) []grid.Rule {
		return a.onEdges(func(first, second grid.Cell) grid.Rule { return clued(kind, clue, first, second) })
	}
}

func greaterThan(a *arguments) []grid.Rule {
	return a.onEdges(func(larger, smaller grid.Cell) grid.Rule {
		return grid.Rule{Kind: grid.Relation, Cells: []grid.Cell{larger, smaller}, Expression: "a > b"}
	})
}

func (a *arguments) onEdges(mark func(first, second grid.Cell) grid.Rule) []grid.Rule {
	cells := variant.WithoutRepeats(a.cells(2))
	var rules []grid.Rule
	for i, first := range cells {
		for _, second := range cells[i+1:] {
			if a.shareSide(first, second) {
				rules = append(rules, mark(first, second))
			}
		}
	}
	a.require(rules != nil, "no two of its cells share a side")
	return rules
}

func valueIndexing(a *arguments) []grid.Rule {
	cells := a.cells(3)
	value, index := cells[:1], cells[1]
	var choices []grid.Rule
	for i := 2; i < len(cells); i++ {
		copied := grid.Rule{Kind: grid.Clone, Cells: value, Others: cells[i : i+1]}
		choices = append(choices, allOf(a.holds(index, i-1), copied))
	}
	return together(anyOf(choices...))
}

func indexing(a *arguments) []grid.Rule {
	kind, known := map[string]grid.Kind{"C": grid.ColumnIndexer, "R": grid.RowIndexer}[a.text()]
	a.require(known, "it starts with C or R")
	return one(grid.Rule{Kind: kind, Cells: a.cells(1)})
}
