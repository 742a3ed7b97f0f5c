package main

import (
	"context"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

const (
	// window is how many 9x9 puzzles may be read and not yet printed, and so how
	// far workers run ahead of a slow one. It bounds memory at about 20 MiB.
	window = 8192
	// readAhead is how many puzzles wait for a worker. Few stay in the cache.
	readAhead = 256
	// peekTime is the least that a batch waits, after its first puzzle, to learn
	// whether it is a short one. The most is twice that.
	peekTime = 150 * time.Millisecond
	// gatherTime is how long the printer rests while puzzles are queuing, so that it
	// wakes and writes once for hundreds of quick answers.
	gatherTime = 5 * time.Millisecond
	// idleInterval is the time between redraws while no answer comes.
	idleInterval = 200 * time.Millisecond
)

// pipeline takes puzzles from one reader, through workers, to one printer that
// sees them in input order.
type pipeline struct {
	// Each slot is sent on both channels.
	toWorkers, toPrinter chan *slot
	room                 *semaphore.Weighted
	slots                sync.Pool
	jobs                 int
	// peeked gets the number of puzzles, once it exceeds jobs or the input ends.
	peeked chan int
	// readAll is set before toPrinter is closed.
	readAll bool
	workers sync.WaitGroup
}

type slot struct {
	format.Answer
	weight int64
	// done gets the slot itself once it is answered.
	done chan *slot
}

// startPipeline starts to read. Nobody waits for the reader, which may be stuck
// in a terminal or a pipe when ctx ends.
func startPipeline(ctx context.Context, entries iter.Seq2[format.Entry, error], jobs int) *pipeline {
	jobs = min(jobs, window/2)
	p := &pipeline{
		toWorkers: make(chan *slot, max(readAhead, 2*jobs)), toPrinter: make(chan *slot, window),
		room: semaphore.NewWeighted(window), jobs: jobs, peeked: make(chan int, 1),
	}
	p.slots.New = func() any { return &slot{done: make(chan *slot, 1)} }
	go func() {
		defer close(p.toPrinter)
		defer close(p.toWorkers)
		p.readAll = p.read(ctx, entries)
	}()
	return p
}

func (p *pipeline) read(ctx context.Context, entries iter.Seq2[format.Entry, error]) (all bool) {
	count := 0
	for entry, err := range entries {
		s := p.slots.Get().(*slot)
		s.Answer, s.weight = format.Answer{Entry: entry, Err: err}, p.weigh(entry.Puzzle)
		if p.room.Acquire(ctx, s.weight) != nil {
			return false
		}
		p.toPrinter <- s
		p.toWorkers <- s
		if count++; count == p.jobs+1 {
			p.peeked <- count
		}
	}
	if count <= p.jobs {
		p.peeked <- count
	}
	return true
}

// weigh gives a puzzle's size in 9x9s, but leaves room for two puzzles a job.
func (p *pipeline) weigh(puzzle *grid.Puzzle) int64 {
	if puzzle == nil {
		return 1
	}
	const cellsOfNine, cellsPerStatement = 81, 16
	cells := puzzle.Rows*puzzle.Columns + cellsPerStatement*len(puzzle.Statements)
	return int64(max(1, min(cells/cellsOfNine, window/(2*p.jobs))))
}

// peek returns the number of puzzles, if it is soon known to be at most jobs.
func (p *pipeline) peek(ctx context.Context) (count int, all bool) {
	for begun := false; ; {
		select {
		case count := <-p.peeked:
			return count, count <= p.jobs
		case <-time.After(peekTime):
			if begun && len(p.peeked) == 0 {
				return 0, false
			}
			// A puzzle that was slow to come still gets a whole wait for its end.
			begun = len(p.toWorkers) > 0
		case <-ctx.Done():
			return 0, false
		}
	}
}

// work starts the workers. When ctx ends, each hands in the answer that it is at.
func (p *pipeline) work(ctx context.Context, workers int, answer func(*format.Answer)) {
	for range workers {
		p.workers.Go(func() {
			for s := receive(ctx, p.toWorkers); s != nil; s = receive(ctx, p.toWorkers) {
				if s.Err == nil {
					answer(&s.Answer)
				}
				s.done <- s
				if ctx.Err() != nil {
					return
				}
			}
		})
	}
}

// receive returns nil once the channel is closed, or is empty after the end of ctx.
func receive(ctx context.Context, from <-chan *slot) *slot {
	select {
	case s := <-from: // the usual case, at a fraction of the cost of a full select
		return s
	default:
	}
	select {
	case s := <-from:
		return s
	case <-ctx.Done():
		return nil
	}
}

func (p *pipeline) wait() { p.workers.Wait() }

// drain shows each answer in order, and calls idle whenever it has to wait. It
// reports whether it came to the end of the input.
func (p *pipeline) drain(ctx context.Context, show func(*format.Answer) error, idle func() error) (whole bool, err error) {
	for {
		s, open, err := p.await(ctx, p.toPrinter, idle)
		if s == nil {
			return !open && p.readAll, err
		}
		if done, _, err := p.await(ctx, s.done, idle); err != nil {
			return false, err
		} else if done == nil {
			if p.wait(); len(s.done) == 0 {
				return false, nil // no worker came to it
			}
			<-s.done
		}
		if err := show(&s.Answer); err != nil {
			return false, err
		}
		p.room.Release(s.weight)
		p.slots.Put(s)
	}
}

// await receives, and calls idle before and while it waits. At the end of ctx it
// returns nil, and that the channel is open.
func (p *pipeline) await(ctx context.Context, from <-chan *slot, idle func() error) (s *slot, open bool, err error) {
	select {
	case s, open = <-from:
		return s, open, nil
	default:
	}
	for {
		if err := idle(); err != nil {
			return nil, true, err
		}
		if len(p.toPrinter) > p.jobs {
			time.Sleep(gatherTime)
		}
		select {
		case s, open = <-from:
			return s, open, nil
		case <-ctx.Done():
			return nil, true, nil
		case <-time.After(idleInterval):
		}
	}
}
