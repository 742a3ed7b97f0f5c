package render

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPuzzleWithManyRulesGetsMoreOfItsPage(t *testing.T) {
	var out strings.Builder
	book := NewBooklet(&out, 4)
	wordy := View{Notes: []string{strings.Repeat("<rule> ", lettersPerPage/7)}}
	for _, view := range []View{{}, {}, wordy, {}, {}, {}, {}, {}} {
		require.NoError(t, book.Add(Exercise{Puzzle: view}))
	}
	require.NoError(t, book.Close())
	var figures []int
	for _, page := range strings.Split(out.String(), "<section>")[1:] {
		figures = append(figures, strings.Count(page, "<figure>"))
	}
	require.Equal(t, []int{2, 1, 4, 1}, figures)
	require.NotContains(t, out.String(), "<rule>")
}
