package solve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
)

const (
	// drawsAhead is how many puzzles each job may make while an earlier one is slow.
	drawsAhead = 8
	// maxRepeats is how many puzzles in a row may be old ones. Only tiny grids run out.
	maxRepeats = 2000
)

// Recipe says what [Generate] makes. The zero value is one minimal puzzle.
type Recipe struct {
	// Count is the number of puzzles. 0 means one.
	Count int
	// Killer covers the grid with random cages, which leave one solution with nothing
	// given. It gets givens only to meet a Difficulty or a number of clues.
	Killer bool
	// Jigsaw puts random regions in place of the boxes.
	Jigsaw bool
	// Symmetry is one of [Symmetries], for the pattern of clues. Empty means "none".
	Symmetry string
	// Difficulty, if set, is what [Rate] must say.
	Difficulty grid.Difficulty
	// MinRating and MaxRating, where set, bound the rating of the Grade that [Rate] gives.
	MinRating, MaxRating grid.Rating
	// Rated gives each puzzle its Grade, if it can have one, even with no such bounds.
	Rated bool
	// MinClues and MaxClues bound the number of givens, unless MaxClues is 0.
	MinClues, MaxClues int
	// Benchmark asks for grids that are solvable and need not be unique, with the
	// share Given, from 0 to 1, of their cells filled.
	Benchmark bool
	Given     float64
	// Effort is as in [Pruning].
	Effort int64
	// Timeout, if set, limits the time for each puzzle.
	Timeout time.Duration
}

// Symmetries lists the names that [Recipe.Symmetry] takes.
func Symmetries() []string { return setter.Symmetries() }

// validate checks the fields that are not part of the setter's goal.
func (r *Recipe) validate() error {
	switch {
	case r.Count < 0:
		return errors.New("the count cannot be negative")
	case r.Effort < 0:
		return errEffort
	case r.Benchmark && !(r.Given >= 0 && r.Given <= 1):
		return errors.New("the share of givens must be from 0% to 100%")
	case r.Benchmark && (r.Difficulty != "" || r.MaxClues > 0 || r.MinRating > 0 || r.MaxRating > 0):
		return errors.New("a benchmark grid has a share of givens, and neither a difficulty nor a range of clues or ratings")
	}
	return nil
}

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
	jobs := min(cmp.Or(g.options.Jobs, runtime.GOMAXPROCS(0)), g.Count)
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
