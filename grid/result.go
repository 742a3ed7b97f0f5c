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

// Explanation says why a puzzle has no solution, and how to give it one. Givens
// appear in it as statements, worded by [Puzzle.Given].
type Explanation struct {
	// Conflict lists statements that cannot hold together. It is empty if the
	// shape alone has no solution.
	Conflict []Statement
	// Minimal says that, with any one of Conflict left out, the rest can be met.
	Minimal bool
	// Repairs lists the statements whose removal alone restores a solution. Those
	// that leave a unique one come first.
	Repairs []Repair
	// AllRepairs says that no other statement is a repair.
	AllRepairs bool
	// Removal is set if there is no single repair. Without all of its statements
	// there is a solution.
	Removal []Statement
	// Smallest says that no fewer statements would do than those of Removal.
	Smallest bool
}

// Repair is a statement without which the puzzle has a solution.
type Repair struct {
	Statement
	// Leaves is Unique or Multiple, or Solved if the search was stopped before
	// it could tell.
	Leaves Status
	// Solution is the only one, if Leaves is Unique.
	Solution Grid
}

// Candidates lists values for each cell, by row and column, in rising order.
type Candidates struct {
	// Possible has the values that occur in some solution.
	Possible [][][]int
	// Undecided has those that a stopped search neither found nor ruled out. It
	// is nil if the search finished.
	Undecided [][][]int
	// Counts, if asked for, has the number of solutions for each value of Possible.
	// A count that equals Limit stands for that many or more.
	Counts [][][]uint64
	Limit  uint64
}

// Clues is a puzzle that was made by taking clues away or adding them.
type Clues struct {
	// Puzzle has exactly one solution, unless the result's status is Solved.
	Puzzle *Puzzle
	// Redundant lists what was taken from the original, and Suggested what was
	// added to it.
	Redundant, Suggested []Statement
	// Minimal says that every clue is proved to be needed. Where clues are
	// suggested, it speaks of those alone.
	Minimal bool
	// Unsettled counts the clues that stay because the search could not tell
	// whether they are needed.
	Unsettled int
}

// Difficulty names the simplest ladder of techniques that finishes a puzzle.
type Difficulty string

// Each difficulty adds a technique to those before it.
const (
	// Easy takes naked and hidden singles.
	Easy Difficulty = "easy"
	// Medium takes locked candidates.
	Medium Difficulty = "medium"
	// Hard takes naked and hidden subsets, of any size.
	Hard Difficulty = "hard"
	// Expert takes anything more, up to search.
	Expert Difficulty = "expert"
)
