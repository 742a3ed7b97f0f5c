package solve

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func TestUnreadRulesWithholdAVerdict(t *testing.T) {
	withCorner := func(corner int, stored grid.Grid) *grid.Puzzle {
		p, err := grid.FromRows([][]int{{corner, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
		require.NoError(t, err)
		p.Notes = grid.Notes{Unread: grid.Unread{"prose"}, Solution: stored}
		return p
	}
	solutions := oracle.Solutions(withCorner(0, nil))
	require.Len(t, solutions, 2)
	first, second := solutions[0], solutions[1]
	questions := map[string]Verb{
		"check": Check, "candidates": Candidates, "explain": Explain, "rate": Rate, "suggest": Suggest,
		"count": func(ctx context.Context, p *grid.Puzzle, o Options) (grid.Result, error) { return Count(ctx, p, 1, o) },
	}
	for name, c := range map[string]struct {
		puzzle   *grid.Puzzle
		solution grid.Grid
		stands   bool
	}{
		"one":                    {withCorner(first[0][0], nil), first, true},
		"one, and stored":        {withCorner(first[0][0], first), first, true},
		"one, and another":       {withCorner(first[0][0], second), nil, false},
		"several":                {withCorner(0, nil), nil, false},
		"several, first stored":  {withCorner(0, first), first, false},
		"several, second stored": {withCorner(0, second), second, false},
		"several, none stored":   {withCorner(0, grid.Grid{first[1], first[0], first[2], first[3]}), nil, false},
		"none":                   {withCorner(1, nil), nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			solved, err := Solve(t.Context(), c.puzzle, Options{})
			require.NoError(t, err)
			if c.solution == nil {
				assert.Equal(t, grid.Unknown, solved.Status)
			} else {
				assert.Equal(t, []any{grid.Solved, c.solution}, []any{solved.Status, solved.Solution})
			}
			for question, ask := range questions {
				readable, err := ask(t.Context(), c.puzzle, Options{IgnoreUnread: true})
				require.NoError(t, err, question)
				require.NotEqual(t, grid.Unknown, readable.Status, question)
				want := [2]grid.Status{grid.Unknown, readable.Status}
				if c.stands {
					want = [2]grid.Status{readable.Status, ""}
				}
				got, err := ask(t.Context(), c.puzzle, Options{})
				require.NoError(t, err, question)
				assert.Equal(t, want, [2]grid.Status{got.Status, got.Readable}, question)
			}
		})
	}
}
