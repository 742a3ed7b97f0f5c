package iss

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// ISS has no place for a title, or for word of rules that could not be read.
// These travel in comments, which ISS skips. Each holds JSON, which keeps any
// text on one line:
//
//	# gridsat unread: ["prose"]

const notePrefix = "# gridsat "

// A note is a field of [grid.Notes] under its name.
type note struct {
	name string
	// field is a pointer.
	field any
}

func notesOf(n *grid.Notes) []note {
	return []note{
		{"title", &n.Title}, {"author", &n.Author}, {"prose", &n.Prose},
		{"unread", &n.Unread}, {"drawings", &n.Drawings}, {"solution", &n.Solution},
	}
}

func appendNotes(text []byte, p *grid.Puzzle) []byte {
	for _, note := range notesOf(&p.Notes) {
		data, _ := json.Marshal(note.field) // notes are plain data
		if !slices.Contains([]string{`""`, "null", "[]", "{}"}, string(data)) {
			text = fmt.Appendf(text, "%s%s: %s\n", notePrefix, note.name, data)
		}
	}
	return text
}

func readNotes(p *grid.Puzzle, lines []textLine) error {
	for _, note := range notesOf(&p.Notes) {
		for _, line := range lines {
			data, found := strings.CutPrefix(strings.TrimSpace(line.text), notePrefix+note.name+":")
			if !found {
				continue
			}
			if err := json.Unmarshal([]byte(data), note.field); err != nil {
				return &grid.InputError{Source: grid.Source{Line: line.number}, Err: fmt.Errorf("the note of its %s cannot be read: %w", note.name, err)}
			}
		}
	}
	return nil
}
