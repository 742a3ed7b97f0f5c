package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/solve"
)

func decodeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decode FORMULA [ANSWER]",
		Short: "Turn another solver's answer into a grid or timetable",
		Long: `Turn an outside solver's answer about an exported formula into a grid or a
timetable. ANSWER is a file, or - or nothing for standard input. Every model is
checked against the puzzle; an UNSAT or an optimum is taken on trust.

Exits as solve or schedule does or, for a formula exported with --exclude, as check does.`,
		Example: `  cadical puzzle.cnf | gridsat decode puzzle.cnf
  minisat puzzle.cnf result.txt; gridsat decode puzzle.cnf result.txt --json`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			args = append(args, "-")
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of FORMULA and ANSWER can be standard input")
			}
			return a.print(false, func(p *printer) error {
				answer := awaitDecoding(cmd.Context(), args[0], args[1])
				if answer.Err == nil && answer.Puzzle != nil {
					answer.Result, answer.Err = solve.Qualify(cmd.Context(), answer.Puzzle, answer.Result, a.search.options)
				}
				return p.show(&answer)
			})
		},
	}
	a.output.addTo(cmd)
	return cmd
}

// awaitDecoding returns at Ctrl-C, even if a solver on a pipe has yet to answer.
func awaitDecoding(ctx context.Context, formula, reply string) format.Answer {
	answer, err := await.Call(ctx, func() (answer format.Answer, _ error) {
		start := time.Now()
		answer.Err = decodeFiles(formula, reply, &answer)
		answer.Elapsed = time.Since(start)
		return answer, nil
	})
	if err != nil {
		answer.Result = grid.Result{Status: grid.Unknown, Stopped: grid.Interrupted}
	}
	return answer
}

func decodeFiles(formula, reply string, answer *format.Answer) error {
	var header *exchange.Header
	err := readCompressible(formula, func(r io.Reader, name string) (err error) {
		header, err = exchange.ReadHeader(r, name)
		return err
	})
	if err != nil {
		return err
	}
	answer.Entry = header.Entry
	return readCompressible(reply, func(r io.Reader, name string) (err error) {
		answer.Result, err = header.Decode(r, name)
		return err
	})
}
