package grid

import (
	"errors"
	"fmt"
	"slices"
)

// MaxTuples limits the tuples that an expression or a function is asked about.
// It allows a table on seven cells of a 9x9.
const MaxTuples = 1 << 23

// arity is the number of cells that the rule's test sees at a time.
func (r *Rule) arity() int {
	if r.Kind == Table {
		return len(r.Cells)
	}
	return 2
}

// sizes has the number of values that each place of the rule's test can hold.
func (r *Rule) sizes(s Shape) []int {
	if r.Kind != Table {
		return []int{s.Values, s.Values}
	}
	sizes := make([]int, len(r.Cells))
	for i, cell := range r.Cells {
		sizes[i] = s.ValuesOf(cell)
	}
	return sizes
}

func tested(r Rule, s Shape) error {
	if occurrences([]bool{r.Tuples != nil, r.Expression != "", r.Func != nil}, true) != 1 {
		return errors.New("it needs either tuples or an expression or a function")
	}
	for _, tuple := range r.Tuples {
		if len(tuple) != r.arity() {
			return fmt.Errorf("each tuple needs %d values, and one has %d", r.arity(), len(tuple))
		}
		if err := valuesInRange(Rule{Values: tuple}, s); err != nil {
			return err
		}
	}
	if r.Tuples != nil {
		return nil
	}
	tuples := 1
	for _, size := range r.sizes(s) {
		if tuples *= size; tuples > MaxTuples {
			return fmt.Errorf("its cells can be filled in more than %d ways, too many to try: list the tuples, or use sums, an automaton or smaller tables", MaxTuples)
		}
	}
	if r.Func != nil {
		return nil
	}
	compiled, err := compileExpression(r.Expression, r.arity())
	if compiled.parts > maxEvaluation/tuples {
		return fmt.Errorf("its expression is too long to try on the %d ways to fill its cells: split it into rules on fewer cells", tuples)
	}
	return err
}

// Test returns the test of a valid [Relation], [Pairwise] or [Table], as a
// function of values. One goroutine may use it at a time.
func (r Rule) Test(s Shape) func(values []int) bool {
	if r.Tuples != nil {
		return func(values []int) bool {
			return slices.ContainsFunc(r.Tuples, func(tuple []int) bool { return slices.Equal(tuple, values) })
		}
	}
	test := r.Func
	if test == nil {
		test = evaluator(r.Expression, r.arity())
	}
	digits := make([]int, r.arity())
	return func(values []int) bool {
		for i, value := range values {
			digits[i] = s.Digit(value)
		}
		return test(digits)
	}
}

// Passing lists the tuples of values that pass the test of a valid [Relation],
// [Pairwise] or [Table]. It is never nil.
func (r Rule) Passing(s Shape) [][]int {
	if r.Tuples != nil {
		return r.Tuples
	}
	passing, sizes, test := [][]int{}, r.sizes(s), r.Test(s)
	var extend func(tuple []int)
	extend = func(tuple []int) {
		if len(tuple) == len(sizes) {
			if test(tuple) {
				passing = append(passing, slices.Clone(tuple))
			}
			return
		}
		for value := range sizes[len(tuple)] {
			extend(append(tuple, value+1))
		}
	}
	extend(make([]int, 0, len(sizes)))
	return passing
}

func table(r Rule, s Shape, g Grid) bool { return r.Test(s)(g.along(r.Cells)) }

func relation(r Rule, s Shape, g Grid) bool {
	values, test := g.along(r.Cells), r.Test(s)
	for i := 1; i < len(values); i++ {
		if !test(values[i-1 : i+1]) {
			return false
		}
	}
	return true
}

func pairwise(r Rule, s Shape, g Grid) bool {
	values, test := g.along(r.Cells), r.Test(s)
	for i, earlier := range values {
		if !every(unique(values[i+1:]), func(later int) bool { return test([]int{earlier, later}) }) {
			return false
		}
	}
	return true
}
