package solve

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/encoder"
	"github.com/gridsat/gridsat/sat"
)

// A puzzle that misses the recipe is thrown away. The tries for one puzzle are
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

// setter makes one puzzle.
type setter struct {
	*generator
	*prober
	random *rand.Rand
	result *grid.Result
}

// start returns the template with a random solution as its givens, or nil if it
// has none.
func (s *setter) start(ctx context.Context) (*grid.Puzzle, error) {
	solution, err := s.fill(ctx, s.template, s.random)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		s.result.Status, s.result.Reason = grid.None, "no grid of this shape meets these rules"
		return nil, nil
	}
	puzzle := s.template.Clone()
	puzzle.Givens = solution.Clone()
	s.result.Solution, s.result.Clues, s.result.Difficulty = solution, &grid.Clues{Puzzle: puzzle}, ""
	return puzzle, nil
}

func (s *setter) benchmark(ctx context.Context) error {
	puzzle, err := s.start(ctx)
	if puzzle == nil {
		return err
	}
	blanks := len(s.cells) - int(math.Round(s.Given*float64(len(s.cells))))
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

func (s *setter) set(ctx context.Context) error {
	tries := min(max(int(tryWork/math.Pow(float64(len(s.cells)), 3)), minTries), maxTries)
	if s.takesClassic(s.template) {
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

func (s *setter) pickyTries() int {
	switch {
	case s.MaxClues > 0 || s.Effort > 0 || len(s.cells) > smallCells:
		return 0
	case s.takesClassic(s.template):
		return pickyClassic
	}
	return pickySmall
}

func (s *setter) meets(picky bool) bool {
	clues := s.result.Clues
	return (clues.Minimal || !picky) && (s.MaxClues == 0 || clues.Puzzle.Givens.Filled() <= s.MaxClues) &&
		(s.Difficulty == "" || s.result.Difficulty == s.Difficulty)
}

// cut takes the givens of a full grid away, orbit by orbit. Unless it is picky,
// it keeps those without which the puzzle would be too hard.
func (s *setter) cut(ctx context.Context, puzzle *grid.Puzzle, picky bool) (err error) {
	thinner, release := s.thin(puzzle, s.result.Solution, s.Effort)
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
		s.result.Difficulty, err = encoder.Rate(ctx, puzzle)
	}
	return err
}

// dropUpTo removes the givens if the ladder of that difficulty still finishes
// the puzzle, which also proves it unique.
func (t *thinner) dropUpTo(ctx context.Context, limit grid.Difficulty, cells []grid.Cell) (dropped bool, err error) {
	erase(t.puzzle.Givens, cells)
	difficulty, err := encoder.Rate(ctx, t.puzzle)
	order := grid.Difficulties()
	if dropped = err == nil && slices.Index(order, difficulty) <= slices.Index(order, limit); !dropped {
		t.restore(cells...)
	}
	return dropped, err
}

// needsAll reports whether each given is proved to be needed.
func (t *thinner) needsAll(ctx context.Context, cells []grid.Cell) (bool, error) {
	for _, cell := range cells {
		if t.puzzle.Givens.At(cell) == 0 {
			continue
		}
		t.puzzle.Givens[cell.Row][cell.Column] = 0
		status, err := t.differAt(ctx, cell)
		if t.restore(cell); status != sat.Satisfiable {
			return false, err
		}
	}
	return true, nil
}
