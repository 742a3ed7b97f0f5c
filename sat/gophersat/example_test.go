package gophersat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// A puzzle goes through the whole pipeline by hand: encode, solve, decode.
func ExampleNew() {
	ctx := context.Background()
	puzzle, err := grid.FromRows([][]int{{2, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	if err != nil {
		log.Fatal(err)
	}

	encoded, err := encode.Puzzle(ctx, puzzle, encode.None)
	if err != nil {
		log.Fatal(err)
	}
	answer, err := gophersat.New(encoded.Formula, sat.Pairwise).Solve(ctx, sat.Query{})
	if err != nil || answer.Status != sat.Satisfiable {
		log.Fatal("no model: ", err)
	}
	solution, err := encoded.Decode(answer.Model)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution)
	// Output: [[2 3 1 4] [1 4 2 3] [4 1 3 2] [3 2 4 1]]
}
