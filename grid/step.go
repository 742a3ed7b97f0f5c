package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// Rating is a number on the classic Sudoku Explainer scale, in tenths: 42 is 4.2.
// The zero Rating means none.
type Rating int

// String gives the rating as solvers write it: "4.2".
func (r Rating) String() string { return fmt.Sprintf("%d.%d", r/10, r%10) }

// ParseRating reads a rating such as "4.2" or "7".
func ParseRating(text string) (Rating, error) {
	whole, tenths, pointed := strings.Cut(strings.TrimSpace(text), ".")
	if !pointed {
		tenths = "0"
	}
	rating, err := strconv.ParseUint(whole+tenths, 10, 8)
	if err != nil || len(tenths) != 1 || rating < 10 {
		return 0, fmt.Errorf("%q is not a rating: write a number from 1.0 up with one decimal, such as 4.2", text)
	}
	return Rating(rating), nil
}

// Grade is the hardest step on the way to a puzzle's solution.
type Grade struct {
	Rating    Rating
	Technique string
	// AtLeast says that the techniques did not finish the puzzle, whose true rating
	// may be higher.
	AtLeast bool
}

// String gives the rating and the technique: "4.2 XY-wing", or "9.5+ search".
func (g Grade) String() string {
	if g.AtLeast {
		return fmt.Sprintf("%v+ %s", g.Rating, g.Technique)
	}
	return fmt.Sprintf("%v %s", g.Rating, g.Technique)
}

// Step is one deduction that a person could make.
type Step struct {
	Grade
	// Text gives the reasoning and the conclusion in words.
	Text string
	// Place has the values that the step writes, and Remove the candidates that it
	// strikes out. A written value also leaves the cells that share a house with it,
	// which Remove does not list.
	Place, Remove []Fact
	// Cells are those that the reasoning rests on.
	Cells []Cell
	// Marks has the candidates of each empty cell before the step, by row and column.
	// It is nil where the filled cells are enough to follow the reasoning.
	Marks [][][]int
}
