package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/internal/setter"
)

// conversion is one run of convert.
type conversion struct {
	*app
	shuffles int
	seed     uint64
	// draws counts the shuffles so far, so that no two puzzles get the same.
	draws uint64
}

func convertCommand(a *app) *cobra.Command {
	c := &conversion{app: a}
	cmd := &cobra.Command{
		Use:   "convert [INPUT...]",
		Short: "Write the same puzzles in another format",
		Long: `Write the same puzzles in another format. JSON holds everything. The other
formats note in a header what differs from the default, or refuse the puzzle.`,
		Example: `  gridsat convert pasted.txt --to line
  gridsat convert puzzles.sdm --pick 3 -o puzzle.svg
  gridsat convert puzzle.txt --shuffle 5 --seed 2 --to rows`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if c.shuffles < 0 || c.shuffles == 0 && cmd.Flags().Changed("shuffle") {
				return errors.New("--shuffle must be at least 1")
			}
			if err := a.input.check(); err != nil {
				return err
			}
			return c.run(cmd.Context(), inputs)
		},
	}
	a.input.addTo(cmd)
	a.output.addTo(cmd)
	cmd.Flags().IntVar(&c.shuffles, "shuffle", 0, "write `N` equivalent puzzles for each, with values, bands, stacks and lines permuted")
	cmd.Flags().Uint64Var(&c.seed, "seed", 0, "`number` that decides the shuffles")
	cobra.CheckErr(cmd.Flags().MarkHidden("stats"))
	return cmd
}

func (c *conversion) run(ctx context.Context, inputs []string) error {
	stream := c.startBatch(ctx, c.entries(ctx, inputs), 1)
	defer stream.Stop()
	lone := stream.Lone(c.output.file != "" || !mayStall(inputs))
	return c.print(!lone || c.shuffles > 1, func(p *printer) error {
		stream.Idle = p.buffer.Flush
		err := stream.Run(func(context.Context, *format.Answer, int) {}, func(answer *format.Answer) error { return c.write(ctx, answer, p) })
		// A bad puzzle is missing from the output.
		p.partial = p.faults > 0
		return p.cutShort(cmp.Or(err, ctx.Err()))
	})
}

func (c *conversion) write(ctx context.Context, answer *format.Answer, p *printer) error {
	if answer.Err != nil || c.shuffles == 0 {
		return p.add(answer)
	}
	for made := 0; made < c.shuffles && ctx.Err() == nil; made++ {
		c.draws++
		symmetry, shuffled := setter.NewShuffle(answer.Puzzle.Shape, c.seed, c.draws), *answer
		if shuffled.Puzzle, shuffled.Err = symmetry.Puzzle(answer.Puzzle); shuffled.Err != nil {
			return p.add(&shuffled)
		}
		shuffled.Solution = symmetry.Grid(answer.Solution)
		if err := p.add(&shuffled); err != nil {
			return err
		}
	}
	return nil
}
