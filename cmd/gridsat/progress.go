package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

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
	if a.output.quiet || !takesEscapes(os.Stderr) {
		return nil
	}
	return &statusLine{}
}

const eraseLine = "\r\x1b[K"

func (s *statusLine) draw(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.drawn = true
	width, _, _ := term.GetSize(int(os.Stderr.Fd()))
	fmt.Fprint(os.Stderr, eraseLine, clipped(text, width))
}

// clipped keeps ASCII text from wrapping, as only its last row could be erased.
// A width that is not known is 0.
func clipped(text string, width int) string {
	if width > 0 && len(text) >= width {
		return text[:width-1]
	}
	return text
}

// erase makes room for other output.
func (s *statusLine) erase() { s.eraseFor(func() {}) }

// eraseFor keeps the line away until write returns.
func (s *statusLine) eraseFor(write func()) {
	if s == nil {
		write()
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.drawn {
		s.drawn = false
		fmt.Fprint(os.Stderr, eraseLine)
	}
	write()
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
	if p.Done > 0 {
		parts = append(parts, fmt.Sprintf("about %.1f%% done", 100*p.Done))
	}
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
