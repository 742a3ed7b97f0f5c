package encode_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

func withRules(t *testing.T, side, times int, rule grid.Rule) *grid.Puzzle {
	puzzle, err := grid.New(grid.Square(side))
	require.NoError(t, err)
	puzzle.Statements = slices.Repeat([]grid.Statement{{Text: "the rule", Rules: []grid.Rule{rule}}}, times)
	require.NoError(t, puzzle.Validate())
	return puzzle
}

func TestARepeatedRuleIsExpandedOnce(t *testing.T) {
	once, err := encode.Presolve(t.Context(), withRules(t, 9, 1, grid.Rule{Kind: grid.AntiKnight}), encode.Full)
	require.NoError(t, err)
	often, err := encode.Presolve(t.Context(), withRules(t, 9, 400, grid.Rule{Kind: grid.AntiKnight}), encode.Full)
	require.NoError(t, err)
	assert.Equal(t, once.Houses, often.Houses)
}

func TestExpansionKeepsToTheLimit(t *testing.T) {
	puzzle := withRules(t, 128, 1<<16, grid.Rule{Kind: grid.Distinct, Cells: []grid.Cell{{}, {Row: 1, Column: 1}}})
	_, err := encode.Presolve(t.Context(), puzzle, encode.Full)
	require.ErrorIs(t, err, sat.ErrTooLarge)
	_, err = encode.ForProof(t.Context(), puzzle)
	require.ErrorIs(t, err, sat.ErrTooLarge)
}

func TestALongNabnerLineIsRefutedInPresolve(t *testing.T) {
	line := grid.Square(16).Cells()[8:17]
	reduced, err := encode.Presolve(t.Context(), withRules(t, 16, 1, grid.Rule{Kind: grid.Nabner, Cells: line}), encode.Full)
	require.NoError(t, err)
	assert.NotEmpty(t, reduced.Refutation)
}

func TestATableIsTriedOnlyUntilTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	rule := grid.Rule{Kind: grid.Table, Cells: grid.Square(9).Cells()[:7], Func: func([]int) bool {
		calls++
		cancel()
		return true
	}}
	_, err := encode.Puzzle(ctx, withRules(t, 9, 1, rule), encode.Full)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, calls)
}
