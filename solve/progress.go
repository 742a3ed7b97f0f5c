package solve

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Progress is a snapshot of a running search.
type Progress struct {
	// Phase is "presolve", "encode" or "search".
	Phase            string
	Elapsed          time.Duration
	Conflicts, Moves int64
	Solutions        uint64
	// Done estimates the share of the search that is done, from 0 to 1. It stays 0
	// in a search that is not divided into cubes.
	Done float64
	// Priced says that [Best] has a solution, which earns Profit. None earns
	// more than Bound.
	Priced        bool
	Profit, Bound int64
}

const progressInterval = 200 * time.Millisecond

// meter holds the figures that engines update while another goroutine reads them.
type meter struct {
	conflicts, moves atomic.Int64
	solutions        atomic.Uint64
	done             atomic.Uint64 // the bits of a float64
	// parts has the meters of the parts of a count that are running, as keys.
	parts     sync.Map
	phaseName atomic.Pointer[string]
	best      atomic.Pointer[dual.Record]
}

// phase starts a phase other than the search. Its end adds the time to spent.
func (m *meter) phase(name string, spent *time.Duration) (end func()) {
	m.phaseName.Store(&name)
	start := time.Now()
	return func() {
		*spent += time.Since(start)
		m.phaseName.Store(nil)
	}
}

func (m *meter) setDone(share float64) { m.done.Store(math.Float64bits(min(share, 1))) }

// include shows a part's solutions as m's own. merge ends that, and adds what the part has done.
func (m *meter) include(part *meter) (merge func(solutions uint64)) {
	m.parts.Store(part, nil)
	return func(solutions uint64) {
		m.parts.Delete(part)
		m.solutions.Add(solutions)
		m.conflicts.Add(part.conflicts.Load())
	}
}

func (m *meter) snapshot(start time.Time) Progress {
	progress := Progress{
		Phase: "search", Elapsed: time.Since(start),
		Conflicts: m.conflicts.Load(), Moves: m.moves.Load(), Solutions: m.solutions.Load(),
		Done: math.Float64frombits(m.done.Load()),
	}
	for part := range m.parts.Range {
		progress.Solutions += part.(*meter).solutions.Load()
	}
	if name := m.phaseName.Load(); name != nil {
		progress.Phase = *name
	}
	if best := m.best.Load(); best != nil && best.Profit() != dual.Nothing {
		progress.Priced, progress.Profit, progress.Bound = true, best.Profit(), best.Bound()
	}
	return progress
}

// watch calls show, if it is set, at intervals until stop is called.
func (m *meter) watch(show func(Progress), start time.Time) (stop func()) {
	if show == nil {
		return func() {}
	}
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				show(m.snapshot(start))
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
}

// step names the phase, and how far it has come.
func (m *meter) step(name string, done, total int) {
	phase := fmt.Sprintf("%s %d/%d", name, done, total)
	m.phaseName.Store(&phase)
}
