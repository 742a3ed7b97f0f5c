package variant

import (
	"encoding/json"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Stored is what convert writes as JSON: a puzzle's document, and what came with it.
type Stored struct {
	grid.Document
	Symbols  []string        `json:"symbols,omitempty"`
	Columns  []Column        `json:"columns,omitempty"`
	Schedule *schedule.Names `json:"schedule,omitempty"`
}

// IsStored reports whether text is a [Stored] puzzle, or an answer that holds a new one.
func IsStored(text string) bool { return storedIn(text) != nil }

func storedIn(text string) []byte {
	var keys struct {
		Format, Status string
		Document       json.RawMessage
	}
	if !strings.HasPrefix(text, "{") || !strings.Contains(text, grid.DocumentFormat) {
		return nil
	}
	_ = json.Unmarshal([]byte(text), &keys) // a key of another type is as good as missing
	switch {
	case keys.Format == grid.DocumentFormat:
		return []byte(text)
	case keys.Status != "":
		return keys.Document
	}
	return nil
}

// ReadStored reads what [IsStored] claims.
func ReadStored(text string, source grid.Source) (Entry, error) {
	var stored Stored
	if err := grid.DecodeDocument(storedIn(text), &stored); err != nil {
		return Entry{}, located(source, withoutGoTypes(err))
	}
	puzzle, err := stored.Puzzle(source)
	if err != nil {
		return Entry{}, err
	}
	if err := stored.Schedule.ValidateFor(puzzle.Shape); err != nil {
		return Entry{}, located(source, err)
	}
	return Entry{Puzzle: puzzle, Symbols: stored.Symbols, OwnDigits: true, Columns: stored.Columns, Schedule: stored.Schedule}, nil
}
