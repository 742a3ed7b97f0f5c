package solve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/cube"
	"github.com/gridsat/gridsat/sat"
)

const (
	// Up to fewSolutions, a count is mostly a refutation, at which lookahead is the faster.
	fewSolutions = 64
	// cubesPerJob trades the cost of cutting against jobs that stand idle at the end.
	cubesPerJob = 64
)

// aloneFor is how long a count runs on one job before it starts again on all. Most are
// over by then, and are spared the cutting. Tests shorten it.
var aloneFor = 100 * time.Millisecond

// countByLearning does as [task.enumerate] on an encoded task that has no solution yet.
func (t *task) countByLearning(ctx context.Context) (exhausted bool, err error) {
	t.result.Engine = cdclName
	var excluded [][]sat.Lit
	if cube.LooksAhead(t.formula, t.cubeOptions()) {
		excluded, exhausted, err = t.countFew(ctx)
		if exhausted || t.satisfied || err != nil || ctx.Err() != nil {
			return exhausted, err
		}
	}
	return t.shareCount(ctx, func() counter { return t.learningCounter(excluded) })
}

// countFew races for the first solutions, and returns a clause that excludes each.
func (t *task) countFew(ctx context.Context) (excluded [][]sat.Lit, exhausted bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	visit := t.visit
	defer func() { t.visit = visit }()
	t.visit = func(solution grid.Grid) bool {
		excluded = append(excluded, t.decoder.Exclude(solution))
		if len(excluded) == fewSolutions {
			stop()
		}
		return visit == nil || visit(solution)
	}
	exhausted, err = t.race(ctx, t.cdclLanes()...)
	t.meter.setDone(0)
	return excluded, exhausted, err
}

// counter does as [task.enumerate] for part, on the solutions in which some literals of
// the candidates hold. One goroutine may use it at a time.
type counter func(ctx context.Context, part *task, assume []sat.Lit) (exhausted bool, err error)

// run counts until ctx ends. That is no error, as a shared count ends contexts of its
// own while the caller's goes on.
func (count counter) run(ctx context.Context, part *task, assume []sat.Lit) (exhausted bool, err error) {
	exhausted, err = count(ctx, part, assume)
	if errors.Is(err, ctx.Err()) {
		return exhausted, nil
	}
	return exhausted, err
}

func (t *task) learningCounter(excluded [][]sat.Lit) counter {
	formula, options := t.formula, cdcl.Options{Seed: t.options.Seed, Without: t.options.switchedOff()}
	awaitSolver := inBackground(func() *cdcl.Solver {
		solver := cdcl.New(formula, options)
		for _, clause := range excluded {
			solver.Add(clause)
		}
		return solver
	})
	return func(ctx context.Context, part *task, assume []sat.Lit) (exhausted bool, err error) {
		solver, ready := awaitSolver(ctx)
		if !ready {
			return false, ctx.Err()
		}
		before := solver.Conflicts()
		exhausted = solver.Enumerate(ctx, assume, len(part.decoder.Candidates), func(model sat.Model) bool {
			err = part.countModel(model)
			return err == nil && !part.satisfied
		})
		part.meter.conflicts.Add(solver.Conflicts() - before)
		return exhausted, err
	}
}

// countModel offers a model's solution if anyone is to see it, and otherwise only counts it.
func (t *task) countModel(model sat.Model) error {
	if t.visit == nil && t.result.Count >= kept {
		t.countUnseen()
		return nil
	}
	solution, err := t.decoder.Decode(model)
	if err != nil {
		return err
	}
	return t.offer(cdclName, solution)
}

// sharesCount reports whether jobs may divide a count. A visitor takes one solution at a time.
func (t *task) sharesCount() bool {
	return t.needs == canCount && t.visit == nil && t.jobs() > 1 && !t.options.switchedOff().Has(cdcl.Cubes)
}

// shareCount adds to an encoded task's count what counters find, on all jobs if that takes long.
func (t *task) shareCount(ctx context.Context, newCounter func() counter) (exhausted bool, err error) {
	if !t.sharesCount() || t.formula.Vars > cube.CutVariables {
		return newCounter().run(ctx, t, nil)
	}
	known := t.result.Count
	brief, cancel := context.WithTimeout(ctx, aloneFor)
	defer cancel()
	if exhausted, err = newCounter().run(brief, t, nil); exhausted || t.satisfied || err != nil || ctx.Err() != nil {
		return exhausted, err
	}
	return t.countInCubes(ctx, known, newCounter)
}

// countInCubes cuts an encoded task into cubes, and has each job count the largest that is
// left. The task's count becomes known plus theirs, unless it is higher already.
func (t *task) countInCubes(ctx context.Context, known uint64, newCounter func() counter) (exhausted bool, err error) {
	jobs := t.racers()
	cubes, err := cube.Cut(ctx, t.formula, cubesPerJob*jobs, t.cubeOptions())
	if err != nil {
		return false, err
	}
	slices.SortFunc(cubes, func(a, b cube.Cube) int { return cmp.Compare(b.Share, a.Share) })
	waiting := make(chan cube.Cube, len(cubes))
	for _, c := range cubes {
		waiting <- c
	}
	close(waiting)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	total := &sharedCount{task: t, count: known}
	t.meter.solutions.Store(known)
	var running errgroup.Group
	for range jobs {
		running.Go(func() error {
			count := newCounter()
			for c := range waiting {
				if more, err := total.add(ctx, count, c); !more {
					stop()
					return err
				}
			}
			return nil
		})
	}
	err = running.Wait()
	t.result.Count = max(t.result.Count, total.count)
	if t.limit > 0 && t.result.Count >= t.limit {
		t.result.Count, t.satisfied = t.limit, true
	}
	return total.cubesDone == len(cubes), err
}

// sharedCount adds up the counts of cubes.
type sharedCount struct {
	task      *task
	mutex     sync.Mutex
	count     uint64
	cubesDone int
	shareDone float64
}

// add counts one cube, and reports whether others are still wanted.
func (s *sharedCount) add(ctx context.Context, count counter, c cube.Cube) (more bool, err error) {
	t := s.task
	part := &task{puzzle: t.puzzle, reduced: t.reduced, decoder: t.decoder, limit: t.limit}
	merge := t.meter.include(&part.meter)
	exhausted, err := count.run(ctx, part, c.Assume)
	merge(part.result.Count)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.count += part.result.Count
	if !exhausted || err != nil {
		return false, err
	}
	s.cubesDone++
	s.shareDone += c.Share
	t.meter.setDone(s.shareDone)
	return t.limit == 0 || s.count < t.limit, nil
}
