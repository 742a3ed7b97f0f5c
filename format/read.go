package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/textfile"
	"github.com/gridsat/gridsat/internal/workbook"
)

// ReadOptions holds what the user says about an input. The zero value guesses.
type ReadOptions struct {
	// File names the input in messages.
	File string
	// From is one of [Inputs].
	From string
	// Box overrides the default box and any header.
	Box *grid.Box
	// Symbols lists the values in order: "WORD", "1-9A-G", "0-24" or "red,green".
	Symbols string
	// Variant adds a shape, regions or rules to each puzzle.
	Variant Variant
	// Charset names the encoding of text that is neither UTF-8 nor marked.
	Charset string
	// Like, if set, is looked at before each grid is read. A grid that keeps to its
	// Symbols is read in them, as the solution of that puzzle would be written.
	Like *Entry
	// Schedule applies if From is [FromSchedule]. It takes File, Charset and Box from here.
	Schedule schedulefile.Options
}

// layout is how text lays out the cells of a puzzle.
type layout int

const (
	anyLayout   layout = iota
	oneLine            // a line holds a puzzle
	manyLines          // a line holds a row
	markedCells        // a line holds a character for each candidate
)

type input struct {
	// names has the format's name, then other names that --from accepts.
	names []string
	// recognise, if set, judges the first line that is neither empty nor a comment.
	recognise func(line string) bool
	read      func(*reader)
	layout    layout
}

// inputs has a row for each format that can be read. The first that recognises
// an input reads it. Formats of one line a puzzle belong in lineFormats.
func inputs() []input {
	return []input{
		{names: []string{"json", "jsonl"}, recognise: startsJSON, read: (*reader).readJSON},
		{names: []string{"opensudoku", "xml"}, recognise: startsXML, read: (*reader).readXML},
		{names: []string{"line", "sdm"}, read: (*reader).readText, layout: oneLine},
		{names: []string{"rows", "grid", "sdk", "sdx", "ss", "pls"}, read: (*reader).readText, layout: manyLines},
		{names: []string{"marks", "pencilmarks"}, read: (*reader).readText, layout: markedCells},
		{names: []string{FromSchedule}, recognise: startsSchedule, read: (*reader).refuseSchedule},
		{names: []string{"text", "csv", "table", "list", "dzn"}, recognise: func(string) bool { return true }, read: (*reader).readGuessed},
		{names: []string{"yaml", "yml"}, read: (*reader).readYAML},
		{names: []string{"fpuzzles", "f-puzzles"}, read: (*reader).readJSON},
		{names: []string{"link", "killer"}, read: (*reader).readText},
		{names: []string{"regions"}, read: (*reader).readRegionMaps},
		{names: []string{workbookFormat}},
	}
}

// Inputs lists the formats that [ReadOptions.From] can name.
func Inputs() []string {
	var names []string
	for _, format := range inputs() {
		names = append(names, format.names[0])
	}
	return names
}

// Validate reports an option that no input could be read with.
func (o ReadOptions) Validate() error {
	_, err := newReader(o)
	return err
}

// Read streams the puzzles of an input, each valid. A bad puzzle yields an
// entry with no Puzzle and a [*grid.InputError], and reading goes on if it can.
// An input with no puzzle at all yields one such error.
func Read(r io.Reader, o ReadOptions) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		in, err := newReader(o)
		if err != nil {
			yield(Entry{Index: 1}, &grid.InputError{Err: err})
			return
		}
		in.yield = in.varied(yield)
		in.read(r)
		if in.index == 0 {
			in.fail(0, errNoPuzzle)
		}
	}
}

var errNoPuzzle = errors.New("no puzzle was found: write one a line, or a row a line, with . or 0 for an empty cell")

// reader is the state of one call of Read.
type reader struct {
	ReadOptions
	format input
	// chosen is the alphabet that the options give, if any.
	chosen *alphabet
	header header
	lines  *lines
	text   textState

	index   int
	yield   func(Entry, error) bool
	stopped bool
}

