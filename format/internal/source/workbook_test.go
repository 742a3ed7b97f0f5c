package source

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func read(data []byte) ([]Worksheet, error) {
	return ReadWorkbook(context.Background(), bytes.NewReader(data))
}

func textCell(text string) SheetCell { return SheetCell{Text: text, Value: text} }

func saved(t testing.TB, pages ...Page) []byte {
	var data bytes.Buffer
	require.NoError(t, WriteWorkbook(&data, pages))
	return data.Bytes()
}

// withRows replaces the XML of the rows of a workbook's first sheet.
func withRows(t testing.TB, book []byte, rows string) []byte {
	archive, err := zip.NewReader(bytes.NewReader(book), int64(len(book)))
	require.NoError(t, err)
	var data bytes.Buffer
	out := zip.NewWriter(&data)
	for _, part := range archive.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			require.NoError(t, out.Copy(part))
			continue
		}
		w, err := out.CreateHeader(&zip.FileHeader{Name: part.Name})
		require.NoError(t, err)
		_, err = io.WriteString(w, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
		require.NoError(t, err)
	}
	require.NoError(t, out.Close())
	return data.Bytes()
}

func TestRoundTrip(t *testing.T) {
	sheets, err := read(saved(t, Page{Name: "A", Rows: [][]Cell{{{Text: "=1+1"}, {}, {Text: "2.5", Number: true, Style: Style{Bold: true, Top: Heavy}}}}},
		Page{Name: "B", Rows: [][]Cell{nil, {{Text: "007"}}}}))
	require.NoError(t, err)
	assert.Equal(t, []Worksheet{
		{Name: "A", Rows: [][]SheetCell{{textCell("=1+1"), {}, {Text: "2.5", Value: "2.5", Kind: NumberCell}}}},
		{Name: "B", Rows: [][]SheetCell{nil, {textCell("007")}}},
	}, sheets)
}

// edited returns a workbook whose only sheet is called Sheet1.
func edited(t *testing.T, edit func(*excelize.File)) []byte {
	book := excelize.NewFile()
	edit(book)
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.Bytes()
}

func TestADateIsKnownByItsFormat(t *testing.T) {
	for format, want := range map[string]CellKind{
		"d": DateCell, "yyyy": DateCell, "d.m": DateCell, `m"月"d"日"`: DateCell, "[$-409]mmmm": DateCell, "[h]:mm": DateCell,
		"General": NumberCell, `0 "days"`: NumberCell, `[Red]-0.0\m`: NumberCell, "0.00E+00": NumberCell, "[$USD] #,##0": NumberCell, ";;;": NumberCell,
	} {
		sheets, err := read(edited(t, func(book *excelize.File) {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			require.NoError(t, err)
			require.NoError(t, book.SetCellInt("Sheet1", "A1", 45413))
			require.NoError(t, book.SetCellStyle("Sheet1", "A1", "A1", style))
		}))
		require.NoError(t, err, format)
		assert.Equal(t, want, sheets[0].Rows[0][0].Kind, format)
		assert.Equal(t, "45413", sheets[0].Rows[0][0].Value, format)
	}
}

func TestAMergedCellHoldsItsValueThroughout(t *testing.T) {
	sheets, err := read(edited(t, func(book *excelize.File) {
		require.NoError(t, book.SetCellStr("Sheet1", "B1", "am"))
		require.NoError(t, book.MergeCell("Sheet1", "B1", "C2"))
	}))
	require.NoError(t, err)
	repeat := SheetCell{Text: "am", Value: "am", Merged: true}
	assert.Equal(t, [][]SheetCell{{{}, textCell("am"), repeat}, {{}, repeat, repeat}}, sheets[0].Rows)
}

func TestFormulas(t *testing.T) {
	const row = `<row><c><f>1+1</f></c><c><f>1+1</f><v></v></c><c t="str"><f>1+1</f></c><c t="str"><f>""</f><v></v></c><c><f>1-1</f><v>0</v></c></row>`
	kinds := func(pending bool) (kinds []CellKind) {
		book := edited(t, func(book *excelize.File) {
			require.NoError(t, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &pending}))
		})
		sheets, err := read(withRows(t, book, row))
		require.NoError(t, err)
		for _, cell := range sheets[0].Rows[0] {
			kinds = append(kinds, cell.Kind)
		}
		return kinds
	}
	assert.Equal(t, []CellKind{UnsavedCell, UnsavedCell, UnsavedCell, TextCell, NumberCell}, kinds(false))
	assert.Equal(t, UnsavedCell, kinds(true)[4], "a script saves 0 for what it has not computed")
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := ReadWorkbook(ctx, bytes.NewReader(saved(t, Page{Name: "A"})))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestRepeatedTextIsCharged(t *testing.T) {
	long := strings.Repeat("x", 30000)
	shared := edited(t, func(book *excelize.File) { require.NoError(t, book.SetCellStr("Sheet1", "A1", long)) })
	_, err := read(withRows(t, shared, "<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 2000)+"</row>"))
	assert.ErrorContains(t, err, "32 MiB of text")

	_, err = read(withRows(t, shared, `<row><c t="s"><v>0</v></c></row><mergeCell ref="A1:XFD1048576"/>`))
	assert.ErrorContains(t, err, "32 MiB of text")
}

func TestLimits(t *testing.T) {
	book := saved(t, Page{Name: "A"})
	for want, rows := range map[string]string{
		"stored cells":  "<row>" + strings.Repeat("<c/>", maxStoredCells+1) + "</row>",
		"2097152 cells": strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, MaxCells>>14),
	} {
		_, err := read(withRows(t, book, rows))
		assert.ErrorContains(t, err, want)
	}

	var bomb bytes.Buffer
	out := zip.NewWriter(&bomb)
	_, err := out.CreateRaw(&zip.FileHeader{Name: "a.xml", Method: zip.Deflate, UncompressedSize64: MaxWorkbookBytes + 1})
	require.NoError(t, err)
	require.NoError(t, out.Close())
	_, err = read(bomb.Bytes())
	assert.ErrorContains(t, err, "32 MiB")
}

func FuzzRows(f *testing.F) {
	book := saved(f, Page{Name: "A"})
	f.Add(`<row r="2"><c r="B2" t="s"><v>-1</v></c><c t="inlineStr"><is><t>a</t></is></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		if sheets, err := read(withRows(t, book, rows)); err == nil {
			assert.Len(t, sheets, 1)
		}
	})
}
