// Package backtrack searches small grids on bit masks, always filling the place
// with the fewest candidates. It learns nothing from a dead end, so it is the
// fastest engine while the search tree is small or full of solutions, and a
// poor one beyond: give it a budget.
//
// [Classic] is tuned for the 9x9 sudoku. [General] takes any grid of houses.
package backtrack

import (
	"context"
	"math/bits"
)

// Digits is a 9x9 grid in reading order: 1 to 9, or 0 for an empty cell.
type Digits [81]uint8

// Marks holds the candidates of a 9x9 grid in reading order. Bit 0 is the 1.
type Marks [81]uint16

// Limits bound a search. Zero means no limit.
type Limits struct {
	// Solutions ends the search when that many are found.
	Solutions uint64
	// Budget ends the search after that many guesses in a row without a solution.
	Budget int64
}

// Outcome tells how far a search came.
type Outcome struct {
	// Count is the number of solutions found.
	Count uint64
	// Exhausted reports that there are no others.
	Exhausted bool
	Guesses   int64
}

// pollEvery is the number of guesses between two looks at the context: about
// a millisecond of work.
const pollEvery = 1024

// tally applies the limits to a running search.
type tally struct {
	Outcome
	limits       Limits
	lastSolution int64 // Guesses at that time
}

// guess counts one, and reports whether the search may go on.
func (t *tally) guess(ctx context.Context) bool {
	if t.limits.Budget > 0 && t.Guesses-t.lastSolution >= t.limits.Budget {
		return false
	}
	t.Guesses++
	return t.Guesses%pollEvery != 0 || ctx.Err() == nil
}

// solution counts one, and reports whether more are wanted.
func (t *tally) solution() bool {
	t.Count++
	t.lastSolution = t.Guesses
	return t.Count != t.limits.Solutions
}

// Classic searches 9x9 sudokus without allocating. The zero value is ready, and
// serves one goroutine for any number of puzzles.
type Classic struct {
	// First and Second are the first two solutions of the last search, as far
	// as it found any.
	First, Second Digits
	// Visit, if set, sees each solution, and ends the search by returning false.
	// It must not keep the pointer.
	Visit func(*Digits) bool

	portable bool // keeps to pure Go, whatever the processor has
	later    Digits
	stack    [82]board // each level has filled at least one more cell
}

// Search looks for the grids that hold the givens and keep to the marks, which
// may be nil. Givens may clash, but none may be above 9. Every processor finds
// the same solutions in the same order.
func (c *Classic) Search(ctx context.Context, givens *Digits, marks *Marks, limits Limits) Outcome {
	t := tally{limits: limits}
	c.stack[0].load(givens, marks)
	for depth := 0; depth >= 0; {
		b := &c.stack[depth]
		choice := c.examine(b)
		switch choice {
		case deadEnd:
			depth--
			continue
		case solved:
			if more := t.solution(); !c.record(b, t.Count) || !more {
				return t.Outcome
			}
			depth--
			continue
		case noPair:
			choice = b.withoutPair()
		}
		if !t.guess(ctx) {
			return t.Outcome
		}
		depth++
		b.branch(choice, &c.stack[depth])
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
	for digit := range b {
		for band := range 3 {
			// A solved band holds the digit three times.
			word := b[digit][band]
			for range 3 {
				digits[cellAt[band*32+bits.TrailingZeros32(word)]] = uint8(digit + 1)
				word &= word - 1
			}
		}
	}
	return c.Visit == nil || c.Visit(digits)
}
