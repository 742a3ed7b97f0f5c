package solve

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func valuesIn(solutions []grid.Grid, cell grid.Cell) []int {
	values := []int{}
	for _, solution := range solutions {
		values = append(values, solution.At(cell))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func verdictOn(solutions []grid.Grid) grid.Status {
	return []grid.Status{grid.None, grid.Unique, grid.Multiple}[min(len(solutions), 2)]
}

// requireNeeded checks, on a second engine, that a puzzle is unique and that it is
// not without any one of the givens.
func requireNeeded(t require.TestingT, puzzle *grid.Puzzle, solution grid.Grid, cells []grid.Cell) {
	check := func(p *grid.Puzzle) grid.Result {
		result, err := Check(context.Background(), p, Options{Engine: gophersatName})
		require.NoError(t, err)
		return result
	}
	result := check(puzzle)
	require.Equal(t, grid.Unique, result.Status)
	require.Equal(t, solution, result.Solution)
	for _, cell := range cells {
		if puzzle.Givens.At(cell) != 0 {
			less := puzzle.Clone()
			less.Givens[cell.Row][cell.Column] = 0
			require.Equal(t, grid.Multiple, check(less).Status, cell)
		}
	}
}

func TestSuggestionsMakeAPuzzleUnique(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := anyPuzzle().Draw(t, "puzzle")
		solutions := oracle.Solutions(puzzle)
		result, err := Suggest(context.Background(), puzzle, askingOptions(t))
		require.NoError(t, err)
		require.Equal(t, verdictOn(solutions), result.Status)
		if result.Status != grid.Multiple {
			require.Nil(t, result.Clues)
			return
		}
		require.NotEqual(t, result.Solution, result.Other)
		added, cells := puzzle.Clone(), []grid.Cell(nil)
		for _, clue := range result.Clues.Suggested {
			cell := clue.Rules[0].Cells[0]
			added.Givens[cell.Row][cell.Column], cells = clue.Rules[0].Values[0], append(cells, cell)
		}
		require.Equal(t, added.Givens, result.Clues.Puzzle.Givens)
		require.Equal(t, []grid.Grid{result.Solution}, oracle.Solutions(added))
		requireNeeded(t, added, result.Solution, cells)
	})
}

func TestMinimizeMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := anyPuzzle().Filter(func(p *grid.Puzzle) bool { return p.Values <= 5 }).Draw(t, "puzzle")
		before, solutions := puzzle.Clone(), oracle.Solutions(puzzle)
		options := askingOptions(t)
		result, err := Minimize(context.Background(), puzzle, Pruning{Statements: true}, options)
		require.NoError(t, err)
		require.Equal(t, before, puzzle)
		require.Equal(t, verdictOn(solutions), result.Status)
		if result.Status != grid.Unique {
			return
		}
		less := result.Clues.Puzzle
		require.True(t, result.Clues.Minimal)
		require.Equal(t, solutions, oracle.Solutions(less))
		require.ElementsMatch(t, statementsOf(puzzle), append(statementsOf(less), result.Clues.Redundant...))
		requireNeeded(t, less, solutions[0], less.Cells())
		for i := range less.Statements {
			fewer := less.Clone()
			fewer.Statements = slices.Delete(fewer.Statements, i, i+1)
			require.Greater(t, len(oracle.Solutions(fewer)), 1)
		}
	})
}

func TestMinimizeKeepsRulesUnlessAsked(t *testing.T) {
	puzzle := oracle.Blanked(grid.Square(4), 0, 1)
	puzzle.Limit(grid.Cell{}, 1, 2, 3, 4)
	puzzle.Add(grid.Rule{Kind: grid.Distinct, Cells: []grid.Cell{{}, {Column: 1}}})
	result, err := Minimize(context.Background(), puzzle, Pruning{}, Options{Bulk: true})
	require.NoError(t, err)
	require.Equal(t, puzzle.Statements[1:], result.Clues.Puzzle.Statements)
}

// countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func endingAfter(looks int64) *countdown {
	c := &countdown{}
	c.Context, c.cancel = context.WithCancel(context.Background())
	c.left.Store(looks)
	return c
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// atEveryStop stops a verb later and later, until it finishes.
func atEveryStop(t *testing.T, verb func(context.Context) (grid.Result, error), partial func(grid.Result)) {
	for looks := int64(0); ; looks += 1 + looks/4 {
		result, err := verb(endingAfter(looks))
		require.NoError(t, err)
		if result.Status != grid.Unknown {
			require.Positive(t, looks)
			return
		}
		require.Equal(t, grid.Interrupted, result.Stopped)
		partial(result)
	}
}

var oneCDCL = Options{Engine: cdclName, Jobs: 1}

func TestStoppedCandidatesAreTruthful(t *testing.T) {
	puzzle := oracle.Blanked(grid.Square(6), 27, 3)
	solutions, seen := oracle.Solutions(puzzle), 0
	atEveryStop(t, func(ctx context.Context) (grid.Result, error) { return Candidates(ctx, puzzle, oneCDCL) }, func(result grid.Result) {
		if result.Candidates == nil {
			return
		}
		seen++
		for _, cell := range puzzle.Cells() {
			possible := result.Candidates.Possible[cell.Row][cell.Column]
			require.Subset(t, valuesIn(solutions, cell), possible)
			require.Subset(t, slices.Concat(possible, result.Candidates.Undecided[cell.Row][cell.Column]), valuesIn(solutions, cell))
		}
	})
	require.Positive(t, seen)
}

func TestStoppedMinimizeIsStillUnique(t *testing.T) {
	puzzle, seen := oracle.Blanked(grid.Square(6), 0, 3), 0
	atEveryStop(t, func(ctx context.Context) (grid.Result, error) { return Minimize(ctx, puzzle, Pruning{}, oneCDCL) }, func(result grid.Result) {
		if result.Clues != nil {
			seen++
			requireNeeded(t, result.Clues.Puzzle, puzzle.Givens, nil)
		}
	})
	require.Positive(t, seen)
}

func TestStoppedExplanationIsStillAConflict(t *testing.T) {
	puzzle, seen := oracle.Blanked(grid.Square(6), 12, 3), 0
	puzzle.Limit(grid.Cell{}, 1, 2)
	puzzle.Limit(grid.Cell{Row: 1}, 1, 2)
	puzzle.Limit(grid.Cell{Row: 5}, 1, 2)
	atEveryStop(t, func(ctx context.Context) (grid.Result, error) { return Explain(ctx, puzzle, oneCDCL) }, func(result grid.Result) {
		x := result.Explanation
		if x == nil {
			return
		}
		seen++
		part, err := Solve(context.Background(), &grid.Puzzle{Shape: puzzle.Shape, Givens: grid.NewGrid(6, 6), Statements: x.Conflict}, oneCDCL)
		require.NoError(t, err)
		require.Equal(t, grid.None, part.Status)
		if x.Minimal {
			requireMinimalConflict(t, puzzle, x.Conflict)
		}
	})
	require.Positive(t, seen)
}
