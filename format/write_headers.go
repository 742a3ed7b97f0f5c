package format

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file chooses the headers, such as "# box: none", with which a bare grid reads back unchanged.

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
	if e.unreadIsGuess {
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

// insertHeaders puts the header lines that bring in the settings before text[start:].
func (s *stream) insertHeaders(text []byte, start int, needed settings) []byte {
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
