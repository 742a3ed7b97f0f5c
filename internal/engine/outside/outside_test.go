package outside_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/outside"
	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestEngineAgreesWithBruteForce(t *testing.T) {
	oracle.Need(t, "picosat")
	solver, err := outside.New("picosat")
	require.NoError(t, err)
	oracle.CheckEngine(t, func(f *sat.Formula) sat.Engine { return solver.Engine(f, "") })
}

func TestOptimiseAgreesWithBruteForce(t *testing.T) {
	for command, program := range map[string]string{"picosat": "picosat", "clasp": "clasp", "clasp {opb}": "clasp"} {
		t.Run(command, func(t *testing.T) {
			oracle.Need(t, program)
			solver, err := outside.New(command)
			require.NoError(t, err)
			for seed := range 20 {
				formula := rapid.Custom(profittest.Any).Example(seed)
				// clasp takes no weight past 31 bits.
				for i := range formula.Profits {
					formula.Profits[i].Amount %= 1000
				}
				best := dual.NewRecord(formula)
				_, err := solver.Optimise(t.Context(), formula, "", best)
				require.NoError(t, err)
				profittest.RequireProved(t, formula, best)
			}
		})
	}
}

func TestNewRefuses(t *testing.T) {
	for command, fault := range map[string]string{
		" ":                 "names no program",
		"'open":             "not closed",
		"no-such-solver -q": "install it, or give its path",
	} {
		_, err := outside.New(command)
		assert.ErrorContains(t, err, fault)
	}
}
