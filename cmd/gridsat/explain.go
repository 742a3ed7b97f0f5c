package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func explainCommand(a *app) *cobra.Command {
	return a.asking(&cobra.Command{
		Use:   "explain [INPUT...]",
		Short: "Say why there is no solution",
		Long: `Name a minimal set of givens, marks or rules that cannot hold together, and those
whose removal restores a solution. Exits 0 if there is a solution, and 1 if there is none.`,
		Example: `  gridsat explain puzzle.txt
  gridsat explain puzzle.txt -o conflict.svg
  gridsat explain --from schedule roster.yaml`,
	}, resultOf(solve.Explain))
}

// defaultCountsLimit is enough to show a setter which values nearly finish a puzzle.
const defaultCountsLimit = 10

func candidatesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "candidates [INPUT...]",
		Short: "List the values that each cell holds in some solution",
		Long: `List, for each cell, the values that occur in at least one solution.
Exits 0 if there is a solution, and 1 if there is none.`,
		Example: `  gridsat candidates puzzle.txt
  gridsat candidates --counts --limit 100 puzzle.txt
  gridsat candidates --from schedule --json roster.yaml`,
	}
	counts := cmd.Flags().Bool("counts", false, "also count the solutions that each value is in")
	limit := cmd.Flags().Uint64("limit", defaultCountsLimit, "with --counts, stop counting a value at this `number` of solutions")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("limit") && (!*counts || *limit == 0) {
			return errors.New("--limit needs --counts, and a number from 1")
		}
		return nil
	}
	return a.asking(cmd, resultOf(func(ctx context.Context, puzzle *grid.Puzzle, options solve.Options) (grid.Result, error) {
		if *counts {
			return solve.CandidateCounts(ctx, puzzle, *limit, options)
		}
		return solve.Candidates(ctx, puzzle, options)
	}))
}

// pointToExplain follows the commands that stop at "none". It spares scripts, such
// as those that answer hundreds of parts.
func (a *app) pointToExplain(cmd *cobra.Command, _ []string) {
	if !a.unsolvable || a.output.format() == "json" || !slices.Contains([]string{"solve", "check", "schedule", "candidates", "rate", "hint", "minimize"}, cmd.Name()) {
		return
	}
	command := "gridsat explain"
	if a.input.options.From == format.FromSchedule {
		command += " --from " + format.FromSchedule
	}
	a.note("To see why there is no solution, run %s on the same input.", command)
}
