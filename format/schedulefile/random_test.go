package schedulefile

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
)

// A fuzzer's bytes seldom spell a header, so this draws tables from the words that matter.
func TestAnyTableIsReadOrRefused(t *testing.T) {
	cell := rapid.SampledFrom([]string{
		"", "", "", "A", "B", "A", "B", "1", "2", "3", "0", "1.5", "closed", "from", "to", "period", "profit", "cost", `to\from`, "day", "shift",
		"staff", "post", "note", "Total", "All", "am", "pm", "#", "#1", "# A", "off", "Ann", "early", "Mon", "profit am", "from ↓", "amount", "am..pm",
	})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, cells := range rapid.SliceOfN(rapid.SliceOfN(cell, 1, 5), 1, 6).Draw(t, "rows") {
			text.WriteString(strings.Join(cells, ",") + "\n")
		}
		_, readErr := compile(text.String(), Options{})
		_, rosterErr := ReadTimetable(strings.NewReader(text.String()), ward, Options{})
		for _, err := range []error{readErr, rosterErr} {
			if err != nil {
				require.ErrorAs(t, err, new(*grid.InputError))
			}
		}
	})
}

func TestTotalsAndDirectionLeaveThePricesAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 5).Draw(t, "stations")
		totals := rapid.SampledFrom([]string{"", "All", "Σ", "Total", "Łącznie"}).Draw(t, "totals")
		turned := rapid.Bool().Draw(t, "turned")
		names, amounts := strings.Split("A,B,C,D,E", ",")[:size], grid.NewGrid(size+1, size+1)
		want := map[string]int64{}
		for from := range size {
			for to := range size {
				amount := rapid.IntRange(1, 99).Draw(t, "amount")
				want[names[from]+names[to]] = int64(amount)
				for _, cell := range [][2]int{{from, to}, {from, size}, {size, to}, {size, size}} {
					amounts[cell[0]][cell[1]] += amount
				}
			}
		}
		options := Options{Periods: "1"}
		if totals != "" {
			names = append(names, totals)
		} else {
			options.Stations = strconv.Itoa(size) // the last station might add up by chance
		}
		text := map[bool]string{false: `from\to`, true: `to\from`}[turned] + "," + strings.Join(names, ",")
		for side, name := range names {
			text += "\n" + name
			for top := range names {
				text += fmt.Sprint(",", map[bool]int{false: amounts[side][top], true: amounts[top][side]}[turned])
			}
		}
		problem, _, err := Read(strings.NewReader(text), options)
		require.NoError(t, err, text)
		got := map[string]int64{}
		for _, price := range problem.Prices {
			got[price.From+price.To] = price.Amount
		}
		require.Equal(t, want, got, text)
	})
}
