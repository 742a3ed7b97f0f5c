package format

import (
	"fmt"
	"io"
	"time"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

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
