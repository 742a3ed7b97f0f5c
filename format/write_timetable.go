package format

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// timetableWriter takes the answers about schedules, and passes on the rest.
type timetableWriter struct {
	puzzles Writer
	format  output
	out     io.Writer
	// stream is set for a streamed format. A document waits in reports for Close.
	stream    Writer
	reports   []*render.Report
	hasPuzzle bool
}

func (format output) withTimetables(w io.Writer, o WriteOptions) Writer {
	t := &timetableWriter{puzzles: format.open(w, o), format: format, out: w}
	if format.timetable != nil {
		t.stream = streamed(format.timetable)(w, o)
	}
	return t
}

var errMixed = errors.New("one document cannot hold both puzzles and timetables")

func (t *timetableWriter) Write(a Answer) error {
	if a.Schedule == nil || a.Err != nil {
		if len(t.reports) > 0 {
			return &grid.InputError{Source: a.source(), Err: errMixed}
		}
		t.hasPuzzle = true
		return t.puzzles.Write(a)
	}
	a.rewordForPlanners()
	switch {
	case a.showsPuzzle():
	case t.format.timetables != nil && t.hasPuzzle:
		return &grid.InputError{Source: a.source(), Err: errMixed}
	case t.format.timetables != nil:
		t.reports = append(t.reports, a.report())
		return nil
	case t.stream != nil && (a.Result.Solution != nil || a.hasInsight() || t.format.name == "csv" && !a.showsCount()):
		return t.stream.Write(a)
	}
	return t.puzzles.Write(a)
}

func (t *timetableWriter) Close() error {
	if len(t.reports) > 0 {
		return t.format.timetables(t.out, t.reports)
	}
	return t.puzzles.Close()
}

const noTimetable = "the rules contradict each other; gridsat explain --from schedule names the ones that do"

// rewordForPlanners gives a schedule with no timetable a reason in names, where
// presolve gave one in rows and values.
func (a *Answer) rewordForPlanners() {
	result := &a.Result
	if result.Explanation != nil {
		result.Reason = a.Schedule.Obstacle(a.Puzzle)
	}
	if a.hasInsight() || result.Status != grid.None && (result.Status != grid.Exact || result.Count > 0) {
		return
	}
	result.Reason = cmp.Or(a.Schedule.Obstacle(a.Puzzle), noTimetable)
}

func (a *Answer) report() *render.Report {
	if a.hasInsight() {
		return a.sketch()
	}
	return render.NewReport(a.Schedule, a.Puzzle, a.verdict(), a.Result.Solution, a.Result.Other)
}

func appendTimetableText(text []byte, s *stream) ([]byte, error) {
	report := s.answer.report()
	if s.answer.hasInsight() {
		report.Rules = nil // the heading lists them
	}
	if s.written > 0 {
		text = append(text, '\n')
		if s.answer.Counted {
			report.Rules = nil // a list of timetables has given them once
		}
	}
	before := len(text)
	if text = s.appendHeading(text, ""); len(text) > before {
		text = append(text, '\n')
	}
	return s.appendStats(report.AppendText(text, s.Styled), ""), nil
}

// appendTimetableCSV writes a plain table, or the verdict where there is none.
func appendTimetableCSV(text []byte, s *stream) ([]byte, error) {
	if s.written > 0 {
		return s.answer.report().AppendCSV(append(text, '\n')), nil
	}
	// Without the mark, Excel takes UTF-8 for the local code page.
	names := s.answer.Schedule
	if all := strings.Join(slices.Concat(names.Periods, names.Stations, names.Origins), ""); utf8.RuneCountInString(all) < len(all) {
		text = append(text, "\ufeff"...)
	}
	return s.answer.report().AppendCSV(text), nil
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
		words = append(words, joinPeriods(spellCells(result.Solution, a.originWord)))
		if result.Status != grid.Solved {
			words = append(words, cmp.Or(string(result.Difficulty), a.status()))
		}
		if result.Other != nil {
			words = append(words, joinPeriods(spellCells(result.Other, a.originWord)))
		}
	}
	return append(text, strings.Join(words, " ")+"\n"...), nil
}

// originWord quotes a name that has one of a line's separators in it.
func (a *Answer) originWord(value int) string {
	name := a.Schedule.Origin(value)
	if strings.ContainsAny(name, ` ,;/"`) {
		return strconv.Quote(name)
	}
	return name
}

func spellCells(g grid.Grid, spell func(value int) string) [][]string {
	cells := make([][]string, len(g))
	for row, values := range g {
		for _, value := range values {
			cells[row] = append(cells[row], spell(value))
		}
	}
	return cells
}

func joinPeriods(periods [][]string) string {
	return joined(periods, func(cells []string) string { return strings.Join(cells, ",") }, ";")
}
