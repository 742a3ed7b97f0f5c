package format

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/iss"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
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
	// Packed lets a run of bare 9x9 lines come as one entry with a Pack and no Puzzle,
	// which is many times cheaper to read.
	Packed bool
	// Schedule applies if From is [FromSchedule]. It takes File, Charset and Box from here.
	Schedule schedulefile.Options
}

// input is a format that a whole file can be in.
type input struct {
	// names has the format's name, then other names that [ReadOptions.From] accepts.
	// A form that is only recognised in order to be refused has none.
	names []string
	// signature looks at the start of a file, and uses none of it up. A format
	// without one is read only by name.
	signature func(*source.Input) bool
	read      func(request) gridtext.Puzzles
}

// inputs has a row for each format that can be read. The first whose signature
// fits a file reads it, so those that look at bytes stand before those that look at text.
var inputs = []input{
	{[]string{workbookFormat}, startsWorkbook, readWorkbook},
	{nil, func(in *source.Input) bool { return binaryForm(in) != nil }, refuse(binaryForm)},
	{nil, func(in *source.Input) bool { return markupForm(in) != nil }, refuse(markupForm)},
	{[]string{"json", "jsonl"}, firstLine(gridtext.StartsJSON), text(gridtext.JSON)},
	{[]string{"opensudoku", "xml"}, firstLine(gridtext.StartsXML), text(gridtext.XML)},
	{[]string{FromSchedule}, firstLine(startsSchedule), readSchedule},
	{[]string{"yaml", "yml"}, startsYAML, readYAML},
	{[]string{"iss"}, startsISS, readISS},
	{[]string{"text", "csv", "table", "list", "dzn"}, func(*source.Input) bool { return true }, readText},
	{[]string{"line", "sdm"}, nil, text(gridtext.Lines)},
	{[]string{"rows", "grid", "sdk", "sdx", "ss", "pls"}, nil, text(gridtext.Rows)},
	{[]string{"marks", "pencilmarks"}, nil, text(gridtext.Marks)},
	{[]string{"regions"}, nil, text(gridtext.RegionMaps)},
}

// pieces has a row for each format that holds one puzzle in a line, a field, a JSON
// string or a JSON object. They may be mixed with typed grids and with each other.
var pieces = []gridtext.Piece{
	{Claims: variant.IsStored, Read: variant.ReadStored},
	{Names: []string{"fpuzzles", "f-puzzles"}, Claims: variant.IsFPuzzles, Read: variant.ReadFPuzzles},
	{Names: []string{"sudokumaker"}, Claims: variant.IsSudokuMaker, Read: variant.ReadSudokuMaker},
	{Names: []string{"sudokupad"}, Claims: variant.IsSudokuPad, Read: variant.ReadSudokuPad},
	{Claims: iss.Claims, Read: iss.Read},
	{Claims: variant.IsHodoku, Read: variant.ReadHodoku},
	{Claims: variant.IsOpenSudokuGame, Read: variant.ReadOpenSudokuGame},
	{Claims: variant.IsForeign, Read: variant.RefuseForeign},
	{Names: []string{"link"}, Claims: variant.IsLink, Read: variant.ReadLink},
	{Names: []string{"killer"}, Claims: variant.IsKiller, Read: variant.ReadKiller},
}

// namedInputs has every format that can be asked for by name. A piece may stand in
// JSON or in text, and the reader of JSON takes both.
var namedInputs = func() []input {
	named := slices.Clone(inputs)
	for _, piece := range pieces {
		named = append(named, input{names: piece.Names, read: text(gridtext.JSON)})
	}
	return slices.DeleteFunc(named, func(format input) bool { return format.names == nil })
}()

// Inputs lists the formats that [ReadOptions.From] can name.
func Inputs() []string {
	var names []string
	for _, format := range namedInputs {
		names = append(names, format.names[0])
	}
	return names
}

// Validate reports an option that no input could be read with.
func (o ReadOptions) Validate() error {
	_, err := newRequest(context.Background(), nil, o)
	return err
}

// Read streams the puzzles of an input, each valid. A bad puzzle yields an
// entry with no Puzzle and a [*grid.InputError], and reading goes on if it can.
// An input with no puzzle at all yields one such error.
func Read(r io.Reader, o ReadOptions) iter.Seq2[Entry, error] {
	return ReadContext(context.Background(), r, o)
}

