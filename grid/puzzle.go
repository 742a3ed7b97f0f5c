package grid

import (
	"fmt"
	"slices"
)

// Puzzle is a shape and what the user said about it. Nothing in this module
// changes a puzzle that it is given, so goroutines may share one.
type Puzzle struct {
	Shape
	// Givens has a value, or 0, for every cell. It has [Shape.Height] rows.
	Givens Grid
	// Statements holds everything else that the user said.
	Statements []Statement
	// Objective is nil unless some solutions are worth more than others.
	Objective *Objective
	Notes     Notes
	// Source is where the puzzle starts. RowLines has the line of each row of
	// givens, if they do not all stand on that one.
	Source   Source
	RowLines []int

	// sparesMarks is set once [Puzzle.Add] has a negative rule to keep up to date.
	sparesMarks bool
}

// Statement is one thing that the user said, such as a pencil mark, a cage or
// a schedule rule. It holds when all of its rules do.
type Statement struct {
	// Text is the statement in the user's terms: "r1c2 is 5".
	Text   string
	Source Source
	Rules  []Rule
}

// New returns a puzzle with no givens.
func New(shape Shape) (*Puzzle, error) {
	if err := shape.validate(); err != nil {
		return nil, &InputError{Err: err}
	}
	return &Puzzle{Shape: shape, Givens: shape.NewGrid()}, nil
}

// FromRows returns the square puzzle with these givens, 0 for an empty cell,
// and the default box. Set its Box to choose another, or none.
func FromRows(rows [][]int) (*Puzzle, error) {
	puzzle := &Puzzle{Shape: Square(len(rows)), Givens: Grid(rows).Clone()}
	if err := puzzle.Validate(); err != nil {
		return nil, err
	}
	return puzzle, nil
}

// Clone returns a puzzle whose givens and list of statements can be changed
// without touching p.
func (p *Puzzle) Clone() *Puzzle {
	clone := *p
	clone.Givens = p.Givens.Clone()
	clone.Statements = slices.Clone(p.Statements)
	return &clone
}

// Limit states that a cell holds one of the candidates, as pencil marks do.
func (p *Puzzle) Limit(cell Cell, candidates ...int) {
	p.Statements = append(p.Statements, p.oneOf(cell, slices.Clone(candidates)))
}

// Given returns the given in a cell as a statement.
func (p *Puzzle) Given(cell Cell) Statement { return p.oneOf(cell, []int{p.Givens.At(cell)}) }

func (p *Puzzle) oneOf(cell Cell, values []int) Statement {
	return Statement{
		Text:   fmt.Sprintf("%s is %s", p.Name(cell), p.alternatives(values)),
		Source: p.rowSource(cell.Row),
		Rules:  []Rule{{Kind: Allow, Cells: []Cell{cell}, Values: values}},
	}
}

func (p *Puzzle) rowSource(row int) Source {
	if row >= 0 && row < len(p.RowLines) {
		return Source{p.Source.File, p.RowLines[row]}
	}
	return p.Source
}

// Validate returns an [*InputError] if the puzzle is malformed. A puzzle with
// no solution, even one whose givens clash, is well formed.
func (p *Puzzle) Validate() error {
	if err := p.validate(); err != nil {
		return &InputError{p.Source, err}
	}
	if err := p.Givens.fits(p.Height(), p.Columns); err != nil {
		return &InputError{p.Source, err}
	}
	gapless := p.Subgrids == nil && !p.Layered()
	for row, values := range p.Givens {
		for column, value := range values {
			if gapless && uint(value) <= uint(p.Values) || value == 0 {
				continue
			}
			if err := p.validatePlacing(Cell{row, column}, value); err != nil {
				return &InputError{p.rowSource(row), err}
			}
		}
	}
	for _, statement := range p.Statements {
		for _, rule := range statement.Rules {
			if err := rule.validate(p.Shape); err != nil {
				return &InputError{statement.Source, fmt.Errorf("%s: %w", statement.Text, err)}
			}
		}
	}
	if err := p.Objective.validate(p.Shape); err != nil {
		return &InputError{p.Source, err}
	}
	return nil
}

func (s Shape) validatePlacing(cell Cell, value int) error {
	if !s.Includes(cell) {
		return fmt.Errorf("%v is not a cell of this puzzle", cell)
	}
	if value < 1 || value > s.ValuesOf(cell) {
		return fmt.Errorf("%s holds %d, and values run from %d to %d", s.Name(cell), s.Digit(value), s.Lowest(), s.Digit(s.ValuesOf(cell)))
	}
	return nil
}
