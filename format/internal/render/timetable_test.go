package render

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

const markup = "=<b>&"

func sample(t *testing.T) *Report {
	t.Helper()
	problem := schedule.Problem{
		Names:  schedule.Names{Periods: []string{"早", "late"}, Stations: []string{"北京", markup}},
		Prices: []schedule.Price{{From: "北京", To: markup, Amount: 5}}, Decimals: 2, Cost: true,
	}
	plan, err := problem.Compile()
	require.NoError(t, err)
	return NewReport(plan.Names, plan.Puzzle, "optimal "+markup, grid.Grid{{1, 2}, {2, 1}})
}

func TestTextLinesUpWideNames(t *testing.T) {
	assert.Equal(t, `period | 北京    =<b>& | cost
-------+---------------+-----
早     | rest    rest  | 0.00
late   | =<b>&*  北京  | 0.05
-------+---------------+-----
total  |               | 0.05

Each cell names the station that the arriving train left from.
* marks a train that the table leaves out. It counts as 0.
Rules:
  balance: each route and each rest runs exactly once
`, string(sample(t).AppendText(nil, false)))
}

func TestCSVHoldsNoFormula(t *testing.T) {
	assert.Equal(t, `period,北京,'=<b>&,cost,unpriced
早,北京,'=<b>&,0.00,
late,'=<b>&,北京,0.05,'=<b>& to 北京
total,,,0.05,
`, string(sample(t).AppendCSV(nil)))
}

func TestPagesKeepNamesAsText(t *testing.T) {
	var timetablePage, timetablePicture bytes.Buffer
	require.NoError(t, WriteHTML(&timetablePage, []*Report{sample(t)}))
	assert.NotContains(t, timetablePage.String(), "<b>")
	assert.NotContains(t, timetablePage.String(), "ZgotmplZ", "html/template refused a value")
	assert.Contains(t, timetablePage.String(), `style="background: #`+Colour(1)+`">=&lt;b&gt;&amp;*<small>0.00</small>`)

	require.NoError(t, WriteSVG(&timetablePicture, []*Report{sample(t)}))
	var drawn struct {
		Texts []string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal(timetablePicture.Bytes(), &drawn))
	assert.Subset(t, drawn.Texts, []string{"optimal " + markup, markup + "*", "rest", "total", "0.05"})
}

func TestWorkbook(t *testing.T) {
	var data bytes.Buffer
	require.NoError(t, WriteWorkbook(&data, []*Report{sample(t)}))
	sheets, err := source.Sheets(data.Bytes(), source.Stored)
	require.NoError(t, err)
	require.Len(t, sheets, 2)
	assert.Equal(t, []string{"late", markup, "北京", "0.05", markup + " to 北京"}, sheets[0].Rows[2])
	assert.True(t, strings.HasPrefix(sheets[1].Rows[0][0], "optimal"))
}

func TestOriginsHaveTheirOwnColours(t *testing.T) {
	seen := map[string]bool{RestColour: true}
	for origin := range 100 {
		require.Regexp(t, "^[0-9A-F]{6}$", Colour(origin))
		require.False(t, seen[Colour(origin)], origin)
		seen[Colour(origin)] = true
	}
}
