package solve_test

import (
	"context"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// A rule of one's own can be any function of a few cells' digits.
func ExampleCount_ownRule() {
	puzzle, err := grid.New(grid.Square(4))
	if err != nil {
		panic(err)
	}
	puzzle.Add(grid.Rule{
		Kind:  grid.Relation,
		Cells: []grid.Cell{{Row: 0, Column: 0}, {Row: 0, Column: 1}},
		Func:  func(digits []int) bool { return digits[0]*digits[1] == 12 },
	})
	result, err := solve.Count(context.Background(), puzzle, 0, solve.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Count)
	// Output: 48
}
