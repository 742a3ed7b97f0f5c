package schedulefile

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// unplaced reads a problem, and drops the sources in which two files must differ.
func unplaced(t *testing.T, text string, o Options) *schedule.Problem {
	t.Helper()
	p, _, err := Read(strings.NewReader(text), o)
	require.NoError(t, err)
	_, err = p.Compile()
	require.NoError(t, err)
	p.BalanceSource = grid.Source{}
	for i := range p.Rules {
		p.Rules[i].Source = grid.Source{}
	}
	for i := range p.Headcounts {
		p.Headcounts[i].Source = grid.Source{}
	}
	return p
}

func TestRulesMeanTheSameInEveryFile(t *testing.T) {
	want := &schedule.Problem{
		Names: schedule.Names{
			Periods: []string{"Mon", "Tue", "Wed"}, Stations: []string{"early", "night"}, Origins: []string{"Ann", "Bob", "Cy", "Di"},
			Headcounts: []schedule.Headcount{{Post: "early", Min: 2, Max: 2}, {Post: "night", Min: 1, Max: 2}},
		},
		Balance: schedule.Nearest, Cyclic: true, Decimals: 1, Missing: new(int64(100)),
		Rules: []schedule.Rule{
			{Kind: schedule.Total, Rest: []string{"all"}, Each: []string{"from"}, Window: 2, Max: new(1)},
			{Kind: schedule.Total, Periods: []string{"Mon..Tue"}, From: []string{"Ann", "Bob"}, Each: []string{"from", "to"}, Min: 1, Penalty: new(int64(25))},
			{Kind: schedule.Follow, To: []string{"night"}, Not: &schedule.Pattern{To: []string{"early", "night"}}, After: schedule.Range{Min: 1, Max: 1}, Each: []string{"from"}},
			{Kind: schedule.Follow, From: []string{"Cy"}, Then: &schedule.Pattern{Rest: []string{"all"}}, After: schedule.Range{Min: 1, Max: 2}},
		},
	}
	const settings = "periods: [Mon, Tue, Wed]\nbalance: nearest\ncyclic: yes\nmissing: 10\n"
	const rules = `total:
  - {rest: all, each: from, window: 2, max: 1}
  - {period: Mon..Tue, from: [Ann, Bob], each: [from, to], min: 1, penalty: 2.5}
follow:
  - {if: {to: night}, not: {to: [early, night]}, each: from}
  - {if: {from: Cy}, then: {rest: all}, after: 1..2}
`
	inRosterWords := strings.NewReplacer("from", "person", "to:", "post:", "to]", "post]", "{rest: all}", "off", "rest", "off")
	book := excelize.NewFile()
	sheet(t, book, "Settings", "staff|Ann|Bob|Cy|Di", "periods|Mon, Tue, Wed", "headcount: early|2", "headcount|night: 1-2", "balance|Nearest", "cyclic|TRUE", "missing|10")
	sheet(t, book, "Rules", "rule|period|from|to|rest|min|max|each|window|then|not|after|penalty",
		"total||||all||1|from|2", "total|Mon..Tue|Ann, Bob|||1||from, to|||||2.5", "follow|||night||||from|||to: early, night", "follow||Cy|||||||off||1..2")
	for name, text := range map[string]string{
		"yaml":         settings + "stations: [early, night]\norigins: [Ann, Bob, Cy, Di]\nheadcount: {early: 2, night: 1..2}\n" + rules,
		"roster words": settings + "staff: Ann, Bob, Cy, Di\nheadcount:\n  early: 2\n  night: 1..2\n" + inRosterWords.Replace(rules),
		"workbook":     saved(t, book),
	} {
		assert.Equal(t, want, unplaced(t, text, Options{}), name)
	}
	options := Options{Origins: "Ann,Bob,Cy,Di", Periods: "Mon,Tue,Wed", Headcount: "early=2,night=1..2", Balance: "nearest", Cyclic: "true", Missing: "10"}
	assert.Equal(t, want, unplaced(t, "headcount: {late: 9}\ncyclic: false\n"+rules, options))
}

