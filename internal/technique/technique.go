// Package technique solves a puzzle as a person would, and rates it on the classic
// scale of Sudoku Explainer: at each step it takes the easiest technique that applies,
// and the rating is that of the hardest step.
//
// Every technique is written on houses, the sets of cells in which no value repeats,
// so it serves any size, jigsaw regions, diagonals and overlapping grids alike. Each
// has its own file, and the ladder lists them in order.
//
// The puzzle must be proved to have one solution, which loops and graves assume.
// Every step is checked against that solution before it is made.
package technique

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

const (
	// maxValues is the number of bits in a mask, and maxCells that of such a grid.
	maxValues = 64
	maxCells  = maxValues * maxValues
	// maxOpen is the most candidates on which the slow rungs are tried. A trace for
	// each of them takes memory by the square: 128 MB at most.
	maxOpen = 2000
	// nestedRating is where the chains within chains begin, which are not tried.
	nestedRating = 95
	// topRating ends the scale.
	topRating = 119
)

// rung is a technique, and the least rating that a step of it has.
type rung struct {
	least grid.Rating
	find  func(*graph) *step
}

// firstSlow is the rating of the first rung whose cost grows faster than the grid.
const firstSlow = 62

// ladder has the techniques in the order in which they are tried.
var ladder = []rung{
	{10, (*graph).lastCell},
	{12, (*graph).hiddenSingle},
	{17, (*graph).directLock},
	{20, func(g *graph) *step { return g.directHidden(2) }},
	{23, (*graph).nakedSingle},
	{25, func(g *graph) *step { return g.directHidden(3) }},
	{26, func(g *graph) *step { return first(g.lockedCandidates) }},
	{30, func(g *graph) *step { return first(g.nakedSubsets(2)) }},
	{32, func(g *graph) *step { return first(g.fish(2)) }},
	{34, func(g *graph) *step { return first(g.hiddenSubsets(2)) }},
	{36, func(g *graph) *step { return first(g.nakedSubsets(3)) }},
	{38, func(g *graph) *step { return first(g.fish(3)) }},
	{40, func(g *graph) *step { return first(g.hiddenSubsets(3)) }},
	{42, func(g *graph) *step { return g.wing(2) }},
	{44, func(g *graph) *step { return g.wing(3) }},
	{45, (*graph).uniqueLoop},
	{50, func(g *graph) *step { return first(g.nakedSubsets(4)) }},
	{52, func(g *graph) *step { return first(g.fish(4)) }},
	{54, func(g *graph) *step { return first(g.hiddenSubsets(4)) }},
	{56, (*graph).grave},
	{62, (*graph).alignedPair},
	{65, (*graph).simpleChain}, // builds the graph for those below
	{75, (*graph).alignedTriple},
	{75, (*graph).nishio},
	{80, (*graph).multipleChains},
	{85, (*graph).dynamicChains},
	{90, (*graph).dynamicPlus},
}

// gaps are the ratings from 1.0 up that no step has.
var gaps = []grid.Rating{11, 13, 14, 16, 18, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 63, 64}

// Occurs reports whether a step can have a rating in a range. A most of 0 sets no limit.
func Occurs(least, most grid.Rating) bool {
	rating := max(least, ladder[0].least)
	for slices.Contains(gaps, rating) {
		rating++
	}
	return rating <= min(cmp.Or(most, topRating), topRating)
}

// Solver walks one puzzle to its solution. It serves one goroutine, and one call.
type Solver struct {
	graph
	// ceiling is the rating above which no rung is tried.
	ceiling grid.Rating
	// marked says that there are fewer candidates than the filled cells leave.
	marked bool
}

// New returns a solver for a puzzle and its only solution.
func New(rules *Rules, givens, solution grid.Grid) *Solver {
	s := &Solver{graph: graph{board: newBoard(rules.layout)}, ceiling: math.MaxInt, marked: rules.allowed != nil}
	for number, cell := range s.cells {
		s.solution = append(s.solution, solution.At(cell)-1)
		if rules.allowed != nil {
			for value := range (s.marks[number] &^ rules.allowed[number]).all() {
				s.strike(candidate{number, value})
			}
		}
	}
	for number, cell := range s.cells {
		if value := givens.At(cell); value != 0 {
			s.fill(candidate{number, value - 1})
		}
	}
	return s
}

// rateWork bounds the literals that rating one puzzle may follow. The hardest 9x9s
// take a few hundredths of it, and it ends a large grid's rating within seconds.
const rateWork = 100_000_000

// Rate returns the hardest step, which is zero for a full grid. Where the techniques
// or the work run out, or a step must be above a ceiling other than 0, it stops and
// the grade is AtLeast.
func (s *Solver) Rate(ctx context.Context, ceiling grid.Rating) (hardest grid.Grade, err error) {
	if ceiling > 0 {
		s.ceiling = ceiling
	}
	err = s.walk(ctx, func(next *step) bool {
		if next.rating > hardest.Rating {
			hardest = next.grade()
		}
		hardest.AtLeast = next.technique == searchName || next.rating > s.ceiling || s.work > rateWork
		return !hardest.AtLeast
	})
	if err != nil {
		return grid.Grade{}, err
	}
	return hardest, nil
}

// Steps calls visit with each step, until it returns false. symbols has the text of
// each value.
func (s *Solver) Steps(ctx context.Context, symbols []string, visit func(grid.Step) bool) error {
	w := &words{s.layout, symbols}
	return s.walk(ctx, func(next *step) bool {
		published := w.publish(s.board, next)
		// Once a candidate has been struck out, even a single may rest on that.
		if next.rating >= firstMarked || s.marked && len(s.cells) <= alwaysMarked {
			published.Marks, s.marked = s.pencilMarks(), true
		}
		return visit(published)
	})
}

const (
	// firstMarked is the rating of the first technique that needs pencil marks.
	firstMarked = 26
	// alwaysMarked is the most cells for which the marks of every step are worth their memory.
	alwaysMarked = 25 * 25
)

// walk shows each step to visit, and then makes it.
func (s *Solver) walk(ctx context.Context, visit func(*step) bool) error {
	s.ctx = ctx
	for slices.ContainsFunc(s.marks, func(marks mask) bool { return marks != 0 }) {
		next := s.next()
		// A search that was cut short may have missed the easiest step.
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.verify(next); err != nil {
			return err
		}
		if !visit(next) {
			break
		}
		for _, c := range next.remove {
			s.strike(c)
		}
		for _, c := range next.place {
			s.fill(c)
		}
	}
	return nil
}

func (s *Solver) next() *step {
	for _, r := range ladder {
		if r.least > s.ceiling || r.least == firstSlow && s.open() > maxOpen {
			return s.search(s.solution, r.least)
		}
		if found := r.find(&s.graph); found != nil {
			return found
		}
	}
	return s.search(s.solution, nestedRating)
}

func (s *Solver) verify(next *step) error {
	isTrue := func(c candidate) bool { return s.solution[c.cell] == c.value }
	isFalse := func(c candidate) bool { return !isTrue(c) }
	if slices.ContainsFunc(next.remove, isTrue) || slices.ContainsFunc(next.place, isFalse) {
		return fmt.Errorf("the technique %q gave a wrong step", next.technique)
	}
	return nil
}
