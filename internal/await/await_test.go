package await

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAwait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		value, err := Call(ctx, func() (int, error) { return 7, io.EOF })
		assert.Equal(t, 7, value)
		require.ErrorIs(t, err, io.EOF)

		stall := make(chan int)
		defer close(stall)
		_, err = Call(ctx, func() (int, error) { return <-stall, nil })
		require.ErrorIs(t, err, context.DeadlineExceeded)
	})
}

func TestAwaitEachKeepsInStepAndDoesNotOutwaitItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		stall, read := make(chan struct{}), 0
		defer close(stall)
		var errs []error
		for value, err := range Each(ctx, func(yield func(int, error) bool) {
			for read < 2 {
				read++
				yield(read, nil)
			}
			<-stall
		}) {
			if errs = append(errs, err); err == nil {
				synctest.Wait()
				assert.Equal(t, read, value)
			}
		}
		assert.Equal(t, []error{nil, nil, context.DeadlineExceeded}, errs)
	})
}
