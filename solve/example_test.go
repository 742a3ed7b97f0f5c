package solve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func ExampleSolve() {
	puzzle, err := grid.FromRows([][]int{{2, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Solve(context.Background(), puzzle, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: solved [[2 3 1 4] [1 4 2 3] [4 1 3 2] [3 2 4 1]]
}

func ExampleCheck() {
	puzzle, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Check(context.Background(), puzzle, solve.Options{Jobs: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, "differing in", len(result.Solution.Differences(result.Other)), "cells")
	// Output: multiple differing in 12 cells
}

func ExampleAll() {
	latin, err := grid.New(grid.Shape{Rows: 3, Columns: 3, Values: 3})
	if err != nil {
		log.Fatal(err)
	}
	latin.Limit(grid.Cell{Row: 0, Column: 0}, 1, 2)
	count := 0
	for _, err := range solve.All(context.Background(), latin, solve.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		count++
	}
	fmt.Println(count)
	// Output: 8
}
