package schedulefile

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

func compile(text string, o Options) (*schedule.Plan, error) {
	if o.File == "" {
		o.File = "f"
	}
	problem, _, err := Read(strings.NewReader(text), o)
	if err != nil {
		return nil, err
	}
	return problem.Compile()
}

// meaning lists a plan's names, its prices in the order of the trains, and its rules.
func meaning(t *testing.T, text string, o Options) string {
	t.Helper()
	plan, err := compile(text, o)
	require.NoError(t, err, "%.200q", text)
	lines := []string{fmt.Sprint(plan.Names.Periods, plan.Names.Stations, plan.Names.Origins)}
	if objective := plan.Puzzle.Objective; objective != nil {
		for _, term := range objective.Terms {
			lines = append(lines, plan.Names.Describe(term.Cell, term.Value)+" "+objective.Name()+" "+objective.Spell(term.Amount))
		}
	}
	for _, statement := range plan.Puzzle.Statements {
		lines = append(lines, statement.Text)
	}
	return strings.Join(lines, "\n")
}

const (
	long      = "period,from,to,profit\nam,A,B,1234.5\nam,B,A,-2\npm,A,B,closed\npm,B,A,0.25\n"
	longMeans = `[am pm] [A B] []
A to B in am profit 1234.50
B to A in am profit -2.00
B to A in pm profit 0.25
balance: each route and each rest runs exactly once
closed: A to B in pm`
)

func TestEverySpellingOfATable(t *testing.T) {
	for name, text := range map[string]string{
		"long":          long,
		"windows":       "\ufeff" + strings.ReplaceAll(long, "\n", "\r\n"),
		"old mac":       strings.ReplaceAll(long, "\n", "\r"),
		"titles":        "Plan \"B\", 2031\n# a note\n\n,,,\n" + long + ",,,\nTotal,,,99\nMade on Monday\n",
		"header":        " Profit (€) , TO ,Note, Origin ,Period\n1234.50,B,x,A,am\n(2),A,,B,am\nClosed,B,,A,pm\n.25,A,,B,pm\n",
		"semicolons":    "sep=;\nperiod;from;to;profit\nam;A;B;1.234,5 €\nam;B;A;−2\npm;A;B;closed\npm;B;A;0,25\n",
		"tabs":          "period\tfrom\tto\tprofit\nam\tA\tB\t1\u00a0234.5\nam\tB\tA\t2-\npm\tA\tB\tclosed\npm\tB\tA\t2.5e-1\n",
		"thousands":     strings.Replace(long, "1234.5", `"$1,234.50"`, 1),
		"full width":    strings.Replace(long, "1234.5", "１２３４．５", 1),
		"markdown":      "| period | from | to | profit |\n|---|---|---|--:|\n| am | A | B | 1234.5 |\n| am | B | A | -2 |\n| pm | A | B | closed |\n| pm | B | A | 0.25 |\n",
		"matrix":        "period,from,A,B\nam,A,,1234.5\nam,B,-2,\npm,A,,closed\npm,B,0.25,\n",
		"merged cells":  "Made by:,me\n,,A,B\nam,A,-,1234.5\n,B,-2,x\n\n,,A,B\npm,A,,closed\n,B,0.25\n",
		"indented":      ",Period,From\\To,A,B,Total\n,am,A,,1234.5,7\n,am,B,-2,,7\n,pm,A,,closed\n,pm,B,0.25,\n,Total,,7,7\n",
		"labels last":   "A,B,notes,from,period\n,1234.5,x,A,am\n-2,,,B,am\n,closed,,A,pm\n0.25,,,B,pm\n",
		"letter case":   "period,from,A,B\nam,a,,1234.5\nAM,b,-2,\npm,a,,closed\npm,b,0.25,\n",
		"headers again": "Period,From,A,B,Notes\nam,A,,1234.5,new\nam,B,-2,\nperiod,from,a,b\npm,A,,closed\npm,B,0.25,\n",
		"yaml keys":     "Profits:\n- {period: am, from: A, to: B, profit: 1234.5}\n- {period: am, from: B, to: A, profit: -2}\n- {period: pm, from: A, to: B, profit: closed}\n- {period: pm, from: B, to: A, profit: 0.25}\nforbid:\n",
		"yaml lists":    "stations: A, B\nprofits:\n- [period, from, A, B]\n- [am, a, ~, 1234.5]\n- [am, B, -2]\n- [pm, A, ~, closed]\n- [pm, B, 0.25]\n",
		"yaml block":    "profits: |\n  " + strings.ReplaceAll(long, "\n", "\n  "),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, longMeans, meaning(t, text, Options{})) })
	}
}

