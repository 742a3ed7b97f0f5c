// Command gridsat solves generalised sudokus and station schedules through SAT.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/grid"
)

// app is one run of the command: its flags, and the exit code so far.
type app struct {
	input  inputFlags
	search searchFlags
	output outputFlags
	exit   exitCode
	// unsolvable says that some answer was "none".
	unsolvable bool
	// many says that the run has more than one puzzle. namesFiles says that the
	// names of its files depend on that.
	many, namesFiles bool
	// usual is the status for which [solve.Sweep] may stand in for the question, if any.
	usual grid.Status
}

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	a := &app{}
	if err := a.root().ExecuteContext(ctx); errors.Is(err, context.Canceled) {
		a.note("interrupted")
		a.exit.raise(exitUnknown)
	} else if err != nil {
		complain(err)
		a.exit = exitError
	}
	os.Exit(int(a.exit))
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "gridsat",
		Short: "Solve sudokus of any size, and station schedules, through SAT",
		Long: `gridsat solves sudokus of any size, and station schedules, through SAT.

An INPUT is a file, - or nothing for standard input, or a puzzle typed as one
argument. Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 stopped before a verdict.`,
		Example: `  gridsat solve puzzle.txt
  gridsat check ..1....34....2..
  gridsat count --limit 1000 --json puzzles.txt`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,

		PersistentPreRunE: func(_ *cobra.Command, inputs []string) error {
			if len(inputs) == 0 {
				return disk.willRead("-")
			}
			return disk.willRead(inputs...)
		},
		PersistentPostRun: a.pointToExplain,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	a.addCommands(root)
	a.addUnreadFlag(root)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
