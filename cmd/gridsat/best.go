package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// bestTimeout ends a search for the best unless --timeout is given. A proof can
// take years, and the best solution seldom improves after the first seconds.
const bestTimeout = 30 * time.Second

func (a *app) limitBest(cmd *cobra.Command) {
	if !cmd.Flags().Changed("timeout") {
		a.search.timeout = bestTimeout
	}
}

// best is the question of schedule, and of solve --weights.
func (a *app) best(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
	puzzle := answer.Puzzle
	defer a.watchBest(puzzle, &options)()
	if answer.Schedule != nil {
		answer.Result, err = solve.Plan(ctx, answer.Schedule, puzzle, options)
	} else {
		answer.Result, err = solve.Best(ctx, puzzle, options)
	}
	return err
}

// watchBest makes a search show its standing on a terminal, until erase is called.
func (a *app) watchBest(puzzle *grid.Puzzle, options *solve.Options) (erase func()) {
	line := a.newStatusLine()
	if line == nil || options.Progress == nil {
		return func() {}
	}
	options.Progress = func(p solve.Progress) {
		if p.Elapsed >= progressDelay {
			line.draw(describeBest(p, puzzle.Objective, a.search.timeout))
		}
	}
	return line.erase
}

func describeBest(p solve.Progress, objective *grid.Objective, timeout time.Duration) string {
	clock := fmt.Sprintf("%.1fs", p.Elapsed.Seconds())
	if timeout > 0 {
		clock += " of " + timeout.String()
	}
	if !p.Priced || !objective.Priced() {
		return clock + ": looking for a first solution"
	}
	return clock + ": " + objective.Standing(p.Profit, p.Bound) + "; Ctrl-C takes it"
}

// withWeights adds --weights to cmd. With it, or for a puzzle that has an objective
// of its own, the question is the best solution.
func (a *app) withWeights(cmd *cobra.Command, plain question) question {
	path := cmd.Flags().String("weights", "", fmt.Sprintf(
		"find the best solution by this `table` of row,column,value,profit (stops after %v unless --timeout is given)", bestTimeout))
	var weights *schedulefile.Weights
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("weights") {
			return nil
		}
		a.limitBest(cmd)
		file, err := disk.Open(*path)
		if err != nil {
			return err
		}
		defer file.Close()
		weights, err = schedulefile.ReadWeights(file, a.input.scheduleOptions(*path))
		return err
	}
	return func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
		switch priced := answer.Puzzle.Objective != nil; {
		case weights == nil && (!priced || answer.Schedule != nil):
			return plain(ctx, answer, options)
		case weights == nil:
			if !cmd.Flags().Changed("timeout") {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, bestTimeout)
				defer cancel()
			}
			return a.best(ctx, answer, options)
		case answer.Schedule != nil:
			return errors.New("a schedule has its own profits: use gridsat schedule, without --weights")
		case priced:
			return errors.New("this puzzle has an objective of its own: leave out --weights")
		}
		answer.Puzzle = answer.Puzzle.Clone()
		answer.Warnings = slices.Concat(answer.Warnings, weights.Warnings)
		if answer.Puzzle.Objective, err = weights.Objective(answer.Puzzle.Shape, answer.Symbols); err != nil {
			return err
		}
		return a.best(ctx, answer, options)
	}
}
