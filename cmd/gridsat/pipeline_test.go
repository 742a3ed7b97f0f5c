package main

import (
	"context"
	"iter"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format"
)

// numbered yields that many entries, and then waits for stall to be closed.
func numbered(count int, stall <-chan struct{}) iter.Seq2[format.Entry, error] {
	return func(yield func(format.Entry, error) bool) {
		for index := 1; index <= count && yield(format.Entry{Index: index}, nil); {
			index++
		}
		if stall != nil {
			<-stall
		}
	}
}

func TestWorkersRunAheadOfASlowPuzzleUpToTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var answered, whileSlow atomic.Int64
		pipe := startPipeline(t.Context(), numbered(2*window, nil), 3)
		pipe.work(t.Context(), 3, func(answer *format.Answer) {
			if answer.Index == 1 {
				time.Sleep(time.Hour)
				whileSlow.Store(answered.Load())
			}
			answered.Add(1)
		})
		shown := 0
		whole, err := pipe.drain(t.Context(), func(answer *format.Answer) error {
			shown++
			require.Equal(t, shown, answer.Index)
			return nil
		}, func() error { return nil })
		require.NoError(t, err)
		assert.True(t, whole)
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
		pipe := startPipeline(ctx, numbered(1, stall), 2)
		_, all := pipe.peek(ctx)
		assert.False(t, all)
		pipe.work(ctx, 2, func(*format.Answer) {})
		shown, flushed := 0, 0
		whole, err := pipe.drain(ctx, func(*format.Answer) error { shown++; return nil }, func() error { flushed = shown; return nil })
		require.NoError(t, err)
		assert.False(t, whole, "the input was interrupted")
		assert.Equal(t, 1, flushed)
	})
}

func TestALonePuzzleIsKnownAsSuchWheneverItComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pipe := startPipeline(t.Context(), func(yield func(format.Entry, error) bool) {
			time.Sleep(peekTime - time.Millisecond)
			yield(format.Entry{Index: 1}, nil)
			time.Sleep(2 * time.Millisecond)
		}, 2)
		count, all := pipe.peek(t.Context())
		assert.True(t, all)
		assert.Equal(t, 1, count)
	})
}
