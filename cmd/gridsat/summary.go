package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// summary counts the answers of a batch.
type summary struct {
	line                 *statusLine // nil where no progress is shown
	start, drawn         time.Time
	puzzles, wrongClaims int
	byStatus             map[grid.Status]int
}

func newSummary() summary { return summary{start: time.Now(), byStatus: map[grid.Status]int{}} }

func (s *summary) add(answer *format.Answer, wrongClaim bool) {
	s.puzzles++
	s.byStatus[statusOf(answer)]++
	if wrongClaim {
		s.wrongClaims++
	}
}

func (s *summary) addUsual(status grid.Status, count int) {
	s.puzzles += count
	s.byStatus[status] += count
}

func (s *summary) String() string {
	seconds := time.Since(s.start).Seconds()
	text := fmt.Sprintf("%s in %.2fs, %.0f a second", spelling.Plural(s.puzzles, "puzzle"), seconds, float64(s.puzzles)/max(seconds, 1e-6))
	var counts []string
	for _, status := range statuses {
		if count := s.byStatus[status]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	if len(counts) > 0 {
		text += ": " + strings.Join(counts, ", ")
	}
	if s.wrongClaims > 0 {
		text += fmt.Sprintf("; %d with a wrong solution given", s.wrongClaims)
	}
	return text
}

// closing is the last line of a run, which may have been cut short.
func (s *summary) closing(whole bool) string {
	if whole {
		return s.String()
	}
	return "interrupted after " + s.String()
}

const redrawInterval = 200 * time.Millisecond

// draw shows progress, a few times a second.
func (s *summary) draw() {
	if s.line != nil && time.Since(s.start) >= progressDelay && time.Since(s.drawn) >= redrawInterval {
		s.drawn = time.Now()
		s.line.draw(s.String())
	}
}
