package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// gradeWords gives what is known of a puzzle's hardness: "expert, 4.2 XY-wing".
func (a *Answer) gradeWords() string {
	words := string(a.Result.Difficulty)
	if a.Result.Grade.Rating > 0 {
		words += ", " + a.Result.Grade.String()
	}
	return words
}

// hinted reports whether the answer is a hint. It never shows the solution in words
// or pictures.
func (a *Answer) hinted() bool { return a.Result.Steps != nil }

// step returns the step that the answer's grid shows, or nil. A whole path is too
// much for one grid.
func (a *Answer) step() *grid.Step {
	if len(a.Result.Steps) != 1 {
		return nil
	}
	return &a.Result.Steps[0]
}

func (a *Answer) hintDetail() string {
	steps := a.Result.Steps
	switch {
	case len(steps) == 0 && a.Result.Status == grid.Unique:
		return "the grid is full"
	case len(steps) == 0:
		return "no step was found"
	case len(steps) == 1:
		return steps[0].String()
	}
	hardest := slices.MaxFunc(steps, func(a, b grid.Step) int { return int(a.Rating - b.Rating) })
	hardest.AtLeast = slices.ContainsFunc(steps, func(step grid.Step) bool { return step.AtLeast })
	return fmt.Sprintf("%d steps, of which the hardest is %v", len(steps), hardest.Grade)
}

// hintLines words the steps. A path has its steps numbered, each with its grade.
func (a *Answer) hintLines() (lines []string) {
	if step := a.step(); step != nil {
		return []string{step.Text}
	}
	width := len(strconv.Itoa(len(a.Result.Steps)))
	for i, step := range a.Result.Steps {
		lines = append(lines, fmt.Sprintf("%*d. %s (%s): %s", width, i+1, step.Technique, ratingWord(step.Grade), step.Text))
	}
	return lines
}

// ratingWord is the number alone, with a plus if it is only a lower bound.
func ratingWord(grade grid.Grade) string {
	if grade.AtLeast {
		return grade.Rating.String() + "+"
	}
	return grade.Rating.String()
}

// hintGrid is the puzzle, with any values that its one step places.
func (a *Answer) hintGrid() grid.Grid {
	g := a.Puzzle.Givens.Clone()
	if step := a.step(); step != nil {
		makeStep(g, step)
	}
	return g
}

func makeStep(g grid.Grid, step *grid.Step) {
	for _, placed := range step.Place {
		g[placed.Cell.Row][placed.Cell.Column] = placed.Value
	}
}

// changedCells returns those in which a step places or removes something.
func changedCells(step *grid.Step) map[grid.Cell]bool {
	cells := map[grid.Cell]bool{}
	for _, change := range slices.Concat(step.Place, step.Remove) {
		cells[change.Cell] = true
	}
	return cells
}

// spelledStep is the grid in characters. An empty cell has its candidates if the step
// needs them, a star if the reasoning rests on it, and then what it gains or loses.
func (a *Answer) spelledStep(step *grid.Step) [][]string {
	cells := make([][]string, a.Puzzle.Rows)
	separator := a.candidateSeparator()
	for row := range cells {
		for column, value := range a.Puzzle.Givens[row] {
			text := a.cellText(value)
			if value == 0 && step.Marks != nil {
				text = "(" + joined(step.Marks[row][column], a.symbol, separator) + ")"
			}
			cells[row] = append(cells[row], text)
		}
	}
	for _, cell := range step.Cells {
		if text := &cells[cell.Row][cell.Column]; a.Puzzle.Givens.At(cell) == 0 {
			*text = "*" + strings.TrimPrefix(*text, render.Blank)
		}
	}
	for _, removed := range step.Remove {
		cells[removed.Cell.Row][removed.Cell.Column] += "-" + a.symbol(removed.Value)
	}
	for _, placed := range step.Place {
		cells[placed.Cell.Row][placed.Cell.Column] = a.symbol(placed.Value)
	}
	return cells
}

// The keys to the marks of a step, in text and in a picture.
const (
	stepTextKey    = "A cell in [brackets] changes, and the reasoning rests on those with a star."
	stepPictureKey = "Yellow cells change, circled candidates go, and the reasoning rests on the blue cells."
)

// frames splits a path into an answer for each step, on the grid as it then stands.
func (a *Answer) frames() []Answer {
	if len(a.Result.Steps) < 2 {
		return []Answer{*a}
	}
	frames := make([]Answer, len(a.Result.Steps))
	puzzle := a.Puzzle
	for i, step := range a.Result.Steps {
		step.Text = fmt.Sprintf("Step %d of %d. %s", i+1, len(frames), step.Text)
		frames[i] = *a
		frames[i].Puzzle, frames[i].Result.Steps = puzzle, []grid.Step{step}
		puzzle = puzzle.Clone()
		makeStep(puzzle.Givens, &step)
	}
	return frames
}

// jsonStep counts rows, columns and values from 1.
type jsonStep struct {
	Technique string   `json:"technique"`
	Rating    float64  `json:"rating"`
	Text      string   `json:"text"`
	Place     [][3]int `json:"place"`
	Remove    [][3]int `json:"remove"`
	Cells     [][2]int `json:"cells"`
}

func gradeFields(o *render.Object, a *Answer) {
	if grade := a.Result.Grade; grade.Rating > 0 {
		o.Raw("rating", grade.Rating.String())
		o.Text("technique", grade.Technique)
		if grade.AtLeast {
			o.Raw("rating_at_least", "true")
		}
	}
	if !a.hinted() {
		return
	}
	steps := make([]jsonStep, len(a.Result.Steps))
	for i, step := range a.Result.Steps {
		steps[i] = jsonStep{step.Technique, float64(step.Rating) / 10, step.Text, triples(step.Place), triples(step.Remove), [][2]int{}}
		for _, cell := range step.Cells {
			steps[i].Cells = append(steps[i].Cells, [2]int{cell.Row + 1, cell.Column + 1})
		}
	}
	render.Marshal(o, "steps", steps)
}

func triples(placements []grid.Fact) [][3]int {
	out := make([][3]int, len(placements))
	for i, p := range placements {
		out[i] = [3]int{p.Cell.Row + 1, p.Cell.Column + 1, p.Value}
	}
	return out
}

// gradeColumns are for a table. Those that do not apply are empty.
func (a *Answer) gradeColumns() []Column {
	var rating string
	if a.Result.Grade.Rating > 0 {
		rating = ratingWord(a.Result.Grade)
	}
	return []Column{{Name: "rating", Value: rating}, {Name: "technique", Value: a.Result.Grade.Technique}, {Name: "hint", Value: a.hintLine()}}
}

// hintLine has the text of every step.
func (a *Answer) hintLine() string {
	return joined(a.Result.Steps, func(step grid.Step) string { return step.Text }, " ")
}
