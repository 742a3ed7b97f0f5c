package grid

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
