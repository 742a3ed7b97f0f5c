// Package gridtext reads the grids that people type, paste or keep in tables,
// lists and workbooks. All of them take one path, which text.go drives:
//
//	tokens.go   cuts a line into cells
//	block.go    gathers such lines up to the next gap
//	rows.go     picks those that are the rows of a square
//	build.go    makes a puzzle of the square
//
// A reader does not judge what stands beside a grid. named.go finds such lines, and
// beside.go hands each on with its puzzle, for [variant.Account].
package gridtext

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// The limits on input. Each is above what the largest grid needs, and keeps a
// refusal under a second and 256 MiB.
const (
	// maxCellLine limits a line of bare cells, which takes more work a byte than other lines.
	maxCellLine = 2 << 20
	// maxJSONParts limits the lists, objects and keys in one JSON value.
	maxJSONParts = 1 << 20
	// maxCells limits the cells on a line, with room for a label and a note.
	maxCells = grid.MaxSide*grid.MaxSide + grid.MaxSide
	// maxBlock limits the cells that are held while looking for the end of a grid.
	maxBlock = 2 * maxCells
	// maxDepth limits nested brackets. A list of grids needs three.
	maxDepth = 16
	// maxHeader limits a header line, and a quoted field of several lines.
	maxHeader = 64 << 10
	// longestName is how far into a line a list or another format must show itself.
	longestName = 200
)

var (
	errLongCells = fmt.Errorf("this is past the limit of %d MiB for a line of cells", maxCellLine>>20)
	errJSONParts = fmt.Errorf("this is past the limit of %d lists, objects and keys in one JSON value", maxJSONParts)
	errSide      = fmt.Errorf("this grid is past the limit of %d cells a side", grid.MaxSide)
	errDepth     = fmt.Errorf("brackets are nested past the limit of %d", maxDepth)
)

// Options holds what the user says about an input. The zero value guesses.
type Options struct {
	// File names the input in messages.
	File string
	// Box and Symbols override any header.
	Box     *grid.Box
	Symbols []string
	// Shape is that of overlapping grids, if the text holds such.
	Shape grid.Shape
	// Like is set if the grids are solutions. It returns the symbols of the puzzle
	// that the next one answers, in which that grid is read if it keeps to them.
	Like func() []string
	// Packed lets a run of bare 9x9 lines come as one [variant.Pack].
	Packed bool
	// Pieces are the other formats that may stand among the grids.
	Pieces []Piece
}

// Piece is a format that holds one puzzle in a line, a field, a JSON string or a
// JSON object. The first piece that claims a text reads it.
type Piece struct {
	// Names has the format's name and then its other names, if it can be asked for by one.
	Names  []string
	Claims func(text string) bool
	Read   func(text string, source grid.Source) (variant.Entry, error)
}

// Puzzles yields each puzzle of an input or, in its place, a [*grid.InputError].
type Puzzles = iter.Seq2[variant.Entry, error]

// layout is how text lays out the cells of a puzzle.
type layout int

const (
	anyLayout   layout = iota
	oneLine            // a line holds a puzzle
	manyLines          // a line holds a row
	markedCells        // a line holds a character for each candidate
)

// Text reads rows, whole puzzles on a line, nested lists and tables, in any mix.
func Text(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, anyLayout, (*reader).readAnyShape)
}

// Lines is [Text] for an input that is known to have a puzzle a line.
func Lines(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, oneLine, (*reader).readText)
}

// Rows is [Text] for an input that is known to have a row a line.
func Rows(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, manyLines, (*reader).readText)
}

// Marks is [Text] for lines that have a character for each candidate of each cell.
func Marks(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, markedCells, (*reader).readText)
}

// reader is the state of one pass over one text.
type reader struct {
	Options
	layout layout
	// chosen is the alphabet that the options give, if any.
	chosen *alphabet
	header header
	lines  *source.Lines
	text   textState
	beside surroundings
	// claimed is the solution that the JSON object being read gives for its grid.
	claimed string

	// index counts the puzzles so far, bad ones too.
	index   int
	yield   func(variant.Entry, error) bool
	stopped bool
}

