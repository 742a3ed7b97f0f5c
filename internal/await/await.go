// Package await stops waiting, when a context ends, for work that cannot be stopped.
package await

import (
	"context"
	"iter"
)

// Call runs work that cannot be stopped, such as reading a stalled pipe. If ctx ends
// first, it returns the context's error and leaves the work to itself.
func Call[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	var (
		value T
		err   error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = work()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Each is [Call] for each step of a sequence. It never reads ahead. If ctx ends
// first, its last pair has the context's error.
func Each[T any](ctx context.Context, sequence iter.Seq2[T, error]) iter.Seq2[T, error] {
	type pair struct {
		value T
		err   error
	}
	return func(yield func(T, error) bool) {
		pairs, wanted := make(chan pair, 1), make(chan struct{})
		defer close(wanted)
		go func() {
			defer close(pairs)
			for value, err := range sequence {
				pairs <- pair{value, err}
				if _, more := <-wanted; !more {
					return
				}
			}
		}()
		for ctx.Err() == nil {
			select {
			case p, open := <-pairs:
				if !open || !yield(p.value, p.err) {
					return
				}
				wanted <- struct{}{}
			case <-ctx.Done():
			}
		}
		yield(*new(T), ctx.Err())
	}
}
