package format

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridsat/gridsat/format/internal/gridtext"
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
			return madeWriter{format.withTimetables(w, o), format.reports}, nil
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

// stream is the writer of every format in which answers simply follow each other.
type stream struct {
	WriteOptions
	// answer is the one being written. Holding it here keeps it off the heap.
	answer  Answer
	written int
	object  render.Object
	// settings and columns are what the last headers said.
	// previous is the last puzzle that was written as one line.
	previous *grid.Puzzle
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
	switch {
	case a.made() && !s.Many:
	case a.showsPuzzle() && !a.made(), !s.Many && a.Result.Status == grid.Solved && (!a.hasUnread() || a.Counted):
		return text
	case s.Many:
		prefix += a.label() + ": "
	}
	return a.appendFindings(fmt.Appendf(text, "%s\n", spelling.Printable(prefix+a.verdict())), indent)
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

// settings is what headers must say for a puzzle to be read back unchanged.
// An empty one is the default.
type settings struct{ box, symbols, size string }

// changes lists the header lines that lead from one state to the next.
func (s settings) changes(before settings) []string {
	var lines []string
	for _, setting := range [][3]string{{"size", before.size, s.size}, {"box", before.box, s.box}, {"symbols", before.symbols, s.symbols}} {
		if name, was, is := setting[0], setting[1], setting[2]; was != is {
			lines = append(lines, "# "+name+": "+cmp.Or(is, gridtext.DefaultSetting))
		}
	}
	return lines
}

func (s settings) append(text []byte, before settings) []byte {
	if s == before {
		return text
	}
	for _, line := range s.changes(before) {
		text = append(append(text, line...), '\n')
	}
	return text
}

// settingsFor returns the fewest settings with which Read gives the puzzle back
// from its text. If there are none, the format cannot hold the puzzle.
func (e *Entry) settingsFor(text []byte, symbols []string, format string) (settings, error) {
	p := e.Puzzle
	var s settings
	if !p.Plain() || p.Objective != nil || len(p.Statements) > 0 && gridtext.MarksOf(p) == nil {
		return s, e.refusal(format, "shape or rules")
	}
	if err := e.keepsMore("the format " + format); err != nil {
		return s, err
	}
	if p.Box != grid.DefaultBox(p.Values) || p.Values > 9 && gridtext.ShapeHint(p.Givens) != nil {
		s.box = p.Box.String()
	}
	if p.Values == 9 && symbols == nil && len(p.Statements) == 0 && p.Givens.Filled() < 9*9-9 {
		return s, nil // the common case, with nothing to mistake
	}
	spelled := gridtext.SpellSymbols(symbols, p.Values)
	size := strconv.Itoa(p.Values)
	if p.Values < 4 { // such a grid could pass for stray numbers
		s.size = size
	}
	for _, s := range []settings{s, {s.box, spelled, s.size}, {s.box, "", size}, {s.box, spelled, size}} {
		if readsBack(append(s.append(nil, settings{}), text...), p, symbols) {
			return s, nil
		}
	}
	if len(p.Statements) > 0 {
		return s, e.refusal(format, "pencil marks")
	}
	return s, e.refusal(format, "symbols")
}

// keepsMore refuses a puzzle whose notes a bare grid would lose. What only may be a
// rule is left out instead, and [Answer.AllWarnings] says so.
func (e *Entry) keepsMore(format string) error {
	if e.unreadInDoubt {
		return nil
	}
	return variant.KeepsMore(e.Puzzle, format)
}

func (e *Entry) refusal(format, part string) error {
	return &grid.InputError{Source: e.Puzzle.Source, Err: grid.OptionErrorf("%v cannot hold this puzzle's %s: use %v",
		grid.Option{Name: "to", Value: format}, part, grid.Option{Name: "to", Value: "json"})}
}

func readsBack(text []byte, p *grid.Puzzle, symbols []string) bool {
	found := 0
	for entry, err := range Read(bytes.NewReader(text), ReadOptions{}) {
		if found++; err != nil || found > 1 {
			return false
		}
		read := entry.Puzzle
		if read.Values != p.Values || read.Box != p.Box {
			return false
		}
		if len(p.Statements) > 0 {
			if !slices.EqualFunc(gridtext.MarksOf(read), gridtext.MarksOf(p), slices.Equal) {
				return false
			}
		} else if len(read.Statements) > 0 || !read.Givens.Equal(p.Givens) || !slices.Equal(entry.Symbols, symbols) {
			return false
		}
	}
	return found == 1
}

// settle puts the header lines that bring in the settings before text[start:].
func (s *stream) settle(text []byte, start int, needed settings) []byte {
	if strings.EqualFold(s.To, "line") && s.needsSize() {
		needed.size = strconv.Itoa(s.answer.Puzzle.Values)
	}
	text = slices.Insert(text, start, needed.append(nil, s.settings)...)
	s.settings = needed
	return text
}

// needsSize reports whether the answer's puzzle on one line, or the one before it,
// could be taken for a line that was cut short.
func (s *stream) needsSize() bool {
	before, p := s.previous, s.answer.Puzzle
	s.previous = p
	return before != nil && p != nil && (gridtext.SeemsCut(p, before.Values) || gridtext.SeemsCut(before, p.Values))
}
