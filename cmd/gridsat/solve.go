package main

import (
	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func solveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [INPUT...]",
		Short: "Find a solution",
		Long:  "Find a solution of each puzzle. Exits 0 if there is one, and 1 if there is none.",
		Example: `  gridsat solve puzzle.txt
  gridsat solve --to line ..1....34....2..
  gridsat solve --box none --timeout 30s latin.txt
  gridsat solve --weights weights.csv puzzle.txt`,
	}
	a.asking(cmd, a.withWeights(cmd, resultOf(solve.Solve)))
	return a.sweepFor(cmd, grid.Solved, "weights")
}
