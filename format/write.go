package format

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/variantfile"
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

type output struct {
	name       string
	extensions []string
	open       func(io.Writer, WriteOptions) Writer
}

// outputs has a row for each format that can be written.
var outputs = []output{
	{"grid", nil, streamed(appendGridAnswer)},
	{"line", []string{".sdm"}, streamed(appendLineAnswer)},
	{"rows", []string{".sdx"}, streamed(spacedRows.appendAnswer)},
	{"csv", []string{".csv"}, streamed(csvRows.appendAnswer)},
	{"table", nil, streamed(appendTableAnswer)},
	{workbookFormat, []string{".xlsx"}, newBook},
	{"svg", []string{".svg"}, newSVG},
	{"html", []string{".html", ".htm"}, newHTML},
	{"json", []string{".json", ".jsonl", ".ndjson"}, streamed(appendJSONAnswer)},
	{"yaml", []string{".yaml", ".yml"}, streamed(appendYAMLAnswer)},
	{"fpuzzles", nil, streamed(puzzleLines(variantfile.AppendFPuzzles))},
	{"link", nil, streamed(puzzleLines(variantfile.AppendLink))},
	{"killer", nil, streamed(puzzleLines(variantfile.AppendKiller))},
	{"regions", nil, streamed(puzzleLines(variantfile.AppendRegions))},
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
			return madeWriter{withTimetables(format.open(w, o), format.name, w, o), format.name}, nil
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
	object  object
	// settings and columns are what the last headers said.
	settings settings
	columns  []string

	out    io.Writer
	buffer []byte
	render renderer
}

// renderer appends a stream's current answer.
type renderer func([]byte, *stream) ([]byte, error)

func streamed(render renderer) func(io.Writer, WriteOptions) Writer {
	return func(w io.Writer, o WriteOptions) Writer {
		return &stream{WriteOptions: o, out: w, render: render}
	}
}

func (s *stream) Write(a Answer) error {
	s.answer = a
	text, err := s.render(s.buffer[:0], s)
	if err != nil {
		return err
	}
	s.buffer = text
	s.written++
	_, err = s.out.Write(text)
	return err
}

func (s *stream) Close() error { return nil }
