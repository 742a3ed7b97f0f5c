package grid_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func sample(t *testing.T) (*grid.Puzzle, grid.Grid) {
	puzzle, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}})
	require.NoError(t, err)
	return puzzle, grid.Grid{{2, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}}
}

func TestVerifyNamesTheFault(t *testing.T) {
	puzzle, solution := sample(t)
	require.NoError(t, puzzle.Verify(solution))
	for fault, g := range map[string]grid.Grid{
		"there are 1 rows":                      {{2, 3, 1, 4}},
		"row 2 has 3 cells":                     {{2, 3, 1, 4}, {1, 4, 2}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c1 is empty":                         {{0, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c1 holds 5":                          {{5, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c1 holds -2":                         {{-2, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c3 is 2, and the puzzle gives 1":     {{1, 3, 2, 4}, {2, 4, 1, 3}, {4, 2, 3, 1}, {3, 1, 4, 2}},
		"r1c1 and r1c2 are both 3, in row 1":    {{3, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c1 and r4c1 are both 3, in column 1": {{3, 2, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}},
		"r1c2 and r2c1 are both 3, in box 1":    {{2, 3, 1, 4}, {3, 1, 4, 2}, {1, 4, 2, 3}, {4, 2, 3, 1}},
	} {
		assert.ErrorContains(t, puzzle.Verify(g), fault)
	}
}

func TestCountingRules(t *testing.T) {
	diagonal := []grid.Cell{{0, 0}, {1, 1}, {2, 2}, {3, 3}} // 2 4 3 1
	twins := []grid.Cell{{0, 0}, {1, 2}, {1, 0}}            // 2 2 1
	for _, c := range []struct{ met, broken grid.Rule }{
		{grid.Rule{Kind: grid.Allow, Cells: twins, Values: []int{1, 2}}, grid.Rule{Kind: grid.Allow, Cells: twins, Values: []int{2}}},
		{grid.Rule{Kind: grid.Forbid, Cells: twins, Values: []int{3, 4}}, grid.Rule{Kind: grid.Forbid, Cells: twins, Values: []int{1}}},
		{grid.Rule{Kind: grid.Distinct, Cells: diagonal}, grid.Rule{Kind: grid.Distinct, Cells: twins}},
		{grid.Rule{Kind: grid.Balance, Cells: twins, Max: 2}, grid.Rule{Kind: grid.Balance, Cells: twins, Min: 1, Max: 2}},
		{grid.Rule{Kind: grid.Count, Cells: twins, Values: []int{2}, Min: 2, Max: 2}, grid.Rule{Kind: grid.Count, Cells: twins, Values: []int{1, 2}, Max: 2}},
	} {
		puzzle, solution := sample(t)
		puzzle.Statements = []grid.Statement{{Text: "met", Rules: []grid.Rule{c.met}}}
		require.NoError(t, puzzle.Validate())
		assert.NoError(t, puzzle.Verify(solution), c.met.Kind)
		puzzle.Statements = []grid.Statement{{Text: "my rule", Source: grid.Source{File: "f", Line: 3}, Rules: []grid.Rule{c.met, c.broken}}}
		assert.EqualError(t, puzzle.Verify(solution), "this does not hold: my rule (f:3)", c.met.Kind)
	}
}

func TestValidate(t *testing.T) {
	term := func(amount int64) grid.Term { return grid.Term{Value: 1, Amount: amount} }
	for fault, spoil := range map[string]func(*grid.Puzzle){
		"must have 4 cells":        func(p *grid.Puzzle) { p.Box = grid.Box{Rows: 2, Columns: 3} },
		"past the limit of 512":    func(p *grid.Puzzle) { p.Shape = grid.Square(513) },
		"r2c2 holds 9":             func(p *grid.Puzzle) { p.Givens[1][1] = 9 },
		"r5c1 is not a cell":       func(p *grid.Puzzle) { p.Limit(grid.Cell{Row: 4}, 1) },
		"7 is not a value":         func(p *grid.Puzzle) { p.Limit(grid.Cell{}, 1, 7) },
		"not a known rule":         func(p *grid.Puzzle) { p.Statements = []grid.Statement{{Rules: []grid.Rule{{Kind: "magic"}}}} },
		"too large to add exactly": func(p *grid.Puzzle) { p.Objective = &grid.Objective{Terms: []grid.Term{term(grid.MaxTotal), term(-1)}} },
		"amounts are too large":    func(p *grid.Puzzle) { p.Objective = &grid.Objective{Terms: []grid.Term{term(math.MinInt64)}} },
	} {
		puzzle, _ := sample(t)
		spoil(puzzle)
		var inputError *grid.InputError
		require.ErrorAs(t, puzzle.Validate(), &inputError, fault)
		assert.ErrorContains(t, inputError, fault)
	}
}

func TestBoxes(t *testing.T) {
	for side, want := range map[int]string{1: "none", 4: "2x2", 6: "2x3", 7: "none", 12: "3x4", 400: "20x20"} {
		assert.Equal(t, want, grid.DefaultBox(side).String())
		box, err := grid.ParseBox(want)
		require.NoError(t, err)
		assert.Equal(t, grid.DefaultBox(side), box)
	}
	for _, text := range []string{"", "3", "0x4", "2x-3", "2x3x4"} {
		_, err := grid.ParseBox(text)
		assert.ErrorContains(t, err, "is not a box", text)
	}
}
