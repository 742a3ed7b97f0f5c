package grid

import (
	"errors"
	"fmt"
	"slices"
)

// The general rules, from which a rule of one's own is built.
const (
	// Sum: the digits in Cells, each times its weight, add up to Values[0], or
	// compare with it as Compare says. A cell that is listed twice counts twice.
	Sum Kind = "sum"
	// EqualSums: Groups all add up to the same.
	EqualSums Kind = "equalsums"
	// Relation: each of Cells and the next pass the rule's test.
	Relation Kind = "relation"
	// Pairwise: each of Cells and every later one pass the rule's test.
	Pairwise Kind = "pairwise"
	// Table: Cells, all together, pass the rule's test.
	Table Kind = "table"
	// Regex: the digits in Cells match the whole of Pattern. See [Shape.Regexp].
	Regex Kind = "regex"
	// Automaton: Machine accepts the values in Cells. With Groups in place of
	// Cells, it reads them in turn, and a [Break] between each two.
	Automaton Kind = "automaton"
	// Connected: some of Cells hold one of Values, and those form one area.
	Connected Kind = "connected"
	// Any: at least one of Rules holds.
	Any Kind = "any"
	// All: each of Rules holds.
	All Kind = "all"
)

// Comparison says how a [Sum] stands to its total.
type Comparison string

// The comparisons.
const (
	Equal    Comparison = ""
	NotEqual Comparison = "!="
	Less     Comparison = "<"
	AtMost   Comparison = "<="
	Greater  Comparison = ">"
	NoLess   Comparison = ">="
)

// ParseComparison reads a comparison's sign. Equal is "=" or "==".
func ParseComparison(sign string) (Comparison, error) {
	if sign == "=" || sign == "==" {
		return Equal, nil
	}
	return Comparison(sign), Comparison(sign).validate()
}

func (c Comparison) validate() error {
	if !slices.Contains([]Comparison{Equal, NotEqual, Less, AtMost, Greater, NoLess}, c) {
		return fmt.Errorf("%.20q is not a comparison: use =, !=, <, <=, > or >=", string(c))
	}
	return nil
}

func (c Comparison) holds(a, b int) bool {
	switch c {
	case NotEqual:
		return a != b
	case Less:
		return a < b
	case AtMost:
		return a <= b
	case Greater:
		return a > b
	case NoLess:
		return a >= b
	default:
		return a == b
	}
}

// maxWeight keeps the longest sum far inside an int64.
const maxWeight = 1 << 20

func weighted(r Rule, _ Shape) error {
	if r.Weights != nil && len(r.Weights) != len(r.Cells) {
		return fmt.Errorf("it has %d cells and %d weights", len(r.Cells), len(r.Weights))
	}
	if !every(r.Weights, func(weight int) bool { return -maxWeight <= weight && weight <= maxWeight }) {
		return fmt.Errorf("its weights must be from %d to %d", -maxWeight, maxWeight)
	}
	if !every(r.Values, func(total int) bool { return -maxClue <= total && total <= maxClue }) {
		return fmt.Errorf("its number must be from %d to %d", -maxClue, maxClue)
	}
	if err := howMany(len(r.Values), 1, 1, "number"); err != nil {
		return err
	}
	return r.Compare.validate()
}

func sum(r Rule, s Shape, g Grid) bool {
	if r.Weights == nil {
		return r.Compare.holds(s.sumOf(g, r.Cells), r.Values[0])
	}
	sum := 0
	for i, cell := range r.Cells {
		sum += r.Weights[i] * s.Digit(g.At(cell))
	}
	return r.Compare.holds(sum, r.Values[0])
}

func equalSums(r Rule, s Shape, g Grid) bool {
	first := s.sumOf(g, r.Groups[0])
	return every(r.Groups[1:], func(group []Cell) bool { return s.sumOf(g, group) == first })
}

func connected(r Rule, s Shape, g Grid) bool {
	area := slices.DeleteFunc(slices.Clone(r.Cells), func(cell Cell) bool { return !slices.Contains(r.Values, g.At(cell)) })
	return len(area) > 0 && s.joined(area)
}

func oneLayer(r Rule, s Shape) error {
	first, _, _ := s.LayerOf(r.Cells[0])
	for _, cell := range r.Cells {
		if layer, _, _ := s.LayerOf(cell); layer != first {
			return fmt.Errorf("%s and %s can never be connected", s.Name(r.Cells[0]), s.Name(cell))
		}
	}
	return nil
}

func nesting(r Rule, _ Shape) error {
	if len(r.Cells)+len(r.Others)+len(r.Values) > 0 {
		return errors.New("it takes other rules, and no cells or values")
	}
	return nil
}

func anyHolds(r Rule, s Shape, g Grid) bool {
	return slices.ContainsFunc(r.Rules, func(member Rule) bool { return member.holds(s, g) })
}

func allHold(r Rule, s Shape, g Grid) bool {
	return every(r.Rules, func(member Rule) bool { return member.holds(s, g) })
}
