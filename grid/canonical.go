package grid

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
)

// latinSide is the largest Latin square that has a canonical form here. With no boxes
// to keep columns together, the orders to try grow as the factorial of the side.
const latinSide = 7

var minlexes = sync.Pool{New: func() any { return new(minlex) }}

// Canonical returns the minlex form of a puzzle, which equivalent puzzles share and no
// others do. Of all the ways to reorder bands, stacks and the lines within them, to
// rename the values and, if the boxes are square, to transpose, it is the one that
// reads lowest row by row, with a blank lowest of all. A stored solution is
// rearranged with it.
//
// It takes a square of side 9 or less with boxes, or 7 or less without, that has
// nothing but givens. For any other it returns an [*InputError].
func (p *Puzzle) Canonical() (*Puzzle, error) {
	if err := cmp.Or(p.Validate(), p.ValidateSolution()); err != nil {
		return nil, err
	}
	m := minlexes.Get().(*minlex)
	defer minlexes.Put(m)
	if err := m.prepare(p); err != nil {
		return nil, &InputError{p.Source, fmt.Errorf("no canonical form: %w", err)}
	}
	lowest := m.search()
	canonical := &Puzzle{Shape: p.Shape, Givens: lowest.apply(p.Givens), Notes: p.Notes, Source: p.Source}
	if p.Notes.Solution != nil {
		canonical.Notes.Solution = lowest.apply(p.Notes.Solution)
	}
	return canonical, nil
}

// prepare takes a valid puzzle, or says why it cannot.
func (m *minlex) prepare(p *Puzzle) error {
	m.side, m.box = p.Values, p.Box
	latin := min(p.Box.Rows, p.Box.Columns) <= 1
	if latin {
		m.box = Box{m.side, m.side}
	}
	switch {
	case !p.Plain():
		return errors.New("the grid is not a plain square of rows, columns and boxes")
	case len(p.Statements) > 0:
		return fmt.Errorf("reordering the grid would not keep the rule %q", p.Statements[0].Text)
	case p.Objective != nil:
		return errors.New("reordering the grid would not keep its profits")
	case len(p.Notes.Unread) > 0 || len(p.Notes.Drawings) > 0:
		return errors.New("reordering the grid would not keep its drawings, or the rules that were not read")
	case m.side > minlexSide || latin && m.side > latinSide:
		return fmt.Errorf("the side is %d, and the limit is %d, or %d without boxes", m.side, minlexSide, latinSide)
	case !m.load(p.Givens):
		return p.Clash()
	}
	return nil
}
