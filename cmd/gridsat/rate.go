package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/solve"
)

func rateCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate [INPUT...]",
		Short: "Tell how hard a puzzle is",
		Long: `Give each puzzle a difficulty (easy, medium, hard or expert), its rating on the classic
scale of Sudoku Explainer, and the hardest technique that it needs. Exits as check does.`,
		Example: `  gridsat rate puzzle.txt
  gridsat rate --to table puzzles.txt
  gridsat rate puzzles.txt --per-page 6 -o book.html`,
	}
	a.output.addPerPage(cmd, bookHelp)
	return a.asking(cmd, resultOf(solve.Rate))
}

func hintCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hint [INPUT...]",
		Short: "Give the next step towards the solution",
		Long: `Give the easiest step that a person could take next, in words, and mark its cells on
the grid. The puzzle must have one solution. Exits as check does.`,
		Example: `  gridsat hint puzzle.txt
  gridsat hint puzzle.txt -o hint.svg
  gridsat hint --all puzzle.txt -o walkthrough.html`,
	}
	all := cmd.Flags().Bool("all", false, "give every step to the solution")
	return a.asking(cmd, func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
		if answer.Schedule != nil {
			return errors.New("no hint: the techniques are for puzzles, and this is a schedule")
		}
		answer.Result, err = solve.Hint(ctx, answer.Puzzle, solve.Hinting{All: *all, Symbols: answer.Symbols}, options)
		return err
	})
}
