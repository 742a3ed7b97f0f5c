package encode_test

import (
	"context"
	"flag"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// modelsOf lists the grids that a formula allows. Each switchable statement is
// on or off as its place in on says.
func modelsOf(t require.TestingT, puzzle *grid.Puzzle, level encode.Level, switchable []grid.Statement, on ...bool) []grid.Grid {
	ctx := context.Background()
	reduced, err := encode.Presolve(ctx, puzzle, level)
	require.NoError(t, err)
	formula, decoder, err := reduced.Formula(ctx, switchable...)
	require.NoError(t, err)
	var query sat.Query
	for i, selector := range decoder.Selectors {
		if !on[i] {
			selector = selector.Not()
		}
		query.Assume = append(query.Assume, selector)
	}
	var grids []grid.Grid
	for solver := cdcl.New(formula, cdcl.Options{}); ; {
		answer, err := solver.Solve(ctx, query)
		require.NoError(t, err)
		if answer.Status != sat.Satisfiable {
			return oracle.Sorted(grids)
		}
		g, err := decoder.Decode(answer.Model)
		require.NoError(t, err)
		grids = append(grids, g)
		solver.Add(decoder.Exclude(g))
	}
}

// looseCells is how many empty cells leave a small shape some tens of solutions.
var looseCells = map[int]int{16: 14, 25: 17, 28: 25, 36: 25}

var rounds = flag.Int("rounds", 24, "random puzzles for each kind of rule")

func TestEachRuleHasTheSolutionsOfItsCheck(t *testing.T) {
	for _, kind := range grid.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			for seed := range *rounds {
				puzzles := []*rapid.Generator[*grid.Puzzle]{looseSudoku, oracle.Unusual()}[seed%2]
				rapid.Custom(func(rt *rapid.T) bool { checkRule(t, rt, kind, puzzles.Draw(rt, "puzzle")); return true }).Example(seed)
			}
		})
	}
}

var looseSudoku = rapid.Custom(func(t *rapid.T) *grid.Puzzle {
	shape := oracle.VariantShape().Draw(t, "shape")
	return oracle.Blanked(shape, looseCells[len(shape.Cells())], rapid.Uint64().Draw(t, "seed"))
})

func checkRule(t *testing.T, rt *rapid.T, kind grid.Kind, bare *grid.Puzzle) {
	puzzle := bare.Clone()
	puzzle.Add(oracle.Variant(bare.Shape, kind).Draw(rt, "rule"))
	if puzzle.Validate() != nil {
		rt.Skip("the rule does not suit the shape")
	}
	all := oracle.Solutions(bare)
	var wanted []grid.Grid
	for _, g := range all {
		if puzzle.Verify(g) == nil {
			wanted = append(wanted, g)
		}
	}
	level := rapid.SampledFrom([]encode.Level{encode.Full, encode.None}).Draw(rt, "level")
	require.Equal(t, wanted, modelsOf(t, puzzle, level, nil), "%v on %v", puzzle.Statements, puzzle.Givens)
	require.Equal(t, wanted, modelsOf(t, bare, level, puzzle.Statements, true), "switched on: %v", puzzle.Statements)
	require.Len(t, modelsOf(t, bare, level, puzzle.Statements, false), len(all), "switched off: %v", puzzle.Statements)
}

func TestAntiKnightOnALargeGrid(t *testing.T) {
	// The pattern of a prime side repeats along one diagonal only, which a knight never follows.
	const side = 67
	puzzle := oracle.Patterned(side, side, 1)
	wanted := modelsOf(t, puzzle, encode.Full, nil)
	puzzle.Add(grid.Rule{Kind: grid.AntiKnight})
	require.Equal(t, wanted, modelsOf(t, puzzle, encode.Full, nil))
	puzzle.Add(grid.Rule{Kind: grid.AntiKing})
	require.Empty(t, modelsOf(t, puzzle, encode.Full, nil))
}
