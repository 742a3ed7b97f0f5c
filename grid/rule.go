package grid

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
)

// Rule is one condition on a solution. Its Kind says which of the other fields
// it takes, and what they mean. Apart from Func it is plain data, so that any
// format can store any rule.
//
// Whatever names a cell's content (Values of [Allow], Tuples, a Machine's moves)
// counts from 1, as a [Grid] does. Arithmetic is on digits: see [Shape.Digit].
type Rule struct {
	Kind  Kind
	Cells []Cell
	// Others is a second list of cells, for the kinds that need one.
	Others []Cell
	// Groups is for the kinds that compare several lists of cells.
	Groups [][]Cell
	// Values holds the rule's clue, or the values that it speaks of.
	Values   []int
	Min, Max int

	// Weights has a factor for each cell of a [Sum]. Without it, each is 1.
	Weights []int
	Compare Comparison

	// A [Relation], [Pairwise] or [Table] has one of three tests. Tuples lists the
	// values that pass. Expression calls the digits a, b, c and so on, as in
	// "abs(a - b) >= 4". Func must be safe for concurrent use and must not keep its
	// argument; files store it as tuples.
	Tuples     [][]int
	Expression string
	Func       func(digits []int) bool

	Pattern string
	Machine *Machine
	Rules   []Rule
	Tallies []Tally
}

// AllCells yields every cell that the rule names, and those that its members do.
func (r Rule) AllCells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) { r.everyCell(yield) }
}

func (r Rule) everyCell(test func(Cell) bool) bool {
	return every(r.Cells, test) && every(r.Others, test) &&
		every(r.Groups, func(group []Cell) bool { return every(group, test) }) &&
		every(r.Tallies, func(tally Tally) bool { return tally.everyCell(test) }) &&
		every(r.Rules, func(member Rule) bool { return member.everyCell(test) })
}

func (r *Rule) holds(s Shape, g Grid) bool { return meanings[r.Kind].holds(*r, s, g) }

// maxDepth limits the nesting of rules, which is walked by recursion.
const maxDepth = 64

func (r Rule) validate(s Shape) error { return r.validateAt(s, 0) }

func (r Rule) validateAt(s Shape, depth int) error {
	meaning, known := meanings[r.Kind]
	if !known {
		return fmt.Errorf("%q is not a known rule", r.Kind)
	}
	if depth > maxDepth {
		return fmt.Errorf("rules may be nested %d deep at most", maxDepth)
	}
	if err := r.validateParts(); err != nil {
		return err
	}
	for _, member := range r.Rules {
		if err := member.validateAt(s, depth+1); err != nil {
			return err
		}
	}
	for _, cells := range append([][]Cell{r.Cells, r.Others}, r.Groups...) {
		for _, cell := range cells {
			if !s.Includes(cell) {
				return fmt.Errorf("%v is not a cell of this puzzle", cell)
			}
		}
	}
	return meaning.wellFormed(r, s)
}

// validateParts refuses a field that the kind would ignore.
func (r Rule) validateParts() error {
	for _, field := range [...]struct {
		set  bool
		part Part
		name string
	}{
		{r.Groups != nil, PartGroups, "groups of cells"},
		{r.Weights != nil || r.Compare != Equal, PartWeights, "weights or comparison"},
		{r.Tuples != nil || r.Expression != "" || r.Func != nil, PartTest, "tuples, expression or function"},
		{r.Pattern != "", PartPattern, "pattern"},
		{r.Machine != nil, PartMachine, "machine"},
		{r.Rules != nil, PartRules, "rules inside it"},
		{r.Tallies != nil, PartTallies, "tallies"},
	} {
		if field.set && !r.Kind.Takes(field.part) {
			return errors.New("it takes no " + field.name)
		}
	}
	return nil
}

// onDigits makes a check that sees the digits in Cells, and the clue or 0.
func onDigits(holds func(digits []int, clue int) bool) check {
	return func(r Rule, s Shape, g Grid) bool { return holds(s.digits(g, r.Cells), total(r.Values)) }
}

func (s Shape) digits(g Grid, cells []Cell) []int {
	digits := g.along(cells)
	for i := range digits {
		digits[i] += s.Offset
	}
	return digits
}

// sumOf adds up the digits in some cells.
func (s Shape) sumOf(g Grid, cells []Cell) int {
	sum := len(cells) * s.Offset
	for _, cell := range cells {
		sum += g.At(cell)
	}
	return sum
}

func (g Grid) along(cells []Cell) []int {
	values := make([]int, len(cells))
	for i, cell := range cells {
		values[i] = g.At(cell)
	}
	return values
}

func total(values []int) int {
	sum := 0
	for _, value := range values {
		sum += value
	}
	return sum
}

// unique returns the values in order, each once.
func unique(values []int) []int {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func countOf[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// maxCached bounds the memory that a long-running program spends on a cache.
const maxCached = 4096

// cache keeps what was compiled from a rule's text, so that rules can stay plain
// data and yet be checked against many solutions.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]V
}

func (c *cache[K, V]) get(key K, compile func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if value, known := c.entries[key]; known {
		return value, nil
	}
	value, err := compile()
	if err != nil {
		return value, err
	}
	if c.entries == nil || len(c.entries) >= maxCached {
		c.entries = map[K]V{}
	}
	c.entries[key] = value
	return value, nil
}
