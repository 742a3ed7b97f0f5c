package outside

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestWithinBudgetKeepsExactlyTheCheapModels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const vars = 6
		priced := &sat.Formula{Vars: vars}
		for _, lit := range oracle.Lits(vars, vars).Draw(t, "paid") {
			priced.Profits = append(priced.Profits, sat.Weight{Lit: lit, Amount: rapid.Int64Range(1, 40).Draw(t, "cost")})
		}
		budget := rapid.Int64Range(0, 100).Draw(t, "budget")
		solver := cdcl.New(withinBudget(priced, priced.Profits, budget), cdcl.Options{})
		for _, model := range oracle.Models(priced) {
			var query sat.Query
			for v := range sat.Var(vars) {
				if query.Assume = append(query.Assume, v.Lit()); !model[v] {
					query.Assume[v] = v.Lit().Not()
				}
			}
			answer, err := solver.Solve(t.Context(), query)
			assert.NoError(t, err)
			assert.Equal(t, priced.Profit(model) <= budget, answer.Status == sat.Satisfiable)
		}
	})
}
