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
	list := cmd.Flags().Bool("list", false, "show each solution, and then the count")
	b := &batch{app: a, command: cmd.Name(), ask: func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
		if answer.Counted = true; *list {
			return collectList(ctx, answer, *limit, options)
		}
		answer.Result, err = solve.Count(ctx, answer.Puzzle, *limit, options)
		return err
	}}
	b.attach(cmd, func(ctx context.Context, inputs []string) error {
		if *list && a.output.format() != "json" {
			return b.streamLists(ctx, inputs, *limit)
		}
		return b.run(ctx, inputs)
	})
	cmd.MarkFlagsMutuallyExclusive("list", "only")
	return cmd
}
