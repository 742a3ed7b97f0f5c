package belief_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func focused(formula *sat.Formula) *belief.Network {
	network := belief.New(formula)
	network.Focus(network.Covered(), slices.Repeat([]float32{1}, formula.Vars))
	return network
}

// On a formula with no loops, belief propagation is exact.
func TestSharesOnATree(t *testing.T) {
	group := func(vars ...sat.Var) sat.Group {
		g := sat.Group{Min: 1, Max: 1}
		for _, v := range vars {
			g.Lits = append(g.Lits, v.Lit())
		}
		return g
	}
	formula := &sat.Formula{Vars: 9, Groups: []sat.Group{group(0, 1, 2), group(3, 4), group(5, 6, 7, 8), group(0, 3, 5, 6)}}
	network := focused(formula)
	for range 50 {
		network.Sweep(0.9999)
	}
	models := oracle.Models(formula)
	for v := range sat.Var(formula.Vars) {
		held := slices.DeleteFunc(slices.Clone(models), func(m sat.Model) bool { return !m[v] })
		assert.InDelta(t, float64(len(held))/float64(len(models)), network.Share(v), 0.01, "variable %d", v)
	}
}

// Contradictory groups drive the odds apart without end.
func TestSharesStayFinite(t *testing.T) {
	formula := oracle.Pigeons(5, 4)
	for i := range formula.Groups {
		formula.Groups[i].Min = 1
	}
	network := focused(formula)
	for range 2000 {
		network.Sweep(0.9)
	}
	for v := range sat.Var(formula.Vars) {
		assert.InDelta(t, 0.5, network.Share(v), 0.5)
	}
}

func BenchmarkSweep(b *testing.B) {
	reduced, err := encode.Presolve(b.Context(), oracle.Patterned(25, 350, 1), encode.Full)
	require.NoError(b, err)
	formula, _, err := reduced.Formula(b.Context())
	require.NoError(b, err)
	for network := focused(formula); b.Loop(); {
		network.Sweep(0.7)
	}
}
