package format

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// frozenFiles returns the stored files whose names match any of the patterns.
func frozenFiles(t testing.TB, patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		names, _ := filepath.Glob(filepath.Join("../testdata/compat", pattern))
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			text, err := os.ReadFile(name)
			require.NoError(t, err)
			texts = append(texts, string(text))
		}
	}
	return texts
}

// seedTexts has small inputs in every format that is text.
func seedTexts(t testing.TB) []string {
	texts := frozenFiles(t, "v1/killer.[fls]*", "v2/marks.*", "v?/*.yaml", "v?/*.json")
	for _, folder := range []string{"spellings/4x4", "beside", "progress", "foreign"} {
		for _, text := range sampleFiles(t, folder) {
			texts = append(texts, text)
		}
	}
	return texts
}

// readValid requires that an input gives valid puzzles, or errors that point into it.
func readValid(t *testing.T, text string, o ReadOptions) (entries []Entry) {
	outcomes := readAll(text, o)
	require.NotEmpty(t, outcomes)
	for _, outcome := range outcomes {
		if outcome.err == nil {
			require.NoError(t, outcome.Puzzle.Validate())
			entries = append(entries, outcome.Entry)
			continue
		}
		fault, placed := errors.AsType[*grid.InputError](outcome.err)
		require.True(t, placed, outcome.err)
		if source.IsText([]byte(text)) {
			// A fault at the end of the text may name the line after the last.
			require.LessOrEqual(t, fault.Source.Line, 2+strings.Count(text, "\n")+strings.Count(text, "\r"), fault)
		}
	}
	return entries
}

func FuzzRead(f *testing.F) {
	for _, text := range seedTexts(f) {
		f.Add(text, "", uint8(0))
	}
	f.Add("a,,b,\n,,,\n,,,\nc,,,d", "a,b,c,d", uint8(0))
	f.Add(frozenFiles(f, "v2/rules.json")[0], "\xaa\xf2ab", uint8(0))
	f.Add("4\n0 0 1\n1 2 3\n3 1 0", "", uint8(0))
	formats := append([]string{""}, Inputs()...)
	f.Fuzz(func(t *testing.T, text, symbols string, from uint8) {
		for _, entry := range readValid(t, text, ReadOptions{Symbols: symbols, From: formats[int(from)%len(formats)]}) {
			// A variant is written as YAML, which renumbers regions, and puts digits for some symbols.
			p := entry.Puzzle
			isVariant := !p.Plain() || p.Statements != nil || p.Notes.Unread != nil
			respelled := p.Regions != nil || isVariant && entry.Symbols != nil && variant.Entry{Puzzle: p, Symbols: entry.Symbols}.WrittenSymbols() == nil
			// A table's row for the 1x1 grid "#" reads as a comment.
			if entry.Schedule == nil && !respelled && !slices.Equal(entry.Symbols, []string{"#"}) {
				for _, to := range []string{"grid", "line", "csv", "table"} {
					roundTrip(t, to, true, entry)
				}
			}
		}
	})
}

// FuzzConvert requires that a format which accepts a small puzzle keeps its solutions.
func FuzzConvert(f *testing.F) {
	formats := []string{"json", "yaml", "fpuzzles", "link", "sudokupad", "iss", "killer", "regions"}
	for _, text := range append(frozenFiles(f, "v2/marks.*", "v1/rules.*", "v1/zero.json", "v2/unread.*"), "gridsat: 2\nsize: 5") {
		for to := range formats {
			f.Add(text, uint8(to))
		}
	}
	f.Fuzz(func(t *testing.T, text string, to uint8) {
		format := formats[int(to)%len(formats)]
		for _, entry := range readValid(t, text, ReadOptions{}) {
			var out strings.Builder
			w, err := NewWriter(&out, WriteOptions{To: format})
			require.NoError(t, err)
			if err := w.Write(Answer{Entry: entry}); err != nil {
				require.ErrorAs(t, err, new(*grid.InputError))
				continue
			}
			require.NoError(t, w.Close())
			want, got := entry.Puzzle, readOne(t, out.String(), ReadOptions{From: format}).Puzzle
			if want.Values <= 4 && len(want.AllCells()) <= 16 && want.Rows == want.Values && !want.Free && !want.RowsOnly {
				require.Equal(t, oracle.Solutions(want), oracle.Solutions(got), out.String())
			}
		}
	})
}

