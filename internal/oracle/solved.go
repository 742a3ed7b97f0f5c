package oracle

import (
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Solved is a random puzzle or schedule, with the answers of brute force.
type Solved struct {
	Puzzle *grid.Puzzle
	// Shape names the puzzle's shape in a report.
	Shape string
	// Solutions are in lexical order. Worths has the worth of each, if there is an objective.
	Solutions []grid.Grid
	Worths    []Worth
	// Problem and Names are set for a schedule.
	Problem *schedule.Problem
	Names   *schedule.Names
}

// Index finds a grid among the solutions.
func (s *Solved) Index(g grid.Grid) (index int, found bool) {
	return slices.BinarySearchFunc(s.Solutions, g, compareGrids)
}

// Ranking returns the worths of the solutions, the best first.
func (s *Solved) Ranking() []Worth {
	return slices.SortedFunc(slices.Values(s.Worths), func(a, b Worth) int { return slices.Compare(a.Rank, b.Rank) })
}

// SolvedSchedule draws a [Problem], and judges each of its [Timetables].
func SolvedSchedule(random *rand.Rand) (*Solved, error) {
	p := Problem().Example(random.Int())
	plan, err := p.Compile()
	if err != nil {
		return nil, err
	}
	s := &Solved{Puzzle: plan.Puzzle, Shape: "schedule", Problem: p, Names: plan.Names}
	if p.Roster() {
		s.Shape = "roster"
	}
	for g := range Timetables(p) {
		if worth, valid := Judge(p, plan, g); valid {
			s.Solutions = append(s.Solutions, g.Clone())
			s.Worths = append(s.Worths, worth)
		}
	}
	return s, nil
}

// SolvedPuzzle draws a puzzle of any shape, with rules of any kind. About as many have
// no solution as have one, or several. Half of them have an objective.
func SolvedPuzzle(random *rand.Rand) *Solved {
	board, addRules := pick(random, boards), (*draft).addRules
	switch random.IntN(10) {
	case 0:
		addRules = func(*draft) {} // houses alone, which have engines of their own
	case 1:
		addRules = (*draft).addSums
	case 2:
		board, addRules = pick(random, variantBoards), (*draft).addLongRules
	}
	d := newDraft(random, board.shape, board.blanks)
	addRules(d)
	d.narrow()
	s := &Solved{Puzzle: d.puzzle, Shape: board.name, Solutions: d.left}
	if random.IntN(2) == 0 {
		s.price(random)
	}
	return s
}

// price gives the puzzle terms that tie, that are everyday or that near the limit. Some
// are for the same candidate.
func (s *Solved) price(random *rand.Rand) {
	const mostTerms = 64
	size := pick(random, []int64{1, 100, grid.MaxTotal / mostTerms})
	objective, cells := &grid.Objective{}, s.Puzzle.AllCells()
	for range random.IntN(mostTerms + 1) {
		cell := pick(random, cells)
		value := 1 + random.IntN(s.Puzzle.ValuesOf(cell))
		objective.Terms = append(objective.Terms, grid.Term{Cell: cell, Value: value, Amount: random.Int64N(2*size+1) - size})
	}
	s.Puzzle.Objective = objective
	for _, solution := range s.Solutions {
		profit := objective.Profit(solution)
		s.Worths = append(s.Worths, Worth{Profit: profit, Rank: []int64{-profit}})
	}
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }
