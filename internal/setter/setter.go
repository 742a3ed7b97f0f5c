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
)

// A puzzle that misses the goal is thrown away. The tries for one puzzle are
// tryWork divided by the cube of the cells. A bare 9x9 is far quicker than the rest.
const (
	tryWork            = 1e9
	minTries, maxTries = 20, 1000
	classicTries       = 10_000
)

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
}

// New returns a setter for a prepared goal, which the prober's seed and the number
// decide. It keeps result true as it goes, so that a stop leaves a partial answer.
func New(goal *Goal, prober *analysis.Prober, number uint64, result *grid.Result) *Setter {
	return &Setter{goal, prober, rand.New(rand.NewPCG(prober.Seed, number)), result}
}

// start returns the template with a random solution as its givens, or nil if it
// has none.
func (s *Setter) start(ctx context.Context) (*grid.Puzzle, error) {
	solution, err := fill(ctx, s.prober, s.Template, s.random)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		s.result.Status, s.result.Reason = grid.None, "no grid of this shape meets these rules"
		return nil, nil
	}
	puzzle := s.Template.Clone()
	puzzle.Givens = solution.Clone()
	s.result.Solution, s.result.Clues, s.result.Difficulty = solution, &grid.Clues{Puzzle: puzzle}, ""
	return puzzle, nil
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
	tries := min(max(int(tryWork/math.Pow(float64(len(s.cells)), 3)), minTries), maxTries)
	if takesClassic(s.prober, s.Template) {
		tries = classicTries
	}
	for try := range tries {
		puzzle, err := s.start(ctx)
		if puzzle == nil {
			return err
		}
		picky := try < s.pickyTries()
		if err := s.cut(ctx, puzzle, picky); err != nil {
			return err
		}
		if s.meets(picky) {
			s.result.Status = grid.Unique
			return nil
		}
	}
	return fmt.Errorf("none of %d tries gave a puzzle that %s: allow more clues or another difficulty", tries, s.demands())
}

func (s *Setter) pickyTries() int {
	switch {
	case s.MaxClues > 0 || s.Effort > 0 || len(s.cells) > smallCells:
		return 0
	case takesClassic(s.prober, s.Template):
		return pickyClassic
	}
	return pickySmall
}

func (s *Setter) meets(picky bool) bool {
	clues := s.result.Clues
	return (clues.Minimal || !picky) && (s.MaxClues == 0 || clues.Puzzle.Givens.Filled() <= s.MaxClues) &&
		(s.Difficulty == "" || s.result.Difficulty == s.Difficulty)
}

// cut takes the givens of a full grid away, orbit by orbit. Unless it is picky,
// it keeps those without which the puzzle would be too hard.
func (s *Setter) cut(ctx context.Context, puzzle *grid.Puzzle, picky bool) (err error) {
	thinner, release := thin(s.prober, puzzle, s.result.Solution, s.Effort)
	defer release()
	capped := !picky && s.Difficulty != "" && s.Difficulty != grid.Expert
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
			dropped, err = thinner.dropUpTo(ctx, s.Difficulty, orbit)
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
		s.result.Difficulty, err = encode.Rate(ctx, puzzle)
	}
	return err
}
