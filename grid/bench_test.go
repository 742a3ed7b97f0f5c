package grid_test

import (
	"testing"

	"github.com/gridsat/gridsat/grid"
)

func BenchmarkBuildAndVerify(b *testing.B) {
	solution := digits(pattern)
	for b.Loop() {
		puzzle, _ := grid.New(grid.Square(9))
		puzzle.Givens[0][0] = 1
		if puzzle.Validate() != nil || puzzle.Verify(solution) != nil {
			b.Fatal("the pattern is a solution")
		}
	}
}
