package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/solve"
)

func countCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [INPUT...]",
		Short: "Count the solutions",
		Long:  "Count the solutions of each puzzle. Exits 0 whatever the count, 0 included.",
		Example: `  gridsat count puzzle.txt
  gridsat count --limit 10 --list --to line puzzle.txt`,
	}
	limit := cmd.Flags().Uint64("limit", 0, "stop at this `number` of solutions")
	return a.asking(cmd, func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
		answer.Counted = true
		answer.Result, err = solve.Count(ctx, answer.Puzzle, *limit, options)
		return err
	})
}
