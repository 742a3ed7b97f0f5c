package format

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

const markup = "=<b>&"

// sampleTimetable shows a timetable whose names are wide, or look like markup.
func sampleTimetable(t *testing.T, to string) string {
	t.Helper()
	problem := schedule.Problem{
		Names:  schedule.Names{Periods: []string{"早", "late"}, Stations: []string{"北京", markup}},
		Prices: []schedule.Price{{From: "北京", To: markup, Amount: 5}}, Decimals: 2, Cost: true, ZeroUnpriced: true,
	}
	plan, err := problem.Compile()
	require.NoError(t, err)
	var text strings.Builder
	out, err := NewWriter(&text, WriteOptions{To: to})
	require.NoError(t, err)
	result := grid.Result{Status: grid.Optimal, Solution: grid.Grid{{1, 2}, {2, 1}}, Profit: -5, Bound: -5}
	require.NoError(t, out.Write(Answer{Entry: Entry{Puzzle: plan.Puzzle, Schedule: plan.Names}, Result: result}))
	require.NoError(t, out.Close())
	return text.String()
}

func TestTextLinesUpWideNames(t *testing.T) {
	assert.Equal(t, `optimal: cost 0.05

period | 北京    =<b>& | cost
-------+---------------+-----
早     | rest    rest  | 0.00
late   | =<b>&*  北京  | 0.05
-------+---------------+-----
total  |               | 0.05

Each cell names the station that the arriving train left from.
* marks a train that the table leaves out. It counts as 0.
Rules:
  balance: each route and each rest runs exactly once
`, sampleTimetable(t, "grid"))
}

func TestCSVHoldsNoFormula(t *testing.T) {
	assert.Equal(t, "\ufeff"+`period,北京,'=<b>&,cost,unpriced
早,北京,'=<b>&,0.00,
late,'=<b>&,北京,0.05,'=<b>& to 北京
total,,,0.05,
`, sampleTimetable(t, "csv"))
}

func TestPagesKeepNamesAsText(t *testing.T) {
	page := sampleTimetable(t, "html")
	assert.NotContains(t, page, markup)
	assert.Contains(t, page, `style="background: #`+render.Colour(1)+`">=&lt;b&gt;&amp;*<small>0.00</small>`)

	var drawn struct {
		Texts []string `xml:"g>g>text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(sampleTimetable(t, "svg")), &drawn))
	assert.Subset(t, drawn.Texts, []string{markup + "*", "rest", "total", "0.05"})
}

func TestTimetableWorkbook(t *testing.T) {
	sheets, err := source.ReadWorkbook(t.Context(), strings.NewReader(sampleTimetable(t, "xlsx")))
	require.NoError(t, err)
	require.Len(t, sheets, 2)
	var late []string
	for _, cell := range sheets[0].Rows[2] {
		late = append(late, cell.Value)
	}
	assert.Equal(t, []string{"late", markup, "北京", "0.05", markup + " to 北京"}, late)
	assert.True(t, strings.HasPrefix(sheets[1].Rows[0][0].Text, "optimal"))
}
