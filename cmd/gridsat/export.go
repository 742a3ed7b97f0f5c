package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/sat"
)

// exporter is one run of the export command.
type exporter struct {
	*app
	options exchange.Options
	exclude string
	gzip    bool
}

func exportCommand(a *app) *cobra.Command {
	e := &exporter{app: a}
	cmd := &cobra.Command{
		Use:   "export [INPUT]",
		Short: "Write the formula, for another solver",
		Long: `Write a puzzle or schedule as a formula that any SAT, MaxSAT, pseudo-Boolean or
integer programming solver reads. gridsat decode turns the solver's answer back
into a grid. A collection goes to a folder, one numbered file a puzzle.`,
		Example: `  gridsat export puzzle.txt -o puzzle.cnf
  gridsat export puzzle.txt --exclude answer.txt -o second.cnf.gz
  gridsat export --from schedule profits.csv --to wcnf
  gridsat export puzzles.txt --textbook --encoding pairwise -o formulas/`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, inputs []string) error { return e.run(cmd.Context(), inputs) },
	}
	a.input.addTo(cmd)
	a.search.addFormulaFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&a.output.to, "to", "", "`format` of the formula: cnf (default), wcnf, wcnf-legacy, opb, lp")
	flags.StringVarP(&a.output.file, "output", "o", "", "write to this `file` or folder; the extension implies the format, and .gz compresses")
	flags.BoolVar(&e.gzip, "gzip", false, "compress each file in the folder that -o names")
	flags.BoolVar(&e.options.Textbook, "textbook", false, "write the full model, with the givens as unit clauses")
	flags.StringVar(&e.exclude, "exclude", "", "forbid this `solution`, so that the answer tells whether it is unique")
	flags.BoolVar(&a.output.stats, "stats", false, "show the size of the formula")
	flags.BoolVarP(&a.output.quiet, "quiet", "q", false, "show no notes")
	cmd.MarkFlagsMutuallyExclusive("textbook", "presolve")
	completeWith(cmd, "to", string(sat.CNF), string(sat.WCNF), string(sat.LegacyWCNF), string(sat.OPB), string(sat.LP))
	return cmd
}

// formulaFormatOf returns the format that a file's name implies, or "".
func formulaFormatOf(name string) sat.Format {
	implied := sat.Format(strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(name), gzipSuffix)), "."))
	if implied.Validate() != nil {
		return ""
	}
	return implied
}

func (e *exporter) run(ctx context.Context, inputs []string) error {
	e.options.Format = cmp.Or(sat.Format(strings.ToLower(e.output.to)), formulaFormatOf(e.output.file), sat.CNF)
	e.options.Encoding, e.options.Presolve = e.search.options.Encoding, e.search.options.Presolve
	if err := errors.Join(e.input.check(), e.search.check(), e.options.Format.Validate(), disk.willRead(e.exclude), checkExtension(e.output.file, e.output.to != "", formulaFormatOf(e.output.file) != "")); err != nil {
		return err
	}
	if e.exclude == "-" && (len(inputs) == 0 || inputs[0] == "-") {
		return errors.New("only one of INPUT and --exclude can be standard input")
	}
	if e.output.file == "-" {
		e.output.file = ""
	}
	puzzles, many, stop := peekMany(await.Each(ctx, e.entries(ctx, inputs)))
	defer stop()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if many && (e.output.file == "" || formulaFormatOf(e.output.file) != "" && !isFolder(e.output.file)) {
		return errors.New("the input has several puzzles: name a folder with -o, or take one with --pick")
	}
	numbered := many || isFolder(e.output.file)
	if e.gzip && !numbered && !isCompressed(e.output.file) {
		return errors.New("--gzip is for a folder: end the name of -o in / or, for one file, in .gz")
	}
	nextExcluded, stop := e.exclusions(ctx)
	defer stop()
	for entry, err := range puzzles {
		excluded, excludeErr := nextExcluded(entry)
		if err = cmp.Or(err, excludeErr); err == nil {
			entry.Puzzle = e.asAsked(entry.Puzzle)
			err = e.export(ctx, entry, excluded, numbered)
		}
		if e.report(err); ctx.Err() != nil {
			break
		}
	}
	return nil
}

// exclusions pairs the grids of --exclude with the puzzles, in order.
func (e *exporter) exclusions(ctx context.Context) (next func(puzzle format.Entry) (grid.Grid, error), stop func()) {
	if e.exclude == "" {
		return func(format.Entry) (grid.Grid, error) { return nil, nil }, func() {}
	}
	if e.input.isSchedule() {
		return func(plan format.Entry) (grid.Grid, error) {
			if plan.Schedule == nil {
				return nil, nil // the plan has its own error
			}
			return e.readTimetable(plan, e.exclude)
		}, func() {}
	}
	var current format.Entry
	pull, stop := iter.Pull2(await.Each(ctx, e.input.solutions(ctx, e.exclude, &current)))
	return func(puzzle format.Entry) (grid.Grid, error) {
		current = puzzle
		entry, err, found := pull()
		if !found {
			err = fmt.Errorf("%s has no grid for puzzle %d", e.exclude, puzzle.Index)
		}
		if err != nil {
			return nil, err
		}
		return entry.Puzzle.Givens, nil
	}, stop
}

func (e *exporter) export(ctx context.Context, entry format.Entry, excluded grid.Grid, numbered bool) error {
	ctx, cancel := e.search.limit(ctx, e.input.readingTime)
	defer cancel()
	options := e.options
	options.Exclude = excluded
	formula, err := exchange.NewExport(ctx, entry, options)
	if err != nil {
		return err
	}
	e.warn(entry.Warnings...)
	if entry.Puzzle.Objective != nil && options.Format == sat.CNF {
		e.warn("cnf has no place for profits: use --to wcnf, opb or lp to optimise")
	}
	if e.output.stats {
		vars, rows := formula.Size()
		fmt.Fprintf(os.Stderr, "%d variables, %d constraints\n", vars, rows)
	}
	name := e.output.file
	if name == "" {
		return formula.Write(ctx, os.Stdout)
	}
	if numbered {
		if name, err = numberedIn(name, entry.Index); err != nil {
			return err
		}
		if name += options.Format.Extension(); e.gzip {
			name += gzipSuffix
		}
	}
	return writeCompressible(name, func(w io.Writer) error { return formula.Write(ctx, w) })
}

// report shows what became of one export, and keeps the exit code.
func (e *exporter) report(err error) {
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errReadingTime):
		say("gridsat: the export was stopped before its end")
		e.exit.raise(exitUnknown)
	case err != nil:
		complain(err)
		e.exit.raise(exitError)
	}
}

// peekMany reads ahead to tell whether there is more than one entry. all yields
// every entry, once.
func peekMany(entries iter.Seq2[format.Entry, error]) (all iter.Seq2[format.Entry, error], many bool, stop func()) {
	next, stop := iter.Pull2(entries)
	first, firstErr, some := next()
	entry, err, many := next()
	return func(yield func(format.Entry, error) bool) {
		if !some || !yield(first, firstErr) {
			return
		}
		for more := many; more && yield(entry, err); {
			entry, err, more = next()
		}
	}, many, stop
}
