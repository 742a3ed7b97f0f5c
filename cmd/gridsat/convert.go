package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
	"github.com/gridsat/gridsat/solve"
)

// conversion is one run of convert.
type conversion struct {
	*app
	canonical, distinct bool
	// seen has the canonical forms so far.
	seen     map[string]bool
	dropped  int
	shuffles int
	seed     uint64
	// draws counts the shuffles so far, so that no two puzzles get the same.
	draws uint64
}

func convertCommand(a *app) *cobra.Command {
	c := &conversion{app: a, seen: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "convert [INPUT...]",
		Short: "Write the same puzzles in another format",
		Long: `Write the same puzzles in another format. JSON holds everything. The other
formats note in a header what differs from the default, or refuse the puzzle.`,
		Example: `  gridsat convert pasted.txt --to line
  gridsat convert puzzles.sdm --pick 3 -o puzzle.svg
  gridsat convert puzzle.txt --shuffle 5 --seed 2 --to rows
  gridsat convert puzzles.txt --distinct --canonical --to line
  gridsat convert puzzles.txt --per-page 6 -o book.html`,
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
	cmd.Flags().BoolVar(&c.canonical, "canonical", false, "write the minlex form, which equivalent puzzles share")
	cmd.Flags().BoolVar(&c.distinct, "distinct", false, "leave out each puzzle that is equivalent to an earlier one")
	cmd.MarkFlagsMutuallyExclusive("canonical", "shuffle")
	a.output.addPerPage(cmd, bookHelp)
	cobra.CheckErr(cmd.Flags().MarkHidden("stats"))
	return cmd
}

func (c *conversion) run(ctx context.Context, inputs []string) error {
	stream := c.startBatch(ctx, c.entries(ctx, inputs), 1)
	defer stream.Stop()
	lone := stream.Lone(c.output.file != "" || !mayStall(inputs))
	return c.print(!lone || c.shuffles > 1, func(p *printer) error {
		stream.Idle = p.buffer.Flush
		err := stream.Run(func(context.Context, *item, int) {}, func(it *item) error { return c.write(ctx, &it.Answer, p) })
		if c.dropped > 0 {
			err = cmp.Or(err, p.buffer.Flush())
			c.note("%d distinct, and %d left out as equivalent", len(c.seen), c.dropped)
		}
		// A bad puzzle is missing from the output.
		p.partial = p.faults > 0
		return p.cutShort(cmp.Or(err, ctx.Err()))
	})
}

func (c *conversion) write(ctx context.Context, answer *format.Answer, p *printer) error {
	if answer.Err == nil && answer.Puzzle != nil && (c.canonical || c.distinct) && !c.canonise(answer) {
		c.dropped++
		return nil
	}
	if answer.Err != nil || c.shuffles == 0 {
		return c.add(ctx, answer, p)
	}
	for made := 0; made < c.shuffles && ctx.Err() == nil; made++ {
		c.draws++
		symmetry, shuffled := setter.NewShuffle(answer.Puzzle, c.seed, c.draws), *answer
		if shuffled.Puzzle, shuffled.Err = symmetry.Puzzle(answer.Puzzle); shuffled.Err != nil {
			return p.add(&shuffled)
		}
		shuffled.Solution = symmetry.Grid(answer.Solution)
		if err := c.add(ctx, &shuffled, p); err != nil {
			return err
		}
	}
	return nil
}

// add prints a puzzle. A book needs its grade and its solution too, and a link its solution.
func (c *conversion) add(ctx context.Context, answer *format.Answer, p *printer) error {
	if c.output.perPage > 0 && answer.Err == nil && answer.Puzzle != nil {
		options := solve.Options{Bulk: true, IgnoreUnread: c.search.options.IgnoreUnread}
		c.answer(ctx, answer, resultOf(solve.Rate), options)
	}
	if p.writesLinks() && warnOfWrongClaim(answer) {
		c.dropClaim(answer)
	}
	if p.format == "sudokupad" && answer.Err == nil && answer.Puzzle != nil && answer.Solution == nil {
		c.findSolution(ctx, answer)
	}
	return p.add(answer)
}

// solutionTime is how long a link waits for its solution. A link plays without one too.
const solutionTime = 20 * time.Second

// findSolution gives the answer its puzzle's only solution, by which SudokuPad checks the player's.
func (c *conversion) findSolution(ctx context.Context, answer *format.Answer) {
	ctx, cancel := context.WithTimeout(ctx, solutionTime)
	defer cancel()
	result, err := solve.Check(ctx, answer.Puzzle, c.search.options)
	answer.Err = err
	if result.Status == grid.Unique {
		answer.Solution = answer.Puzzle.Main(result.Solution)
	} else if err == nil {
		answer.Warnings = append(slices.Clip(answer.Warnings), "the link cannot check a player's answer: the puzzle is not proved unique (check says "+string(result.Status)+")")
	}
}

// canonise serves --canonical and --distinct, and reports whether the answer is to be printed.
func (c *conversion) canonise(answer *format.Answer) bool {
	entry := answer.Entry
	keepSolution(&entry)
	form, err := entry.Puzzle.Canonical()
	if err != nil {
		answer.Err = err
		return true
	}
	if c.canonical {
		answer.Puzzle, answer.Solution = form, form.Notes.Solution
	}
	if !c.distinct {
		return true
	}
	key := make([]byte, 0, 1+form.Rows*form.Columns)
	key = append(key, byte(form.Box.Rows))
	for _, row := range form.Givens {
		for _, value := range row {
			key = append(key, byte(value))
		}
	}
	known := c.seen[string(key)]
	c.seen[string(key)] = true
	return !known
}
