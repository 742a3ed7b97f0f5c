package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/solve"
)

// searchFlags steer the engines.
type searchFlags struct {
	options solve.Options
	timeout time.Duration
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.options.Engine, "engine", "auto", "`name` of the engine: "+strings.Join(solve.Engines(), ", "))
	flags.StringVar(&f.options.Solver, "solver", "", "`command` of an outside solver to use as the engine, such as cadical or 'my-solver {input} {output}'")
	flags.IntVarP(&f.options.Jobs, "jobs", "j", 0, "`number` of cores to use (default all)")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "`number` that varies the search; with --jobs 1, a seed repeats its answer")
	flags.StringSliceVar(&f.options.Without, "without", nil, "`heuristics` to turn off, for benchmarks")
	flags.Lookup("without").Hidden = true
	completeWith(cmd, "engine", solve.Engines()...)
	f.addFormulaFlags(cmd)
}

// addFormulaFlags adds the flags that matter even where nothing is searched.
func (f *searchFlags) addFormulaFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.DurationVar(&f.timeout, "timeout", 0, "give up on a puzzle after this `time`, such as 30s or 5m")
	flags.StringVar((*string)(&f.options.Presolve), "presolve", "full", "`level` of deduction before the search: none, singles, full")
	flags.StringVar((*string)(&f.options.Encoding), "encoding", "", "`name` of the at-most-one clauses for gophersat and outside solvers: pairwise, sequential, commander, product (default by group size)")
	completeWith(cmd, "presolve", string(encode.None), string(encode.Singles), string(encode.Full))
	completeWith(cmd, "encoding", string(sat.Pairwise), string(sat.Sequential), string(sat.Commander), string(sat.Product))
}

// check finds the mistakes that would otherwise be reported once for each puzzle.
func (f *searchFlags) check() error {
	if f.timeout < 0 {
		return errors.New("--timeout cannot be negative")
	}
	return f.options.Validate()
}

// limit applies --timeout to one puzzle, whose reading has spent some of it.
func (f *searchFlags) limit(ctx context.Context, spent time.Duration) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, f.timeout-spent)
}
