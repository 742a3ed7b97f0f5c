package setter

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/technique"
)

// Goal says what puzzles to set. Its fields are as in solve.Recipe. Once it is
// prepared, goroutines may share it.
type Goal struct {
	Template             *grid.Puzzle
	Killer, Jigsaw       bool
	Rated                bool
	MinRating, MaxRating grid.Rating
	Symmetry             string
	Difficulty           grid.Difficulty
	MinClues, MaxClues   int
	Effort               int64

	cells  []grid.Cell
	orbits [][]grid.Cell
	// rules is the template as the techniques read it, if its puzzles are to be graded.
	rules *technique.Rules
}

// difficulties has the easiest first.
var difficulties = []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard, grid.Expert}

// Prepare lays the symmetry over the template, which must be valid, and reports a
// goal that is malformed or plainly out of reach.
func (g *Goal) Prepare(ctx context.Context) (err error) {
	g.cells = g.Template.Cells()
	switch {
	case g.Template.Layered():
		return errors.New("puzzles with extra cells, or regions to be found, cannot be generated")
	case g.Difficulty != "" && !slices.Contains(difficulties, g.Difficulty):
		return fmt.Errorf("%q is not a difficulty: choose from easy, medium, hard, expert", g.Difficulty)
	case g.MinClues < 0 || g.MinClues > g.MaxClues:
		return fmt.Errorf("%d to %d is not a range of clues", g.MinClues, g.MaxClues)
	case g.MinClues > len(g.cells):
		return fmt.Errorf("%d clues do not fit in %d cells", g.MinClues, len(g.cells))
	case g.MinRating < 0 || g.MaxRating != 0 && g.MinRating > g.MaxRating:
		return fmt.Errorf("%v to %v is not a range of ratings", g.MinRating, g.MaxRating)
	case !technique.Occurs(g.MinRating, g.MaxRating):
		return fmt.Errorf("no technique %s", g.ratings())
	case g.Jigsaw && (!g.Template.Plain() || g.Template.Values < leastJigsaw):
		return fmt.Errorf("a jigsaw is made from a single square grid of side %d or more", leastJigsaw)
	case (g.Jigsaw || g.Killer) && g.Template.Values > mostForPartitions:
		return fmt.Errorf("killers and jigsaws are made up to a side of %d", mostForPartitions)
	case g.Killer && g.aimsAtRating():
		return errors.New("a killer has no rating, as the techniques do not cover sums: ask for a difficulty")
	case g.Killer && g.Symmetry != "" && g.Symmetry != "none" && g.MaxClues == 0:
		return errors.New("a symmetry arranges the givens, and a killer has none unless a number of clues is asked for")
	}
	if err := g.readRules(ctx); err != nil {
		return err
	}
	if g.orbits, err = orbits(g.Template.Shape, g.Symmetry); err != nil {
		return err
	}
	return g.fitOrbits()
}

// The sides of the grids that are cut into regions or cages. A larger one takes too
// long to fill or to prove.
const leastJigsaw, mostForPartitions = 3, 16

func (g *Goal) aimsAtRating() bool { return g.MinRating > 0 || g.MaxRating > 0 }

// readRules sets rules if they are wanted. A template that the techniques do not
// cover is an error only if the goal aims at a rating.
func (g *Goal) readRules(ctx context.Context) (err error) {
	if g.Killer || !g.Rated && !g.aimsAtRating() {
		return nil
	}
	if g.rules, err = technique.Read(context.WithoutCancel(ctx), g.Template); err != nil && g.aimsAtRating() {
		return fmt.Errorf("these puzzles have no rating: %w", err)
	}
	return nil
}

// allows reports whether a grade is no harder than the goal's ratings.
func (g *Goal) allows(grade grid.Grade) bool {
	return g.MaxRating == 0 || grade.Rating <= g.MaxRating && !grade.AtLeast
}

// demands words what a puzzle must meet, beyond being unique.
func (g *Goal) demands() string {
	var demands []string
	if g.Difficulty != "" {
		demands = append(demands, "is "+string(g.Difficulty))
	}
	if g.aimsAtRating() {
		demands = append(demands, g.ratings())
	}
	if g.MaxClues > 0 {
		demands = append(demands, "has "+g.clues())
	}
	return strings.Join(demands, " and ")
}

func (g *Goal) ratings() string {
	switch g.MaxRating {
	case 0:
		return fmt.Sprintf("is rated %v or more", g.MinRating)
	case g.MinRating:
		return fmt.Sprintf("is rated %v", g.MinRating)
	}
	return fmt.Sprintf("is rated from %v to %v", g.MinRating, g.MaxRating)
}

func (g *Goal) clues() string {
	if g.MinClues == g.MaxClues {
		return fmt.Sprintf("exactly %d clues", g.MaxClues)
	}
	return fmt.Sprintf("%d to %d clues", g.MinClues, g.MaxClues)
}

// fitOrbits refuses a range of clues that no choice of whole orbits adds up to.
func (g *Goal) fitOrbits() error {
	if g.MaxClues == 0 {
		return nil
	}
	bySize := map[int]int{}
	for _, orbit := range g.orbits {
		bySize[len(orbit)]++
	}
	// Bit n of totals says that some orbits have n cells between them.
	totals := big.NewInt(1)
	for size, left := range bySize {
		for run := 1; left > 0; left, run = left-run, min(2*run, left-run) {
			totals.Or(totals, new(big.Int).Lsh(totals, uint(run*size)))
		}
	}
	if totals.Rsh(totals, uint(g.MinClues)); int(totals.TrailingZeroBits()) > g.MaxClues-g.MinClues {
		return fmt.Errorf("no pattern with the symmetry %s has %s: the next count that fits is %d", g.Symmetry, g.clues(), g.MinClues+int(totals.TrailingZeroBits()))
	}
	return nil
}
