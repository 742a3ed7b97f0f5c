package format

import (
	"fmt"
	"iter"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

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

// contentLines yields the lines that hold cells, with their numbers.
func (r *reader) contentLines(yield func(string, int) bool) {
	for !r.stopped {
		raw, ok := r.lines.next()
		if !ok {
			return
		}
		if line := normalise(string(raw)); hasCells(line) && !yield(line, r.lines.read) {
			return
		}
	}
}

func hasCells(line string) bool {
	return strings.Trim(line, " \t\x1a") != "" && !isComment(line) && !isBorder(line)
}
