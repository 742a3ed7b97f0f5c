package parts

import (
	"errors"
	"fmt"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// Pending is a part that has to run again.
type Pending struct {
	Path  string
	Cause error
}

// total is what the answers so far say of the whole.
type total struct {
	commands, engines []string
	solutions         []grid.Grid
	found             uint64
	limited           bool // a count reached its limit
	seconds           float64
	// open lists the parts that may have more solutions.
	open []Pending
}

// Merge combines the answers in a folder that [Split] wrote. Unless they decide
// the question, the status is unknown, and it lists the parts that would.
func Merge(folder string) (format.Answer, []Pending, error) {
	m, puzzle, err := readManifest(folder)
	if err != nil {
		return format.Answer{}, nil, err
	}
	var t total
	for _, p := range m.Parts {
		r, fault := p.readReply(folder, puzzle)
		if fault == nil {
			if err := t.add(r); err != nil {
				return format.Answer{}, nil, err
			}
			fault = r.shortfall()
		}
		if fault != nil {
			t.open = append(t.open, Pending{filepath.Join(folder, p.File), fault})
		}
	}
	puzzle.Source = grid.Source{File: folder}
	answer := t.answer()
	answer.Entry, answer.Stamp.Digest = format.Entry{Puzzle: puzzle, Index: 1, Symbols: m.Symbols}, m.Digest
	if answer.Result.Status != grid.Unknown {
		return answer, nil, nil
	}
	answer.Result.Reason = fmt.Sprintf("%d of %d parts must run again", len(t.open), len(m.Parts))
	for _, pending := range t.open {
		answer.Stamp.Rerun = append(answer.Stamp.Rerun, pending.Path)
	}
	return answer, t.open, nil
}

// shortfall says why the part may have solutions that the reply does not tell of.
func (r *reply) shortfall() error {
	switch {
	case meanings[r.Status].complete:
		return nil
	case r.Status == grid.Unknown:
		return errors.New("the answer is unknown")
	}
	return fmt.Errorf("the answer is to %s, and does not rule out more solutions", r.Command)
}

func (t *total) add(r *reply) error {
	var carry uint64
	if t.found, carry = bits.Add64(t.found, r.found(), 0); carry != 0 {
		return errors.New("the counts add up to more than 64 bits hold")
	}
	t.solutions = append(t.solutions, r.solutions()...)
	t.limited = t.limited || r.Status == grid.AtLeast
	t.seconds += r.Seconds
	t.commands, t.engines = include(t.commands, r.Command), include(t.engines, r.Engine)
	return nil
}

func include(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// answer replies to the most demanding command that any part was given.
func (t *total) answer() format.Answer {
	answer := format.Answer{Elapsed: time.Duration(t.seconds * float64(time.Second)), Stamp: &format.Stamp{}}
	for _, command := range Commands {
		if slices.Contains(t.commands, command) {
			answer.Stamp.Command = command
		}
	}
	result := &answer.Result
	result.Status, result.Count, result.Engine = t.status(answer.Stamp.Command), t.found, strings.Join(t.engines, "+")
	if len(t.commands) > 1 {
		result.Warnings = []string{fmt.Sprintf("the parts answer %s, and are merged as %s", strings.Join(t.commands, " and "), answer.Stamp.Command)}
	}
	if answer.Counted = answer.Stamp.Command == countCommand; !answer.Counted && len(t.solutions) > 0 {
		result.Solution = t.solutions[0]
	}
	if result.Status == grid.Multiple {
		result.Other = t.solutions[1]
	}
	return answer
}

func (t *total) status(command string) grid.Status {
	switch {
	case command == solveCommand && t.found >= 1:
		return grid.Solved
	case command == checkCommand && t.found >= 2:
		return grid.Multiple
	case t.limited:
		return grid.AtLeast
	case len(t.open) > 0:
		return grid.Unknown
	case command == countCommand:
		return grid.Exact
	case t.found == 1:
		return grid.Unique
	}
	return grid.None
}
