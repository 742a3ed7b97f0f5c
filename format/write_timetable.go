package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

func appendTimetableText(text []byte, s *stream) ([]byte, error) {
	view := s.answer.timetableView(render.ForReaders)
	if s.answer.hasInsight() {
		view.Rules = nil // the heading lists them
	}
	if s.written > 0 {
		text = append(text, '\n')
		if s.answer.Counted || s.answer.Rank > 1 {
			view.Rules = nil // a list of timetables has given them once
		}
	}
	before := len(text)
	if text = s.appendHeading(text, ""); len(text) > before {
		text = append(text, '\n')
	}
	return s.appendStats(view.AppendText(text, s.Styled), ""), nil
}

// appendTimetableCSV writes plain tables with an empty line between them, or the
// verdict where there is none.
func appendTimetableCSV(text []byte, s *stream) ([]byte, error) {
	names := s.answer.Schedule
	allNames := strings.Join(slices.Concat(names.Periods, names.Stations, names.Origins), "")
	if s.written > 0 {
		text = append(text, '\n')
	} else if utf8.RuneCountInString(allNames) < len(allNames) {
		// Without the mark, Excel takes UTF-8 for the local code page.
		text = append(text, "\ufeff"...)
	}
	view := s.answer.timetableView(render.ForCSV)
	if len(view.Panels) == 0 {
		return appendRecord(text, view.Caption), nil
	}
	for i, panel := range view.Panels {
		if i > 0 {
			text = append(text, '\n')
		}
		text = panel.(render.Table).AppendCSV(text)
	}
	return text, nil
}

// appendTimetableLine is [appendLineAnswer] in names.
func appendTimetableLine(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	var words []string
	switch result := &a.Result; {
	case result.Candidates != nil:
		if result.Status == grid.Unknown {
			words = append(words, a.status())
		}
		words = append(words, joinPeriods(a.joinedCandidates(a.originWord, "/")))
	case result.Solution == nil || a.hasInsight() || a.showsCount():
		return appendLineAnswer(text, s)
	default:
		words = append(words, a.timetableWord(result.Solution))
		if result.Status != grid.Solved {
			words = append(words, cmp.Or(string(result.Difficulty), a.status()))
		}
		if result.Other != nil {
			words = append(words, a.timetableWord(result.Other))
		}
	}
	return append(text, strings.Join(words, " ")+"\n"...), nil
}

// originWord quotes a name that has one of a line's separators in it.
func (a *Answer) originWord(value int) string {
	name := a.Schedule.Origin(value)
	if strings.ContainsAny(name, ` ,;/"*`) {
		return strconv.Quote(name)
	}
	return name
}

// timetableWord spells a whole timetable, with a star after each cell that has changed.
func (a *Answer) timetableWord(solution grid.Grid) string {
	cells := render.SpellCells(solution, a.originWord)
	if objective := a.Puzzle.Objective; objective != nil {
		for _, cell := range objective.Changes(solution) {
			cells[cell.Row][cell.Column] += "*"
		}
	}
	return joinPeriods(cells)
}

func joinPeriods(periods [][]string) string {
	return joined(periods, func(cells []string) string { return strings.Join(cells, ",") }, ";")
}

func timetableFields(o *render.Object, s *stream) {
	a := &s.answer
	if !a.isTimetable() {
		return
	}
	o.Positive("rank", int64(a.Rank))
	render.NameFields(o, a.Schedule)
	for i, timetable := range a.timetables() {
		timetable.Fields(o, []string{"", "other_"}[i])
	}
	if a.Listed != nil {
		render.ListedFields(o, a.Schedule, a.Puzzle, a.Listed)
	}
	if a.Result.Solution != nil {
		render.RuleFields(o, a.Schedule, a.Puzzle)
	}
}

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
	view.Subject, view.Caption = "Timetable", []string{a.Verdict()}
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
