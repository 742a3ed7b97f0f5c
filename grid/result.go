package grid

import "time"

// Status is the verdict on a puzzle.
type Status string

// The verdicts. A search that was cut short is Unknown or, if it optimises and
// has a solution, Feasible. It is never None or Unique.
const (
	Solved   Status = "solved"
	Unique   Status = "unique"
	Multiple Status = "multiple"
	None     Status = "none"
	Exact    Status = "exact"
	AtLeast  Status = "at-least"
	Valid    Status = "valid"
	Invalid  Status = "invalid"
	Optimal  Status = "optimal"
	Feasible Status = "feasible"
	Unknown  Status = "unknown"
)

// Stop says what cut a search short.
type Stop string

// The causes of a stop: the context's deadline, or its cancellation.
const (
	Timeout     Stop = "timeout"
	Interrupted Stop = "interrupted"
)

// Result answers one question about one puzzle. Each solution in it has passed
// [Puzzle.Verify]. Fields that do not apply are zero.
type Result struct {
	Status Status
	// Readable is set if Status is Unknown only because the puzzle may have rules that
	// could not be read. It is the status by the other rules, as are the fields below.
	Readable Status
	// Solution is the first solution found, or the best. Other is a second one.
	Solution, Other Grid
	// Count is the number of distinct solutions found.
	Count uint64
	// Profit is what Solution earns, and no solution earns more than Bound.
	// Both are in the units of the puzzle's Objective.
	Profit, Bound int64
	// Reason says why there is no solution, why a grid is invalid, or why a puzzle
	// has no Grade, where one sentence can.
	Reason   string
	Stopped  Stop
	Engine   string
	Warnings []string
	Stats    Stats

	// The answers to questions beyond solving.
	Explanation *Explanation
	Candidates  *Candidates
	Clues       *Clues
	Difficulty  Difficulty
	Grade       Grade
	// Steps is not nil if a hint was given. It is empty for a full grid.
	Steps []Step
}

// Stats tells what a search did.
type Stats struct {
	// Candidates is the number that presolve left open.
	Candidates int
	// Variables, Groups and Clauses give the size of the formula, if one was built.
	Variables, Groups, Clauses int
	// Conflicts counts the dead ends of complete engines, Moves the steps of
	// local search.
	Conflicts, Moves int64
	// The time spent in each phase.
	Presolve, Encode, Search time.Duration
}
