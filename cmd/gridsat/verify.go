package main

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/solve"
)

func verifyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify PUZZLE SOLUTION",
		Short: "Tell whether a grid solves a puzzle",
		Long: `Tell whether a grid solves a puzzle, and if not, why. Collections pair up in order.
Exits 0 if it is valid, and 1 if it is not.`,
		Example: `  gridsat verify puzzle.txt answer.txt
  gridsat solve --to line puzzles.txt | gridsat verify puzzles.txt -
  gridsat verify --from schedule plan.xlsx timetable.xlsx`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of PUZZLE and SOLUTION can be standard input")
			}
			if err := a.input.check(); err != nil {
				return err
			}
			return a.print(false, func(p *printer) error { return a.verifyPairs(cmd.Context(), args[0], args[1], p) })
		},
	}
	a.input.addTo(cmd)
	a.output.addTo(cmd)
	return cmd
}

func (a *app) verifyPairs(ctx context.Context, puzzles, solutions string, p *printer) error {
	if a.input.isSchedule() {
		answer, err := await.Call(ctx, func() (format.Answer, error) { return a.verifyTimetable(ctx, puzzles, solutions), nil })
		if err != nil {
			return err
		}
		return p.show(&answer)
	}
	var current format.Entry
	nextSolution, stop := iter.Pull2(await.Each(ctx, a.input.solutions(ctx, solutions, &current)))
	defer stop()
	for entry, puzzleErr := range await.Each(ctx, a.entries(ctx, []string{puzzles})) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		current = entry
		solution, solutionErr, found := nextSolution()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !found {
			return fmt.Errorf("%s has no grid for puzzle %d", solutions, entry.Index)
		}
		answer := format.Answer{Entry: entry, Err: errors.Join(puzzleErr, solutionErr)}
		if answer.Err == nil {
			answer.Result, answer.Err = solve.VerifyContext(ctx, a.asAsked(entry.Puzzle), solution.Puzzle.Givens)
		}
		if err := p.show(&answer); err != nil {
			return err
		}
	}
	if _, _, found := nextSolution(); found && ctx.Err() == nil {
		return fmt.Errorf("%s has more grids than %s has puzzles", solutions, puzzles)
	}
	return ctx.Err()
}
