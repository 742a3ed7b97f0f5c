// Package backtrack searches small grids on bit masks, always filling the place
// with the fewest candidates. It learns nothing from a dead end, so it is the
// fastest engine while the search tree is small or full of solutions, and a
// poor one beyond: give it a budget.
//
// [Classic] is tuned for the 9x9 sudoku. [General] takes any grid of houses.
package backtrack

import (
	"context"
	"sync/atomic"
)

// Limits bound a search. Zero means no limit.
type Limits struct {
	// Solutions ends the search when that many are found.
	Solutions uint64
	// Budget ends the search after that many guesses in a row without a solution,
	// unless it has found [Plenty].
	Budget int64
	// Counted, if set, follows the count for another goroutine to read.
	Counted *atomic.Uint64
}

// Plenty is the number of solutions that lifts a budget: an engine that needs a
// clause to block each of them would be slower still.
const Plenty = 1000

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

// meter applies the limits to a running search.
type meter struct {
	Outcome
	limits       Limits
	lastSolution int64 // Guesses at that time
}

// guess counts one, and reports whether the search may go on.
func (m *meter) guess(ctx context.Context) bool {
	if m.limits.Budget > 0 && m.Guesses-m.lastSolution >= m.limits.Budget && m.Count < Plenty {
		return false
	}
	m.Guesses++
	return m.Guesses%pollEvery != 0 || m.poll(ctx)
}

func (m *meter) poll(ctx context.Context) bool {
	if m.limits.Counted != nil {
		m.limits.Counted.Store(m.Count)
	}
	return ctx.Err() == nil
}

// solution counts one, and reports whether more are wanted.
func (m *meter) solution() bool {
	m.Count++
	m.lastSolution = m.Guesses
	return m.Count != m.limits.Solutions
}
