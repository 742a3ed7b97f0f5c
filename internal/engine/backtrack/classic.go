package backtrack

import (
	"context"

	"github.com/gridsat/gridsat/grid"
)

// IsClassic reports whether the shape is the one that [Classic] searches.
func IsClassic(s grid.Shape) bool {
	return s.Values == 9 && s.Box == grid.Box{Rows: 3, Columns: 3} && s.Plain()
}

// Marks holds the candidates of a 9x9 grid in reading order. Bit 0 is the 1.
type Marks [81]uint16

// Classic searches 9x9 sudokus without allocating. The zero value is ready, and
// serves one goroutine for any number of puzzles.
type Classic struct {
	// First and Second are the first two solutions of the last search, as far
	// as it found any.
	First, Second grid.Digits
	// Visit, if set, sees each solution, and ends the search by returning false.
	// It must not keep the pointer.
	Visit func(*grid.Digits) bool

	portable bool // keeps to pure Go, whatever the processor has
	later    grid.Digits
	levels   int
	stack    [82]board // each level has filled at least one more cell
}

// Search looks for the grids that hold the givens and keep to the marks, which
// may be nil. Givens may clash, but none may be above 9. Every processor finds
// the same solutions in the same order.
func (c *Classic) Search(ctx context.Context, givens *grid.Digits, marks *Marks, limits Limits) Outcome {
	c.Start(givens, marks)
	return c.Resume(ctx, limits)
}

// Start sets the puzzle for [Classic.Resume].
func (c *Classic) Start(givens *grid.Digits, marks *Marks) {
	c.stack[0].load(givens, marks)
	c.levels = 1
}

// Resume is a search for the solutions that are not found yet. Its limits and its
// outcome count from zero.
func (c *Classic) Resume(ctx context.Context, limits Limits) Outcome {
	t := meter{limits: limits}
	for c.levels > 0 {
		b := &c.stack[c.levels-1]
		choice := c.examine(b)
		switch choice {
		case deadEnd:
			c.levels--
			continue
		case solved:
			c.levels--
			if more := t.solution(); !c.record(b, t.Count) || !more {
				return t.Outcome
			}
			continue
		case noPair:
			choice = b.withoutPair()
		}
		if !t.guess(ctx) {
			return t.Outcome
		}
		b.branch(choice, &c.stack[c.levels])
		c.levels++
	}
	t.Exhausted = true
	return t.Outcome
}

func (c *Classic) examine(b *board) choice {
	if vectorised && !c.portable {
		return examineVector(b, &peers)
	}
	return b.examine()
}

// record hands over the nth solution, and reports whether to go on.
func (c *Classic) record(b *board, nth uint64) bool {
	digits := &c.later
	switch {
	case nth == 1:
		digits = &c.First
	case nth == 2:
		digits = &c.Second
	case c.Visit == nil:
		return true
	}
	b.store(digits)
	return c.Visit == nil || c.Visit(digits)
}
