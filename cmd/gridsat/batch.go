package main

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/exchange/parts"
	"github.com/gridsat/gridsat/internal/stamp"
	"github.com/gridsat/gridsat/solve"
)

// question fills in the answer about the entry that it holds. In a batch, several
// goroutines call it at once.
type question func(ctx context.Context, answer *format.Answer, options solve.Options) error

// resultOf makes a question of one of the library's verbs.
func resultOf(verb func(context.Context, *grid.Puzzle, solve.Options) (grid.Result, error)) question {
	return func(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
		answer.Result, err = verb(ctx, answer.Puzzle, options)
		return err
	}
}

// asking makes cmd put a question to every puzzle of its inputs.
func (a *app) asking(cmd *cobra.Command, ask question) *cobra.Command {
	b := &batch{app: a, command: cmd.Name(), ask: ask}
	return b.attach(cmd, b.run)
}

// attach gives cmd the flags of a batch, and calls run once they are checked.
func (b *batch) attach(cmd *cobra.Command, run func(ctx context.Context, inputs []string) error) *cobra.Command {
	a := b.app
	a.input.addTo(cmd)
	a.search.addTo(cmd)
	a.output.addTo(cmd)
	b.selection.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		if err := errors.Join(a.input.check(), a.search.check(), b.selection.check()); err != nil {
			return err
		}
		err := run(cmd.Context(), inputs)
		// Where SIGPIPE is ignored, it has not ended the process.
		if errors.Is(err, syscall.EPIPE) {
			a.exit.raise(exitUnknown)
			return nil
		}
		return err
	}
	return cmd
}

// ballast is memory that a batch holds and never touches. The collector runs each
// time the heap doubles, which would otherwise be every thousand puzzles.
const ballast = 12 << 20

// batch is one question, put to a stream of puzzles.
type batch struct {
	*app
	command   string
	ask       question
	selection selectionFlags
	summary   summary
	line      *statusLine
}

func (b *batch) run(ctx context.Context, inputs []string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	b.line, b.summary = b.newStatusLine(), newSummary()
	options := b.search.options
	if options.Jobs == 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	pipe := startPipeline(ctx, b.selection.shardOf(b.input.entries(inputs)), options.Jobs)
	count, all := pipe.peek(ctx)
	workers := options.Jobs
	if all {
		// Fewer puzzles than jobs: each takes its share of them.
		workers = max(1, min(count, workers))
	}
	options.Jobs /= workers
	options.Bulk = !all || count > 1 || b.selection.shards > 1
	if options.Bulk {
		b.summary.line = b.line
		defer runtime.KeepAlive(make([]byte, ballast))
	} else {
		options.Progress = b.line.watcher()
	}
	defer func() {
		cancel()
		pipe.wait() // an outside solver must not outlive the command
	}()
	return b.print(options.Bulk || len(inputs) > 1, func(p *printer) error {
		// A lone puzzle may be a part, whose answer merge must be able to place.
		signed := !options.Bulk && p.format == "json" && slices.Contains(parts.Commands, b.command)
		pipe.work(ctx, workers, func(answer *format.Answer) {
			b.answer(ctx, answer, b.ask, options)
			if signed {
				answer.Stamp = &stamp.Stamp{Command: b.command, Digest: parts.Digest(answer.Puzzle)}
			}
		})
		return b.report(ctx, pipe, p)
	})
}

// report prints the answers in order, and then the summary.
func (b *batch) report(ctx context.Context, pipe *pipeline, p *printer) error {
	whole, err := pipe.drain(ctx, func(answer *format.Answer) error { return b.show(answer, p) }, func() error {
		if p.buffer.Buffered() > 0 {
			b.line.erase()
		}
		err := p.buffer.Flush()
		b.summary.draw()
		return err
	})
	b.line.erase()
	if err != nil {
		return err
	}
	if !whole {
		p.partial = true
		b.exit.raise(exitUnknown)
	}
	if err := p.buffer.Flush(); err != nil {
		return err
	}
	if b.summary.puzzles > 1 || !whole && b.summary.puzzles == 0 {
		b.note("%s", b.summary.closing(whole))
	}
	return nil
}

func (b *batch) show(answer *format.Answer, p *printer) error {
	wrongClaim := warnOfWrongClaim(answer)
	b.summary.add(answer, wrongClaim)
	if !b.selection.keeps(answer, wrongClaim) {
		b.exit.raise(exitFor(answer))
		return nil
	}
	if p.buffer.Buffered() == 0 {
		b.line.erase()
	}
	if len(b.selection.only) > 0 {
		answer.Stamp = cmp.Or(answer.Stamp, &stamp.Stamp{})
		answer.Stamp.Picked = true
	}
	return p.add(answer)
}

// warnOfWrongClaim reports whether the input came with a solution that is none.
func warnOfWrongClaim(answer *format.Answer) bool {
	if answer.Solution == nil || answer.Err != nil || answer.Solution.Equal(answer.Result.Solution) {
		return false
	}
	fault := answer.Puzzle.Verify(answer.Solution)
	if fault != nil {
		warning := answer.Puzzle.Source.String() + ": the solution given with the puzzle is wrong: " + fault.Error()
		answer.Result.Warnings = append(answer.Result.Warnings, warning)
	}
	return fault != nil
}

func (a *app) answer(ctx context.Context, answer *format.Answer, ask question, options solve.Options) {
	ctx, cancel := a.search.limit(ctx)
	defer cancel()
	start := time.Now()
	answer.Err = ask(ctx, answer, options)
	answer.Elapsed = time.Since(start)
}
