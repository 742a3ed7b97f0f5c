package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/solve"
)

// question fills in the answer about the entry that it holds.
type question func(ctx context.Context, answer *format.Answer, options solve.Options) error

// asking makes cmd put a question to every puzzle of its inputs.
func (a *app) asking(cmd *cobra.Command, ask question) *cobra.Command {
	a.input.addTo(cmd)
	a.search.addTo(cmd)
	a.output.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		if err := errors.Join(a.input.check(), a.search.check()); err != nil {
			return err
		}
		return a.print(len(inputs) > 1, func(p *printer) error { return a.batch(cmd.Context(), inputs, ask, p) })
	}
	return cmd
}

func (a *app) batch(ctx context.Context, inputs []string, ask question, p *printer) error {
	line := a.newStatusLine()
	options := a.search.options
	options.Progress = line.watcher()
	for entry, err := range a.input.entries(inputs) {
		answer := format.Answer{Entry: entry, Err: err}
		if err == nil {
			a.answer(ctx, &answer, ask, options)
		}
		line.erase()
		if err := p.show(&answer); err != nil {
			return err
		}
		if ctx.Err() != nil {
			a.exit.raise(exitUnknown)
			break
		}
	}
	return nil
}

func (a *app) answer(ctx context.Context, answer *format.Answer, ask question, options solve.Options) {
	ctx, cancel := a.search.limit(ctx)
	defer cancel()
	start := time.Now()
	answer.Err = ask(ctx, answer, options)
	answer.Seconds = time.Since(start).Seconds()
}
