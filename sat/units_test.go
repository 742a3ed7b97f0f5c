package sat_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestUnitPropagatorKeepsEveryModelAndNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := oracle.Formula().Draw(t, "formula")
		units, consistent := sat.NewUnitPropagator(formula)
		if !consistent {
			require.Empty(t, oracle.Models(formula))
			return
		}
		root := slices.Clone(units.Trail())
		for range 3 {
			assumed := oracle.Lits(formula.Vars, formula.Vars).Draw(t, "assumed")
			models := oracle.Models(formula, assumed...)
			if slices.ContainsFunc(assumed, func(lit sat.Lit) bool { return !units.Assume(lit) }) {
				require.Empty(t, models)
			} else {
				require.Equal(t, models, oracle.Models(formula, units.Trail()...))
				require.True(t, len(units.Trail()) < formula.Vars || len(models) == 1)
			}
			units.Undo(len(root))
			require.True(t, slices.Equal(root, units.Trail()))
		}
	})
}
