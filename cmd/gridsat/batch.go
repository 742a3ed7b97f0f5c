package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/exchange/parts"
	"github.com/gridsat/gridsat/solve"
)

// question fills in the answer about the entry that it holds. In a batch, several
// goroutines call it at once.
type question func(ctx context.Context, answer *format.Answer, options solve.Options) error

// resultOf makes a question of one of the library's verbs.
func resultOf(verb solve.Verb) question {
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
	b.line, b.summary = b.newStatusLine(), newSummary()
	options := b.search.options
	b.input.options.Packed = b.sweeps()
	stream := b.startBatch(ctx, b.selection.shardOf(b.entries(ctx, inputs)), options.Jobs)
	defer stream.Stop()
	// Where files are named by it, the number of puzzles must not depend on a pipe's pace.
	patient := b.output.file != "" || b.namesFiles || !mayStall(inputs)
	b.many = !stream.Lone(patient) || b.selection.shards > 1
	if b.many {
		if !readsTerminal(inputs) { // progress would be drawn over what is being typed
			b.summary.line = b.line
		}
		defer runtime.KeepAlive(make([]byte, ballast))
	} else {
		options.Progress = b.line.watcher()
	}
	// A lone puzzle may be a part, whose answer merge must be able to place.
	signed := !b.many && b.output.format() == "json" && slices.Contains(parts.Commands, b.command)
	ask := func(ctx context.Context, answer *format.Answer, jobs int) {
		options := options
		options.Jobs = jobs
		// The engine follows from the puzzle's place alone, so that a seed repeats its answer.
		options.Bulk = answer.Index > 1 || len(inputs) > 1
		b.answer(ctx, answer, b.ask, options)
		if signed && answer.Puzzle != nil {
			answer.Stamp = &format.Stamp{Command: b.command, Digest: parts.Digest(answer.Puzzle)}
		}
	}
	work := func(ctx context.Context, it *item, jobs int) {
		if it.Pack == nil {
			ask(ctx, &it.Answer, jobs)
			return
		}
		b.sweep(ctx, it, func(answer *format.Answer) { ask(ctx, answer, jobs) })
	}
	return b.print(b.many || len(inputs) > 1, func(p *printer) error {
		stream.Idle = func() error { return b.flush(p) }
		return b.finish(p, stream.Run(work, func(it *item) error {
			if it.Pack != nil {
				return b.showPack(it, p)
			}
			return b.show(&it.Answer, p)
		}))
	})
}

// startBatch starts to read entries, each into an answer that is yet to be filled in.
func (a *app) startBatch(ctx context.Context, entries iter.Seq2[format.Entry, error], jobs int) *solve.Batch[item] {
	items := func(yield func(item) bool) {
		for entry, err := range entries {
			if err != nil && ctx.Err() != nil || !yield(item{Answer: a.unanswered(entry, err)}) {
				return
			}
		}
	}
	return solve.StartBatch(ctx, items, jobs, (*item).size)
}

// unanswered is the answer about the latest entry, as it stands before any search.
func (a *app) unanswered(entry format.Entry, err error) format.Answer {
	answer := format.Answer{Entry: entry, Err: err, Elapsed: a.input.readingTime}
	if err != nil && errors.Is(err, errReadingTime) {
		answer.Err = nil
		answer.Result = grid.Result{Status: grid.Unknown, Stopped: grid.Timeout, Reason: err.Error()}
	}
	return answer
}

// flush shows the answers so far, and the progress below them.
func (b *batch) flush(p *printer) error {
	if p.buffer.Buffered() > 0 {
		b.line.erase()
	}
	err := p.buffer.Flush()
	b.summary.draw()
	return err
}

// finish ends the output of a run that stopped for that reason, if any, with the summary.
func (b *batch) finish(p *printer, stop error) error {
	b.line.erase()
	if err := cmp.Or(p.cutShort(stop), p.buffer.Flush()); err != nil {
		return err
	}
	if whole := stop == nil; b.summary.puzzles > 1 || !whole && b.summary.puzzles == 0 {
		b.note("%s", b.summary.closing(whole))
	}
	return nil
}

func (b *batch) show(answer *format.Answer, p *printer) error {
	wrongClaim := warnOfWrongClaim(answer)
	b.summary.add(answer, wrongClaim)
	if wrongClaim && p.writesLinks() {
		b.dropClaim(answer)
	}
	if !b.selection.keeps(answer, wrongClaim) {
		p.account(answer)
		return nil
	}
	if p.buffer.Buffered() == 0 {
		b.line.erase()
	}
	if len(b.selection.only) > 0 {
		answer.Stamp = cmp.Or(answer.Stamp, &format.Stamp{})
		answer.Stamp.Picked = true
	}
	return p.add(answer)
}

// answer fills in the answer about a puzzle that was read.
func (a *app) answer(ctx context.Context, answer *format.Answer, ask question, options solve.Options) {
	if answer.Err != nil || answer.Puzzle == nil {
		return
	}
	ctx, cancel := a.search.limit(ctx, answer.Elapsed)
	defer cancel()
	start := time.Now()
	answer.Err = ask(ctx, answer, options)
	if answer.Err == nil && answer.Schedule != nil {
		answer.Result = solve.Diagnose(ctx, answer.Schedule, answer.Puzzle, answer.Result)
	}
	answer.Elapsed += time.Since(start)
}
