package schedulefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

const (
	ring    = "A,,1,9\nB,9,,1\nC,1,9,\n"
	inDoubt = "leaves it open whether more is better"
)

func TestAmountsThatMayBeBetterLow(t *testing.T) {
	for text, want := range map[string]string{
		"Distances\n,A,B,C\n" + ring:                   inDoubt,
		"Travel time (min)\n,A,B,C\n" + ring:           inDoubt,
		"运行时间\n,A,B,C\n" + ring:                        inDoubt,
		"km,A,B,C\n" + ring:                            inDoubt,
		"Costs saved\n,A,B,C\n" + ring:                 inDoubt,
		"Profit per km\n,A,B,C\n" + ring:               "profit 27",
		"Peak time\n,A,B,C\n" + ring:                   "profit 27",
		"Затраты\n,A,B,C\n" + ring:                     "cost 0",
		"from,to,cost savings\nA,B,1\nB,A,2\n":         inDoubt,
		"from,to,preference_rank\nAnn,X,1\nBob,Y,2\n":  inDoubt,
		"from,to,profit or loss\nA,B,1\nB,A,2\n":       "profit 3",
		"from,to,loss,delay\nA,B,1,3\nB,A,2,4\n":       "no column called profit",
		"from,to,profit,active\nA,B,1,no\nB,A,2,yes\n": "looks like a rule",
		`an\von,A,B,C` + "\n" + ring:                   "profit 27 C,A,B",
		`profit\to,A,B,C` + "\n" + ring:                "profit 27 B,C,A",
	} {
		t.Run(text, func(t *testing.T) { assertBest(t, want, text, Options{Periods: "1"}) })
	}
	assertBest(t, "cost 0", "Distances\n,A,B,C\n"+ring, Options{Periods: "1", Amounts: "cost"})
	assertBest(t, "profit 3", "from,to,cost savings\nA,B,1\nB,A,2\n", Options{Periods: "1", Amounts: "profit"})
	for file, doubtful := range map[string]bool{"plans/costs.csv": true, "travel_times.csv": true, "costs/line.csv": false, "profit_per_km.csv": false} {
		_, _, err := Read(strings.NewReader(",A,B,C\n"+ring), Options{File: file})
		assert.Equal(t, doubtful, err != nil, file)
	}
}

func TestAmountsThatNothingExplainsAreNotMaximisedInSilence(t *testing.T) {
	const matrix = ",A,B,C\n" + ring
	for _, c := range []struct {
		text    string
		options Options
		warns   bool
	}{
		{"Kustannukset\n" + matrix, Options{}, true},
		{"# Outlay\n" + matrix, Options{}, true},
		{"maliyet" + matrix, Options{}, true},
		{matrix, Options{File: "kulut.csv"}, true},
		{"from,to,am,pm\nA,B,1,2\nB,A,3,4\n", Options{}, true},
		{"Kustannukset\n" + matrix, Options{Amounts: "cost"}, false},
		{"Winter\n" + matrix, Options{Amounts: "profit"}, false},
		{"Winter profits\n" + matrix, Options{}, false},
		{matrix, Options{File: "profits.csv"}, false},
		{"profits: [[~, A, B], [A, 1, 2], [B, 3, 4]]", Options{}, false},
	} {
		_, warnings, err := Read(strings.NewReader(c.text), c.options)
		require.NoError(t, err, c.text)
		assert.Equal(t, c.warns, strings.Contains(strings.Join(warnings, "\n"), "taken for profits"), c.text)
	}
	const unknown = "from,to,Tulot,Kulut\nA,B,1,2\nB,A,3,4\n"
	assertBest(t, "there is no column called profit or cost", unknown, Options{})
	assertBest(t, "profit 6", unknown, Options{Periods: "Tulot,Kulut"})
}

func TestTheOnlyColumnOfNumbersNeedsADirection(t *testing.T) {
	for _, name := range []string{"distance", "kustannus"} {
		text := "period,from,to," + name + "\nam,A,A,4\nam,B,B,4\nam,A,B,1\nam,B,A,2\n"
		assertBest(t, "only "+name+": say what the amounts are", text, Options{})
		assertBest(t, "cost 3", text, Options{Amounts: "cost"})
		assertBest(t, "profit 8", text, Options{Amounts: "profit"})
	}
	assertBest(t, "no column called profit or cost", "from,to,km,minutes\nA,B,1,2\nB,A,3,4\n", Options{Amounts: "cost"})
}

