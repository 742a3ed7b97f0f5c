package grid_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
)

// Each fault spoils one kind of house alone, or the givens.
func TestSolvesAgreesWithVerify(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.IntRange(0, 8)
		var solution, givens grid.Digits
		for cell := range solution {
			solution[cell] = uint8((cell%9+cell/9*3+cell/27)%9 + 1)
		}
		given := rapid.IntRange(0, 80).Draw(t, "given")
		a, b, line := place.Draw(t, "a"), place.Draw(t, "b"), place.Draw(t, "line")
		swap := func(i, j int) { solution[i], solution[j] = solution[j], solution[i] }
		switch rapid.SampledFrom([]string{"columns", "rows", "boxes", "cell", "given"}).Draw(t, "fault") {
		case "columns":
			swap(9*line+a, 9*line+a/3*3+b%3)
		case "rows":
			swap(9*a+line, 9*(a/3*3+b%3)+line)
		case "boxes":
			for i := range 9 {
				swap(9*a+i, 9*b+i)
			}
		case "cell":
			solution[9*a+b] = rapid.Byte().Draw(t, "value")
		case "given":
			givens[given] = uint8(a + 1)
		}
		require.Equal(t, givens.Puzzle(grid.Source{}).Verify(solution.Grid()) == nil, solution.Solves(&givens))
	})
}