// ReadContext is [Read] with a context. Within a second of its end, unless r
// itself blocks, reading stops with an error that wraps the context's.
func ReadContext(ctx context.Context, r io.Reader, o ReadOptions) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		req, err := newRequest(ctx, r, o)
		if err != nil {
			yield(Entry{Index: 1}, &grid.InputError{Err: err})
			return
		}
		index := 0
		for file, err := range req.format().read(req) {
			index++
			if ctx.Err() != nil { // the text may have been cut anywhere
				yield(Entry{Index: index}, req.fault(ctx.Err()))
				return
			}
			if file.Pack != nil {
				if !yield(Entry{Pack: file.Pack, Index: index}, nil) {
					return
				}
				index += len(file.Pack.Puzzles) - 1
				continue
			}
			if err == nil {
				file.WantsSkipped = index == 1 // a collection would repeat the hint for each title
				err = req.finish(&file)
			}
			if !yield(entryOf(&file, index, err), err) {
				return
			}
		}
		if index == 0 {
			yield(Entry{Index: 1}, req.fault(errNoPuzzle))
		}
	}
}

var errNoPuzzle = errors.New("no puzzle was found: write one a line, or a row a line, with . or 0 for an empty cell")

// request is one input with its checked options. A format's reader changes none of it.
type request struct {
	*ReadOptions
	ctx   context.Context
	input *source.Input
	// named is the format that the options name, or nil.
	named   *input
	symbols []string
	pieces  []gridtext.Piece
}

func newRequest(ctx context.Context, r io.Reader, o ReadOptions) (req request, err error) {
	req = request{ReadOptions: &o, ctx: ctx, pieces: pieces}
	if o.From != "" {
		at := slices.IndexFunc(namedInputs, func(f input) bool { return slices.Contains(f.names, strings.ToLower(o.From)) })
		if at < 0 {
			return req, grid.OptionErrorf("%v %q is not an input format: choose from %s", grid.Option{Name: "from"}, o.From, strings.Join(Inputs(), ", "))
		}
		req.named = &namedInputs[at]
	}
	if o.Symbols != "" {
		if req.symbols, err = gridtext.ParseSymbols(o.Symbols); err != nil {
			return req, grid.OptionErrorf("%v: %w", grid.Option{Name: "symbols"}, err)
		}
	}
	if err := o.Variant.validate(); err != nil {
		return req, err
	}
	req.input, err = source.NewInput(ctx, r, o.Charset)
	return req, err
}

// format chooses the reader. A workbook overrules the name of a text format.
func (r request) format() *input {
	if r.named != nil && (r.wantsSchedule() || !startsWorkbook(r.input)) {
		return r.named
	}
	r.input.Name = r.File
	return &inputs[slices.IndexFunc(inputs, func(f input) bool { return f.signature != nil && f.signature(r.input) })]
}

func (r request) fault(err error) error {
	return &grid.InputError{Source: grid.Source{File: r.File}, Err: err}
}

// finish gives a puzzle from any format what the options say about it, and accounts
// for all that stood beside it.
func (r request) finish(f *variant.Entry) error {
	p := f.Puzzle
	if r.Box != nil && p.Box != *r.Box && !r.wantsSchedule() {
		p.Box = *r.Box
		if err := p.Validate(); err != nil {
			return err
		}
	}
	if err := gridtext.SetSymbols(f, r.symbols); err != nil {
		return err
	}
	f.SettleDigits()
	if r.Like != nil {
		return nil
	}
	if err := r.Variant.applyTo(f); err != nil {
		return err
	}
	if err := variant.Account(f); err != nil {
		return err
	}
	if p.Notes.Solution != nil && p.ValidateSolution() != nil {
		p.Notes.Solution = nil
		if p.Notes.Unread != nil {
			p.Notes.Solution = grid.NewGrid(p.Rows, p.Columns) // it still differs from any that the other rules have
		}
		f.Warnings = append(f.Warnings, "the stored solution holds values that the puzzle cannot, and is ignored")
	}
	return nil
}

func entryOf(f *variant.Entry, index int, err error) Entry {
	entry := Entry{Index: index, Columns: f.Columns}
	if err != nil {
		return entry
	}
	notes := &f.Puzzle.Notes
	for _, column := range [...]Column{{Name: "title", Value: notes.Title}, {Name: "author", Value: notes.Author}} {
		if column.Value != "" && !slices.ContainsFunc(entry.Columns, func(c Column) bool { return c.Value == column.Value }) {
			entry.Columns = append(entry.Columns, column)
		}
	}
	entry.Puzzle, entry.Symbols, entry.Solution = f.Puzzle, f.Symbols, notes.Solution
	entry.Schedule, entry.Warnings, entry.boxAssumed = f.Schedule, f.Warnings, f.BoxAssumed
	entry.unreadIsGuess, entry.skipped = f.UnreadIsGuess, f.Skipped
	return entry
}
