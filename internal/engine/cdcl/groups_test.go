package cdcl_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// Few variables and many groups, so that a variable often needs several memberships.
func TestListsTheModelsOfOverlappingGroups(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := &sat.Formula{Vars: rapid.IntRange(4, 12).Draw(t, "vars")}
		candidate := rapid.Map(rapid.IntRange(0, formula.Vars-1), func(v int) sat.Lit { return sat.Var(v).Lit() })
		for _, lits := range rapid.SliceOfN(rapid.SliceOfNDistinct(candidate, 2, 4, sat.Lit.Var), 6, 20).Draw(t, "groups") {
			formula.Groups = append(formula.Groups, sat.Group{Lits: lits, Min: rapid.SampledFrom([]int{0, 0, 1}).Draw(t, "min"), Max: 1})
		}
		solver := cdcl.New(formula, cdcl.Options{})
		var found []sat.Model
		for {
			answer, err := solver.Solve(context.Background(), sat.Query{})
			require.NoError(t, err)
			if answer.Status != sat.Satisfiable {
				break
			}
			found = append(found, answer.Model)
			var other []sat.Lit
			for v := range sat.Var(formula.Vars) {
				lit := v.Lit()
				if answer.Model.Holds(lit) {
					lit = lit.Not()
				}
				other = append(other, lit)
			}
			solver.Add(other)
		}
		require.ElementsMatch(t, oracle.Models(formula), found)
	})
}

func TestClearsNeighboursThatItHasNoRoomToKeep(t *testing.T) {
	const size = 2200 // its square is past the room
	solver := cdcl.New(oracle.ExactlyOne(size), cdcl.Options{})
	for v := range sat.Var(size) {
		answer, err := solver.Solve(t.Context(), sat.Query{Assume: []sat.Lit{v.Lit()}})
		require.NoError(t, err)
		require.Equal(t, int(v), slices.Index(answer.Model, true))
		require.Equal(t, -1, slices.Index(answer.Model[v+1:], true))
	}
}
