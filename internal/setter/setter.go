// Package setter makes puzzles: it fills a grid at random, and takes clues away
// or adds them until the solution is the only one.
package setter

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
	"github.com/gridsat/gridsat/internal/technique"
)

// A puzzle that misses the goal is thrown away. The tries for one puzzle are
// tryWork divided by the cube of the cells. A bare 9x9 is far quicker than the rest.
const (
	tryWork            = 1e9
	minTries, maxTries = 20, 1000
	classicTries       = 10_000
	// ratedTries allows for ratings such as the swordfish's, which about one 9x9 in
	// ten thousand has.
	ratedTries = 200_000
)

// One try in capEvery rates the puzzle after each clue that it removes, to keep it below the
// goal's rating. That is the only way to the lowest ratings, and is ten times as slow.
const capEvery = 16

// The first tries also insist on a minimal puzzle, which under a symmetry or an
// easy rating is a matter of luck. Only small grids can afford them.
const (
	pickyClassic = 1000
	pickySmall   = 30
	smallCells   = 81
)

// Setter makes one puzzle.
type Setter struct {
	*Goal
	prober *analysis.Prober
	random *rand.Rand
	result *grid.Result
	// grader is the goal's rules, or those of the jigsaw in hand.
	grader *technique.Rules
}

// New returns a setter for a prepared goal, which the prober's seed and the number
// decide. It keeps result up to date as it goes, so that a stop leaves a partial answer.
func New(goal *Goal, prober *analysis.Prober, number uint64, result *grid.Result) *Setter {
	return &Setter{goal, prober, rand.New(rand.NewPCG(prober.Seed, number)), result, goal.rules}
}

// start returns a puzzle with the goal's rules and a random solution as its givens,
// or nil if there is none.
func (s *Setter) start(ctx context.Context) (*grid.Puzzle, error) {
	puzzle, solution, err := s.draw(ctx)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		s.result.Status, s.result.Reason = grid.None, "no grid of this shape meets these rules"
		return nil, nil
	}
	if s.Killer {
		if puzzle, err = s.cage(ctx, puzzle, solution); err != nil {
			return nil, err
		}
	}
	puzzle.Givens = solution.Clone()
	s.result.Solution, s.result.Clues = solution, &grid.Clues{Puzzle: puzzle}
	s.result.Difficulty, s.result.Grade = "", grid.Grade{}
	return puzzle, nil
}

// draw returns a copy of the template, with its own regions if it is to be a jigsaw,
// and a random solution if it has any.
func (s *Setter) draw(ctx context.Context) (puzzle *grid.Puzzle, solution grid.Grid, err error) {
	if !s.Jigsaw {
		solution, err = fill(ctx, s.prober, s.Template, s.random)
		return s.Template.Clone(), solution, err
	}
	if puzzle, solution, err = s.drawJigsaw(ctx); err == nil && s.rules != nil {
		s.grader, err = technique.Read(ctx, puzzle)
	}
	return puzzle, solution, err
}

// Benchmark makes a grid with that share of its cells given. It need not be unique.
func (s *Setter) Benchmark(ctx context.Context, given float64) error {
	puzzle, err := s.start(ctx)
	if puzzle == nil {
		return err
	}
	blanks := len(s.cells) - int(math.Round(given*float64(len(s.cells))))
	for _, orbit := range shuffled(s.random, s.orbits) {
		if len(orbit) <= blanks {
			blanks -= len(orbit)
			erase(puzzle.Givens, orbit)
		}
	}
	s.result.Status = grid.Solved
	return nil
}

func erase(g grid.Grid, cells []grid.Cell) {
	for _, cell := range cells {
		g[cell.Row][cell.Column] = 0
	}
}

// Set makes a unique puzzle that meets the goal.
func (s *Setter) Set(ctx context.Context) error {
	tries := s.tries()
	for try := range tries {
		puzzle, err := s.start(ctx)
		if puzzle == nil {
			return err
		}
		picky := try < s.pickyTries()
		capped := !picky && (s.capsDifficulty() || s.MaxRating > 0 && try%capEvery == 0)
		if err := s.cut(ctx, puzzle, picky, capped); err != nil {
			return err
		}
		if s.meets(picky) {
			s.result.Status = grid.Unique
			return nil
		}
	}
	return fmt.Errorf("none of %d tries gave a puzzle that %s: allow more clues, or another difficulty or rating", tries, s.demands())
}

