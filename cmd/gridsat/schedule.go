package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func scheduleCommand(a *app) *cobra.Command {
	cmd := a.asking(&cobra.Command{
		Use:   "schedule [FILE]",
		Short: "Find the most profitable timetable",
		Long: fmt.Sprintf(`Find the most profitable timetable. FILE is a table of profits (CSV or xlsx) with
the columns period,from,to,profit or as a matrix, a workbook from --template, or
YAML with rules. In each period every station sends one train and receives one,
or rests. With no profits, any valid timetable is the answer.

The search stops after %v unless --timeout is given (0 means never). Then, or on
Ctrl-C, it prints the best so far as "feasible", with a bound that no timetable
can beat. Exits 0 if there is a timetable, and 1 if there is none.`, bestTimeout),
		Example: `  gridsat schedule profits.csv
  gridsat schedule rules.yaml --timeout 5m -o timetable.xlsx
  gridsat schedule --template plan.xlsx --stations North,East,South --periods am,pm
  gridsat schedule plan.xlsx --to html > timetable.html`,
	}, a.bestTimetable)
	flags := cmd.Flags()
	template := flags.String("template", "", "write a workbook to fill in to this new `file`, for --stations and --periods")
	flags.Lookup("box").Usage = "`size` of the boxes, periods x stations (2x3), each holding every origin once"
	flags.Lookup("timeout").Usage = fmt.Sprintf("take the best so far after this `time`, such as 5m; 0 never does (default %v)", bestTimeout)
	flags.Lookup("to").Usage = "output `format`: grid, csv, xlsx, html, svg, line, json"
	for _, name := range []string{"from", "symbols", "pick", "only", "shard"} {
		cobra.CheckErr(flags.MarkHidden(name))
	}
	ask := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		a.input.options.From = format.FromSchedule
		a.limitBest(cmd)
		switch {
		case flags.Changed("template"):
			return a.writeTemplate(*template, inputs)
		case len(inputs) == 0 && flags.Changed("stations"):
			inputs = []string{"{}"} // typed YAML that leaves everything to the flags
		case len(inputs) == 0 && isTerminal(os.Stdin):
			return errors.New("name a table of profits, or start one with --template (see gridsat schedule --help)")
		}
		return ask(cmd, inputs)
	}
	return cmd
}

// bestTimetable also tells the verdict where the output does not show it.
func (a *app) bestTimetable(ctx context.Context, answer *format.Answer, options solve.Options) error {
	if err := a.best(ctx, answer, options); err != nil {
		return err
	}
	result, objective := &answer.Result, answer.Puzzle.Objective
	unseen := a.output.file != "" || a.output.format() == "csv"
	switch {
	case !unseen || result.Solution == nil:
	case result.Status == grid.Feasible && objective != nil:
		a.note("%s: %s", result.Status, objective.Standing(result.Profit, result.Bound))
	case objective != nil:
		a.note("%s: %s %s", result.Status, objective.Name(), objective.Spell(result.Profit))
	}
	if result.Stopped == grid.Timeout && a.output.format() != "json" {
		a.note("The search stopped after %v. A longer --timeout may do better.", a.search.timeout)
	}
	return nil
}

// lacksTimetable reports an answer about a schedule that is only a verdict.
func lacksTimetable(answer *format.Answer) bool {
	result := &answer.Result
	return answer.Schedule != nil && (result.Status == grid.None || result.Status == grid.Unknown) &&
		!answer.Counted && result.Solution == nil && result.Explanation == nil && result.Candidates == nil && result.Clues == nil
}

// addVerdict sends such an answer to standard error, and not over a timetable.
func (p *printer) addVerdict(answer *format.Answer) error {
	p.partial = true
	writer, err := format.NewWriter(os.Stderr, format.WriteOptions{Many: p.many, Stats: p.app.output.stats})
	if err != nil {
		return err
	}
	defer p.app.note("There is no timetable to write to %s.", p.app.output.file)
	return errors.Join(writer.Write(*answer), writer.Close())
}

func (a *app) writeTemplate(name string, inputs []string) error {
	if _, err := os.Stat(name); err == nil {
		return fmt.Errorf("%s exists, and a template would wipe it: delete it, or choose another name", name)
	}
	switch {
	case !strings.EqualFold(filepath.Ext(name), ".xlsx"):
		return fmt.Errorf("--template %q: the name of a workbook ends in .xlsx", name)
	case len(inputs) > 0:
		return fmt.Errorf("--template reads no file, and %q was given: put commas between names, as in --stations A,B,C", inputs[0])
	case a.input.options.Schedule.Stations == "":
		return errors.New("--template needs --stations, such as --stations North,East,South")
	}
	if err := a.input.check(); err != nil {
		return err
	}
	if err := replaceFile(name, func(w io.Writer) error { return schedulefile.WriteTemplate(w, a.input.scheduleOptions("")) }); err != nil {
		return err
	}
	a.note("Fill in %s, and then run: gridsat schedule %[1]s", name)
	return nil
}