func TestRowsAndColumnsThatAreNoStations(t *testing.T) {
	const summary = "is the sum, average, largest or least"
	for text, want := range map[string]string{
		",A,B,C,Ø\nA,0,3,9,4\nB,9,0,6,5\nC,3,6,0,3\nØ,4,3,5,4\n":                               summary,
		",A,B,C,Max\nA,0,3,9,9\nB,8,0,6,8\nC,3,6,0,6\nMax,8,6,9,9\n":                           summary,
		",A,B,C,Σ,Ø\nA,0,3,9,12,4\nB,9,0,6,15,5\nC,3,6,0,9,3\nΣ,12,9,15,36,12\nØ,4,3,5,12,4\n": summary,
		",A,B,C,Capacity\nA,0,3,9,100\nB,9,0,6,200\nC,3,6,0,150\n":                             `"Capacity" has a row or a column of the matrix, but not both`,
		",A,B,C,Max\nA,0,3,9,1\nB,8,0,6,8\nC,3,6,0,6\nMax,8,6,9,9\n":                           "profit 32",
	} {
		t.Run(text, func(t *testing.T) { assertBest(t, want, text, Options{Periods: "1"}) })
	}
}

func TestOnePeriodUnderTwoNames(t *testing.T) {
	table := func(first, second string) string {
		return "period,from,to,profit\n" + first + ",A,B,1\n" + second + ",B,A,2\n"
	}
	for _, pair := range [][2]string{
		{"evening", "evenign"}, {"pm", "p.m."}, {"Tue", "Tuesday"}, {"2", "02"}, {"1", "1.0"}, {"früh", "fruh"},
		{"noon", "<b>noon</b>"}, {"noon", "**noon**"}, {"noon", "noon (new)"}, {"Week 1", "Wek 1"},
	} {
		assertBest(t, "did you mean", table(pair[0], pair[1]), Options{})
		assertBest(t, "profit 3", table(pair[0], pair[1]), Options{Periods: pair[0] + "," + pair[1], Balance: "none", Missing: "0"})
	}
	for _, pair := range [][2]string{
		{"am", "pm"}, {"Sunday", "Monday"}, {"Mon am", "Mon pm"}, {"Week 1", "Week 10"}, {"peak", "off-peak"}, {"Shift A", "Shift B"}, {"1-2", "12"},
	} {
		assertBest(t, "profit 3", table(pair[0], pair[1]), Options{Balance: "none"})
	}
	assertBest(t, `f:2: unknown period "evenign": did you mean "evening"?`, table("evenign", "evening"), Options{})
	assertBest(t, "stand for several", table("any", "am"), Options{})
	assertBest(t, "stand for several", table("Mon-Tue", "Mon")+"Tue,B,A,3\n", Options{})
}

func TestOneStationUnderTwoNames(t *testing.T) {
	assertBest(t, `unknown station "Zurich": did you mean "Zürich"?`, "from,to,profit\nZürich,Bern,1\nBern,Zurich,2\nBern,Chur,2\nChur,Bern,2\nZurich,Chur,3\nChur,Zürich,1\n", Options{})
	assertBest(t, `unknown post "Gaet": did you mean "Gate"?`, "worker,task,score\nAnn,Desk,1\nAnn,Gate,2\nBob,Desk,2\nBob,Gaet,1\n", Options{})
	assertBest(t, `unknown person "Bbo": did you mean "Bob"?`, "worker,task,score\nAnn,Desk,1\nAnn,Gate,2\nBob,Desk,2\nBbo,Gate,1\n", Options{})
}

func TestPeriodsOutOfOrder(t *testing.T) {
	const follow = "follow: [{if: {from: A}, not: {from: A}}]\n"
	for periods, ordered := range map[string]bool{
		"1 2 10": true, "1 10 2": false, "W2 W1 W3": false, "Sat Sun Mon": true, "Fri Mon Sat": false, "22:00 2:00 6:00": true,
		"10:00 8:00 12:00": false, "2031-03-01 2031-02-28 2031-03-02": false, "31.01.2031 01.02.2031 02.02.2031": true, "late early night": true,
	} {
		text := "balance: none\nprofits:\n- [period, from, to, profit]\n"
		for period := range strings.FieldsSeq(periods) {
			text += "- ['" + period + "', A, B, 1]\n"
		}
		assertBest(t, "profit 3", text, Options{})
		assertBest(t, map[bool]string{true: "profit 2", false: "a rule depends on their order"}[ordered], text+follow, Options{})
	}
}

func TestSheetsThatAreNoPeriods(t *testing.T) {
	const matrix = "|A|B\nA|0|1\nB|2|0"
	for _, c := range []struct{ first, second, rows, want string }{
		{"am", "Peak hours", matrix, "profit 3"},
		{"Revenue", "Distance", matrix, "is not named like one"},
		{"Plan", "Plan (2)", matrix, "is not named like one"},
		{"Profits", "Forbidden routes", "from|to\nA|B", "looks like rules"},
		{"Profits", "Availability", "station|period\nA|1", "looks like rules"},
		{"Profits", "More", "from|to|profit\nA|B|1\nrule|from|to\nforbid|A|B", "stands above the header of the rules"},
	} {
		book := excelize.NewFile()
		sheet(t, book, c.first, strings.Split(matrix, "\n")...)
		sheet(t, book, c.second, strings.Split(c.rows, "\n")...)
		assertBest(t, c.want, saved(t, book), Options{})
	}
}
