package cdcl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestEnumerateVisitsEachProjectionOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := rapid.OneOf(oracle.Formula(), oracle.Constrained(oracle.Primitives...)).Draw(t, "formula")
		solver := cdcl.New(formula, cdcl.Options{Seed: rapid.Uint64().Draw(t, "seed")})
		for range 3 {
			shown := rapid.IntRange(0, formula.Vars).Draw(t, "shown")
			cube := oracle.Lits(formula.Vars, 3).Draw(t, "cube")[1:]
			want, got := map[string]int{}, map[string]int{}
			for _, model := range oracle.Models(formula, cube...) {
				want[fmt.Sprint(model[:shown])] = 1
			}
			require.True(t, solver.Enumerate(t.Context(), cube, shown, func(model sat.Model) bool {
				got[fmt.Sprint(model)]++
				return true
			}))
			require.Equal(t, want, got)
		}
	})
}

// Placing every shape of seven cells on a board takes many conflicts of both
// propagators. A solver that writes a proof has only their clauses.
func TestPropagatorsCountAsTheirClausesDo(t *testing.T) {
	const side, size = 5, 7
	formula, area := &sat.Formula{}, sat.Connected{Max: size}
	for node := range side * side {
		area.Nodes = append(area.Nodes, formula.NewVar().Lit())
		if node%side > 0 {
			area.Edges = append(area.Edges, [2]int{node - 1, node})
		}
		if node >= side {
			area.Edges = append(area.Edges, [2]int{node - side, node})
		}
	}
	formula.Require(area)
	formula.Require(sat.Group{Lits: area.Nodes, Min: size, Max: size})
	count := func(options cdcl.Options) (models int) {
		require.True(t, cdcl.New(formula, options).Enumerate(t.Context(), nil, formula.Vars, func(model sat.Model) bool {
			models++
			return assert.True(t, formula.SatisfiedBy(model))
		}))
		return models
	}
	byClauses := count(cdcl.Options{Proof: func([]sat.Lit, bool) {}})
	assert.Greater(t, byClauses, 1000)
	assert.Equal(t, byClauses, count(cdcl.Options{}))
}
