package exchange_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/solve"
)

var provers = []string{"auto", "gophersat", "cdcl"}

func proved(t require.TestingT, puzzle *grid.Puzzle, engine string) (result grid.Result, cnf, proof string) {
	var drat strings.Builder
	result, err := solve.Prove(context.Background(), puzzle, solve.Options{Engine: engine, Jobs: 1}, &drat)
	require.NoError(t, err)
	formula, err := exchange.NewProofFormula(context.Background(), format.Entry{Puzzle: puzzle}, result.Solution)
	return result, textOf(t, formula, err), drat.String()
}

func TestProofsCheck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := rapid.OneOf(oracle.Puzzle(), oracle.UnusualVariant()).Draw(t, "puzzle")
		result, cnf, proof := proved(t, puzzle, rapid.SampledFrom(provers).Draw(t, "engine"))
		want := []grid.Status{grid.None, grid.Unique, grid.Multiple}[min(len(oracle.Solutions(puzzle)), 2)]
		require.Equal(t, want, result.Status)
		if want == grid.Multiple {
			require.Error(t, oracle.CheckProof(cnf, proof+"0\n"))
			return
		}
		require.NoError(t, oracle.CheckProof(cnf, proof))
		if want == grid.Unique {
			rules, err := oracle.ParseCNF(cnf)
			require.NoError(t, err)
			rules.Clauses = rules.Clauses[:len(rules.Clauses)-1]
			answer, err := cdcl.New(rules, cdcl.Options{}).Solve(t.Context(), sat.Query{})
			require.NoError(t, err)
			require.Equal(t, sat.Satisfiable, answer.Status, "only the last line may rule the solution out")
		}
	})
}

// crowded has no solution, as seven cells would need a 1 or a 2 in three rows.
// Unit propagation cannot see that, and the count takes helper variables.
func crowded(t require.TestingT) *grid.Puzzle {
	puzzle, err := grid.New(grid.Shape{Rows: 3, Columns: 4, Values: 4, RowsOnly: true})
	require.NoError(t, err)
	rule := grid.Rule{Kind: grid.Count, Values: []int{1, 2}, Min: 7, Max: 9}
	for i := range 12 {
		rule.Cells = append(rule.Cells, grid.Cell{Row: i / 4, Column: i % 4})
	}
	puzzle.Statements = []grid.Statement{{Text: "crowded", Rules: []grid.Rule{rule}}}
	return puzzle
}

func TestTheCheckerRejectsBadProofs(t *testing.T) {
	for _, engine := range provers[1:] {
		result, cnf, proof := proved(t, crowded(t), engine)
		require.Equal(t, grid.None, result.Status)
		require.Equal(t, engine, result.Engine)
		require.NoError(t, oracle.CheckProof(cnf, proof))

		steps := slices.Collect(strings.Lines(proof))
		half := strings.Join(steps[:len(steps)/2], "")
		assert.ErrorContains(t, oracle.CheckProof(cnf, ""), "does not reach the empty clause")
		assert.ErrorContains(t, oracle.CheckProof(cnf, half), "does not reach the empty clause")
		assert.ErrorContains(t, oracle.CheckProof(cnf, "0\n"), "does not follow")
		assert.ErrorContains(t, oracle.CheckProof(cnf, steps[0]+"0\n"), "does not follow")
		assert.ErrorContains(t, oracle.CheckProof(cnf, "1 0\n"+strings.Join(steps[1:], "")), "does not follow")
	}
}

func TestProofFormulaDeducesNothing(t *testing.T) {
	// The first cell is a naked single, and must keep its variable.
	puzzle, err := grid.FromRows([][]int{{0, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}})
	require.NoError(t, err)
	_, cnf, _ := proved(t, puzzle, "auto")
	assert.True(t, strings.HasSuffix(cnf, "p cnf 1 5\n1 0\n1 0\n1 0\n1 0\n-1 0\n"), cnf)
}

func TestProveNamesTheEnginesThatCan(t *testing.T) {
	_, err := solve.Prove(t.Context(), crowded(t), solve.Options{Engine: "backtrack"}, &strings.Builder{})
	assert.ErrorContains(t, err, "cannot write a proof: use one of auto, gophersat, cdcl")
}

func TestProofsOfEveryKindOfRule(t *testing.T) {
	for seed, kind := range grid.Kinds() {
		puzzle := rapid.Custom(func(t *rapid.T) *grid.Puzzle {
			shape := oracle.VariantShape().Draw(t, "shape")
			puzzle := oracle.Blanked(shape, len(shape.Cells())*2/3, rapid.Uint64().Draw(t, "seed"))
			puzzle.Add(oracle.Variant(shape, kind).Draw(t, "rule"))
			if puzzle.Validate() != nil || len(oracle.Solutions(puzzle)) > 1 {
				t.Skip("there is nothing to prove")
			}
			return puzzle
		}).Example(seed)
		result, cnf, proof := proved(t, puzzle, provers[seed%len(provers)])
		require.NoError(t, oracle.CheckProof(cnf, proof), kind)

		header, err := exchange.ReadHeader(strings.NewReader(cnf), "")
		require.NoError(t, err, kind)
		decoded, err := header.Decode(strings.NewReader("s UNSATISFIABLE"), "")
		require.NoError(t, err)
		assert.Equal(t, result.Status, decoded.Status, kind)
	}
}
