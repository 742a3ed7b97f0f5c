package schedulefile

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// edit sets cells, named "Sheet!A1".
func edit[T string | float64](t *testing.T, book *excelize.File, cells map[string]T) {
	t.Helper()
	for place, value := range cells {
		sheet, cell, _ := strings.Cut(place, "!")
		_, err := book.NewSheet(sheet)
		require.NoError(t, err)
		require.NoError(t, book.SetCellValue(sheet, cell, value))
	}
}

// saved returns the bytes of a workbook, after which it cannot be edited.
func saved(t *testing.T, book *excelize.File) string {
	t.Helper()
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.String()
}

func setFormat(t *testing.T, book *excelize.File, cell string, format int) {
	t.Helper()
	style, err := book.NewStyle(&excelize.Style{NumFmt: format})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Sheet1", cell, cell, style))
}

func blank(t *testing.T, o Options) *excelize.File {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, WriteTemplate(&data, o))
	return opened(t, data.String())
}

func opened(t *testing.T, data string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(data))
	require.NoError(t, err)
	return book
}

func TestEmptyTemplateKeepsItsNames(t *testing.T) {
	for want, o := range map[string]Options{
		"[1 2 3] [A B C] []":            {Stations: "3"},
		"[1] [1 2] []":                  {Stations: "1,2", Periods: "1"},
		"[am] [=1+1 #2] []":             {Stations: "=1+1,#2", Periods: "am"},
		"[Mon Tue] [Gate Desk] [An Bo]": {Stations: "Gate,Desk", Origins: "An,Bo", Periods: "Mon,Tue"},
	} {
		o.Balance = "none"
		assert.Equal(t, want, meaning(t, saved(t, blank(t, o)), Options{}))
	}
}

func TestFilledTemplate(t *testing.T) {
	book := blank(t, Options{Stations: "北京,上海", Periods: "am,pm"})
	edit(t, book, map[string]float64{"Profits!D5": 0.35, "Profits!C10": 3.3000000000000003, "Rules!G8": 1})
	edit(t, book, map[string]string{
		"Profits!C6": "closed", "Settings!B3": "Cost", "Settings!B5": "1x2", "Timetable!B6": "rest",
		"Rules!A7": "Forbid", "Rules!B7": "am, pm", "Rules!C7": "北京", "Rules!N7": "works",
		"Rules!A8": "frequency", "Rules!E8": "上海",
	})
	filled := saved(t, book)
	assert.Equal(t, `[am pm] [北京 上海] []
北京 to 上海 in am cost 0.35
上海 to 北京 in pm cost 3.30
balance: each route and each rest runs exactly once
boxes: each 1x2 box (periods x stations) holds each origin once
forbid 北京 to any in every period
frequency: 上海 resting, at most once
require 北京 resting in pm
closed: 上海 to 北京 in am`, meaning(t, filled, Options{}))

	book = opened(t, filled)
	edit(t, book, map[string]string{"Rules!A8": "frequencyy"})
	_, err := compile(saved(t, book), Options{})
	assert.ErrorContains(t, err, `f[Rules]:8: unknown rule "frequencyy": did you mean "frequency"?`)
}

func TestOneSheetAPeriod(t *testing.T) {
	cells := map[string]string{"Sheet1!A1": "Read me"}
	for _, sheet := range []string{"am", "pm"} {
		for cell, text := range map[string]string{"B1": "A", "C1": "B", "A2": "A", "A3": "B", "C2": "1,5"} {
			cells[sheet+"!"+cell] = text
		}
	}
	book := excelize.NewFile()
	edit(t, book, map[string]string{"am!B1": "A"})
	edit(t, book, cells)
	text := saved(t, book)
	assert.Contains(t, meaning(t, text, Options{}), "[am pm] [A B] []\nA to B in am profit 1.5\nA to B in pm profit 1.5")
	_, warnings, _ := Read(strings.NewReader(text), Options{File: "f"})
	assert.Contains(t, strings.Join(warnings, "\n"), "f[Sheet1]: this sheet is not used")
}

func TestNumbersStoredAsText(t *testing.T) {
	table := func(first, second string) string {
		book := excelize.NewFile()
		edit(t, book, map[string]string{"Sheet1!B1": "A", "Sheet1!C1": "B", "Sheet1!A2": "A", "Sheet1!A3": "B", "Sheet1!C2": first, "Sheet1!B3": second})
		return saved(t, book)
	}
	assert.Contains(t, meaning(t, table("2.500", "1,5"), Options{}), "A to B in 1 profit 2500.0")
	_, err := compile(table("2.500", "7"), Options{})
	assert.ErrorContains(t, err, "could have decimals or thousands")
}

func TestSettingsOfAWorkbookGiveWay(t *testing.T) {
	book := blank(t, Options{Stations: "2", Periods: "1"})
	edit(t, book, map[string]float64{"Profits!D5": 4})
	edit(t, book, map[string]string{"Settings!B3": "profit", "Settings!B4": "even", "Settings!B6": "zero"})
	files := fstest.MapFS{"plans/plan.xlsx": {Data: []byte(saved(t, book))}}
	assert.Equal(t, "[1] [A B] []\nA to B in 1 cost 4",
		meaning(t, "balance: none\nprofits: plan.xlsx", Options{File: "plans/f", FS: files, Amounts: "cost"}))
}

