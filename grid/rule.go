package grid

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Rule is one condition on a solution. Its Kind says what the other fields
// mean. It is plain data, so that any format can store any rule.
type Rule struct {
	Kind  Kind
	Cells []Cell
	// Others is a second list of cells, for the kinds that need one.
	Others   []Cell
	Values   []int
	Min, Max int
}

// Kind names a sort of rule. The names are stored in users' files.
type Kind string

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
)

// meaning is the plain definition of a kind, which no encoding may use.
type meaning struct {
	// wellFormed, if set, rejects the rules that holds could not judge.
	wellFormed func(Rule, Shape) error
	holds      func(Rule, Shape, Grid) bool
}

var meanings = merge(countingMeanings, globalMeanings, markMeanings, lineMeanings)

// Kinds lists every kind of rule, in alphabetical order.
func Kinds() []Kind { return slices.Sorted(maps.Keys(meanings)) }

func merge(tables ...map[Kind]meaning) map[Kind]meaning {
	all := map[Kind]meaning{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

var countingMeanings = map[Kind]meaning{
	Allow: {valuesInRange, func(r Rule, _ Shape, g Grid) bool {
		return r.matches(g) == len(r.Cells)
	}},
	Forbid: {valuesInRange, func(r Rule, _ Shape, g Grid) bool {
		return r.matches(g) == 0
	}},
	Count: {countable, func(r Rule, _ Shape, g Grid) bool {
		matches := r.matches(g)
		return r.Min <= matches && matches <= r.Max
	}},
	Balance: {countable, func(r Rule, s Shape, g Grid) bool {
		return House{Cells: r.Cells, Min: r.Min, Max: r.Max}.check(g, make([]int, s.Values+1)) == nil
	}},
	Distinct: {countable, func(r Rule, s Shape, g Grid) bool {
		return s.Distinct("", r.Cells).check(g, make([]int, s.Values+1)) == nil
	}},
}

// matches counts the rule's cells that hold one of its values.
func (r Rule) matches(g Grid) int {
	matches := 0
	for _, cell := range r.Cells {
		if slices.Contains(r.Values, g.At(cell)) {
			matches++
		}
	}
	return matches
}

func (r Rule) validate(s Shape) error {
	meaning, known := meanings[r.Kind]
	if !known {
		return fmt.Errorf("%q is not a known rule", r.Kind)
	}
	for _, cell := range slices.Concat(r.Cells, r.Others) {
		if !s.Has(cell) {
			return fmt.Errorf("%v is not a cell of this puzzle", cell)
		}
	}
	if meaning.wellFormed == nil {
		return nil
	}
	return meaning.wellFormed(r, s)
}

func valuesInRange(r Rule, s Shape) error {
	for _, value := range r.Values {
		if value < 1 || value > s.Values {
			return fmt.Errorf("%d is not a value: they run from 1 to %d", value, s.Values)
		}
	}
	return nil
}

// countable refuses a cell that is listed twice, which would count twice.
func countable(r Rule, s Shape) error {
	seen := make(map[Cell]bool, len(r.Cells))
	for _, cell := range r.Cells {
		if seen[cell] {
			return fmt.Errorf("%v is listed twice", cell)
		}
		seen[cell] = true
	}
	if r.Min < 0 || r.Max < 0 {
		return fmt.Errorf("a count cannot be %d", min(r.Min, r.Max))
	}
	return valuesInRange(r, s)
}

// alternatives words a list of values: "1, 2 or 3".
func alternatives(values []int) string {
	if len(values) == 0 {
		return "left without candidates"
	}
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strconv.Itoa(value)
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
