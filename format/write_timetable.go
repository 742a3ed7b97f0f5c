package format

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// timetableWriter takes the answers about schedules from a streamed format, and passes on the rest.
type timetableWriter struct {
	Writer
	// timetables is nil for a format whose own writer shows them.
	timetables Writer
	// csv says that even a bare verdict needs the timetables' writer.
	csv bool
}

func (format output) withTimetables(w io.Writer, o WriteOptions) Writer {
	t := &timetableWriter{Writer: format.open(w, o), csv: format.name == "csv"}
	if format.timetable != nil {
		t.timetables = streamed(format.timetable)(w, o)
	}
	return t
}

func (t *timetableWriter) Write(a Answer) error {
	if !a.isTimetable() {
		return t.Writer.Write(a)
	}
	if t.timetables != nil && (a.Result.Solution != nil || a.hasInsight() || t.csv && !a.showsCount()) {
		return t.timetables.Write(a)
	}
	return t.Writer.Write(a)
}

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
