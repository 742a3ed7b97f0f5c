package encode_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/solve"
)

func TestModelsAreTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx, puzzle := context.Background(), oracle.Puzzle().Draw(t, "puzzle")
		encoded, err := encode.Puzzle(ctx, puzzle, rapid.SampledFrom([]encode.Level{encode.None, encode.Full}).Draw(t, "level"))
		require.NoError(t, err)
		want := oracle.Solutions(puzzle)
		const enough = 5
		for found := 0; found < enough; found++ {
			plain, err := encode.Clauses(ctx, encoded.Formula, sat.Sequential)
			require.NoError(t, err)
			require.Empty(t, plain.Groups)
			answer, err := cdcl.New(plain, cdcl.Options{}).Solve(ctx, sat.Query{})
			require.NoError(t, err)
			if answer.Status == sat.Unsatisfiable {
				require.Len(t, want, found)
				return
			}
			require.Greater(t, len(want), found)
			solution, err := encoded.Decode(answer.Model)
			require.NoError(t, err)
			for v, holds := range answer.Model {
				if cell, value, ok := encoded.Meaning(sat.Var(v)); ok {
					require.Equal(t, holds, solution.At(cell) == value)
				}
			}
			require.NoError(t, encoded.Exclude(solution))
		}
	})
}

func TestBadInputIsRefused(t *testing.T) {
	puzzle, err := grid.New(grid.Square(4))
	require.NoError(t, err)
	encoded, err := encode.Puzzle(t.Context(), puzzle, "")
	require.NoError(t, err)
	for _, size := range []int{0, encoded.Formula.Vars} {
		_, err = encoded.Decode(make(sat.Model, size))
		require.ErrorContains(t, err, "not a solution")
	}
	require.ErrorContains(t, encoded.Exclude(grid.NewGrid(2, 2)), "not a solution")
	_, err = encode.Puzzle(t.Context(), puzzle, "most")
	require.ErrorContains(t, err, "not a level")
	puzzle.Givens[0][0] = 5
	_, err = encode.Puzzle(t.Context(), puzzle, "")
	require.ErrorAs(t, err, new(*grid.InputError))
}

func TestForProofIsWhatProveRefutes(t *testing.T) {
	puzzle, err := grid.FromRows([][]int{{2, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	require.NoError(t, err)
	var cnf, proof strings.Builder
	result, err := solve.Prove(t.Context(), puzzle, solve.Options{}, &proof)
	require.NoError(t, err)
	require.Equal(t, grid.Unique, result.Status)
	encoded, err := encode.ForProof(t.Context(), puzzle)
	require.NoError(t, err)
	require.NoError(t, encoded.Exclude(result.Solution))
	require.NoError(t, encode.WriteDIMACS(t.Context(), &cnf, encoded.Formula, sat.Pairwise))
	require.NoError(t, oracle.CheckProof(cnf.String(), proof.String()))
}

func Example() {
	ctx := context.Background()
	puzzle, err := grid.New(grid.Shape{Rows: 1, Columns: 2, Values: 2, RowsOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	encoded, err := encode.Puzzle(ctx, puzzle, encode.Full)
	if err != nil {
		log.Fatal(err)
	}
	if err := encode.WriteDIMACS(ctx, os.Stdout, encoded.Formula, sat.Pairwise); err != nil {
		log.Fatal(err)
	}
	// A solver answers "v -1 2 3 -4 0".
	fmt.Println(encoded.Decode(sat.Model{false, true, true, false}))
	// Output:
	// p cnf 4 8
	// 1 2 0
	// -1 -2 0
	// 3 4 0
	// -3 -4 0
	// 1 3 0
	// -1 -3 0
	// 2 4 0
	// -2 -4 0
	// [[2 1]] <nil>
}
