package oracle

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/sat"
)

// CheckEngine compares an engine with brute force, over random sequences of
// queries and added clauses.
func CheckEngine(test *testing.T, open func(*sat.Formula) sat.Engine) {
	rapid.Check(test, func(t *rapid.T) {
		formula := Formula().Draw(t, "formula")
		engine := open(formula)
		current := *formula
		var query sat.Query
		for range rapid.IntRange(1, 8).Draw(t, "queries") {
			query.Assume = slices.Clone(query.Assume[:rapid.IntRange(0, len(query.Assume)).Draw(t, "kept")])
			if rapid.Bool().Draw(t, "assuming") {
				query.Assume = append(query.Assume, Lits(formula.Vars, 4).Draw(t, "assume")...)
			}
			answer, err := engine.Solve(test.Context(), query)
			require.NoError(t, err)
			if models := Models(&current, query.Assume...); len(models) > 0 {
				require.Equal(t, sat.Satisfiable, answer.Status)
				require.Contains(t, models, answer.Model)
			} else {
				require.Equal(t, sat.Unsatisfiable, answer.Status)
				require.Subset(t, query.Assume, answer.Core)
				require.Empty(t, Models(&current, answer.Core...))
			}
			for _, clause := range rapid.SliceOfN(Lits(formula.Vars, 5), 0, 2).Draw(t, "clauses") {
				engine.Add(clause)
				current.Clauses = append(slices.Clip(current.Clauses), clause)
			}
		}
	})
}