func TestWhatTablesMean(t *testing.T) {
	for _, test := range []struct {
		text    string
		options Options
		want    string
	}{
		{"from,to,profit\nA,B,1\nB,C,2\n", Options{}, "[1 2 3] [A B C] []\nA to B in 1 profit 1\nA to B in 2"},
		{"from,to,cost\nA,B,1\n", Options{Periods: "早,晚", Missing: "zero"}, "[早 晚] [A B] []\nA to B in 早 cost 1"},
		{",A,B\nA,,3\nB,4,\n", Options{Periods: "1", Amounts: "cost"}, "[1] [A B] []\nA to B in 1 cost 3\nB to A in 1 cost 4"},
		{"cost,1,2\n1,,3\n2,4,\n", Options{}, "1 to 2 in 1 cost 3"},
		{",B,A\nA,3,\nB,,4\n", Options{}, "[B A] []\nA to B in 1 profit 3"},
		{",a,A\na,,1\nA,2,\n", Options{}, "[a A] []\na to A in 1 profit 1"},
		{"staff,Gate,Desk\nAnn,1,2\nBob,3,4\n", Options{}, "[1 2] [Gate Desk] [Ann Bob]\nAnn on Gate in 1 profit 1"},
		{"from;to;profit\nA;B;1.234\n", Options{Decimal: "comma"}, "profit 1234\n"},
		{"from;to;profit\nA;B;1.234\nB;A;2,5\n", Options{}, "profit 1234.0\n"},
		{"from,to,profit\nA,B,1.234\n", Options{}, "profit 1.234\n"},
		{"from,to,profit\nA,B,\"12,34,567\"\n", Options{}, "profit 1234567\n"},
		{"from,to,profit\nA,B,1\nB,C,\n", Options{Missing: "forbid"}, "closed, as the table leaves them out: 15 trains, such as A to C in 1"},
		{"stations: [NO, on]\nperiods: [9:00, 1e3]\nrequire: {period: '09:00', rest: no}", Options{}, "require NO resting in 9:00"},
		{"stations: 3\nbalance: none\nforbid: [{from: [A, B], period: all}]", Options{}, "[A B C] []\nforbid A and B to any in every period"},
		{"stations: 4\nbox: 2x2\nbalance: none", Options{Box: &grid.Box{}, Balance: "even"}, "[]\nbalance: each route"},
	} {
		assert.Contains(t, meaning(t, test.text, test.options)+"\n", test.want, test.text)
	}
}

