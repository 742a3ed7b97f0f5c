package sat_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gridsat/gridsat/sat"
)

// A formula goes out to a MaxSAT solver, and its answer comes back.
func ExampleNewFile() {
	ctx := context.Background()
	formula := &sat.Formula{}
	tea, coffee := formula.NewVar().Lit(), formula.NewVar().Lit()
	formula.Groups = []sat.Group{{Lits: []sat.Lit{tea, coffee}, Min: 1, Max: 1}}
	formula.Profits = []sat.Weight{{Lit: tea, Amount: 3}, {Lit: coffee, Amount: 5}}

	file, err := sat.NewFile(ctx, formula, sat.FileOptions{Format: sat.WCNF})
	if err != nil {
		log.Fatal(err)
	}
	if err := file.Write(ctx, os.Stdout); err != nil {
		log.Fatal(err)
	}
	reply, err := file.ReadReply(strings.NewReader("s OPTIMUM FOUND\nv 01\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Optimal, formula.Profit(reply.Model))
	// Output:
	// h 1 2 0
	// h -1 -2 0
	// 3 1 0
	// 5 2 0
	// true 5
}
