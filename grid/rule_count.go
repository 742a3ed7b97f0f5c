package grid

import (
	"errors"
	"slices"
)

// The rules that count values.
const (
	// Allow: each of Cells holds one of Values.
	Allow Kind = "allow"
	// Forbid: none of Cells holds any of Values.
	Forbid Kind = "forbid"
	// Count: from Min to Max of Cells hold one of Values.
	Count Kind = "count"
	// Balance: Cells hold each value from Min to Max times.
	Balance Kind = "balance"
	// Distinct: no value occurs twice in Cells.
	Distinct Kind = "distinct"
	// SameValues: Groups hold the same values, each as often, in any order.
	SameValues Kind = "samevalues"
	// CountingCircles: a digit in Cells is the number of times that it occurs there.
	CountingCircles Kind = "countingcircles"
	// CountDistinct: the digit in Others[0] is the number of different values in Cells.
	CountDistinct Kind = "countdistinct"
	// CountEqual: the digit in Others[0], plus Values[0] if there is one, is the
	// number of Cells that hold what the first does, itself included.
	CountEqual Kind = "countequal"
	// Sight: Groups are arms that start on one cell, which sees along each as far
	// as its own value goes on unbroken. The digit in Others[0], plus Values[0] if
	// there is one, is the number of cells seen, itself included.
	Sight Kind = "sight"
)

func allow(r Rule, _ Shape, g Grid) bool  { return r.matches(g) == len(r.Cells) }
func forbid(r Rule, _ Shape, g Grid) bool { return r.matches(g) == 0 }

func count(r Rule, _ Shape, g Grid) bool {
	matches := r.matches(g)
	return r.Min <= matches && matches <= r.Max
}

// matches counts the rule's cells that hold one of its values.
func (r *Rule) matches(g Grid) int {
	return countOf(r.Cells, func(cell Cell) bool { return slices.Contains(r.Values, g.At(cell)) })
}

func balance(r Rule, s Shape, g Grid) bool {
	return House{Cells: r.Cells, Min: r.Min, Max: r.Max}.check(s, g, make([]int, s.Values+1)) == nil
}

func distinct(r Rule, _ Shape, g Grid) bool {
	var seen [MaxSide/64 + 1]uint64
	for _, cell := range r.Cells {
		word, bit := g.At(cell)/64, uint64(1)<<(g.At(cell)%64)
		if seen[word]&bit != 0 {
			return false
		}
		seen[word] |= bit
	}
	return true
}

func sameValues(r Rule, _ Shape, g Grid) bool {
	sorted := func(cells []Cell) []int { return slices.Sorted(slices.Values(g.along(cells))) }
	first := sorted(r.Groups[0])
	return every(r.Groups[1:], func(group []Cell) bool { return slices.Equal(sorted(group), first) })
}

func occurrences[T comparable](values []T, value T) int {
	return countOf(values, func(other T) bool { return other == value })
}

func countingCircles(digits []int, _ int) bool {
	return every(unique(digits), func(digit int) bool { return occurrences(digits, digit) == digit })
}

// counted is the number that a rule's counter stands for.
func (r *Rule) counted(s Shape, g Grid) int { return s.sumOf(g, r.Others) + total(r.Values) }

func countDistinct(r Rule, s Shape, g Grid) bool {
	return len(unique(g.along(r.Cells))) == r.counted(s, g)
}

func countEqual(r Rule, s Shape, g Grid) bool {
	return occurrences(g.along(r.Cells), g.At(r.Cells[0])) == r.counted(s, g)
}

func sight(r Rule, s Shape, g Grid) bool {
	seen := 1
	for _, arm := range r.Groups {
		for i := 1; i < len(arm) && g.At(arm[i]) == g.At(arm[0]); i++ {
			seen++
		}
	}
	return seen == r.counted(s, g)
}

func counter(r Rule, _ Shape) error {
	if err := howMany(len(r.Others), 1, 1, "counter"); err != nil {
		return err
	}
	return howMany(len(r.Cells), 1, maxCells, "cell")
}

func arms(r Rule, s Shape) error {
	if err := howMany(len(r.Others), 1, 1, "counter"); err != nil {
		return err
	}
	if err := grouped(1)(Rule{Groups: r.Groups, Cells: r.Cells}, s); err != nil {
		return err
	}
	if !every(r.Groups, func(arm []Cell) bool { return arm[0] == r.Groups[0][0] }) {
		return errors.New("its arms must all start on the same cell")
	}
	return clues(0, 1)(r, s)
}