func TestFaults(t *testing.T) {
	const cities = "from,to,profit\nLondon,Paris,1\nParis,London,1\nRome,London,1\nParis,Rome,1\nRome,Paris,1\n"
	for text, want := range map[string]string{
		"":                                     "f: no table of profits was found",
		"A,B,5\nB,A,6\n":                       "f:1: no table of profits was found",
		"0,1,2\n3,0,4\n5,6,0\n":                "f:1: a matrix needs the names",
		"from,to,proft\nA,B,1\n":               `f:1: unknown column "proft": did you mean "profit"?`,
		"perod,from,to,profit\nam,A,B,1\n":     `f:1: unknown column "perod": did you mean "period"?`,
		"from,to,value\nA,B,1\n":               "f:1: there is no column called profit",
		"from,to,profit,cost\nA,B,1,2\n":       "f:1: there is both a profit and a cost column",
		"from,to,profit\n":                     "f: there are no stations",
		long + "am,A,B,7\n":                    "f:6: A to B in am is priced twice: here and at f:2",
		long + ",A,A,7\n":                      "f:6: the period column is empty",
		long + "am,A,A,lots\n":                 `f:6: "lots" is not a number`,
		long + "am,A,A,12%\n":                  `f:6: "12%" is not a number`,
		long + "am,A,A,1.2.3\n":                `f:6: "1.2.3" is not a number`,
		long + "am,A,A,1,5\n":                  `f:6: "5" stands beyond the last column`,
		long + "am,A,A,\"1,5\"\n":              `f:6: "1,5" and "1234.5" (f:2) use different decimal marks`,
		long + "am,A,A,$1\nam,B,B,€1\n":        "f:7: \"€1\" is in €, and earlier amounts are in $",
		long + "am,A,A,9000000000000000\n":     "f:6: with \"9000000000000000\" the totals are too large to add exactly",
		long + "am,A,A,1e999\n":                "too large to add exactly",
		long + "am,A,A,1e-15\n":                `f:6: "1e-15" has 15 decimals`,
		long + "am,A,\"A,1\npm,B,B,1\n":        "f:6: a quotation mark is out of place",
		long + "am,\xe9,A,1\n":                 "f:6: this is not UTF-8 text",
		"from;to;profit\nA;B;1.234\n":          "f:2: \"1.234\" could have decimals or thousands: name the decimal mark",
		"from\tto\tprofit\nA\tB\t1,234\n":      "f:2: \"1,234\" could have decimals or thousands",
		cities + "Londn,Rome,1\n":              `f:7: unknown station "Londn": did you mean "London"?`,
		",Paris,Rome\nParis,,1\nRoma,1,\n":     `f:3: unknown station "Roma": did you mean "Rome"?`,
		",A,B\nA,,1,2\nB,1,\n":                 `f:2: "2" stands beyond`,
		"from,A,B\nA,0,1\nfrom,B,A\nB,,1\n":    "f:3: this header differs from the one on line 1",
		"stations: 4\nbox: 2x3\n":              "f:2: a 2x3 box does not fit",
		"stations: 4\nperiods: 3\nbox: 2x2":    "f:3: a 2x2 box does not fit: 3 periods",
		"stations: 4\nforbidd: []\n":           `f:2: unknown key "forbidd": did you mean "forbid"?`,
		"stations: 4\nstations: 3\n":           `f:2: "stations" is given twice`,
		"stations: [A, B, A]\n":                `f:1: "A" is listed twice`,
		"stations: [A, B\nperiods: 3\n":        "this is not valid YAML",
		"stations: 400\nperiods: 400\n":        "past the limit of 2097152 possible trains",
		"stations: 2\n---\nstations: 3\n":      "a second document",
		"stations: 2\nbalance: no\n":           `f:2: balance is even, nearest or none, not "no"`,
		"stations: 2\nprofits: nowhere.csv":    "f:2: \"nowhere.csv\": another file is named here",
		"stations: 2\nforbid:\n- {form: A}":    `f:3: unknown key "form": did you mean "from"?`,
		"stations: 2\nforbid:\n- {from:A}":     "f:3: unknown key \"from:A\": put a space",
		"stations: 2\nforbid:\n- {from: []}":   "f:3: from has an empty value",
		"stations: 2\nforbid:\n- {to: Z}":      `f:3: unknown station "Z": choose from A, B`,
		"stations: 2\nforbid:\n- {max: 1}":     "f:3: a forbid rule takes no max",
		"stations: 2\nrequire:\n- {period: 1}": "f:3: require needs one name",
		"stations: 2\nfrequency:\n- {to: A}":   "f:3: frequency needs a max",
		"stations: 2\nfrequency: {max: 1.5}":   `f:2: max must be a whole number, not "1.5"`,
	} {
		_, err := compile(text, Options{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"from,to,profit\nA,B,416.6666666666667\n": "f:2: computed amounts such as 416.6666666666667 are rounded to the nearest 0.000000001,",
		"from,to,profit,km\nA,B,1,4\n":            "f:1: these columns are taken for plain data, and not used: km",
		"from,to,profit\nAb,C,1\nC,AB,1\n":        `f:3: "Ab" and "AB" are taken for one station`,
	} {
		_, warnings, err := Read(strings.NewReader(text), Options{File: "f"})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(warnings, "\n"), want)
	}
}

func TestWeights(t *testing.T) {
	objective := func(rows string, symbols ...string) (*grid.Objective, error) {
		weights, err := ReadWeights(strings.NewReader("Row;Col;Value;Cost\n"+rows), Options{File: "w"})
		if err != nil {
			return nil, err
		}
		return weights.Objective(grid.Square(4), symbols)
	}
	want := &grid.Objective{Decimals: 1, Cost: true, Terms: []grid.Term{{Cell: grid.Cell{Row: 0, Column: 1}, Value: 3, Amount: -15}}}
	for _, rows := range []string{"1;2;r;1,5", "1.0;2;3;1,5"} {
		got, err := objective(rows, "W", "O", "R", "D")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for rows, want := range map[string]string{
		"0;1;1;1":          "w:2: the row must be a whole number from 1",
		"5;1;1;1":          "w:2: r5c1 is not a cell",
		"1;1;5;1":          `w:2: "5" is not a value`,
		"1;1;1;":           "w:2: the cost column is empty",
		"1;1;1;1\n1;1;1;2": "w:3: 1 in r1c1 is priced twice: here and at w:2",
	} {
		_, err := objective(rows)
		assert.ErrorContains(t, err, want)
	}
}

var twoStations = &schedule.Names{Periods: []string{"09:00", "total"}, Stations: []string{"=A", "profit"}}

func TestReadTimetable(t *testing.T) {
	for _, text := range []string{
		"period,'=A,profit,profit\n09:00,'=A,profit,0\ntotal,profit,'=A,5\ntotal,,,5\n",
		"profit,=A,period\nprofit,=A,09:00\n=A,profit,total\n",
		"My edit\n;PROFIT;=a\ntotal;=A*;profit\n9:00:00;rest;(rests)\n",
		`{"periods":["09:00","total"],"stations":["=A","profit"],"timetable":[["=A","profit"],["profit","=A"]]}`,
	} {
		g, err := ReadTimetable(strings.NewReader(text), twoStations, Options{})
		require.NoError(t, err, text)
		assert.Equal(t, grid.Grid{{1, 2}, {2, 1}}, g, text)
	}
	for text, want := range map[string]string{
		"period,=A,profit\n09:00,=A,prophit\n":                `t:2: unknown station "prophit": did you mean "profit"?`,
		"period,=A,profit\nnoon,=A,profit\n":                  `t:2: unknown period "noon"`,
		"period,=A,profit\n09:00,=A,profit\n9:00,=A,profit\n": "t:3: 9:00 has two rows",
		"period,=A,=A\n": "t:1: =A has two columns",
		"nothing\n":      "t: no timetable was found",
	} {
		_, err := ReadTimetable(strings.NewReader(text), twoStations, Options{File: "t"})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzReaders(f *testing.F) {
	for _, seed := range []string{
		long, ",A,B\nA,,1\nB,\"1,5\",\n", "period;from;A;B\nam;A;;1\n;B;2;\n", "row,column,value,profit\n1,1,1,2e3\n",
		"period,=A,profit\n09:00,rest,\n", "stations: &s [A, B]\nbox: 1x2\nfrequency: [{rest: *s, max: 1}]\nprofits: [[~, A, B], [A, 1, 2]]",
		"day,nurse,shift,score,note\nMon,Ann,early,5\nMon,Bob,off,1\n", "Costs\nto\\from,A,B,All\nA,1,2,3\nB,3,4,7\nAll,4,6,10\n", "from,to,am,pm\nA,B,1,2\n",
		"staff: 3\nheadcount: {x: 1..2}\nfollow: [{if: {}, not: 'to: x', after: 1..2, each: from, penalty: 2}]\ntotal: {rest: all, window: 2, max: 1}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, readErr := compile(text, Options{})
		_, timetableErr := ReadTimetable(strings.NewReader(text), twoStations, Options{})
		_, rosterErr := ReadTimetable(strings.NewReader(text), ward, Options{})
		_, weightsErr := ReadWeights(strings.NewReader(text), Options{})
		for _, err := range []error{readErr, timetableErr, rosterErr, weightsErr} {
			if _, placed := errors.AsType[*grid.InputError](err); err != nil && !placed {
				t.Fatalf("an error with no place: %v", err)
			}
		}
	})
}
