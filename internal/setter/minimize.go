package setter

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
)

// Minimize takes givens from a unique puzzle, and then the statements that are
// removable, while it stays unique. With an error, it returns what it has so far.
func Minimize(ctx context.Context, p *analysis.Prober, puzzle *grid.Puzzle, solution grid.Grid, effort int64, removable func(grid.Statement) bool) (*grid.Clues, error) {
	thinner, release := newThinner(p, puzzle.Clone(), solution, effort)
	defer release()
	givens := slices.DeleteFunc(puzzle.AllCells(), func(cell grid.Cell) bool { return puzzle.Givens.At(cell) == 0 })
	dropped, err := thinner.dropEach(ctx, shuffled(rand.New(rand.NewPCG(p.Seed, 0)), givens))
	var statements []grid.Statement
	for i := len(puzzle.Statements) - 1; i >= 0 && err == nil; i-- {
		if !removable(puzzle.Statements[i]) {
			continue
		}
		p.Step("statements", len(puzzle.Statements)-1-i, len(puzzle.Statements))
		var gone bool
		if gone, err = thinner.dropStatement(ctx, i); gone {
			statements = append(statements, puzzle.Statements[i])
		}
	}
	slices.Reverse(statements)
	clues := thinner.clues(err == nil)
	clues.Redundant = append(givensIn(puzzle, dropped), statements...)
	return clues, err
}

func shuffled[T any](random *rand.Rand, list []T) []T {
	list = slices.Clone(list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// givensIn returns the givens in some cells as statements, in reading order.
func givensIn(puzzle *grid.Puzzle, cells []grid.Cell) []grid.Statement {
	statements := make([]grid.Statement, 0, len(cells))
	slices.SortFunc(cells, inReadingOrder)
	for _, cell := range cells {
		statements = append(statements, puzzle.Given(cell))
	}
	return statements
}
