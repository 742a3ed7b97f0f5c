package schedule_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsat/gridsat/schedule"
	"github.com/gridsat/gridsat/solve"
)

func Example() {
	problem := schedule.Problem{
		Names: schedule.Names{Stations: []string{"North", "South"}, Periods: []string{"am", "pm"}},
		Prices: []schedule.Price{
			{Period: "am", From: "North", To: "South", Amount: 5},
			{Period: "am", From: "South", To: "North", Amount: 1},
			{Period: "pm", From: "North", To: "South", Amount: 2},
			{Period: "pm", From: "South", To: "North", Amount: 9},
		},
	}
	plan, err := problem.Compile()
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Best(context.Background(), plan.Puzzle, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	timetable := plan.Names.Timetable(plan.Puzzle, result.Solution)
	fmt.Println(result.Status, timetable.Total)
	fmt.Println("the evening train to North is from", timetable.Trains[1][0].From)
	// Output:
	// optimal 11
	// the evening train to North is from South
}
