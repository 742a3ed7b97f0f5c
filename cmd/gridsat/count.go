package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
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

// maxListedCells bounds the solutions that one JSON object holds, to some 200 MiB
// of memory. Other formats stream, and have no limit.
const maxListedCells = 10_000_000

// collectList counts, and keeps the solutions in the answer.
func collectList(ctx context.Context, answer *format.Answer, limit uint64, options solve.Options) (err error) {
	most := maxListedCells / (answer.Puzzle.Rows * answer.Puzzle.Columns)
	answer.Listed = []grid.Grid{}
	answer.Result, err = solve.List(ctx, answer.Puzzle, limit, options, func(solution grid.Grid) bool {
		answer.Listed = append(answer.Listed, solution)
		return len(answer.Listed) < most
	})
	if len(answer.Listed) == most {
		answer.Result.Warnings = append(answer.Result.Warnings, fmt.Sprintf("JSON lists at most %d solutions of this size: use --to line for all", most))
	}
	return err
}

// streamLists takes one puzzle at a time, and shows each solution as it is found.
func (b *batch) streamLists(ctx context.Context, inputs []string, limit uint64) error {
	line, options := b.newStatusLine(), b.search.options
	options.Progress = line.watcher()
	return b.print(len(inputs) > 1, func(p *printer) (broken error) {
		list := func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
			entry := answer.Entry
			entry.Warnings, answer.Counted = nil, true
			answer.Result, err = solve.List(ctx, answer.Puzzle, limit, options, func(solution grid.Grid) bool {
				line.eraseFor(func() {
					broken = p.show(&format.Answer{Entry: entry, Counted: true, Result: grid.Result{Status: grid.Solved, Solution: solution}})
				})
				return broken == nil
			})
			return err
		}
		for entry, err := range await.Each(ctx, b.selection.shardOf(b.entries(ctx, inputs))) {
			if ctx.Err() != nil {
				return p.cutShort(ctx.Err())
			}
			answer := b.unanswered(entry, err)
			b.answer(ctx, &answer, list, options)
			line.erase()
			if broken == nil {
				broken = p.show(&answer)
			}
			if broken != nil {
				break
			}
		}
		return broken
	})
}
