package format

import (
	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// bookletWriter prints each puzzle with its grade, and its solution at the back.
type bookletWriter struct{ *render.Booklet }

func (b bookletWriter) Write(a Answer) error {
	var exercise render.Exercise
	if a.Puzzle != nil {
		bare := stream{answer: Answer{Entry: a.Entry}}
		exercise.Puzzle = bare.view()
	}
	switch {
	case a.Result.Status == grid.Unique:
		exercise.Grade = a.bookGrade()
	case !a.showsPuzzle():
		// A reader must not take it for a puzzle with one solution.
		exercise.Grade = a.bookWarning()
	}
	if solution := a.Result.Solution; solution != nil && a.Result.Other == nil {
		exercise.Solution = append([]render.Panel{a.figure(solution)}, a.layerFigures(solution)...)
	}
	return b.Add(exercise)
}

// bookGrade leaves out the technique, which would be a hint.
func (a *Answer) bookGrade() string {
	if a.Result.Grade.Rating == 0 {
		return string(a.Result.Difficulty)
	}
	return string(a.Result.Difficulty) + ", " + ratingWord(a.Result.Grade)
}

func (a *Answer) bookWarning() string {
	switch a.Result.Status {
	case grid.Multiple:
		return "has more than one solution"
	case grid.None:
		return "has no solution"
	case grid.Unknown:
		return "is not proved to have just one solution, and has no grade"
	}
	return a.verdict()
}
