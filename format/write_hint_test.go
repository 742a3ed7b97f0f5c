package format

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func shownAs(t *testing.T, options WriteOptions, answers ...Answer) string {
	var out strings.Builder
	w, err := NewWriter(&out, options)
	require.NoError(t, err)
	for _, answer := range answers {
		require.NoError(t, w.Write(answer))
	}
	require.NoError(t, w.Close())
	return out.String()
}

func twoByTwo(t *testing.T, result grid.Result) Answer {
	puzzle, err := grid.FromRows([][]int{{0, 0}, {0, 1}})
	require.NoError(t, err)
	result.Status, result.Solution = grid.Unique, grid.Grid{{1, 2}, {2, 1}}
	return Answer{Entry: Entry{Puzzle: puzzle, Index: 1}, Result: result}
}

func TestALowerBoundIsNeverShownAsARating(t *testing.T) {
	answer := twoByTwo(t, grid.Result{Difficulty: grid.Expert, Grade: grid.Grade{Rating: 95, Technique: "search", AtLeast: true}})
	require.Contains(t, shownAs(t, WriteOptions{}, answer), "unique: expert, 9.5+ search\n")
	require.Contains(t, shownAs(t, WriteOptions{To: "table"}, answer), ",expert,9.5+,search\n")
	require.Contains(t, shownAs(t, WriteOptions{To: "json"}, answer), `"rating":9.5,"technique":"search","rating_at_least":true`)
	require.Contains(t, shownAs(t, WriteOptions{To: "html", PerPage: 1}, answer), "expert, 9.5+<")
}

func TestAStepThatRemovesShowsThePencilMarks(t *testing.T) {
	answer := twoByTwo(t, grid.Result{Steps: []grid.Step{{
		Grade: grid.Grade{Rating: 26, Technique: "pointing"}, Text: "Because.",
		Remove: []grid.Fact{{Cell: grid.Cell{}, Value: 2}}, Cells: []grid.Cell{{Column: 1}},
		Marks: [][][]int{{{1, 2}, {2}}, {{2}, nil}},
	}}})
	require.Equal(t, `unique: 2.6 pointing
Because.
+----------------+
|[(12)-2]   *(2) |
|    (2)       1 |
+----------------+
`+stepTextKey+"\n", shownAs(t, WriteOptions{}, answer))
}