// FuzzSavedOnWindows requires that line ends and encodings change no puzzle.
func FuzzSavedOnWindows(f *testing.F) {
	for _, text := range seedTexts(f) {
		f.Add(text)
	}
	givens := func(entries []Entry) (grids []grid.Grid) {
		for _, entry := range entries {
			grids = append(grids, entry.Puzzle.Givens)
		}
		return grids
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !source.IsText([]byte(text)) || strings.ContainsAny(text, "\r\ufeff") {
			return
		}
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		want := givens(readValid(t, text, ReadOptions{}))
		for _, saved := range []string{windows, "\ufeff" + windows, wide} {
			require.Equal(t, want, givens(readValid(t, saved, ReadOptions{})))
		}
	})
}

// FuzzPacked requires that the fast reader of 9x9 lines reads what the general one does.
func FuzzPacked(f *testing.F) {
	line := oneWord.of(sample(9))
	f.Add(strings.Repeat(line+"\n", 3))
	f.Add("# two\r\n" + strings.Repeat(strings.ReplaceAll(line, ".", "0")+"\r\n", 2) + "box: none\n" + line + " 4.2\n" + line)
	f.Fuzz(func(t *testing.T, text string) {
		var got []*grid.Puzzle
		for _, outcome := range readAll(text, ReadOptions{Packed: true}) {
			if outcome.Pack == nil {
				got = append(got, outcome.Puzzle)
				continue
			}
			for i := range outcome.Pack.Puzzles {
				got = append(got, outcome.Unpack(i).Puzzle)
			}
		}
		var want []*grid.Puzzle
		for _, outcome := range readAll(text, ReadOptions{}) {
			want = append(want, outcome.Puzzle)
		}
		require.Equal(t, want, got)
	})
}

// FuzzAnswer reads claimed solutions, as verify does.
func FuzzAnswer(f *testing.F) {
	f.Add(frozenFiles(f, "v2/regions.answer")[0])
	f.Add("1234\n2341\n4123\n3412\n")
	f.Add(`{"status":"solved","solution":[[1,2,3,4],[4,3,2,1],[3,4,1,2],[2,1,4,3]],"extra":{"n":[[3]],"shade":[[2,2],[2,1]]}}`)
	var puzzles []Entry
	for _, text := range frozenFiles(f, "v2/regions.yaml", "v2/rules.yaml", "v2/wide.yaml") {
		puzzles = append(puzzles, readAll(text, ReadOptions{})[0].Entry)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, like := range puzzles {
			readValid(t, text, ReadOptions{Like: &like})
		}
	})
}

// FuzzSheets reads workbooks as puzzles and as schedules. Changes to the packed bytes
// would only break the archive, so it changes the cells: a form feed starts a sheet,
// its name is a line, and each further line is a row of cells between tabs.
func FuzzSheets(f *testing.F) {
	for _, book := range frozenFiles(f, "v1/*.xlsx", "v2/schedules/*.xlsx") {
		f.Add(sheetsAsText(f, book))
	}
	f.Add("Grid\n1\t\t\t\n\t\t2\n\t3\n\t\t\t4\fRegions\nA\tA\tA\tB\nC\tA\tB\tB\nC\tC\tD\tB\nC\tD\tD\tD")
	f.Fuzz(func(t *testing.T, text string) {
		var book bytes.Buffer
		if source.WriteWorkbook(&book, textAsPages(text)) == nil {
			readValid(t, book.String(), ReadOptions{})
			readValid(t, book.String(), ReadOptions{From: FromSchedule})
		}
	})
}

func sheetsAsText(t testing.TB, book string) string {
	sheets, err := source.ReadWorkbook(t.Context(), strings.NewReader(book))
	require.NoError(t, err)
	var texts []string
	for _, sheet := range sheets {
		text := sheet.Name
		for _, row := range sheet.Rows {
			text += "\n"
			for _, cell := range row {
				text += cell.Text + "\t"
			}
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "\f")
}

func textAsPages(text string) (pages []source.Page) {
	for sheet := range strings.SplitSeq(text, "\f") {
		lines := strings.Split(sheet, "\n")
		page := source.Page{Name: lines[0]}
		for _, line := range lines[1:] {
			var row []source.Cell
			for cell := range strings.SplitSeq(line, "\t") {
				_, err := strconv.ParseFloat(cell, 64)
				row = append(row, source.Cell{Text: cell, Number: err == nil})
			}
			page.Rows = append(page.Rows, row)
		}
		pages = append(pages, page)
	}
	return pages
}