func reading(lines *source.Lines, o Options, layout layout, read func(*reader)) Puzzles {
	return func(yield func(variant.Entry, error) bool) {
		r := &reader{Options: o, layout: layout, lines: lines, yield: yield}
		if o.Symbols != nil {
			r.chosen = newAlphabet(o.Symbols)
		}
		r.run(read)
	}
}

func (r *reader) run(read func(*reader)) {
	read(r)
	r.finish()
	if r.lines.Err != nil {
		r.fail(r.lines.Number+1, r.lines.Err)
	}
}

func (r *reader) fail(line int, err error) { r.emit(variant.Entry{}, r.fault(line, err)) }

// abandon reports a fault past which nothing can be read.
func (r *reader) abandon(line int, err error) {
	r.fail(line, err)
	r.stopped = true
}

func (r *reader) source(line int) grid.Source { return grid.Source{File: r.File, Line: line} }

func (r *reader) fault(line int, err error) error {
	return &grid.InputError{Source: r.source(line), Err: err}
}

// faultf takes [grid.Option]s among its arguments.
func (r *reader) faultf(line int, message string, arguments ...any) error {
	if slices.ContainsFunc(arguments, func(argument any) bool { _, is := argument.(grid.Option); return is }) {
		return r.fault(line, grid.OptionErrorf(message, arguments...))
	}
	return r.fault(line, fmt.Errorf(message, arguments...))
}

func option(name, value string) grid.Option { return grid.Option{Name: name, Value: value} }

// piece returns the format that claims a text, or nil.
func (r *reader) piece(text string) *Piece {
	for i := range r.Pieces {
		if r.Pieces[i].Claims(text) {
			return &r.Pieces[i]
		}
	}
	return nil
}

// within reads puzzles from a part of the input, such as a field, whose first
// line has this number.
func (r *reader) within(text string, line int) Puzzles {
	return func(yield func(variant.Entry, error) bool) {
		if piece := r.piece(text); piece != nil {
			yield(piece.Read(text, r.source(line)))
			return
		}
		inner := &reader{Options: r.Options, layout: r.layout, chosen: r.chosen, header: r.header, yield: yield}
		inner.Packed = false
		inner.lines = source.NewLines(strings.NewReader(text))
		inner.lines.Number = line - 1
		inner.run((*reader).readText)
	}
}

// single reads the one puzzle that a field must hold.
func (r *reader) single(text string, line int) (variant.Entry, error) {
	if entry, ok := r.plainNine([]byte(text), line); ok {
		return entry, nil
	}
	var found []variant.Entry
	for entry, err := range r.within(text, line) {
		if err != nil {
			return variant.Entry{}, err
		}
		if found = append(found, entry); len(found) > 1 {
			break
		}
	}
	if len(found) != 1 {
		return variant.Entry{}, r.faultf(line, "%s is not one puzzle", quote(text))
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

// nextLine reads a line. If that has yet to arrive, it first hands over the last puzzle,
// as the sender may be waiting for the answer.
func (r *reader) nextLine() ([]byte, bool) {
	if !r.lines.Ready() && r.beside.loose == nil {
		r.release()
	}
	if r.stopped {
		return nil, false
	}
	return r.lines.Next()
}

// contentLines yields the lines that hold cells, with their numbers.
func (r *reader) contentLines(yield func(string, int) bool) {
	for !r.stopped {
		raw, ok := r.nextLine()
		if !ok {
			return
		}
		line := normalise(string(raw))
		if source.IsComment(line) {
			r.takeAside(line, r.lines.Number)
		}
		if hasCells(line) && !yield(line, r.lines.Number) {
			return
		}
	}
}

func hasCells(line string) bool {
	return strings.Trim(line, " \t\x1a") != "" && !source.IsComment(line) && !isBorder(line)
}
