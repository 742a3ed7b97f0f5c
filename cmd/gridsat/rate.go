package main

import (
	"context"
	"errors"
	"fmt"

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

const (
	bookHelp    = "make a book in HTML, with this `number` of graded puzzles on a page and the solutions at the back"
	mostPerPage = 100
)

// addPerPage gives a command the flag that makes a book.
func (f *outputFlags) addPerPage(cmd *cobra.Command, help string) {
	cmd.Flags().IntVar(&f.perPage, "per-page", 0, help)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case !cmd.Flags().Changed("per-page"):
		case f.format() != "html":
			return errors.New("--per-page goes with --to html")
		case f.perPage < 1 || f.perPage > mostPerPage:
			return fmt.Errorf("--per-page must be from 1 to %d", mostPerPage)
		}
		return nil
	}
}
