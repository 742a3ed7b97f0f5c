package main

import (
	"errors"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// A claim is a solution that came with its puzzle, and that nothing has checked yet.

// warnOfWrongClaim reports whether the input came with a solution that breaks the rules.
func warnOfWrongClaim(answer *format.Answer) bool {
	if answer.Solution == nil || answer.Err != nil || answer.Solution.Equal(answer.Result.Solution) {
		return false
	}
	fault := answer.Puzzle.Verify(answer.Solution)
	if answer.Puzzle.Layered() {
		// The claim leaves out the layers, so only the one solution can contradict it.
		fault = nil
		if answer.Result.Status == grid.Unique && !answer.Solution.Equal(answer.Puzzle.Main(answer.Result.Solution)) {
			fault = errors.New("the puzzle's only solution is another")
		}
	}
	if fault != nil {
		warning := answer.Puzzle.Source.String() + ": the solution given with the puzzle is wrong: " + fault.Error()
		answer.Result.Warnings = append(answer.Result.Warnings, warning)
	}
	return fault != nil
}

// dropClaim keeps a wrong claim out of a link, where the site would mark the right answer
// wrong. If some rules could not be read, the fault may lie in the reading, and the claim stays.
func (a *app) dropClaim(answer *format.Answer) {
	if len(a.asAsked(answer.Puzzle).Notes.Unread) > 0 {
		return
	}
	answer.Puzzle, answer.Solution = withSolution(answer.Puzzle, nil), nil
	if clues := answer.Result.Clues; clues != nil {
		clues.Puzzle = withSolution(clues.Puzzle, nil)
	}
}

// keepSolution stores with the puzzle a claim that stood beside it, as in a table.
func keepSolution(entry *format.Entry) {
	if entry.Solution != nil && entry.Puzzle.Notes.Solution == nil {
		entry.Puzzle = withSolution(entry.Puzzle, entry.Solution)
	}
}

// withSolution returns a shallow copy of the puzzle with another stored solution.
func withSolution(puzzle *grid.Puzzle, solution grid.Grid) *grid.Puzzle {
	copied := *puzzle
	copied.Notes.Solution = solution
	return &copied
}
