package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func checkCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Tell whether the solution is unique",
		Long: `Tell whether each puzzle has exactly one solution. If it has more, show two and
mark where they differ. Exits 0 if it is unique, and 1 if there are several or none.`,
		Example: `  gridsat check puzzle.txt
  gridsat check --json puzzles.txt
  gridsat check puzzle.txt --proof puzzle && drat-trim puzzle.cnf puzzle.drat`,
	}
	proof := proofFlags{app: a}
	proof.addTo(cmd)
	suggest := cmd.Flags().Bool("suggest", false, "if there are several solutions, name a few clues that leave one")
	cmd.MarkFlagsMutuallyExclusive("suggest", "proof")
	a.asking(cmd, func(ctx context.Context, answer *format.Answer, options solve.Options) error {
		if proof.name != "" {
			return proof.check(ctx, answer, options)
		}
		if *suggest {
			keepSolution(&answer.Entry)
			return resultOf(solve.Suggest)(ctx, answer, options)
		}
		return resultOf(solve.Check)(ctx, answer, options)
	})
	return a.sweepFor(cmd, grid.Unique, "proof", "suggest")
}
