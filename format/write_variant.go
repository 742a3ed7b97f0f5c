package format

import (
	"errors"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/textfile"
	"github.com/gridsat/gridsat/internal/variantfile"
)

// file is the answer's puzzle, with the solution that was found or else claimed.
func (a *Answer) file() variantfile.File {
	f := variantfile.File{Puzzle: a.Puzzle, Caveat: a.unread, Solution: a.Result.Solution}
	if a.showsPuzzle() {
		f.Solution = a.Solution
	}
	for _, column := range a.Columns {
		switch column.Name {
		case titleColumn:
			f.Title = column.Value
		case authorColumn:
			f.Author = column.Value
		}
	}
	return f
}

func appendYAMLAnswer(text []byte, s *stream) ([]byte, error) {
	return s.appendYAML(text, s.answer.file())
}

// appendYAML gives the verdict as a comment, and the solution under its key.
func (s *stream) appendYAML(text []byte, f variantfile.File) ([]byte, error) {
	if s.written > 0 {
		text = append(text, "---\n"...)
	}
	if text = s.appendHeading(text, "# "); f.Puzzle == nil {
		return text, nil
	}
	return variantfile.AppendYAML(text, f)
}

// appendDrawnPuzzle shows a puzzle that a bare grid cannot hold as a puzzle file
// with its grid drawn, which can be read back.
func (s *stream) appendDrawnPuzzle(text []byte) ([]byte, error) {
	numbered := s.answer
	numbered.Symbols = nil
	f := numbered.file()
	f.Solution, f.Drawing = nil, string(numbered.drawing(f.Puzzle.Givens, false).append(nil))
	return s.appendYAML(text, f)
}

func (e *Entry) isVariant() bool {
	p := e.Puzzle
	return p.Objective == nil && (!p.Plain() || len(p.Statements) > 0 && marksOf(p) == nil)
}

// puzzleLines makes a renderer of a format that gives each puzzle one line, and
// has no room for a verdict.
func puzzleLines(write func([]byte, variantfile.File) ([]byte, error)) renderer {
	return func(text []byte, s *stream) ([]byte, error) {
		a := &s.answer
		switch {
		case a.status() == statusError:
			return append(text, "# "+textfile.Printable(a.verdict())+"\n"...), nil
		case !a.showsPuzzle():
			return nil, &grid.InputError{Source: a.source(), Err: errors.New("--to " + s.To + " holds puzzles and not answers: use it with convert")}
		}
		return write(text, a.file())
	}
}

// walled reports whether a drawing needs walls that are not those of whole boxes.
func (d drawing) walled() bool { return d.shape.Regions != nil || d.shape.Subgrids != nil }

// wall reports whether a line parts a cell from the one a step before it.
func (d drawing) wall(row, column int, step grid.Cell) bool {
	return areaOf(d.shape, grid.Cell{Row: row, Column: column}) != areaOf(d.shape, grid.Cell{Row: row - step.Row, Column: column - step.Column})
}

var (
	downwards  = grid.Cell{Row: 1}
	rightwards = grid.Cell{Column: 1}
)

// appendWalled draws regions and gaps. It makes room for a wall only between
// the rows and columns that have one somewhere.
func (d drawing) appendWalled(text []byte) []byte {
	above, before := make([]bool, d.shape.Rows+1), make([]bool, d.shape.Columns+1)
	for row := range above {
		for column := range before {
			above[row] = above[row] || d.wall(row, column, downwards)
			before[column] = before[column] || d.wall(row, column, rightwards)
		}
	}
	width := d.cellWidth()
	for row := range above {
		if above[row] {
			text = appendTrimmed(text, d.wallLine(row, before, width))
		}
		if row < d.shape.Rows {
			text = appendTrimmed(text, d.cellLine(row, before, width))
		}
	}
	return text
}

func appendTrimmed(text, line []byte) []byte {
	return append(append(text, strings.TrimRight(string(line), " ")...), '\n')
}

// stroke is the character if it is drawn, and else a space.
func stroke(drawn bool, character byte) byte {
	if drawn {
		return character
	}
	return ' '
}

func (d drawing) wallLine(row int, before []bool, width int) (line []byte) {
	if len(d.marked) > 0 {
		width++
	}
	for column := range before {
		left, right := d.wall(row, column-1, downwards), d.wall(row, column, downwards)
		if before[column] {
			if column > 0 && len(d.marked) == 0 {
				line = append(line, stroke(left, '-'))
			}
			if upright := d.wall(row-1, column, rightwards) || d.wall(row, column, rightwards); upright {
				line = append(line, '+')
			} else {
				line = append(line, stroke(left, '-'))
			}
		}
		for range width + 1 {
			line = append(line, stroke(right, '-'))
		}
	}
	return line
}

func (d drawing) cellLine(row int, before []bool, width int) (line []byte) {
	for column := range before {
		if before[column] {
			if column > 0 && len(d.marked) == 0 {
				line = append(line, ' ')
			}
			line = append(line, stroke(d.wall(row, column, rightwards), '|'))
		}
		if column < d.shape.Columns {
			line = d.appendCell(line, grid.Cell{Row: row, Column: column}, width)
		}
	}
	return line
}
