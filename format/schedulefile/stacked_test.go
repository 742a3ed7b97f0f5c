package schedulefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

func TestMatricesOneBelowAnother(t *testing.T) {
	prices := func(text string) (all []schedule.Price, warnings []string) {
		problem, warnings, err := Read(strings.NewReader(text), Options{})
		require.NoError(t, err, text)
		for _, price := range problem.Prices {
			price.Source = grid.Source{}
			all = append(all, price)
		}
		return all, warnings
	}
	want, _ := prices("period,from,A,B\nam,A,,1\nam,B,2,\npm,A,,3\npm,B,4,\n")
	require.Len(t, want, 4)
	for _, text := range []string{
		"Winter\n\nam\n,A,B\nA,,1\nB,2,\n\npm\n,A,B\nA,,3\nB,4,\n\nChecked in May\n",
		",,am\n,from,A,B\n,A,-,1\n,B,2,-\n,,pm\n,from,A,B\n,A,-,3\n,B,4,-\n",
		"am,A,B\nA,,1\nB,2,\n\npm,A,B\nA,,3\nB,4,\n",
	} {
		got, warnings := prices(text)
		assert.Equal(t, want, got, text)
		assert.Contains(t, strings.Join(warnings, "\n"), `2 matrices are taken for periods, from "am" to "pm"`)
	}
	paged, warnings := prices("profit,A,B\nA,,1\nprofit,A,B\nB,2,\n")
	assert.Equal(t, []string{"", ""}, []string{paged[0].Period, paged[1].Period})
	assert.Empty(t, warnings)
}

func TestAmountsAboveTheHeaderAreNotDroppedInSilence(t *testing.T) {
	_, _, err := Read(strings.NewReader("am,to A,to B\nA,,1\nB,2,\npm,A,B\nA,,3\nB,4,\n"), Options{File: "in"})
	assert.ErrorContains(t, err, "in:2: this row has amounts, and stands above the header on line 4")
	_, _, err = Read(strings.NewReader("am,to A,to B\nA,,1\nB,2,\npm,a,b\nA,,3\nB,4,\n"), Options{File: "in"})
	assert.ErrorContains(t, err, "in:2: this row has amounts")

	problem, _, err := Read(strings.NewReader("am,a,b\nA,,1\nB,2,\npm,A,B\nA,,3\nB,4,\n"), Options{Stations: "A,B"})
	require.NoError(t, err)
	assert.Equal(t, []string{"am", "pm"}, problem.Periods)
}
