package variant

import (
	"encoding/json"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// answer is the part of a JSON answer that holds its first solution.
type answer struct {
	Status   string    `json:"status"`
	Solution grid.Grid `json:"solution"`
	grid.Extras
}

// IsAnswer reports whether text is one of our JSON answers, with a solution.
func IsAnswer(text string) bool {
	var a answer
	return strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &a) == nil && a.Status != "" && a.Solution != nil
}

// ReadAnswer reads what [IsAnswer] claims, as the givens of a puzzle of a known shape.
func ReadAnswer(shape grid.Shape, text string, source grid.Source) (Entry, error) {
	var a answer
	if err := json.Unmarshal([]byte(text), &a); err != nil {
		return Entry{}, located(source, err)
	}
	givens, err := shape.Join(a.Solution, a.Extras)
	if err != nil {
		return Entry{}, located(source, err)
	}
	puzzle := &grid.Puzzle{Shape: shape, Givens: givens, Source: source}
	return Entry{Puzzle: puzzle}, puzzle.Validate()
}
