package solve_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func ExampleEach() {
	ctx := context.Background()
	file := strings.NewReader("2.1....34....2..\n..1....34....2..\n11..............\n")

	puzzles := func(yield func(*grid.Puzzle, error) bool) {
		for entry, err := range format.Read(file, format.ReadOptions{File: "book.txt"}) {
			if !yield(entry.Puzzle, err) {
				return
			}
		}
	}
	for result, err := range solve.Each(ctx, puzzles, solve.Check, solve.Options{}) {
		fmt.Println(result.Status, err)
	}
	// Output:
	// unique <nil>
	// multiple <nil>
	// none <nil>
}

func ExamplePlan() {
	ctx := context.Background()
	file := strings.NewReader("stations: [North, South]\nperiods: [am, pm]\nforbid:\n  - {from: North, to: South}\n")

	problem, _, err := schedulefile.Read(file, schedulefile.Options{File: "line.yaml"})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := problem.Compile()
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Plan(ctx, plan.Names, plan.Puzzle, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	cause, _, _ := strings.Cut(result.Reason, ", against")
	fmt.Println(result.Status, cause)
	// Output: none North to South runs in no period, given "forbid North to South in every period" (line.yaml:4)
}