func TestTimesAndDates(t *testing.T) {
	const clock, date, rounded = 20, 14, 3
	book := excelize.NewFile()
	edit(t, book, map[string]string{
		"Sheet1!A1": "period", "Sheet1!B1": "from", "Sheet1!C1": "to", "Sheet1!D1": "profit",
		"Sheet1!B2": "A", "Sheet1!C2": "B", "Sheet1!B3": "A", "Sheet1!C3": "B",
	})
	setFormat(t, book, "A2", clock)
	setFormat(t, book, "A3", date)
	setFormat(t, book, "D2", rounded)
	edit(t, book, map[string]float64{"Sheet1!A2": 0.375, "Sheet1!A3": 45352, "Sheet1!D2": 1234.567, "Sheet1!D3": 45413})
	text := saved(t, book)
	assert.Contains(t, meaning(t, text, Options{}), "[09:00 2024-03-01] [A B] []\nA to B in 09:00 profit 1234.567")

	book = opened(t, text)
	setFormat(t, book, "D3", date)
	_, err := compile(saved(t, book), Options{})
	assert.ErrorContains(t, err, `f[Sheet1]:3: "2024-05-01" is not a number`)
}

// sheet fills a sheet from rows with bars between their cells. Numbers become numbers,
// and = starts a formula with no result.
func sheet(t *testing.T, book *excelize.File, name string, rows ...string) {
	t.Helper()
	_, err := book.NewSheet(name)
	require.NoError(t, err)
	for i, row := range rows {
		for j, text := range strings.Split(row, "|") {
			cell, _ := excelize.CoordinatesToCellName(j+1, i+1)
			if strings.HasPrefix(text, "=") {
				require.NoError(t, book.SetCellFormula(name, cell, text[1:]))
			} else {
				require.NoError(t, book.SetCellDefault(name, cell, text))
			}
		}
	}
}

func TestEachSheetIsAccountedFor(t *testing.T) {
	matrix := []string{"period|from|A|B", "am|A|1|4", "am|B|5|2"}
	noPeriod := []string{"from|A|B", "A|1|4", "B|5|2"}
	for _, c := range []struct {
		name   string
		hidden bool
		rows   []string
		want   string
	}{
		{"Rules", true, []string{"rule|from|to", "forbid|A|B"}, "profit 3"},
		{"Closures", true, []string{"rule|from|to", "forbid|A|B"}, "profit 3"},
		{"Settings", true, []string{"Setting|Value", "amounts|cost"}, "cost 3"},
		{"Settings", false, []string{"Our settings", "amounts: cost"}, "cost 3"},
		{"Settings", false, []string{"amonts: cost"}, `f[Settings]:1: unknown setting "amonts"`},
		{"Options", false, []string{"amounts|cost", "balance|none"}, "cost 3"},
		{"Timetable", true, []string{"period|A|B", "am|rest"}, "profit 3"},
		{"Fixed", false, []string{"period|A|B", "am|rest"}, "f[Fixed]: this sheet looks like a timetable"},
		{"Constraints", false, []string{"No trains from A to B"}, "f[Constraints]: this sheet looks like rules"},
		{"Extra", false, []string{"forbid|A|B"}, "f[Extra]: this sheet looks like rules"},
		{"Rules", false, []string{"forbid|A|B", "rule|from|to"}, "f[Rules]:1: this rule stands above the header"},
		{"Rules", false, []string{"rule||to", "forbid|A|B"}, `f[Rules]:2: "A" stands in a column with no name`},
		{"Rules", false, []string{"rule|from|to", "forbid|=A1|B"}, "f[Rules]:2: \"=A1\": this formula has no saved result"},
		{"Rules", false, []string{"rule|from|to", "# forbid|A|B"}, "profit 9"},
		{"# Rules", false, []string{"rule|from|to", "forbid|A|B"}, "profit 9"},
		{"Read me", false, []string{"Made in May"}, "profit 9"},
		{"Last year", true, noPeriod, "profit 9"},
		{"Last year", false, noPeriod, "f[Last year]: this sheet and Profits both hold amounts"},
	} {
		t.Run(c.name, func(t *testing.T) {
			book := excelize.NewFile()
			sheet(t, book, "Profits", matrix...)
			sheet(t, book, c.name, c.rows...)
			require.NoError(t, book.SetSheetVisible(c.name, !c.hidden))
			assertBest(t, c.want, saved(t, book), Options{})
		})
	}

	book := excelize.NewFile()
	sheet(t, book, "am", noPeriod...)
	sheet(t, book, "pm", noPeriod...)
	require.NoError(t, book.SetSheetVisible("pm", false))
	text := saved(t, book)
	assertBest(t, "f[pm]: this hidden sheet holds a table of amounts", text, Options{})
	assertBest(t, "profit 12", text, Options{Periods: "am,pm"})
}

