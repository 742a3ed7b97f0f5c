package maxsat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/sat/maxsat"
	"github.com/gridsat/gridsat/schedule"
)

// A schedule goes through the whole pipeline by hand: encode, MaxSAT, decode.
func ExampleSolve() {
	problem := schedule.Problem{
		Names: schedule.Names{Stations: []string{"North", "South"}, Periods: []string{"am", "pm"}},
		Prices: []schedule.Price{
			{Period: "am", From: "North", To: "South", Amount: 5},
			{Period: "am", From: "South", To: "North", Amount: 1},
			{Period: "pm", From: "North", To: "South", Amount: 2},
			{Period: "pm", From: "South", To: "North", Amount: 9},
		},
		Rules: []schedule.Rule{{Kind: schedule.Forbid, Periods: []string{"pm"}, Penalty: new(int64(2))}},
	}
	plan, err := problem.Compile()
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	encoded, err := encode.Puzzle(ctx, plan.Puzzle, encode.Full)
	if err != nil {
		log.Fatal(err)
	}
	result, err := maxsat.Solve(ctx, encoded.Formula, maxsat.Options{})
	if err != nil || !result.Optimal() {
		log.Fatal("no best model: ", err)
	}
	solution, err := encoded.Decode(result.Model)
	if err != nil {
		log.Fatal(err)
	}

	timetable := plan.Names.Timetable(plan.Puzzle, solution)
	fmt.Println("profit", result.Profit)
	for _, train := range timetable.Assignments() {
		fmt.Println(train.Period, train.From, "to", train.To, "earns", train.Profit)
	}
	for _, breach := range timetable.Broken {
		fmt.Println(breach.Text, "is broken", breach.Times, "times, for", breach.Penalty)
	}
	// Output:
	// profit 7
	// pm South to North earns 9
	// pm North to South earns 2
	// forbid any to any in pm is broken 2 times, for 4
}
