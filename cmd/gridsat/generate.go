package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// generateFlags say what to make.
type generateFlags struct {
	recipe  solve.Recipe
	size    int
	variant format.Variant
	box     string
}

func generateCommand(a *app) *cobra.Command {
	f := &generateFlags{}
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make new puzzles",
		Long: `Make distinct random puzzles, each proved unique and by default minimal. A seed gives
the same puzzles whatever --jobs is; without --seed, each run draws its own.`,
		Example: `  gridsat generate --count 100 --to line
  gridsat generate --difficulty easy --clues 30-36 --symmetry rotate180
  gridsat generate --rating 2.0-3.4 --count 10 --to table
  gridsat generate --killer -o killer.svg
  gridsat generate --size 6 --rules antiknight --count 12 --per-page 6 -o book.html
  gridsat generate --size 49 --given 45% -o benchmark.txt`,
		Args: cobra.NoArgs,
	}
	f.addTo(cmd)
	a.search.addTo(cmd)
	a.output.addTo(cmd)
	a.output.addPerPage(cmd, "`number` of puzzles on a page of HTML (default 4, or 1 past 12x12)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := a.search.check(); err != nil {
			return err
		}
		if f.recipe.Count < 1 {
			return errors.New("--count must be at least 1")
		}
		template, err := f.template(cmd.Flags().Changed("size"))
		if err != nil {
			return err
		}
		if err := f.checkFormat(a.output.format()); err != nil {
			return err
		}
		if f.recipe.Rated = a.output.format() == "html"; f.recipe.Rated {
			a.output.perPage = cmp.Or(a.output.perPage, f.pageRoom(template.Shape))
		}
		if !cmd.Flags().Changed("seed") {
			a.search.options.Seed = uint64(rand.Uint32())
			a.note("seed %d", a.search.options.Seed)
		}
		f.recipe.Timeout = a.search.timeout
		return a.print(f.recipe.Count > 1, func(p *printer) error { return a.generate(cmd.Context(), template, f.recipe, p) })
	}
	return cmd
}

func (f *generateFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.size, "size", 9, "`side` of the grid")
	flags.StringVar(&f.box, "box", "", "`size` of the boxes, rows x columns (2x3), or none for a Latin square")
	addVariantFlags(cmd, &f.variant)
	cmd.MarkFlagsMutuallyExclusive("shape", "size")
	cmd.MarkFlagsMutuallyExclusive("shape", "box")
	cmd.MarkFlagsMutuallyExclusive("regions", "box")
	flags.BoolVar(&f.recipe.Killer, "killer", false, "make killers: cages over the whole grid, and no givens")
	flags.BoolVar(&f.recipe.Jigsaw, "jigsaw", false, "make jigsaws, each with its own random regions")
	cmd.MarkFlagsMutuallyExclusive("jigsaw", "regions")
	cmd.MarkFlagsMutuallyExclusive("jigsaw", "shape")
	flags.IntVar(&f.recipe.Count, "count", 1, "`number` of puzzles")
	flags.Func("symmetry", "`pattern` of the clues: "+strings.Join(solve.Symmetries(), ", "), func(text string) error {
		f.recipe.Symmetry = strings.ToLower(text)
		return nil
	})
	flags.Func("difficulty", "`grade` of the puzzles: easy, medium, hard, expert", func(text string) error {
		f.recipe.Difficulty = grid.Difficulty(strings.ToLower(text))
		return nil
	})
	flags.Func("rating", "Sudoku Explainer `rating` of the puzzles, or a range such as 2.0-3.4 or 7.0+", f.parseRating)
	flags.Func("clues", "`number` of givens, or a range such as 30-36", f.parseClues)
	flags.Func("given", "make benchmark grids, not promised unique, with this `share` of cells given, such as 45%", f.parseGiven)
	addEffortFlag(cmd, &f.recipe.Effort)
	completeWith(cmd, "symmetry", solve.Symmetries()...)
	completeWith(cmd, "difficulty", string(grid.Easy), string(grid.Medium), string(grid.Hard), string(grid.Expert))
}