func TestAWrongRuleGetsItsLineAndCause(t *testing.T) {
	const start = "stations: [A, B]\nperiods: [am, pm]\n"
	for text, want := range map[string]string{
		"total:\n- {max: 1, windw: 2}":               `f:4: unknown key "windw": did you mean "window"?`,
		"total:\n- {max: 1, window: 0}":              "f:4: a window has at least one period",
		"total:\n- {max: 1, each: station}":          `f:4: unknown value of each "station"`,
		"total:\n- {max: 1, period: am..noon}":       `f:4: in the range "am..noon": unknown period "noon"`,
		"total:\n- {max: 1, period: pm..am}":         "f:4: in the range \"pm..am\": pm comes after am",
		"total:\n- max: 1\n  penalty: lots":          `f:5: a penalty is an amount, such as 20, not "lots"`,
		"total:\n- {max: 1, penalty: -1}":            "f:4: ",
		"total:\n- {max: 1, after: 0}":               "f:4: after belongs to follow",
		"total:\n-":                                  "this rule is empty",
		"follow:\n- {then: return}":                  "f:4: follow needs if",
		"follow:\n- {from: A, then: return}":         `f:4: unknown key of follow "from"`,
		"follow:\n- {if: {}, then: retrun}":          `f:4: then: "retrun" does not say which trains`,
		"follow:\n- {if: {}, then: {to: Z}}":         `unknown station "Z"`,
		"follow:\n- {if: {}, not: return, after: x}": `f:4: after: "x" is neither a whole number nor a range`,
		"follow:\n- {if: return, then: {}}":          "f:4: return belongs under then or not",
		"headcount: {A: 2}":                          "a headcount needs a roster",
		"origins: 3\nheadcount:\n  A: 1\n  Z: 2":     `f:6: unknown post "Z"`,
		"origins: 3\nheadcount: {A: many}":           `f:4: a headcount is a post and its people`,
		"missing: some":                              `f:3: missing is zero, forbid or an amount, not "some"`,
	} {
		_, err := compile(start+text, Options{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestTimeOffCanBePriced(t *testing.T) {
	const requests = "staff,Gate,Off\nAnn,1,5\nBob,1,0\nCy,3,1\n"
	assertBest(t, "profit 8 off,off,Gate", requests, Options{Periods: "1"})
	assertBest(t, "profit 5 off,Gate", "staff: [Ann, Bob]\nposts: [Gate]\nprofits: [{rest: Ann, profit: 5}]", Options{})
	assertBest(t, "profit 6 Bob,Ann", "staff,Gate,Off\nAnn,1,5\nBob,1,0\n", Options{Periods: "1"})
}

func TestOnlyAFileSystemOpensOtherFiles(t *testing.T) {
	files := fstest.MapFS{
		"plans/p.csv": {Data: []byte("from,to,profit\nA,B,4\nB,A,5\n")},
		"old.csv":     {Data: []byte("period,A,B\n1,rest,rest\n")},
	}
	const plan = "periods: 1\nprofits: p.csv"
	_, _, err := Read(strings.NewReader(plan), Options{File: "plans/f.yaml"})
	assert.ErrorIs(t, err, ErrNoFS)
	assertBest(t, "profit 9", plan, Options{File: "plans/f.yaml", FS: files})
	assertBest(t, "profit 0 A,B", plan, Options{File: "plans/f.yaml", FS: files, Keep: "old.csv"})
	assertBest(t, "profit 9.0 B,A", plan, Options{File: "plans/f.yaml", FS: files, Keep: "old.csv", ChangeCost: "4.4"})
	assertBest(t, "profit 0.0 A,B", plan, Options{File: "plans/f.yaml", FS: files, Keep: "old.csv", ChangeCost: "4.6"})
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{long, "stations: 2"} {
		_, _, err := ReadContext(ctx, strings.NewReader(text), Options{})
		assert.Equal(t, context.Canceled, err)
	}
}

var ward = &schedule.Names{
	Periods: []string{"Mon", "Tue"}, Stations: []string{"early", "night"}, Origins: []string{"Ann", "Bob", "Cy", "Di"},
	Headcounts: []schedule.Headcount{{Post: "early", Min: 2, Max: 2}},
}

func TestARosterInEveryLayout(t *testing.T) {
	for _, text := range []string{
		"period,Ann,Bob,Cy,Di,profit\nMon,early,early,night,off,3\nTue,OFF,night,early,early*,4\npenalty,,,,,-1\ntotal,,,,,6\n",
		"person;Tue;Mon;total early\nDi;early;;1\nCy;early;night;1\nBob;night;early;1\nAnn;-;early;1\n",
		"period,early,night\nMon,\"Ann, Bob\",Cy\nTue,Cy; Di,Bob\n",
		"post,Mon,Tue\nearly,\"Ann, Bob\",\"Di,Cy\"\nnight,Cy,Bob\n",
		"day,person,post\nMon,Ann,early\nMon,Bob,early\nMon,Cy,night\nTue,Bob,night\nTue,Cy,early\nTue,Di,early\n",
	} {
		g, err := ReadTimetable(strings.NewReader(text), ward, Options{})
		require.NoError(t, err, text)
		assert.Equal(t, grid.Grid{{1, 1, 2, 3}, {3, 2, 1, 1}}, g, text)
	}
	g, err := ReadTimetable(strings.NewReader(`{"periods":["Mon","Tue"],"assignments":[{"period":"Mon","from":"Bob","to":"night"}]}`), ward, Options{})
	require.NoError(t, err)
	assert.Equal(t, grid.Grid{{3, 2, 3, 3}, {3, 3, 3, 3}}, g)

	_, err = ReadTimetable(strings.NewReader("period,early,night\nMon,Ann,Ann\n"), ward, Options{})
	var clash *ClashError
	assert.ErrorAs(t, err, &clash)
}
