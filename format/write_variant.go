package format

import (
	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/iss"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// file is the answer's puzzle, with the solution that was found or else claimed.
func (a *Answer) file() variant.File {
	if a.Puzzle == nil {
		return variant.File{}
	}
	p := *a.Puzzle
	switch {
	case !a.showsPuzzle() && a.hasUnread(): // a solution by the other rules must not pass for the setter's
	case !a.showsPuzzle():
		p.Notes.Solution = a.Result.Solution
	case a.Solution != nil:
		p.Notes.Solution = a.Solution
	}
	return variant.File{Puzzle: &p, Symbols: a.Symbols}
}

func appendYAMLAnswer(text []byte, s *stream) ([]byte, error) {
	return s.appendYAML(text, s.answer.file())
}

// appendYAML gives the verdict as a comment, and the solution under its key.
func (s *stream) appendYAML(text []byte, f variant.File) ([]byte, error) {
	if s.written > 0 {
		text = append(text, "---\n"...)
	}
	if text = s.appendHeading(text, "# "); f.Puzzle == nil {
		return text, nil
	}
	return variant.AppendYAML(text, f)
}

// appendDrawnPuzzle shows a puzzle that a bare grid cannot hold as a puzzle file
// with its grid drawn, which can be read back.
func (s *stream) appendDrawnPuzzle(text []byte) ([]byte, error) {
	spelled, f := s.answer, s.answer.file()
	if spelled.Symbols = f.WrittenSymbols(); spelled.Symbols == nil {
		spelled.Symbols = variant.Digits(f.Puzzle.Shape)
	}
	f.Puzzle.Notes.Solution, f.Drawing = nil, string(spelled.figure(f.Puzzle.Givens).AppendText(nil, false))
	return s.appendYAML(text, f)
}

func (e *Entry) isVariant() bool {
	p := e.Puzzle
	return p.Objective == nil && (!p.Plain() || len(p.Statements) > 0 && gridtext.MarksOf(p) == nil || variant.KeepsMore(p, "") != nil)
}

// puzzleLines makes a renderer of a format that gives each puzzle one line, and
// has no room for a verdict.
func puzzleLines(write func([]byte, variant.File) ([]byte, error)) renderer {
	return func(text []byte, s *stream) ([]byte, error) {
		a := &s.answer
		switch {
		case a.status() == statusError:
			return append(text, "# "+spelling.Printable(a.verdict())+"\n"...), nil
		case !a.showsPuzzle():
			return nil, &grid.InputError{Source: a.source(), Err: grid.OptionErrorf("%v holds puzzles and not answers: use it with convert", grid.Option{Name: "to", Value: s.To})}
		}
		return write(text, a.file())
	}
}

func appendISS(text []byte, s *stream) ([]byte, error) {
	if s.written > 0 {
		text = append(text, iss.Separator+"\n"...)
	}
	return puzzleLines(iss.Append)(text, s)
}