// cutRange returns the ends of a range such as 30-36. One number is both.
func cutRange(text string) (first, second string) {
	first, second, ranged := strings.Cut(strings.NewReplacer("–", "-", "..", "-", " ", "").Replace(text), "-")
	if !ranged {
		second = first
	}
	return first, second
}

func (f *generateFlags) parseRating(text string) (err error) {
	if least, open := strings.CutSuffix(text, "+"); open {
		f.recipe.MaxRating = 0
		f.recipe.MinRating, err = grid.ParseRating(least)
		return err
	}
	first, second := cutRange(text)
	least, leastErr := grid.ParseRating(first)
	most, mostErr := grid.ParseRating(second)
	if leastErr != nil || mostErr != nil || most < least {
		return errors.New("write a rating from 1.0 up, a rising range such as 2.0-3.4, or a least one such as 7.0+")
	}
	f.recipe.MinRating, f.recipe.MaxRating = least, most
	return nil
}

func (f *generateFlags) parseClues(text string) error {
	first, second := cutRange(text)
	least, leastErr := strconv.Atoi(first)
	most, mostErr := strconv.Atoi(second)
	if leastErr != nil || mostErr != nil || most < max(least, 1) {
		return errors.New("write a number from 1 up, or a rising range such as 30-36")
	}
	f.recipe.MinClues, f.recipe.MaxClues = least, most
	return nil
}

func (f *generateFlags) parseGiven(text string) error {
	number, signed := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	// Without the sign, 0.45 or 1 could be a share or a percentage.
	if err != nil || !signed && percent > 0 && percent <= 1 {
		return errors.New("write a percentage, such as 45%")
	}
	f.recipe.Benchmark, f.recipe.Given = true, percent/100
	return nil
}

// template returns the empty puzzle. Unless a size is given, a map of regions sets it.
func (f *generateFlags) template(sized bool) (*grid.Puzzle, error) {
	if f.variant.Regions != "" && f.variant.Shape == "" && !sized {
		f.size = cmp.Or(f.variant.Side(), f.size)
	}
	shape := grid.Square(f.size)
	if f.box != "" {
		box, err := grid.ParseBox(f.box)
		if err != nil {
			return nil, fmt.Errorf("--box: %w", err)
		}
		shape.Box = box
	}
	return f.variant.Empty(shape)
}

// checkFormat refuses the formats that would hold only a part of each puzzle. No flag
// could restore random cages or regions.
func (f *generateFlags) checkFormat(name string) error {
	tooPlain := slices.Contains([]string{"line", "rows", "csv", "table", "xlsx", "regions"}, name)
	if f.recipe.Killer && tooPlain || f.recipe.Jigsaw && (tooPlain || name == "killer") {
		return fmt.Errorf("--to %s has no room for the whole of such a puzzle: use yaml, json, link, svg or html", name)
	}
	return nil
}

// pageRoom is the number of puzzles on a page that leaves cells large enough to write in.
func (f *generateFlags) pageRoom(shape grid.Shape) int {
	const usual, widest = 4, 12
	if shape.Columns > widest {
		return 1
	}
	return min(usual, f.recipe.Count)
}

func (a *app) generate(ctx context.Context, template *grid.Puzzle, recipe solve.Recipe, p *printer) error {
	options, line, made := a.search.options, a.newStatusLine(), newSummary()
	options.Progress, made.line = line.watcher(), line
	defer line.erase()
	for result, err := range solve.Generate(ctx, template, recipe, options) {
		if err != nil {
			return err
		}
		warnIfUnproved(&result)
		answer := &format.Answer{Entry: format.Entry{Puzzle: template, Index: made.puzzles + 1}, Result: result}
		if answer.Elapsed = result.Stats.Search; result.Clues != nil {
			answer.Puzzle = result.Clues.Puzzle
		}
		line.erase()
		if err := p.show(answer); err != nil {
			return err
		}
		made.add(answer, false)
		made.draw()
	}
	return nil
}
