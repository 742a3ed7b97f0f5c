package schedulefile

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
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

func template(t *testing.T, o Options) *excelize.File {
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
		assert.Equal(t, want, meaning(t, saved(t, template(t, o)), Options{}))
	}
}

func TestFilledTemplate(t *testing.T) {
	book := template(t, Options{Stations: "北京,上海", Periods: "am,pm"})
	edit(t, book, map[string]float64{"Profits!D5": 0.35, "Profits!C10": 3.3000000000000003, "Rules!G8": 1})
	edit(t, book, map[string]string{
		"Profits!C6": "closed", "Settings!B3": "Cost", "Settings!B5": "1x2", "Timetable!B6": "rest",
		"Rules!A7": "Forbid", "Rules!B7": "am, pm", "Rules!C7": "北京", "Rules!H7": "works",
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
	for _, text := range []string{table("2.501", "1,5"), table("2.500", "7")} {
		_, err := compile(text, Options{})
		assert.ErrorContains(t, err, "could have decimals or thousands")
	}
}

func TestSettingsOfAWorkbookGiveWay(t *testing.T) {
	book := template(t, Options{Stations: "2", Periods: "1"})
	edit(t, book, map[string]float64{"Profits!D5": 4})
	folder := t.TempDir()
	require.NoError(t, book.SaveAs(folder+"/plan.xlsx"))
	assert.Equal(t, "[1] [A B] []\nA to B in 1 cost 4",
		meaning(t, "balance: none\nprofits: plan.xlsx", Options{File: folder + "/f", Amounts: "cost", Missing: "zero"}))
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
