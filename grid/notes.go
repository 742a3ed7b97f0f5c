package grid

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Notes is what a file says about a puzzle beside its rules. No note changes
// the solutions, but Unread changes what can be claimed about them.
type Notes struct {
	Title  string `json:"title,omitempty"`
	Author string `json:"author,omitempty"`
	// Prose is the setter's own wording of the rules.
	Prose string `json:"prose,omitempty"`
	// Solution is the setter's answer, or nil. It has no extra cells, and is never
	// used as clues.
	Solution Grid   `json:"solution,omitempty"`
	Unread   Unread `json:"unread,omitempty"`
	// Drawings holds lines, shapes, colours and fog, under their f-puzzles keys,
	// so that a link can be written back as it came.
	Drawings map[string]json.RawMessage `json:"drawings,omitempty"`
}

// Unread names the parts of a file that may hold further rules, and that no
// program can read: "drawings", "prose".
type Unread []string

// UnmarshalJSON also takes one string, as the first files had.
func (u *Unread) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) != nil {
		return json.Unmarshal(data, (*[]string)(u))
	}
	if one != "" {
		*u = Unread{one}
	}
	return nil
}

// maxUnread keeps the list short enough to show. One item has the same effect as many.
const maxUnread = 32

// AddUnread names one more part that could not be read, unless it is listed.
func (n *Notes) AddUnread(part string) {
	if len(n.Unread) < maxUnread && !slices.Contains(n.Unread, part) {
		n.Unread = append(slices.Clip(n.Unread), part)
	}
}

// ValidateSolution returns an [*InputError] if the stored solution has the wrong
// size, or values that the puzzle cannot hold. It may still break the rules.
func (p *Puzzle) ValidateSolution() error {
	if p.Notes.Solution == nil {
		return nil
	}
	stored := Puzzle{Shape: p.Shape, Givens: p.Extend(p.Notes.Solution)}
	if err := stored.Validate(); err != nil {
		return &InputError{Source: p.Source, Err: fmt.Errorf("in the solution: %w", err)}
	}
	return nil
}
