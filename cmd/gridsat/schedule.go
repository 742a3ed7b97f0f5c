package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/solve"
)

func scheduleCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schedule [FILE]",
		Short: "Find the most profitable timetable",
		Long: fmt.Sprintf(`Find the most profitable timetable. FILE is a table of profits (CSV or xlsx) with
the columns period,from,to,profit or as a matrix, a workbook from --template, or
YAML with rules. In each period every station sends one train and receives one,
or rests. With no profits, any valid timetable is the answer. If the origins are
staff and the stations are posts, the timetable is a duty roster.

The search stops after %v unless --timeout is given (0 means never). Then, or on
Ctrl-C, it prints the best so far as "feasible", with a bound that no timetable
can beat. Exits 0 if there is a timetable, and 1 if there is none.`, bestTimeout),
		Example: `  gridsat schedule profits.csv
  gridsat schedule rules.yaml --timeout 5m -o timetable.xlsx
  gridsat schedule --template plan.xlsx --stations North,East,South --periods am,pm
  gridsat schedule plan.xlsx --keep timetable.xlsx -o new.xlsx
  gridsat schedule plan.xlsx --alternatives 3 --to html > timetables.html`,
	}
	flags := cmd.Flags()
	alternatives := flags.Int("alternatives", 0, "list this `number` of timetables, the best first")
	b := &batch{app: a, command: cmd.Name(), ask: a.bestTimetable}
	b.attach(cmd, func(ctx context.Context, inputs []string) error {
		if flags.Changed("alternatives") {
			return b.listAlternatives(ctx, inputs, *alternatives)
		}
		return b.run(ctx, inputs)
	})
	template := flags.String("template", "", "write a workbook to fill in to this new `file`, for --stations and --periods")
	flags.Lookup("box").Usage = "`size` of the boxes, periods x stations (2x3), each holding every origin once"
	flags.Lookup("timeout").Usage = fmt.Sprintf("take the best so far after this `time`, such as 5m; 0 never does (default %v)", bestTimeout)
	flags.Lookup("to").Usage = "output `format`: grid, csv, xlsx, html, svg, line, json"
	for _, name := range []string{"from", "symbols", "pick", "only", "shard", "regions", "rules", "shape"} {
		cobra.CheckErr(flags.MarkHidden(name))
	}
	ask := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		a.input.implySchedule()
		a.limitBest(cmd)
		switch {
		case flags.Changed("template"):
			return a.writeTemplate(*template, inputs)
		case len(inputs) == 0 && !a.input.namesSchedule() && isTerminal(os.Stdin):
			return errors.New("name a table of profits, or start one with --template (see gridsat schedule --help)")
		}
		return ask(cmd, inputs)
	}
	return cmd
}

func (a *app) bestTimetable(ctx context.Context, answer *format.Answer, options solve.Options) error {
	if err := a.best(ctx, answer, options); err != nil {
		return err
	}
	a.noteVerdict(answer)
	a.noteTimeout(answer.Result)
	return nil
}

// noteVerdict tells the verdict on a timetable where the output does not show it.
func (a *app) noteVerdict(answer *format.Answer) {
	unseen := a.output.file != "" || a.output.format() == "csv"
	if unseen && answer.Result.Solution != nil && answer.Puzzle.Objective != nil {
		a.note("%s", answer.Verdict())
	}
}

func (a *app) noteTimeout(result grid.Result) {
	if result.Stopped == grid.Timeout && a.output.format() != "json" {
		a.note("The search stopped after %v. A longer --timeout may do better.", a.search.timeout)
	}
}

// listAlternatives shows the best timetables of each schedule, each as an answer of its own.
func (b *batch) listAlternatives(ctx context.Context, inputs []string, count int) error {
	options := b.search.options
	options.Progress = b.newStatusLine().watcher()
	return b.print(len(inputs) > 1, func(p *printer) error {
		for entry, err := range await.Each(ctx, b.entries(ctx, inputs)) {
			if ctx.Err() != nil {
				return p.cutShort(ctx.Err())
			}
			var results []grid.Result
			answer := b.unanswered(entry, err)
			b.answer(ctx, &answer, func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
				defer b.watchBest(answer.Puzzle, &options)()
				results, err = solve.Alternatives(ctx, answer.Schedule, answer.Puzzle, count, options)
				return err
			}, options)
			// Ctrl-C takes the timetables so far, which are then the whole answer.
			if err := b.showRanked(p, answer, results); err != nil || ctx.Err() != nil && len(inputs) <= 1 {
				return err
			}
		}
		return nil
	})
}

// showRanked shows the answer with each result, or as it is if there are none.
func (a *app) showRanked(p *printer, answer format.Answer, results []grid.Result) error {
	if len(results) == 0 {
		return p.show(&answer)
	}
	for i, result := range results {
		answer.Result = result
		if result.Solution != nil {
			answer.Rank = i + 1
		}
		a.noteVerdict(&answer)
		if err := p.show(&answer); err != nil {
			return err
		}
		answer.Warnings = nil // those about the input are given once
	}
	if stopped := slices.IndexFunc(results, func(r grid.Result) bool { return r.Stopped != "" }); stopped >= 0 {
		a.noteTimeout(results[stopped])
	}
	return nil
}

// lacksTimetable reports an answer about a schedule that has nothing to show but its status.
func lacksTimetable(answer *format.Answer) bool {
	result := &answer.Result
	return answer.Schedule != nil && (result.Status == grid.None || result.Status == grid.Unknown) &&
		!answer.Counted && result.Solution == nil && result.Explanation == nil && result.Candidates == nil && result.Clues == nil
}

// addVerdict sends an answer that lacks a timetable to standard error, so that it does not
// replace an old timetable in the output file.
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
	case a.input.options.Schedule.Keep != "":
		return errors.New("--template keeps no timetable: give --keep when the workbook is filled in")
	case !a.input.namesSchedule():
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
