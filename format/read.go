package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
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

// input is a format that can be read. Its reader hands each puzzle to [reader.emit]
// and each fault to [reader.fail], until r.stopped. [reader.single] turns a puzzle's
// cells into an entry, with the options applied: readXML is a short example.
type input struct {
	// names has the format's name, then other names that --from accepts.
	names []string
	// read takes decoded text from r.lines. recognise, if set, judges the first line
	// that is neither empty nor a comment.
	read      func(*reader)
	recognise func(line string) bool
	layout    layout
	// readBytes is for a format that is not text. magic, if set, judges the first
	// bytes, and overrules a text format that the options name.
	readBytes func(*reader, io.Reader)
	magic     func(*bufio.Reader) bool
}

// inputs has a row for each format that can be read. The first that recognises an
// input reads it, and if none does, [anyText]. A format that gives each puzzle one
// line, and may be mixed with others, belongs in [lineFormats].
func inputs() []input {
	return []input{
		{names: []string{"json", "jsonl"}, recognise: startsJSON, read: (*reader).readJSON},
		{names: []string{"opensudoku", "xml"}, recognise: startsXML, read: (*reader).readXML},
		{names: []string{"line", "sdm"}, read: (*reader).readText, layout: oneLine},
		{names: []string{"rows", "grid", "sdk", "sdx", "ss", "pls"}, read: (*reader).readText, layout: manyLines},
		{names: []string{"marks", "pencilmarks"}, read: (*reader).readText, layout: markedCells},
		{names: []string{FromSchedule}, readBytes: (*reader).readSchedule, recognise: startsSchedule, read: (*reader).refuseSchedule},
		anyText(),
		{names: []string{"yaml", "yml"}, read: (*reader).readYAML},
		{names: []string{"fpuzzles", "f-puzzles"}, read: (*reader).readJSON},
		{names: []string{"link", "killer"}, read: (*reader).readText},
		{names: []string{"regions"}, read: (*reader).readRegionMaps},
		{names: []string{workbookFormat}, magic: source.StartsWorkbook, readBytes: (*reader).readWorkbook},
	}
}

// anyText is what no first line gives away: YAML, or lines, rows, lists and tables.
func anyText() input {
	return input{names: []string{"text", "csv", "table", "list", "dzn"}, read: (*reader).readGuessed}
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
	_, err := source.Decode(nil, o.Charset)
	return r, err
}

func (r *reader) read(raw io.Reader) {
	buffered := bufio.NewReaderSize(raw, readSize)
	if readBytes := r.byteReader(buffered); readBytes != nil {
		readBytes(r, buffered)
		return
	}
	text, _ := source.Decode(buffered, r.Charset) // newReader has tried the charset
	if r.lines = newLines(text); r.format.read == nil {
		r.format = r.guessFormat()
	}
	r.format.read(r)
	if r.lines.err != nil {
		r.fail(r.lines.read+1, r.lines.err)
	}
}

// byteReader returns the reader of an input that is not plain text, or nil.
func (r *reader) byteReader(start *bufio.Reader) func(*reader, io.Reader) {
	if r.format.readBytes != nil {
		return r.format.readBytes
	}
	for _, format := range inputs() {
		if format.magic != nil && format.magic(start) {
			return format.readBytes
		}
	}
	return nil
}

func (r *reader) guessFormat() input {
	first := strings.TrimSpace(r.lines.lookPast(func(line string) bool { return strings.TrimSpace(line) == "" || isComment(line) }))
	for _, format := range inputs() {
		if format.recognise != nil && format.recognise(first) {
			return format
		}
	}
	return anyText()
}