func TestMergedCellsAndFormulas(t *testing.T) {
	for name, c := range map[string]struct {
		rows, merges []string
		want         string
	}{
		"title and footer": {[]string{"Running costs", "from|A|B", "A|1|4", "B|5|2", "Made in May"}, []string{"A1:C1", "A5:C5"}, "cost 3"},
		"two headers":      {[]string{"from|to", "|A|B", "A|1|4", "B|5|2"}, []string{"A1:A2", "B1:C1"}, "profit 9"},
		"corner":           {[]string{"from\\to||A|B", "am|A|1|4", "|B|5|2"}, []string{"A1:B1", "A2:A3"}, "profit 9"},
		"amount across":    {[]string{"from|A|B", "A|7", "B|5|2"}, []string{"B2:C2"}, "profit 12"},
		"amount down":      {[]string{"period|from|to|profit", "am|A|B|4", "|B|A"}, []string{"A2:A3", "D2:D3"}, "profit 8"},
		"unsaved totals":   {[]string{"from|A|B|Total", "A|1|4|=B2+C2", "B|5|2|=B3+C3", "Total|=B2+B3|=C2+C3"}, nil, "profit 9"},
		"unsaved amount":   {[]string{"from|A|B", "A|=1+1|=2+2", "B|=1|=2"}, nil, "f[Sheet1]:2: \"=1+1\": this formula has no saved result"},
		"unsaved name":     {[]string{"period|from|to|profit", "=F1|A|B|4"}, nil, "f[Sheet1]:2: \"=F1\": this formula has no saved result"},
		"failed formula":   {[]string{"from|to|profit", "#N/A|B|4", "B|A|5"}, nil, "f[Sheet1]:2: a formula here has failed with #N/A"},
	} {
		t.Run(name, func(t *testing.T) {
			book := excelize.NewFile()
			sheet(t, book, "Sheet1", c.rows...)
			for _, area := range c.merges {
				first, last, _ := strings.Cut(area, ":")
				require.NoError(t, book.MergeCell("Sheet1", first, last))
			}
			assertBest(t, c.want, saved(t, book), Options{Periods: "1"})
		})
	}
}

func TestTheTemplateOffersItsNamesAndRules(t *testing.T) {
	book := blank(t, Options{Stations: "early,night", Origins: "Ann,Bob,Cy", Periods: "Mon,Tue", Headcount: "night: 1..2"})
	offered := map[string][]string{}
	menus, err := book.GetDataValidations("Rules")
	require.NoError(t, err)
	lists, err := book.GetRows("# Lists")
	require.NoError(t, err)
	for _, menu := range menus {
		_, last, _ := strings.Cut(menu.Formula1, ":")
		count, row, err := excelize.CellNameToCoordinates(strings.ReplaceAll(last, "$", ""))
		require.NoError(t, err)
		heading, _ := book.GetCellValue("Rules", menu.Sqref[:1]+"6")
		offered[heading] = lists[row-1][:count]
	}
	assert.Equal(t, ruleKinds, offered["rule"])
	assert.Equal(t, []string{"all", "Ann", "Bob", "Cy"}, offered["from"])

	// Whatever a menu offers can be read.
	for _, second := range offered["not"] {
		edited := opened(t, saved(t, book))
		edit(t, edited, map[string]string{"Rules!A7": "follow", "Rules!D7": "night", "Rules!H7": "from", "Rules!K7": second})
		assert.Contains(t, meaning(t, saved(t, edited), Options{}), "headcount: 1 to 2 people on night", second)
	}
}

func TestEitherSheetOfARosterMayBeEdited(t *testing.T) {
	written := grid.Grid{{1, 1, 2, 3}, {3, 2, 1, 1}}
	var data bytes.Buffer
	out, puzzle := render.NewWorkbook(&data), &grid.Puzzle{}
	require.NoError(t, out.Add(render.TimetableView(puzzle, []render.Timetable{render.NewTimetable(ward, puzzle, written)}, render.ForSpreadsheets)))
	require.NoError(t, out.Close())
	read := func(cells map[string]string) (grid.Grid, error) {
		book := opened(t, data.String())
		edit(t, book, cells)
		return ReadTimetable(strings.NewReader(saved(t, book)), ward, Options{File: "f"})
	}
	swapped := grid.Grid{{1, 1, 3, 2}, {3, 2, 1, 1}}
	for _, c := range []struct {
		cells map[string]string
		want  grid.Grid
	}{
		{nil, written},
		{map[string]string{"Timetable!C2": "Di"}, swapped},
		{map[string]string{"By person!B4": "", "By person!B5": "night"}, swapped},
		{map[string]string{"Timetable!C2": "Di", "By person!B4": "off", "By person!B5": "night"}, swapped},
	} {
		got, err := read(c.cells)
		require.NoError(t, err, c.cells)
		assert.Equal(t, c.want, got, c.cells)
	}
	_, err := read(map[string]string{"Timetable!C2": "Di", "By person!B2": "night"})
	assert.ErrorContains(t, err, "f[By person]: this sheet and Timetable differ about Ann in Mon")
}
