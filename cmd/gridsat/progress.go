package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/gridsat/gridsat/solve"
)

// progressDelay keeps quick answers free of flicker.
const progressDelay = 500 * time.Millisecond

// statusLine is a line of standard error that is redrawn in place.
type statusLine struct {
	mutex sync.Mutex
	drawn bool
}

// newStatusLine returns nil where progress is not to be shown.
func (a *app) newStatusLine() *statusLine {
	if a.output.quiet || !isTerminal(os.Stderr) {
		return nil
	}
	return &statusLine{}
}

const eraseLine = "\r\x1b[K"

func (s *statusLine) draw(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.drawn = true
	fmt.Fprint(os.Stderr, eraseLine, text)
}

// erase makes room for other output.
func (s *statusLine) erase() {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.drawn {
		s.drawn = false
		fmt.Fprint(os.Stderr, eraseLine)
	}
}

// watcher returns the value for solve.Options.Progress.
func (s *statusLine) watcher() func(solve.Progress) {
	if s == nil {
		return nil
	}
	return func(p solve.Progress) {
		if p.Elapsed >= progressDelay {
			s.draw(describe(p))
		}
	}
}

func describe(p solve.Progress) string {
	parts := []string{fmt.Sprintf("%s %.1fs", p.Phase, p.Elapsed.Seconds())}
	for _, figure := range []struct {
		count int64
		name  string
	}{{int64(p.Solutions), "found"}, {p.Conflicts, "conflicts"}, {p.Moves, "moves"}} {
		if figure.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", figure.count, figure.name))
		}
	}
	return strings.Join(parts, ", ")
}