func newReader(o ReadOptions) (*reader, error) {
	r := &reader{ReadOptions: o}
	if o.From != "" {
		formats := inputs()
		at := slices.IndexFunc(formats, func(f input) bool { return slices.Contains(f.names, strings.ToLower(o.From)) })
		if at < 0 {
			return nil, fmt.Errorf("--from %q is not an input format: choose from %s", o.From, strings.Join(Inputs(), ", "))
		}
		r.format = formats[at]
	}
	if o.Symbols != "" {
		var err error
		if r.chosen, err = parseAlphabet(o.Symbols); err != nil {
			return nil, fmt.Errorf("--symbols: %w", err)
		}
	}
	if err := o.Variant.validate(); err != nil {
		return nil, err
	}
	_, err := textfile.NewReader(nil, o.Charset)
	return r, err
}

// oldWorkbookMagic starts an .xls file, and a workbook with a password.
const oldWorkbookMagic = "\xd0\xcf\x11\xe0"

func (r *reader) read(raw io.Reader) {
	buffered := bufio.NewReaderSize(raw, readSize)
	magic, _ := buffered.Peek(len(workbook.Magic)) // the next read meets any error again
	switch {
	case strings.EqualFold(r.From, FromSchedule):
		r.readSchedule(buffered)
		return
	case string(magic) == workbook.Magic, strings.EqualFold(r.From, workbookFormat):
		r.readWorkbook(buffered)
		return
	case string(magic) == oldWorkbookMagic:
		r.fail(0, errors.New("this is an .xls workbook, or one with a password: save it as plain .xlsx or CSV"))
		return
	}
	text, _ := textfile.NewReader(buffered, r.Charset) // newReader has tried the charset
	r.lines = newLines(text)
	if r.format.read == nil {
		first := r.lines.lookPast(func(line string) bool { return strings.TrimSpace(line) == "" || isComment(line) })
		formats := inputs()
		r.format = formats[slices.IndexFunc(formats, func(f input) bool { return f.recognise != nil && f.recognise(strings.TrimSpace(first)) })]
	}
	r.format.read(r)
	if r.lines.err != nil {
		r.fail(r.lines.read+1, r.lines.err)
	}
}

// emit hands over the next puzzle or, in its place, what is wrong with it.
func (r *reader) emit(entry Entry, err error) {
	if r.stopped {
		return
	}
	r.index++
	entry.Index = r.index
	if err != nil {
		entry = Entry{Index: r.index, Columns: entry.Columns}
	}
	r.stopped = !r.yield(entry, err)
}

func (r *reader) fail(line int, err error) { r.emit(Entry{}, r.fault(line, err)) }

// abandon reports a fault past which nothing can be read.
func (r *reader) abandon(line int, err error) {
	r.fail(line, err)
	r.stopped = true
}

func (r *reader) source(line int) grid.Source { return grid.Source{File: r.File, Line: line} }

func (r *reader) fault(line int, err error) error {
	return &grid.InputError{Source: r.source(line), Err: err}
}

func (r *reader) faultf(line int, message string, arguments ...any) error {
	return r.fault(line, fmt.Errorf(message, arguments...))
}

// within reads puzzles from a part of the input, such as a field or a sheet,
// whose first line has this number.
func (r *reader) within(text string, line int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		inner := &reader{ReadOptions: r.ReadOptions, format: r.format, chosen: r.chosen, header: r.header, yield: yield}
		inner.lines = newLines(strings.NewReader(text))
		inner.lines.read = line - 1
		inner.readText()
		if inner.lines.err != nil {
			inner.fail(inner.lines.read+1, inner.lines.err)
		}
	}
}

// single reads the one puzzle that a field must hold.
func (r *reader) single(text string, line int) (Entry, error) {
	if entry, ok := r.plainNine([]byte(text), line); ok {
		return entry, nil
	}
	var found []Entry
	for entry, err := range r.within(text, line) {
		if err != nil {
			return Entry{}, err
		}
		if found = append(found, entry); len(found) > 1 {
			break
		}
	}
	if len(found) != 1 {
		return Entry{}, r.faultf(line, "%s is not one puzzle", quote(text))
	}
	return found[0], nil
}

// quote shows the start of some input in a message.
func quote(text string) string {
	const shown = 24
	if len(text) > shown {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(text[:shown], ""))
	}
	return fmt.Sprintf("%q", text)
}
