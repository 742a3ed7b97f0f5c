package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
)

// Verify is [VerifyContext] with no way to stop it.
func Verify(puzzle *grid.Puzzle, solution grid.Grid) (grid.Result, error) {
	return VerifyContext(context.Background(), puzzle, solution)
}

// VerifyContext tells whether a grid solves the puzzle: the status is Valid, or
// Invalid with a reason. A valid grid is priced if the puzzle has an objective.
//
// The grid may leave out extra cells and regions that are to be found. It is then
// valid if some choice of those completes it, which takes a search: the status is
// Unknown if ctx ends first.
func VerifyContext(ctx context.Context, puzzle *grid.Puzzle, solution grid.Grid) (grid.Result, error) {
	result, _, err := verify(ctx, puzzle, solution)
	if err != nil {
		return grid.Result{}, err
	}
	return Qualify(ctx, puzzle, result, Options{})
}

// verify goes by the rules that were read. It also returns the solution with its layers.
func verify(ctx context.Context, puzzle *grid.Puzzle, solution grid.Grid) (grid.Result, grid.Grid, error) {
	if err := puzzle.Validate(); err != nil {
		return grid.Result{}, nil, err
	}
	result := grid.Result{Status: grid.Valid}
	if rest := leftOpen(puzzle, solution); rest != nil {
		found, err := Solve(ctx, rest, Options{Jobs: 1, IgnoreUnread: true})
		if found.Status == grid.None {
			return grid.Result{Status: grid.Invalid, Reason: whyIncomplete(puzzle, rest.Givens)}, nil, nil
		}
		if found.Status != grid.Solved {
			return found, nil, err
		}
		solution = found.Solution
		result.Reason = "as a grid, which some choice of the extra cells or regions completes"
	}
	if fault := puzzle.Verify(solution); fault != nil {
		result = grid.Result{Status: grid.Invalid, Reason: fault.Error()}
	} else if puzzle.Objective != nil {
		result.Profit = puzzle.Objective.Profit(solution)
	}
	return result, solution, nil
}

// leftOpen returns the puzzle of completing a solution whose grid is full and whose
// layers are not. For any other solution it returns nil.
func leftOpen(puzzle *grid.Puzzle, solution grid.Grid) *grid.Puzzle {
	if !puzzle.Layered() {
		return nil
	}
	rest := puzzle.Clone()
	rest.Givens = puzzle.Extend(solution).Clone()
	if rest.Validate() != nil || puzzle.Main(rest.Givens).Filled() < len(puzzle.Cells()) || rest.Givens.Filled() == len(puzzle.AllCells()) {
		return nil
	}
	for _, cell := range puzzle.AllCells() {
		if puzzle.Givens.At(cell) != 0 {
			rest.Statements = append(rest.Statements, puzzle.Given(cell))
		}
	}
	return rest
}

// whyIncomplete names a fault in the grid alone, if there is one.
func whyIncomplete(puzzle *grid.Puzzle, g grid.Grid) string {
	alone := grid.Puzzle{Shape: puzzle.Shape, Givens: puzzle.Main(puzzle.Givens)}
	alone.Extra, alone.FoundRegions = nil, 0
	for _, statement := range puzzle.Statements {
		inGrid := true
		for cell := range (grid.Rule{Rules: statement.Rules}).AllCells() {
			inGrid = inGrid && puzzle.Has(cell)
		}
		if inGrid {
			alone.Statements = append(alone.Statements, statement)
		}
	}
	if fault := alone.Verify(puzzle.Main(g)); fault != nil {
		return fault.Error()
	}
	return "no choice of the extra cells or regions completes this grid"
}
