package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// shortenWork bounds the search for the shortest conflict: it may ask this number
// of questions, divided by the candidates of the empty grid. That is thousands
// for a small schedule, and none past 25x25.
const shortenWork = 500_000

// explainer knows a puzzle as a list of statements: its givens, then the rest.
type explainer struct {
	*Prober
	puzzle     *grid.Puzzle
	givens     []grid.Cell
	statements []grid.Statement
}

// Explain explains a puzzle that is known to have no solution. With an error, it
// returns what it has so far.
func Explain(ctx context.Context, puzzle *grid.Puzzle, prober *Prober) (*grid.Explanation, error) {
	x := &explainer{Prober: prober, puzzle: puzzle}
	for _, cell := range puzzle.AllCells() {
		if puzzle.Givens.At(cell) != 0 {
			x.givens, x.statements = append(x.givens, cell), append(x.statements, puzzle.Given(cell))
		}
	}
	x.statements = append(x.statements, puzzle.Statements...)
	return x.explain(ctx)
}

// with returns the puzzle that has only the statements listed.
func (x *explainer) with(on []int) *grid.Puzzle {
	puzzle := &grid.Puzzle{Shape: x.puzzle.Shape, Givens: x.puzzle.NewGrid(), Source: x.puzzle.Source}
	for _, i := range on {
		if i < len(x.givens) {
			cell := x.givens[i]
			puzzle.Givens[cell.Row][cell.Column] = x.puzzle.Givens.At(cell)
		} else {
			puzzle.Statements = append(puzzle.Statements, x.statements[i])
		}
	}
	return puzzle
}

// explain takes the steps that help most first, as time may run out. For the same
// reason it leaves the hard questions until it has asked the easy ones.
func (x *explainer) explain(parent context.Context) (*grid.Explanation, error) {
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)
	finder := newConflictFinder(ctx, len(x.statements), x.clash(), (&statementSolver{explainer: x}).asSubsetSolver(ctx, fail))
	finder.report = x.Step
	finder.narrowByGlances()
	judged := map[int]grid.Repair{}
	for _, level := range []rigour{glance, try, settle} {
		finder.findRepairs(level)
		earlier := len(judged)
		if err := x.checkRepairs(ctx, finder.Repairs, judged); err != nil {
			fail(err)
		}
		if earlier == 0 && len(judged) > 0 {
			finder.prefer(x.nearTo(ranked(judged)[0].Statement))
			finder.narrowByGlances()
		}
		if level == glance {
			finder.shorten(shortenWork / gridCandidates(x.puzzle.Shape))
		} else {
			finder.minimize(level)
		}
	}
	if finder.AllRepairs && len(judged) == 0 && len(finder.Conflict) > 0 {
		finder.findRemoval()
		finder.minimize(settle) // it may have met a shorter conflict
	}
	explanation := &grid.Explanation{
		Conflict: x.listed(finder.Conflict), Minimal: finder.Minimal,
		Repairs: ranked(judged), AllRepairs: finder.AllRepairs,
		Removal: x.listed(finder.Removal), Smallest: finder.Smallest,
	}
	return explanation, cmp.Or(parent.Err(), context.Cause(ctx))
}

// gridCandidates is the number of candidates of an empty grid.
func gridCandidates(shape grid.Shape) int { return shape.Height() * shape.Columns * shape.Values }

func (x *explainer) listed(numbers []int) (statements []grid.Statement) {
	for _, i := range slices.Sorted(slices.Values(numbers)) {
		statements = append(statements, x.statements[i])
	}
	return statements
}

// clash returns two givens that repeat in a house, or nil.
func (x *explainer) clash() []int {
	for _, house := range x.puzzle.Houses() {
		places := map[int]grid.Cell{}
		for _, cell := range house.Cells {
			value := x.puzzle.Givens.At(cell)
			if first, seen := places[value]; seen && value != 0 {
				return []int{slices.Index(x.givens, first), slices.Index(x.givens, cell)}
			}
			places[value] = cell
		}
	}
	return nil
}

// checkRepairs tells of each new repair whether it leaves a unique solution.
func (x *explainer) checkRepairs(ctx context.Context, numbers []int, judged map[int]grid.Repair) (err error) {
	for _, number := range numbers[len(judged):] {
		x.Step("uniqueness", len(judged), len(numbers))
		repair := grid.Repair{Statement: x.statements[number], Leaves: grid.Solved}
		var result grid.Result
		if err == nil {
			result, err = x.Settle(ctx, x.without(number), 2)
		}
		if result.Count > 1 {
			repair.Leaves = grid.Multiple
		} else if err == nil {
			repair.Leaves, repair.Solution = grid.Unique, result.Solution
		}
		judged[number] = repair
	}
	return err
}

func (x *explainer) without(number int) *grid.Puzzle {
	var rest []int
	for i := range x.statements {
		if i != number {
			rest = append(rest, i)
		}
	}
	return x.with(rest)
}

// ranked puts the repairs in the puzzle's order, but those that leave a unique
// solution first.
func ranked(judged map[int]grid.Repair) (unique []grid.Repair) {
	var others []grid.Repair
	for _, number := range slices.Sorted(maps.Keys(judged)) {
		if repair := judged[number]; repair.Leaves == grid.Unique {
			unique = append(unique, repair)
		} else {
			others = append(others, repair)
		}
	}
	return append(unique, others...)
}

// nearTo ranks statements by what they share with a culprit: houses count most,
// then a value. Short conflicts are mostly made of such neighbours.
func (x *explainer) nearTo(culprit grid.Statement) func(a, b int) int {
	own, values := map[grid.Cell]bool{}, map[int]bool{}
	for _, rule := range culprit.Rules {
		for _, cell := range rule.Cells {
			own[cell] = true
		}
		for _, value := range rule.Values {
			values[value] = true
		}
	}
	shared := map[grid.Cell]int{}
	for _, house := range x.puzzle.Houses() {
		if slices.ContainsFunc(house.Cells, func(cell grid.Cell) bool { return own[cell] }) {
			for _, cell := range house.Cells {
				shared[cell]++
			}
		}
	}
	nearness := make([]int, len(x.statements))
	for i, statement := range x.statements {
		for _, rule := range statement.Rules {
			bonus := 0
			if slices.ContainsFunc(rule.Values, func(value int) bool { return values[value] }) {
				bonus = 1
			}
			for _, cell := range rule.Cells {
				nearness[i] = max(nearness[i], shared[cell]+bonus)
			}
		}
	}
	return func(a, b int) int { return nearness[b] - nearness[a] }
}
