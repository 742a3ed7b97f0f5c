package format

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// WriteOptions says how to show answers.
type WriteOptions struct {
	// To is one of [Outputs]. The default is "grid".
	To string
	// Styled makes givens bold, for a terminal.
	Styled bool
	// Many says that more than one answer may come, so that each needs a label.
	Many bool
	// Stats adds what each search did.
	Stats bool
	// PerPage, if set, lays HTML out in numbered pages of so many puzzles, with
	// their solutions at the back.
	PerPage int
}

// Writer shows answers, in the order given. A text format passes each on in one
// write, and never flushes. Close ends the document, not the underlying writer.
type Writer interface {
	// Write returns a [*grid.InputError], and writes nothing, for a puzzle that
	// the format cannot hold. The writer stays usable.
	Write(Answer) error
	Close() error
}

// output is a format that can be written. Most are streamed: a renderer appends
// one answer at a time. It shows the puzzle itself if [Answer.showsPuzzle], and
// returns [Entry.refusal] for one that it cannot hold.
type output struct {
	name       string
	extensions []string
	open       func(io.Writer, WriteOptions) Writer
	// timetable takes the place of a streamed format's renderer for a schedule's answers.
	timetable renderer
	// reports says that a new puzzle is shown with what is known of it, and not bare.
	reports bool
}

// outputs has a row for each format that can be written. The first is the default.
var outputs = []output{
	{name: "grid", open: streamed(appendGridAnswer), timetable: appendTimetableText},
	{name: "line", extensions: []string{".sdm"}, open: streamed(appendLineAnswer), timetable: appendTimetableLine},
	{name: "rows", extensions: []string{".sdx"}, open: streamed(spacedRows.appendAnswer), timetable: appendTimetableText},
	{name: "csv", extensions: []string{".csv"}, open: streamed(csvRows.appendAnswer), timetable: appendTimetableCSV},
	{name: "table", open: streamed(appendTableAnswer), timetable: appendTimetableCSV, reports: true},
	{name: workbookFormat, extensions: []string{".xlsx"}, open: newWorkbook},
	{name: "svg", extensions: []string{".svg"}, open: newSVG, reports: true},
	{name: "html", extensions: []string{".html", ".htm"}, open: newHTML, reports: true},
	{name: "json", extensions: []string{".json", ".jsonl", ".ndjson"}, open: streamed(appendJSONAnswer), reports: true},
	{name: "yaml", extensions: []string{".yaml", ".yml"}, open: streamed(appendYAMLAnswer)},
	{name: "fpuzzles", open: streamed(puzzleLines(variant.AppendFPuzzles))},
	{name: "link", open: streamed(puzzleLines(variant.AppendLink))},
	{name: "sudokupad", open: streamed(puzzleLines(render.AppendSudokuPad))},
	{name: "iss", extensions: []string{".iss"}, open: streamed(appendISS)},
	{name: "killer", open: streamed(puzzleLines(variant.AppendKiller))},
	{name: "regions", open: streamed(puzzleLines(variant.AppendRegions))},
}

// Outputs lists the formats that [NewWriter] knows.
func Outputs() []string {
	names := make([]string, len(outputs))
	for i, format := range outputs {
		names[i] = format.name
	}
	return names
}

// NewWriter returns a writer of the chosen format.
func NewWriter(w io.Writer, o WriteOptions) (Writer, error) {
	for _, format := range outputs {
		if o.To == "" || strings.EqualFold(o.To, format.name) {
			return newWriter(format, w, o), nil
		}
	}
	return nil, fmt.Errorf("%q is not an output format: choose from %s", o.To, strings.Join(Outputs(), ", "))
}

// ForFile returns the output format that a file's extension implies, or "".
func ForFile(name string) string {
	extension := strings.ToLower(filepath.Ext(name))
	for _, format := range outputs {
		if slices.Contains(format.extensions, extension) {
			return format.name
		}
	}
	return ""
}

// writer is what all formats share. It decides whether an answer is shown as a puzzle,
// a timetable or a grid, and hands it to the format's writer for that.
type writer struct {
	output
	grids Writer
	// timetables is nil for a format whose writer of grids shows them too.
	timetables Writer
}

func newWriter(format output, w io.Writer, o WriteOptions) *writer {
	chosen := &writer{output: format, grids: format.open(w, o)}
	if format.timetable != nil {
		chosen.timetables = streamed(format.timetable)(w, o)
	}
	return chosen
}