func (s *Setter) tries() int {
	switch {
	case s.isClassic() && s.aimsAtRating():
		return ratedTries
	case s.isClassic():
		return classicTries
	}
	return min(max(int(tryWork/math.Pow(float64(len(s.cells)), 3)), minTries), maxTries)
}

func (s *Setter) isClassic() bool {
	return !s.Killer && !s.Jigsaw && takesClassic(s.prober, s.Template)
}

func (s *Setter) pickyTries() int {
	switch {
	case s.MaxClues > 0 || s.Effort > 0 || len(s.cells) > smallCells:
		return 0
	case s.isClassic():
		return pickyClassic
	}
	return pickySmall
}

func (s *Setter) meets(picky bool) bool {
	clues := s.result.Clues
	return (clues.Minimal || !picky) && (s.MaxClues == 0 || clues.Puzzle.Givens.Filled() <= s.MaxClues) &&
		(s.Difficulty == "" || s.result.Difficulty == s.Difficulty) &&
		s.result.Grade.Rating >= s.MinRating && s.allows(s.result.Grade)
}

// cut takes the givens of a full grid away, orbit by orbit. If it is capped,
// it keeps those without which the puzzle would be too hard.
func (s *Setter) cut(ctx context.Context, puzzle *grid.Puzzle, picky, capped bool) (err error) {
	if s.Killer && !capped && s.MaxClues == 0 {
		erase(puzzle.Givens, s.cells)
		s.result.Clues.Minimal = true
		return s.rate(ctx, puzzle)
	}
	thinner, release := newThinner(s.prober, puzzle, s.result.Solution, s.Effort)
	defer release()
	left, least := len(s.cells), s.MinClues+s.random.IntN(max(min(s.MaxClues, len(s.cells))-s.MinClues, 0)+1)
	// A given is proved to be needed only if it was tried alone, and for uniqueness.
	proved := !capped && len(s.orbits) == len(s.cells)
	for done, orbit := range shuffled(s.random, s.orbits) {
		thinner.progress(done, len(s.orbits))
		dropped := false
		switch {
		case left-len(orbit) < least:
			proved = false
		case capped:
			dropped, err = s.dropUnlessTooHard(ctx, thinner, orbit)
		default:
			dropped, err = thinner.dropGivens(ctx, orbit...)
		}
		if err != nil {
			s.result.Clues = thinner.clues(false)
			return err
		}
		if dropped {
			left -= len(orbit)
		}
	}
	if !proved && thinner.unsettled == 0 {
		proved, err = thinner.needsAll(ctx, s.cells)
	}
	if s.result.Clues = thinner.clues(proved); err == nil && (s.result.Clues.Minimal || !picky) {
		err = s.rate(ctx, puzzle)
	}
	return err
}

func (s *Setter) capsDifficulty() bool { return s.Difficulty != "" && s.Difficulty != grid.Expert }

// dropUnlessTooHard removes the givens if the puzzle stays unique, and no harder than
// the goal.
func (s *Setter) dropUnlessTooHard(ctx context.Context, t *thinner, cells []grid.Cell) (dropped bool, err error) {
	if s.capsDifficulty() {
		dropped, err = t.dropUpTo(ctx, s.Difficulty, cells)
	} else {
		dropped, err = t.dropGivens(ctx, cells...)
	}
	if !dropped || s.MaxRating == 0 {
		return dropped, err
	}
	grade, err := s.grade(ctx, t.puzzle)
	if err != nil || !s.allows(grade) {
		t.restore(cells...)
		return false, err
	}
	return true, nil
}

// grade gives up on a puzzle once it is known to be too hard.
func (s *Setter) grade(ctx context.Context, puzzle *grid.Puzzle) (grid.Grade, error) {
	return technique.New(s.grader, puzzle.Givens, s.result.Solution).Rate(ctx, s.MaxRating)
}

// rate gives the result its difficulty, and its grade if one is wanted.
func (s *Setter) rate(ctx context.Context, puzzle *grid.Puzzle) (err error) {
	if s.result.Difficulty, err = encode.Rate(ctx, puzzle); err == nil && s.grader != nil {
		s.result.Grade, err = s.grade(ctx, puzzle)
	}
	return err
}
