package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// This file is the short cut for collections of 9x9 lines, where reading and printing
// would cost more than the search. It prints what the usual way would.

// item is one puzzle of a batch, or a pack of them.
type item struct {
	format.Answer
	// solutions has one for each puzzle of a pack that was answered. Each empty one
	// stands for the next of others, which took the usual way.
	solutions []grid.Digits
	others    []format.Answer
}

// sweepFor lets packs answer cmd with that status, unless one of the flags changes the question.
func (a *app) sweepFor(cmd *cobra.Command, usual grid.Status, flags ...string) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		if !slices.ContainsFunc(flags, cmd.Flags().Changed) {
			a.usual = usual
		}
		return run(cmd, inputs)
	}
	return cmd
}

func (it *item) size() int {
	const packedPerPuzzle = 8 // as many as take the memory of one that is not packed
	if it.Pack != nil {
		return len(it.Pack.Puzzles) / packedPerPuzzle
	}
	return solve.Size(it.Puzzle)
}

// sweeps reports whether packs can serve the run: its usual answer is a bare line, or is not shown.
func (b *batch) sweeps() bool {
	options, only := b.search.options, b.selection.only
	if b.usual == "" || options.Solver != "" || options.Engine != "auto" || b.input.pick > 0 || b.selection.shards > 1 {
		return false
	}
	if len(only) > 0 {
		return !slices.Contains(only, string(b.usual))
	}
	return b.output.format() == "line"
}

// sweep answers a pack. ask takes the puzzles whose answer is not the usual one.
func (b *batch) sweep(ctx context.Context, it *item, ask func(*format.Answer)) {
	it.solutions, it.Err = solve.Sweep(ctx, it.Pack.Puzzles, b.usual)
	for i := range it.solutions {
		if it.solutions[i][0] != 0 {
			continue
		}
		if ctx.Err() != nil {
			it.solutions = it.solutions[:i]
			return
		}
		answer := format.Answer{Entry: it.Unpack(i)}
		ask(&answer)
		it.others = append(it.others, answer)
	}
}

func (b *batch) showPack(it *item, p *printer) error {
	if it.Err != nil {
		return it.Err
	}
	if p.buffer.Buffered() == 0 {
		b.line.erase()
	}
	usual := len(it.solutions) - len(it.others)
	b.summary.addUsual(b.usual, usual)
	p.decided += usual
	for i := range it.solutions {
		var err error
		switch solution := &it.solutions[i]; {
		case solution[0] == 0:
			err = b.show(&it.others[0], p)
			it.others = it.others[1:]
		case len(b.selection.only) == 0:
			err = p.addLine(solution, b.usual)
		}
		if err != nil {
			return err
		}
	}
	if len(it.solutions) < len(it.Pack.Puzzles) {
		return context.Canceled
	}
	return nil
}

func (p *printer) addLine(solution *grid.Digits, status grid.Status) error {
	p.shown++
	_, err := p.buffer.Write(format.AppendLine(p.buffer.AvailableBuffer(), solution, status))
	return err
}
