package format

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// A new row in outputs is tested here without being named.
func TestEveryFormatKeepsAPuzzleOrRefusesIt(t *testing.T) {
	const givens = "..1....3........"
	puzzles := map[string]Entry{
		"plain":    readOne(t, givens, ReadOptions{}),
		"Latin":    readOne(t, givens, ReadOptions{Box: &grid.Box{}}),
		"diagonal": readOne(t, givens, ReadOptions{Variant: Variant{Rules: []string{"diagonal"}}}),
		"jigsaw":   readOne(t, strings.Repeat(".", 16), ReadOptions{Variant: Variant{Regions: "aaababbbcccdcddd"}}),
		"killer":   readOne(t, strings.Repeat(".", 16), ReadOptions{}),
	}
	puzzles["killer"].Puzzle.Add(grid.Rule{Kind: grid.Cage, Cells: []grid.Cell{{}, {Column: 1}}, Values: []int{3}})
	pictures := []string{"svg", "html"}
	for _, to := range slices.DeleteFunc(Outputs(), func(to string) bool { return slices.Contains(pictures, to) }) {
		kept := 0
		for name, entry := range puzzles {
			var out bytes.Buffer
			w, err := NewWriter(&out, WriteOptions{To: to})
			require.NoError(t, err)
			err = w.Write(Answer{Entry: entry})
			if _, refused := errors.AsType[*grid.InputError](err); refused {
				continue
			}
			require.NoError(t, errors.Join(err, w.Close()))
			var o ReadOptions
			if to == "regions" { // a map looks like a grid of letters
				o.From = to
			}
			read := readOne(t, out.String(), o).Puzzle
			assert.ElementsMatch(t, oracle.Solutions(entry.Puzzle), oracle.Solutions(read), "%s as %s", name, to)
			kept++
		}
		assert.Positive(t, kept, to)
	}
}
