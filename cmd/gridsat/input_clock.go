package main

import (
	"context"
	"io"
	"time"
)

// leastReading spares a collection from being cut off by a tiny --timeout.
const leastReading = 500 * time.Millisecond

// readingClock applies --timeout to the reading of each puzzle. It stands still while
// the input is awaited, since a program may send puzzles at any pace.
type readingClock struct {
	io.Reader
	limit, spent time.Duration
	started      time.Time
	// alarm is nil where there is no limit.
	alarm *time.Timer
}

// newReadingClock returns a stopped clock, and a context that ends when it runs out.
func newReadingClock(ctx context.Context, r io.Reader, timeout time.Duration) (*readingClock, context.Context) {
	c := &readingClock{Reader: r, limit: max(timeout, leastReading)}
	if timeout == 0 {
		return c, ctx
	}
	ctx, cancel := context.WithCancel(ctx)
	c.alarm = time.AfterFunc(c.limit, cancel)
	c.alarm.Stop()
	return c, ctx
}

func (c *readingClock) Read(into []byte) (int, error) {
	c.pause()
	defer c.resume()
	return c.Reader.Read(into)
}

func (c *readingClock) resume() {
	if c.alarm != nil {
		c.started = time.Now()
		c.alarm.Reset(c.limit - c.spent)
	}
}

func (c *readingClock) pause() {
	if c.alarm != nil {
		c.alarm.Stop()
		c.spent += time.Since(c.started)
	}
}

// lap stops the clock, and returns the time since the last lap.
func (c *readingClock) lap() time.Duration {
	c.pause()
	spent := c.spent
	c.spent = 0
	return spent
}
