package solve

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gridsat/gridsat/grid"
)

// Verb is a question about one puzzle, such as [Solve] or [Check].
type Verb func(context.Context, *grid.Puzzle, Options) (grid.Result, error)

// Each puts a question to a stream of puzzles on all jobs, and yields the results
// in the order of the puzzles. An error, the stream's or the verb's, takes its
// puzzle's place. If ctx ends before the stream does, the last pair has its error.
// The stream is read from another goroutine.
func Each(ctx context.Context, puzzles iter.Seq2[*grid.Puzzle, error], verb Verb, options Options) iter.Seq2[grid.Result, error] {
	type item struct {
		puzzle *grid.Puzzle
		first  bool
		result grid.Result
		err    error
	}
	items := func(yield func(item) bool) {
		first := true
		for puzzle, err := range puzzles {
			if !yield(item{puzzle: puzzle, first: first, err: err}) {
				return
			}
			first = false
		}
	}
	return func(yield func(grid.Result, error) bool) {
		if err := options.Validate(); err != nil {
			yield(grid.Result{}, err)
			return
		}
		batch := StartBatch(ctx, items, options.Jobs, func(i *item) int { return Size(i.puzzle) })
		defer batch.Stop()
		enough := errors.New("the caller has had enough")
		err := batch.Run(func(ctx context.Context, i *item, jobs int) {
			own := options
			own.Jobs, own.Bulk = jobs, options.Bulk || !i.first
			if i.err == nil {
				i.result, i.err = verb(ctx, i.puzzle, own)
			}
		}, func(i *item) error {
			if !yield(i.result, i.err) {
				return enough
			}
			return nil
		})
		if err != nil && !errors.Is(err, enough) {
			yield(grid.Result{}, err)
		}
	}
}

// Size measures a puzzle in plain 9x9 grids, by the memory that it takes.
func Size(puzzle *grid.Puzzle) int {
	if puzzle == nil {
		return 1
	}
	const cellsOfNine, cellsPerStatement = 81, 16
	return (puzzle.Rows*puzzle.Columns + cellsPerStatement*len(puzzle.Statements)) / cellsOfNine
}

const (
	// window is the [Size] of what may be read and not yet shown, and so how far
	// workers run ahead of a slow puzzle. It bounds memory at about 20 MiB.
	window = 8192
	// readAhead is how many items wait for a worker. Few stay in the cache.
	readAhead = 256
	// peekTime is the least that a batch waits, after its first item, to learn
	// whether it is a short one. The most is twice that.
	peekTime = 150 * time.Millisecond
	// gatherTime is how long the caller rests while items are queuing, so that it
	// wakes and writes once for hundreds of quick answers.
	gatherTime = 2 * time.Millisecond
	// idleInterval is the time between calls of [Batch.Idle] while no answer comes.
	idleInterval = 200 * time.Millisecond
)

// Batch takes items from one reader, through workers, to a caller who sees them
// in their order. It is what [Each] is made of, for items that hold more than a puzzle.
type Batch[T any] struct {
	// Idle, if set, is called before and while Run waits, as to flush an output.
	Idle func() error

	ctx  context.Context
	stop context.CancelFunc
	jobs int
	// Each slot is sent on both channels.
	toWorkers, toCaller chan *slot[T]
	room                *semaphore.Weighted
	slots               sync.Pool
	workers             sync.WaitGroup

	// counted gets the number of items, once it exceeds jobs or the items end.
	counted chan int
	// short is that number if it is known to be at most jobs, and else -1.
	short  int
	peeked bool
	// readAll is set before toCaller is closed.
	readAll bool
}

type slot[T any] struct {
	item T
	size int64
	// done gets the slot itself once it is answered.
	done chan *slot[T]
}

// StartBatch starts to read the items, whose size is as for [Size]. Zero jobs means
// all cores. Call [Batch.Stop] when done with it.
func StartBatch[T any](ctx context.Context, items iter.Seq[T], jobs int, size func(*T) int) *Batch[T] {
	jobs = min(cmp.Or(jobs, runtime.GOMAXPROCS(0)), maxJobs)
	b := &Batch[T]{
		jobs: jobs, toWorkers: make(chan *slot[T], max(readAhead, 2*jobs)), toCaller: make(chan *slot[T], window),
		room: semaphore.NewWeighted(window), counted: make(chan int, 1), short: -1,
	}
	b.ctx, b.stop = context.WithCancel(ctx)
	b.slots.New = func() any { return &slot[T]{done: make(chan *slot[T], 1)} }
	go func() {
		defer close(b.toCaller)
		defer close(b.toWorkers)
		b.readAll = b.read(items, size)
	}()
	return b
}

