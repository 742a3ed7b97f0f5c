package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// isTimetable reports whether the answer is shown in a schedule's names.
func (a *Answer) isTimetable() bool { return a.Schedule != nil && a.Err == nil && !a.showsPuzzle() }

// isByPerson reports a roster whose grid of numbers would mean nothing to a reader.
func (a *Answer) isByPerson() bool { return a.isTimetable() && a.Schedule.ByPerson() }

// timetables lists the answer's solutions in names.
func (a *Answer) timetables() (timetables []render.Timetable) {
	for _, solution := range []grid.Grid{a.Result.Solution, a.Result.Other} {
		if solution != nil {
			t := render.NewTimetable(a.Schedule, a.Puzzle, solution)
			t.Rank, t.Differs = a.Rank, a.marked()
			timetables = append(timetables, t)
		}
	}
	return timetables
}

// Verdict is the line that heads the answer in text, such as "optimal: profit 446.0".
func (a *Answer) Verdict() string { return a.verdict() }

// planDetail is what the verdict on one timetable says beside its profit.
func (a *Answer) planDetail() []string {
	if !a.isTimetable() || a.Result.Solution == nil || a.Result.Other != nil || a.hasInsight() || a.showsCount() {
		return nil
	}
	return a.timetables()[0].Summary()
}

func (a *Answer) timetableView(whom render.Audience) (view render.View) {
	if a.hasInsight() {
		view.Panels, view.Notes = []render.Panel{a.sketch()}, render.LayoutNotes(a.Schedule)
		for _, line := range a.findings() {
			view.Rules = append(view.Rules, strings.TrimSpace(line))
		}
	} else {
		view = render.TimetableView(a.Puzzle, a.timetables(), whom)
	}
	view.Subject, view.Caption = "Timetable", []string{a.verdict()}
	if a.Schedule.Roster() {
		view.Subject = "Roster"
	}
	return view
}

// sketch shows the possible values, or the trains that the answer speaks of.
func (a *Answer) sketch() render.Table {
	var words [][]string
	switch result := &a.Result; {
	case result.Candidates != nil:
		words = a.joinedCandidates(a.Schedule.Origin, "/")
	case result.Explanation != nil:
		words = a.required(result.Explanation.Conflict)
	default:
		words = a.required(slices.Concat(result.Clues.Puzzle.Statements, result.Clues.Suggested))
	}
	marked := a.marked()
	return render.PeriodTable(a.Schedule, a.Schedule.Columns(), func(at grid.Cell) render.Cell {
		return render.Cell{Text: cmp.Or(words[at.Row][at.Column], "."), Fill: render.RestColour, Marked: marked[at]}
	})
}

// required names the values that some statements demand of each cell.
func (a *Answer) required(statements []grid.Statement) [][]string {
	words := make([][]string, a.Puzzle.Rows)
	for period := range words {
		words[period] = make([]string, a.Puzzle.Columns)
	}
	for _, statement := range statements {
		for _, rule := range statement.Rules {
			if rule.Kind != grid.Allow {
				continue
			}
			for _, cell := range rule.Cells {
				values := joined(rule.Values, a.Schedule.Origin, "/")
				if earlier := words[cell.Row][cell.Column]; earlier != "" {
					values = earlier + " & " + values
				}
				words[cell.Row][cell.Column] = values
			}
		}
	}
	return words
}