func (w *writer) Write(a Answer) error {
	if a.Symbols == nil && a.Puzzle != nil && a.Puzzle.Offset != 0 {
		a.Symbols = variant.Digits(a.Puzzle.Shape)
	}
	switch {
	case a.made():
		return w.writeNewPuzzle(a)
	case w.takesTimetable(&a):
		return w.timetables.Write(a)
	}
	return w.grids.Write(a)
}

// takesTimetable leaves a bare verdict to the writer of grids, except in CSV, where it is a record.
func (w *writer) takesTimetable(a *Answer) bool {
	if w.timetables == nil || !a.isTimetable() {
		return false
	}
	return a.Result.Solution != nil || a.hasInsight() || w.name == "csv" && !a.showsCount()
}

// writeNewPuzzle writes a generated or minimised puzzle so that it can be read back. If
// the format cannot hold it, and options can restore the rest, it writes the givens alone.
func (w *writer) writeNewPuzzle(a Answer) error {
	a.Puzzle = a.Result.Clues.Puzzle
	if w.takesTimetable(&a) {
		return w.timetables.Write(a)
	}
	if a.Schedule != nil || w.reports {
		return w.grids.Write(a)
	}
	a.asPuzzle = true
	err := w.grids.Write(a)
	if _, refused := errors.AsType[*grid.InputError](err); !refused || !optionsRestore(a.Puzzle) {
		return err
	}
	a.asPuzzle = false
	return w.grids.Write(a)
}

// optionsRestore reports a puzzle that has no more than a shape and whole-grid rules.
func optionsRestore(p *grid.Puzzle) bool {
	isPlaced := func(rule grid.Rule) bool { return len(rule.Cells) > 0 || !rule.Kind.Global() }
	return p.FormatVersion() == 1 && !slices.ContainsFunc(variant.RulesOf(p), isPlaced)
}

func (w *writer) Close() error { return w.grids.Close() }

// stream is the writer of every format in which answers simply follow each other.
type stream struct {
	WriteOptions
	// answer is the one being written. Holding it here keeps it off the heap.
	answer  Answer
	written int
	object  render.Object
	// previous is the last puzzle that was written as one line.
	previous *grid.Puzzle
	// settings and columns are what the last headers said.
	settings settings
	columns  []string

	out    io.Writer
	buffer []byte
	add    renderer
}

// renderer appends a stream's current answer.
type renderer func([]byte, *stream) ([]byte, error)

func streamed(add renderer) func(io.Writer, WriteOptions) Writer {
	return func(w io.Writer, o WriteOptions) Writer {
		return &stream{WriteOptions: o, out: w, add: add}
	}
}

func (s *stream) Write(a Answer) error {
	s.answer = a
	text, err := s.add(s.buffer[:0], s)
	if err != nil {
		return err
	}
	s.buffer = text
	s.written++
	_, err = s.out.Write(text)
	return err
}

func (s *stream) Close() error { return nil }

// appendHeading adds the label and the verdict, unless a lone grid says it all.
func (s *stream) appendHeading(text []byte, prefix string) []byte {
	a := &s.answer
	if a.asPuzzle {
		prefix = "# " // as a reader must pass over it
	}
	indent := prefix
	isBarePuzzle := a.showsPuzzle() && !a.made()
	isPlainSolution := a.Result.Status == grid.Solved && !a.made() && (!a.hasUnread() || a.Counted)
	if isBarePuzzle || isPlainSolution && !s.Many {
		return text
	}
	if s.Many {
		prefix += a.label() + ": "
	}
	return a.appendFindings(fmt.Appendf(text, "%s\n", spelling.Printable(prefix+a.Verdict())), indent)
}

func (s *stream) appendStats(text []byte, prefix string) []byte {
	result := &s.answer.Result
	if !s.Stats || result.Status == "" {
		return text
	}
	stats := result.Stats
	text = fmt.Appendf(text, "%sengine %s: %d open candidates, %d variables, %d groups, %d clauses, %d conflicts, %d moves\n",
		prefix, result.Engine, stats.Candidates, stats.Variables, stats.Groups, stats.Clauses, stats.Conflicts, stats.Moves)
	return fmt.Appendf(text, "%stime: presolve %v, encode %v, search %v\n", prefix,
		stats.Presolve.Round(time.Microsecond), stats.Encode.Round(time.Microsecond), stats.Search.Round(time.Microsecond))
}
