package source

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(data []byte) ([]Sheet, error) {
	data, err := LoadWorkbook(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return Sheets(data, Stored)
}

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
	assert.Equal(t, []Sheet{{"A", [][]string{{"=1+1", "", "2.5"}}}, {"B", [][]string{nil, {"007"}}}}, sheets)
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
