package schedulefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStrayNamesGetAWarning(t *testing.T) {
	const (
		morning = "am,A,B,1\nam,B,A,1\nam,A,C,1\nam,C,A,1\nam,B,C,1\nam,C,B,1\n"
		table   = "period,from,to,profit\n" + morning
		matrix  = "from,北京,上海,广州\n北京,,1,\n上海,2,,\n广州,3,,\n"
	)
	for _, c := range []struct{ text, stations, want string }{
		{table, "", ""},
		{matrix, "", ""},
		{"from,to,profit\nAnn,Desk,1\nBob,Door,1\n", "", ""},
		{table + "am,A,Z,1\n", "A,B,C,Z", ""},
		{table + "am,A,Z,1\n", "", `f:8: "Z" is taken for one of 4 stations, though the table seldom names it`},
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
