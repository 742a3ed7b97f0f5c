package schedulefile

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestStrayNamesGetAWarning(t *testing.T) {
	const (
		morning = "am,A,B,1\nam,B,A,1\nam,A,C,1\nam,C,A,1\nam,B,C,1\nam,C,B,1\n"
		table   = "period,from,to,profit\n" + morning
		matrix  = "profit,北京,上海,广州\n北京,,1,\n上海,2,,\n广州,3,,\n"
	)
	for _, c := range []struct{ text, stations, want string }{
		{table, "", ""},
		{matrix, "", ""},
		{"from,to,profit\nAnn,Desk,1\nBob,Door,1\n", "", ""},
		{table + "am,A,Z,1\n", "A,B,C,Z", ""},
		{table + "am,A,Z,1\n", "", `f:8: "Z" is taken for one of 4 stations, though the table seldom names it`},
		{"person,post,score\nAnn,Desk,1\nAnn,Gate,1\nBob,Desk,1\nBob,Gate,1\nRob,Desk,1\n", "", `f:6: "Rob" is taken for one of 3 people`},
		{table + "pn,A,B,1\n", "", `f:8: "pn" is taken for one of 2 periods`},
		{"from,to,profit\nA,B,1\nB,A,1\nA,Z,1\nB,Z,1\n", "", `f:4: "Z" is taken for one of 3 stations, though no train leaves it`},
	} {
		_, warnings, err := Read(strings.NewReader(c.text), Options{File: "f", Stations: c.stations})
		require.NoError(t, err, c.text)
		if c.want == "" {
			assert.Empty(t, warnings, c.text)
		} else if assert.Len(t, warnings, 1, c.text) {
			assert.Contains(t, warnings[0], c.want)
		}
	}
}

// A sparse table names each station only a few times, so that a typo is hardly rarer than the name.
func TestATypoInASparseTableIsRefused(t *testing.T) {
	cities := []string{"London", "Paris", "Vienna", "Madrid", "Berlin", "Oslo", "Lisbon", "North", "South"}
	rapid.Check(t, func(t *rapid.T) {
		ring := rapid.Permutation(cities).Draw(t, "ring")[:rapid.IntRange(3, len(cities)).Draw(t, "stations")]
		var names []string
		for i, city := range ring {
			next := ring[(i+1)%len(ring)]
			names = append(names, city, next, next, city)
		}
		read := func() ([]string, error) {
			text := "from,to,profit\n"
			for route := range slices.Chunk(names, 2) {
				text += route[0] + "," + route[1] + ",1\n"
			}
			_, warnings, err := Read(strings.NewReader(text), Options{Missing: "forbid"})
			return warnings, err
		}
		warnings, err := read()
		require.NoError(t, err)
		require.Empty(t, warnings)

		right, at := ring[1], rapid.IntRange(1, 2).Draw(t, "letter")
		wrong := rapid.SampledFrom([]string{
			right[:at] + right[at+1:], right[:at] + "x" + right[at:], right[:at] + "x" + right[at+1:],
			right[:at] + right[at+1:at+2] + right[at:at+1] + right[at+2:],
		}).Draw(t, "typo")
		// These are all but one of the places of the second station.
		for _, place := range []int{1, 2, 4}[:rapid.IntRange(1, 3).Draw(t, "times")] {
			names[place] = wrong
		}
		_, err = read()
		require.ErrorContains(t, err, "did you mean")
		require.ErrorContains(t, err, wrong)
	})
}

func TestNamesThatAreAlikeOnPurpose(t *testing.T) {
	for _, text := range []string{
		"from,to,profit\nStopA,StopB,1\nStopB,StopC,1\nStopC,StopD,1\nStopD,StopA,1\n",
		"from,to,profit\nGate A,Hub,1\nHub,Gate B,1\nGate B,Yard,1\nYard,Gate A,1\n",
		"from,to,profit\nBern,Born,1\nBorn,Bern,1\nBern,Chur,1\nChur,Born,1\nBorn,Chur,1\n",
		"from,to,profit\nSAN,JFK,1\nJFK,SNA,1\nSNA,CDG,1\nCDG,SAN,1\n",
		"person,post,score\nAnn,North,1\nJoanna,South,1\n",
		"person,post,score\nMark,Desk,1\nMark,Gate,1\nMary,Till,1\nMary,Yard,1\n",
	} {
		_, _, err := Read(strings.NewReader(text), Options{})
		assert.NoError(t, err, text)
	}
	assertBest(t, `unknown station "Ary": did you mean "Ayr"?`, "from,to,profit\nAyr,Ely,1\nEly,Rye,1\nRye,Ayr,1\nAry,Rye,1\nEly,Ary,1\n", Options{})
	assertBest(t, `unknown person "Cloe": did you mean "Cleo"?`, "person,post,score\nCleo,Desk,1\nCloe,Gate,1\nBob,Desk,1\nDev,Gate,1\nEve,Till,1\n", Options{})
}
