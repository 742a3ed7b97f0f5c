// Command gridsat-bench times gridsat beside other solvers, and checks every answer.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// settings holds the flags.
type settings struct {
	gridsat, question, csv                string
	configs, satPeers, exports, gridPeers []string
	limit                                 time.Duration
	shuffles                              int
	seed                                  uint64
}

// reducedPairwise is the formula that suits SAT solvers, with none of the work
// of gridsat's stronger presolve in it.
const reducedPairwise = "--presolve singles --encoding pairwise"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "gridsat-bench:", err)
	if errors.Is(err, errFailedRuns) {
		os.Exit(1)
	}
	os.Exit(2)
}

func command() *cobra.Command {
	var s settings
	cmd := &cobra.Command{
		Use:   "gridsat-bench [flags] FOLDER|FILE...",
		Short: "Time gridsat beside other solvers",
		Long: `Run gridsat and its peers on every puzzle, one process at a time, and check the
answers. Times are whole-process wall times. A run that settles nothing counts
as twice the limit.

Commands run without a shell. {input} stands for the file, and goes last if it
is left out; {seed} for the seed, and {seconds} for the limit.

A SAT peer gets a CNF whose making is not charged to it, and prints its answer or
writes it to {output}. For check it is called twice, the second time with its
solution excluded. A grid peer gets the box side, a 1, and then the rows with -1
for a blank, and prints the solved rows.

Exits 1 if a run crashed, gave a wrong answer or contradicted another.`,
		Example: `  gridsat-bench --config '--jobs 1' --config '--jobs 2' --sat-peer 'cadical -q' --shuffles 5 --seed 7 hard/
  gridsat-bench --question check --limit 30s --sat-peer 'cadical -q' --csv runs.csv giants/
  gridsat-bench --grid-peer 'alldiff-ls {input} {seed} {seconds} 1' large/
  gridsat-bench --gridsat '' --sat-peer 'cadical -q' --export '--encoding pairwise' --export '' hard/`,
		Args:          cobra.MinimumNArgs(1),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, paths []string) error { return s.run(cmd.Context(), paths, cmd.OutOrStdout()) },
	}
	flags := cmd.Flags()
	flags.StringVar(&s.gridsat, "gridsat", "gridsat", "the `program` to time; empty to time the peers alone, with the gridsat on PATH for exports")
	flags.StringVar(&s.question, "question", "solve", "the `command` to time: solve or check")
	flags.StringArrayVar(&s.configs, "config", []string{""}, "gridsat's `flags` for one row of the table; may be repeated")
	flags.StringArrayVar(&s.satPeers, "sat-peer", nil, "`command` of a solver that reads DIMACS; may be repeated")
	flags.StringArrayVar(&s.exports, "export", []string{reducedPairwise}, "gridsat export's `flags` for the SAT peers' formula; may be repeated")
	flags.StringArrayVar(&s.gridPeers, "grid-peer", nil, "`command` of a solver that reads a grid; may be repeated")
	flags.DurationVar(&s.limit, "limit", 10*time.Second, "`time` allowed for one run")
	flags.IntVar(&s.shuffles, "shuffles", 0, "run this `number` of shuffles of each puzzle, in its place")
	flags.Uint64Var(&s.seed, "seed", 1, "`number` that decides the shuffles")
	flags.StringVar(&s.csv, "csv", "", "write a row for each run to this `file`")
	return cmd
}
