package solve

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

// numbered yields the numbers from 1 to count, and then waits for stall to be closed.
func numbered(count int, stall <-chan struct{}) iter.Seq[int] {
	return func(yield func(int) bool) {
		for number := 1; number <= count && yield(number); {
			number++
		}
		if stall != nil {
			<-stall
		}
	}
}

func sizeOne(*int) int { return 1 }

func TestWorkersRunAheadOfASlowPuzzleUpToTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var answered, whileSlow atomic.Int64
		batch := StartBatch(t.Context(), numbered(2*window, nil), 3, sizeOne)
		defer batch.Stop()
		shown := 0
		require.NoError(t, batch.Run(func(_ context.Context, number *int, _ int) {
			if *number == 1 {
				time.Sleep(time.Hour)
				whileSlow.Store(answered.Load())
			}
			answered.Add(1)
		}, func(number *int) error {
			shown++
			require.Equal(t, shown, *number)
			return nil
		}))
		assert.Equal(t, 2*window, shown)
		assert.EqualValues(t, window-1, whileSlow.Load())
	})
}

func TestAnswersAreFlushedWhileTheInputStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stall := make(chan struct{})
		defer close(stall)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		batch := StartBatch(ctx, numbered(1, stall), 2, sizeOne)
		defer batch.Stop()
		assert.False(t, batch.Lone(false))
		shown, flushed := 0, 0
		batch.Idle = func() error { flushed = shown; return nil }
		err := batch.Run(func(context.Context, *int, int) {}, func(*int) error { shown++; return nil })
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, 1, flushed)
	})
}

func TestALonePuzzleIsKnownAsSuchAndGetsEveryJob(t *testing.T) {
	for patient, pause := range map[bool]time.Duration{false: 2 * time.Millisecond, true: time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			batch := StartBatch(t.Context(), func(yield func(int) bool) {
				time.Sleep(peekTime - time.Millisecond)
				yield(0)
				time.Sleep(pause)
			}, 4, sizeOne)
			defer batch.Stop()
			assert.True(t, batch.Lone(patient))
			require.NoError(t, batch.Run(func(_ context.Context, item *int, jobs int) { *item = jobs }, func(jobs *int) error {
				assert.Equal(t, 4, *jobs)
				return nil
			}))
		})
	}
}

func TestEachKeepsOrderAndPlacesErrors(t *testing.T) {
	unreadable := errors.New("unreadable")
	puzzles := func(yield func(*grid.Puzzle, error) bool) {
		for side := 1; ; side = side%4 + 1 {
			puzzle, err := grid.New(grid.Square(side))
			if side == 2 {
				puzzle, err = nil, unreadable
			}
			if !yield(puzzle, err) {
				return
			}
		}
	}
	count := func(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
		return Count(ctx, puzzle, 0, options)
	}
	place := 0
	for result, err := range Each(t.Context(), puzzles, count, Options{Jobs: 3}) {
		require.Equal(t, []uint64{1, 0, 12, 288}[place%4], result.Count)
		require.Equal(t, place%4 == 1, errors.Is(err, unreadable))
		if place++; place == 40 {
			break
		}
	}
	assert.Equal(t, 40, place)
}
