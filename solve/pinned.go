package solve

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

// interchangeable lists the rules that treat all values alike.
var interchangeable = []grid.Kind{
	grid.Distinct, grid.Diagonals, grid.RisingDiagonal, grid.FallingDiagonal, grid.Windoku, grid.Disjoint, grid.AntiKnight, grid.AntiKing,
}

// pinned returns nil unless the task is a variant with no givens whose values
// can be renamed at will. If that has a solution, it has one in which a chosen
// house is in order, so a refutation need not be repeated for every order.
func (t *task) pinned() *grid.Puzzle {
	p := t.puzzle
	if p.Regions == nil && len(p.Statements) == 0 || p.Givens.Filled() > 0 || p.Values < 2 || p.Objective != nil || p.Layered() ||
		t.limit != 1 && t.limit != 2 || t.needs != canFind && t.needs != canRefute || t.visit != nil ||
		t.options.Presolve != "" && t.options.Presolve != encode.Full {
		return nil
	}
	for _, statement := range p.Statements {
		if slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool { return !slices.Contains(interchangeable, rule.Kind) }) {
			return nil
		}
	}
	// The last house through the middle is its box or region, which meets the most others.
	middle := grid.Cell{Row: p.Rows / 2, Column: p.Columns / 2}
	for _, house := range slices.Backward(p.Houses()) {
		if house.Max == 1 && slices.Contains(house.Cells, middle) {
			pinned := p.Clone()
			for i, cell := range house.Cells[:min(len(house.Cells), p.Values)] {
				pinned.Givens[cell.Row][cell.Column] = i + 1
			}
			return pinned
		}
	}
	return nil
}

// enumeratePinned does as [task.enumerate], on the pinned puzzle if there is
// one. A second solution is then the first with its values renamed.
func (t *task) enumeratePinned(ctx context.Context, e *engine) (exhausted bool, err error) {
	pinned := t.pinned()
	if pinned == nil {
		return t.enumerate(ctx, e)
	}
	puzzle, limit := t.puzzle, t.limit
	t.puzzle, t.limit = pinned, 1
	exhausted, err = t.enumerate(ctx, e)
	t.puzzle, t.limit = puzzle, limit
	if exhausted {
		t.result.Reason = "" // it would speak of givens that the user never gave
	}
	if err != nil || !t.satisfied || limit == 1 {
		return exhausted, err
	}
	renamed := t.result.Solution.Clone()
	for _, row := range renamed {
		for column, value := range row {
			if value != 0 {
				row[column] = value%puzzle.Values + 1
			}
		}
	}
	return false, t.offer(t.result.Engine, renamed)
}
