package grid_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

// FuzzDocument requires that a puzzle which is read can be checked and priced, and is
// stored as it was read.
func FuzzDocument(f *testing.F) {
	names, _ := filepath.Glob("../testdata/compat/v?/*.json")
	schedules, _ := filepath.Glob("../testdata/compat/v2/schedules/*.json")
	for _, name := range append(names, schedules...) {
		var document grid.Document // which leaves out the keys that package format adds
		if text, err := os.ReadFile(name); err == nil && json.Unmarshal(text, &document) == nil {
			text, err = json.Marshal(document)
			require.NoError(f, err)
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var puzzle, again grid.Puzzle
		if err := puzzle.UnmarshalJSON(text); err != nil {
			require.ErrorAs(t, err, new(*grid.InputError))
			return
		}
		stored, err := json.Marshal(&puzzle)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(stored, &again), "%s", stored)
		restored, err := json.Marshal(&again)
		require.NoError(t, err)
		require.Equal(t, string(stored), string(restored))

		full := puzzle.NewGrid()
		for _, cell := range puzzle.AllCells() {
			full[cell.Row][cell.Column] = 1 + (cell.Row+cell.Column)%puzzle.ValuesOf(cell)
		}
		require.Equal(t, puzzle.Verify(full) == nil, again.Verify(full) == nil)
		if puzzle.Objective != nil {
			require.Equal(t, puzzle.Objective.Profit(full), again.Objective.Profit(full))
		}
	})
}

// FuzzWords requires that what a short text means is spelled in a way that means the same.
func FuzzWords(f *testing.F) {
	for _, seed := range []string{"2 × 3", "none", "R1c2", "shade.r2c1", "shade.3", "n", "4.2", "7", "<=", "Anti-Knight"} {
		f.Add(seed)
	}
	shape := grid.Square(4)
	shape.Extra = []grid.Layer{{Name: "shade", Size: 4, Columns: 2, Values: 2}, {Name: "n", Size: 1, Columns: 1, Values: 4}}
	f.Fuzz(func(t *testing.T, text string) {
		requireSpelledBack(t, text, grid.ParseBox, grid.Box.String)
		requireSpelledBack(t, text, grid.ParseRating, grid.Rating.String)
		requireSpelledBack(t, text, shape.CellNamed, shape.Name)
		requireSpelledBack(t, text, grid.ParseGlobalRule, func(r grid.Rule) string { return string(r.Kind) })
		requireSpelledBack(t, text, grid.ParseComparison, func(c grid.Comparison) string { return string(c) })
	})
}

func requireSpelledBack[T any](t *testing.T, text string, parse func(string) (T, error), spell func(T) string) {
	if meant, err := parse(text); err == nil {
		again, err := parse(spell(meant))
		require.NoError(t, err)
		require.Equal(t, meant, again)
	}
}
