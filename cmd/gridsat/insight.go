package main

import (
	"context"
	"errors"
	"fmt"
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

func minimizeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "minimize [INPUT...]",
		Short: "Remove the clues that a puzzle does not need",
		Long: `Remove givens and pencil marks while the solution stays unique, and list them.
Another --seed tries them in another order. Exits as check does.`,
		Example: `  gridsat minimize puzzle.txt
  gridsat minimize --statements killer.yaml -o lean.yaml`,
	}
	var pruning solve.Pruning
	cmd.Flags().BoolVar(&pruning.Statements, "statements", false, "also remove cages, lines and any other rules")
	addEffortFlag(cmd, &pruning.Effort)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if pruning.Effort < 0 {
			return errors.New("--effort cannot be negative")
		}
		return nil
	}
	return a.asking(cmd, resultOf(func(ctx context.Context, puzzle *grid.Puzzle, options solve.Options) (grid.Result, error) {
		result, err := solve.Minimize(ctx, puzzle, pruning, options)
		warnIfUnproved(&result)
		if result.Clues != nil && !pruning.Statements && !puzzle.RowsOnly && slices.ContainsFunc(puzzle.Statements, isPlacedRule) {
			result.Warnings = append(result.Warnings, "cages, lines and other rules were not tried, and some may be redundant: pass --statements")
		}
		return result, err
	}))
}

// isPlacedRule is true of what a setter would call a clue, and minimize does not.
func isPlacedRule(statement grid.Statement) bool {
	return slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool {
		return rule.Kind != grid.Allow && rule.Kind != grid.Forbid && !slices.Contains(grid.GlobalRules(), rule.Kind)
	})
}

// warnIfUnproved speaks up for the formats that hold nothing but the puzzle.
func warnIfUnproved(result *grid.Result) {
	switch clues := result.Clues; {
	case clues == nil:
	case result.Status == grid.Unknown:
		result.Warnings = append(result.Warnings, "stopped early: the puzzle has one solution, but is unfinished and not proved minimal")
	case clues.Unsettled > 0:
		result.Warnings = append(result.Warnings, fmt.Sprintf("not proved minimal: %d clues stay unsettled, and a higher --effort may remove some", clues.Unsettled))
	}
}

func addEffortFlag(cmd *cobra.Command, effort *int64) {
	cmd.Flags().Int64Var(effort, "effort", 0, "`conflicts` to spend on one clue before leaving it in (default by size)")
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
