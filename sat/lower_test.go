package sat_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

var encodings = []sat.Encoding{"", sat.Pairwise, sat.Sequential, sat.Commander, sat.Product}

func lowered(f *sat.Formula, encoding sat.Encoding) *sat.Formula {
	var plain sat.Formula
	plain.Vars, _ = sat.Lower(context.Background(), f, encoding, false, func(clause []sat.Lit) { plain.Clauses = append(plain.Clauses, slices.Clone(clause)) })
	return &plain
}

func TestEncodingsKeepTheModels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := oracle.Formula().Draw(t, "formula")
		plain := lowered(formula, rapid.SampledFrom(encodings).Draw(t, "encoding"))
		assert.ElementsMatch(t, oracle.Models(formula), oracle.Projected(plain, formula.Vars))
	})
}

// Proofs from the cdcl engine lean on this, at every size and depth of recursion.
func TestOneTrueLiteralPropagatesToAllOthers(t *testing.T) {
	for _, encoding := range encodings {
		for _, size := range []int{1, 2, 4, 5, 7, 10, 13, 26, 37, 50} {
			plain := lowered(oracle.ExactlyOne(size), encoding)
			for v := range sat.Var(size) {
				held, conflict := oracle.Propagate(plain.Clauses, v.Lit())
				require.False(t, conflict)
				for other := range sat.Var(size) {
					require.Equal(t, other != v, held[other.Lit().Not()], "%q on %d literals", encoding, size)
				}
			}
		}
	}
}

func TestSharedPairsAreWrittenOnce(t *testing.T) {
	f := oracle.ExactlyOne(4)
	f.Groups = append(f.Groups, sat.Group{Lits: []sat.Lit{4, 2, f.NewVar().Lit()}, Max: 1})
	assert.Len(t, lowered(f, sat.Pairwise).Clauses, 1+6+2)
}

func TestEncodingSizes(t *testing.T) {
	for encoding, want := range map[sat.Encoding]string{
		sat.Pairwise:   "0 helpers, 2017 clauses",
		sat.Sequential: "63 helpers, 189 clauses",
		sat.Commander:  "31 helpers, 187 clauses",
		"":             "31 helpers, 187 clauses",
		sat.Product:    "28 helpers, 173 clauses",
	} {
		plain := lowered(oracle.ExactlyOne(64), encoding)
		assert.Equal(t, want, fmt.Sprintf("%d helpers, %d clauses", plain.Vars-64, len(plain.Clauses)), encoding)
	}
	assert.ErrorContains(t, sat.Encoding("ladder").Validate(), "pairwise, sequential, commander or product")
}