// Stop waits for the workers, so that no outside solver outlives the batch. It does
// not wait for the reader, which may be stuck in a terminal or a pipe.
func (b *Batch[T]) Stop() {
	b.stop()
	b.workers.Wait()
}

func (b *Batch[T]) read(items iter.Seq[T], size func(*T) int) (all bool) {
	largest := window / (2 * b.jobs) // leaves room for two items a job
	count := 0
	for item := range items {
		s := b.slots.Get().(*slot[T])
		s.item = item
		s.size = int64(max(1, min(size(&s.item), largest)))
		if b.room.Acquire(b.ctx, s.size) != nil {
			return false
		}
		b.toCaller <- s
		b.toWorkers <- s
		count++
		if count == b.jobs+1 {
			b.counted <- count
		}
	}
	if count <= b.jobs {
		b.counted <- count
	}
	return b.ctx.Err() == nil
}

// Lone reports whether the batch has at most one item. Unless it is patient, it
// waits only a moment for a stream that stalls, and then reports false.
func (b *Batch[T]) Lone(patient bool) bool {
	for begun := false; !b.peeked; {
		select {
		case count := <-b.counted:
			if count <= b.jobs {
				b.short = count
			}
			b.peeked = true
		case <-time.After(peekTime):
			b.peeked = begun && !patient && len(b.counted) == 0
			// An item that was slow to come still gets a whole wait for the stream's end.
			begun = len(b.toWorkers) > 0
		case <-b.ctx.Done():
			b.peeked = true
		}
	}
	return b.short == 0 || b.short == 1
}

// Run calls answer for each item from the workers, and then show, in order, from
// this goroutine. Where there are fewer items than jobs, each gets its share of them.
// If the context ends, Run shows the answers in hand, and returns the context's error.
func (b *Batch[T]) Run(answer func(ctx context.Context, item *T, jobs int), show func(*T) error) error {
	b.Lone(false)
	workers := b.jobs
	if b.short > 0 {
		workers = b.short
	}
	for range workers {
		b.workers.Go(func() { b.work(answer, b.jobs/workers) })
	}
	for {
		s, err := b.next()
		if s == nil {
			return err
		}
		if err := show(&s.item); err != nil {
			return err
		}
		b.room.Release(s.size)
		b.slots.Put(s)
	}
}

func (b *Batch[T]) work(answer func(context.Context, *T, int), jobs int) {
	for {
		var s *slot[T]
		select {
		case s = <-b.toWorkers: // the usual case, at a fraction of the cost of a full select
		default:
			select {
			case s = <-b.toWorkers:
			case <-b.ctx.Done():
			}
		}
		if s == nil {
			return
		}
		answer(b.ctx, &s.item, jobs)
		s.done <- s
		if b.ctx.Err() != nil {
			return
		}
	}
}

// next returns the next slot once it is answered, or nil after the last.
func (b *Batch[T]) next() (*slot[T], error) {
	s, closed, err := b.await(b.toCaller)
	if closed && b.readAll {
		return nil, nil
	}
	if s == nil {
		return nil, cmp.Or(err, b.ctx.Err())
	}
	if done, _, err := b.await(s.done); done != nil || err != nil {
		return done, err
	}
	// The context has ended, and each worker hands in the item that it is at.
	b.workers.Wait()
	if len(s.done) == 0 {
		return nil, b.ctx.Err()
	}
	return <-s.done, nil
}

// await receives, or returns nil once the context has ended.
func (b *Batch[T]) await(from <-chan *slot[T]) (s *slot[T], closed bool, err error) {
	select {
	case s = <-from:
		return s, s == nil, nil
	default:
	}
	for {
		if b.Idle != nil {
			if err := b.Idle(); err != nil {
				return nil, false, err
			}
		}
		if len(b.toCaller) > b.jobs {
			time.Sleep(gatherTime)
		}
		select {
		case s = <-from:
			return s, s == nil, nil
		case <-b.ctx.Done():
			return nil, false, nil
		case <-time.After(idleInterval):
		}
	}
}
