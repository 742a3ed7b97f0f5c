package solve

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
)

const (
	// drawsAhead is how many puzzles each job may make while an earlier one is slow.
	drawsAhead = 8
	// maxRepeats is how many puzzles in a row may be old ones. Only tiny grids run out.
	maxRepeats = 2000
)

// Generate yields distinct random puzzles with the template's shape and
// statements. Any givens of the template are part of every solution.
//
// Each result has the puzzle in its Clues, and its Solution. The status is Unique,
// or Solved for a benchmark grid. If time runs out it is Unknown, and any puzzle
// in it is unique but may be neither minimal nor what the recipe asks for. If the
// template has no solution, the only result is None. An error is the last pair.
//
// The seed decides the puzzles, whatever the number of jobs.
func Generate(ctx context.Context, template *grid.Puzzle, recipe Recipe, options Options) iter.Seq2[grid.Result, error] {
	return func(yield func(grid.Result, error) bool) {
		g, err := newGenerator(ctx, template, recipe, options)
		if err == nil {
			err = g.run(ctx, func(result grid.Result) bool { return yield(result, nil) })
		}
		if err != nil {
			yield(grid.Result{}, err)
		}
	}
}

type generator struct {
	Recipe
	goal    *setter.Goal
	options Options
}

func newGenerator(ctx context.Context, template *grid.Puzzle, recipe Recipe, options Options) (*generator, error) {
	if _, err := chooseEngine(&options, canAssume); err != nil {
		return nil, err
	}
	if err := template.Validate(); err != nil {
		return nil, err
	}
	if err := recipe.validate(); err != nil {
		return nil, err
	}
	g := &generator{Recipe: recipe, options: options, goal: &setter.Goal{
		Template: template, Symmetry: recipe.Symmetry, Difficulty: recipe.Difficulty,
		MinClues: recipe.MinClues, MaxClues: recipe.MaxClues, Effort: recipe.Effort,
		Killer: recipe.Killer, Jigsaw: recipe.Jigsaw,
		Rated: recipe.Rated, MinRating: recipe.MinRating, MaxRating: recipe.MaxRating,
	}}
	g.Count = max(g.Count, 1)
	if show := options.Progress; show != nil {
		var turn sync.Mutex
		g.options.Progress = func(progress Progress) {
			turn.Lock()
			defer turn.Unlock()
			show(progress)
		}
	}
	return g, g.goal.Prepare(ctx)
}

// draw is the making of one puzzle, which depends only on the seed and its number.
type draw struct {
	number uint64
	result grid.Result
	err    error
	done   chan struct{}
}

func (g *generator) run(ctx context.Context, yield func(grid.Result) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	jobs := min((&task{options: g.options}).jobs(), g.Count)
	toWorkers, inOrder := make(chan *draw, jobs*drawsAhead), make(chan *draw, jobs*drawsAhead)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(toWorkers)
	defer cancel()
	for range jobs {
		workers.Go(func() {
			for d := range toWorkers {
				d.result, d.err = g.make(ctx, d.number)
				close(d.done)
			}
		})
	}
	seen := map[[sha256.Size]byte]bool{}
	for made, repeats, next := 0, 0, uint64(0); made < g.Count; {
		for ; len(inOrder) < min(cap(inOrder), g.Count-made); next++ {
			d := &draw{number: next, done: make(chan struct{})}
			inOrder <- d
			toWorkers <- d
		}
		d := <-inOrder
		if <-d.done; d.err != nil {
			return d.err
		}
		if clues := d.result.Clues; clues != nil && d.result.Status != grid.Unknown {
			key := fingerprint(clues.Puzzle)
			if seen[key] {
				if repeats++; repeats > maxRepeats {
					return fmt.Errorf("no new puzzle turned up after the first %d: there may be no more of this kind", made)
				}
				continue
			}
			seen[key], repeats = true, 0
		}
		made++
		if !yield(d.result) || d.result.Status == grid.None || d.result.Status == grid.Unknown && ctx.Err() != nil {
			break
		}
	}
	return nil
}

// fingerprint tells apart the puzzles of one run.
func fingerprint(puzzle *grid.Puzzle) [sha256.Size]byte {
	bytes := make([]byte, 0, puzzle.Rows*puzzle.Columns)
	for _, row := range slices.Concat(puzzle.Givens, puzzle.Regions) {
		for _, value := range row {
			bytes = binary.AppendUvarint(bytes, uint64(value))
		}
	}
	for _, statement := range puzzle.Statements {
		bytes = append(bytes, statement.Text...)
	}
	return sha256.Sum256(bytes)
}

func (g *generator) make(ctx context.Context, number uint64) (grid.Result, error) {
	if g.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, g.Timeout)
		defer cancel()
	}
	t := &task{puzzle: g.goal.Template, options: g.options, needs: canAssume}
	return t.run(ctx, func(e *engine) error {
		s := setter.New(g.goal, t.prober(e), number, &t.result)
		if g.Benchmark {
			return s.Benchmark(ctx, g.Given)
		}
		return s.Set(ctx)
	})
}
