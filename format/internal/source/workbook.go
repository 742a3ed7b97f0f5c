package source

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/internal/spelling"
)

const (
	// MaxWorkbookBytes limits a workbook, packed or not, and the text of its cells.
	// The largest grid takes 10 MiB.
	MaxWorkbookBytes = 32 << 20
	// MaxCells counts empty rows and cells before a used one too, since a
	// tiny file can name a far corner. It is eight of the largest grids.
	MaxCells = 1 << 21
	// maxStoredCells and maxTags are counted before any parsing, which takes
	// seconds a million cells. They are twice what the largest grid needs.
	maxStoredCells = 1 << 19
	maxTags        = 6 * maxStoredCells
)

const (
	zipMagic = "PK\x03\x04"
	// oldMagic starts an .xls file, and a workbook with a password.
	oldMagic = "\xd0\xcf\x11\xe0"
)

var (
	errLargeWorkbook = fmt.Errorf("the workbook is past the limit of %d MiB unpacked: save it as CSV", MaxWorkbookBytes>>20)
	errMuchText      = fmt.Errorf("the workbook's cells are past the limit of %d MiB of text", MaxWorkbookBytes>>20)
	errManyCells     = fmt.Errorf("the workbook is past the limit of %d cells: save it as CSV", MaxCells)
)

// StartsWorkbook reports whether a workbook comes next, be it one that
// [ReadWorkbook] refuses.
func StartsWorkbook(r *bufio.Reader) bool {
	start, _ := r.Peek(len(zipMagic)) // the next read meets any error again
	return string(start) == zipMagic || string(start) == oldMagic
}

// Worksheet is one sheet of a workbook. Rows[0] is its row 1, and each row ends at its
// last used cell.
type Worksheet struct {
	Name   string
	Hidden bool
	Rows   [][]SheetCell
}

// SheetCell is a cell that was read.
type SheetCell struct {
	// Text is what the sheet shows, such as 09:00 or 38%. Value is what it stores:
	// 0.375 for both. They differ only for a number.
	Text, Value string
	Kind        CellKind
	// Merged marks a cell that repeats the first cell of its merged range.
	Merged bool
}

// CellKind is what a cell holds.
type CellKind uint8

// The kinds of cell.
const (
	// TextCell is also the kind of an empty cell, a truth value and an error value.
	TextCell CellKind = iota
	NumberCell
	// DateCell is a number in the format of a date or a time.
	DateCell
	// UnsavedCell is a formula that no spreadsheet has computed, as scripts write
	// them. Its text is the formula. A reader that needs it returns [ErrUnsaved].
	UnsavedCell
)

// ErrUnsaved is the fault of an [UnsavedCell].
var ErrUnsaved = errors.New("this formula has no saved result: open the workbook in a spreadsheet, recalculate it and save it")

// ReadWorkbook returns every sheet of an xlsx file. Its errors have no place.
func ReadWorkbook(ctx context.Context, r io.Reader) (sheets []Worksheet, err error) {
	defer func() {
		// The library indexes by numbers that it finds in the file.
		if fault := recover(); fault != nil {
			sheets, err = nil, unreadable(fmt.Errorf("%v", fault))
		}
		if err != nil {
			err = cmp.Or(ctx.Err(), err)
		}
	}()
	book, err := openWorkbook(ctx, r)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	for _, entry := range book.contents.Sheets {
		rows, err := book.readSheet(entry)
		if err != nil {
			return nil, err
		}
		hidden := entry.State != "" && entry.State != "visible"
		sheets = append(sheets, Worksheet{Name: entry.Name, Hidden: hidden, Rows: rows})
	}
	if len(sheets) == 0 {
		return nil, unreadable(errors.New("it has no sheets"))
	}
	return sheets, nil
}

// workbook is a file that is being read.
type workbook struct {
	*excelize.File
	ctx      context.Context
	archive  *zip.Reader
	contents contents
	// dates tells, for each style met so far, whether it shows a number as a date.
	dates map[int]bool
	// cells and text count what the sheets so far hold.
	cells, text int
}

func openWorkbook(ctx context.Context, r io.Reader) (*workbook, error) {
	data, err := io.ReadAll(io.LimitReader(Until(ctx, r), MaxWorkbookBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxWorkbookBytes:
		return nil, errLargeWorkbook
	case bytes.HasPrefix(data, []byte(oldMagic)):
		return nil, errors.New("this is an old .xls workbook, or one with a password: save it as plain .xlsx or CSV")
	}
	book := &workbook{ctx: ctx, dates: map[int]bool{0: false}}
	if book.archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, unreadable(err)
	}
	if err := checkArchive(book.archive); err != nil {
		return nil, err
	}
	if err := book.readContents(); err != nil {
		return nil, unreadable(err)
	}
	limits := excelize.Options{UnzipSizeLimit: MaxWorkbookBytes, UnzipXMLSizeLimit: MaxWorkbookBytes}
	if book.File, err = excelize.OpenReader(bytes.NewReader(data), limits); err != nil {
		return nil, unreadable(err)
	}
	return book, nil
}

// checkArchive refuses a file that would take too long to parse.
func checkArchive(archive *zip.Reader) error {
	room := uint64(MaxWorkbookBytes)
	cells, tags := 0, 0
	for _, part := range archive.File {
		if part.Name == "META-INF/manifest.xml" {
			return errors.New("this is an OpenDocument file, such as .ods: save it as .xlsx or CSV")
		}
		if part.UncompressedSize64 > room {
			return errLargeWorkbook
		}
		room -= part.UncompressedSize64
		if extension := path.Ext(part.Name); extension != ".xml" && extension != ".rels" {
			continue
		}
		content, err := part.Open()
		if err != nil {
			return unreadable(err)
		}
		text := make([]byte, part.UncompressedSize64)
		if _, err := io.ReadFull(content, text); err != nil {
			return unreadable(err)
		}
		cells += bytes.Count(text, []byte("<c"))
		tags += bytes.Count(text, []byte("<"))
		if cells > maxStoredCells || tags > maxTags {
			return fmt.Errorf("the workbook is past the limit of %d stored cells: save it as CSV", maxStoredCells)
		}
	}
	return nil
}

// charge counts cells and their text towards the limits.
func (b *workbook) charge(cells, text int) error {
	b.cells += cells
	b.text += text
	switch {
	case b.cells > MaxCells:
		return errManyCells
	case b.text > MaxWorkbookBytes:
		return errMuchText
	}
	return b.ctx.Err()
}

func (b *workbook) readSheet(entry sheetEntry) ([][]SheetCell, error) {
	stored, err := b.survey(entry)
	if err != nil || len(stored.rows) == 0 {
		return nil, err
	}
	shown, err := b.Rows(entry.Name)
	if err != nil {
		return nil, unreadable(err)
	}
	defer shown.Close()
	for i := 0; i < len(stored.rows) && shown.Next(); i++ {
		texts, err := shown.Columns()
		if err != nil {
			return nil, unreadable(err)
		}
		if stored.rows[i], err = b.addTexts(stored.rows[i], texts); err != nil {
			return nil, err
		}
	}
	if err := shown.Error(); err != nil {
		return nil, unreadable(err)
	}
	for _, area := range stored.merges {
		if err := b.merge(stored, area); err != nil {
			return nil, err
		}
	}
	return trimmed(stored.rows), nil
}

// addTexts gives the cells of a row what the sheet shows in them.
func (b *workbook) addTexts(row []SheetCell, texts []string) ([]SheetCell, error) {
	formatted := 0
	for i := range row {
		cell, text := &row[i], ""
		if i < len(texts) {
			text = texts[i]
		}
		switch cell.Kind {
		case TextCell:
			cell.Text, cell.Value = text, text
		case NumberCell:
			cell.Text = cmp.Or(text, cell.Value) // a format may hide its number
		case DateCell:
			cell.Text = b.isoDate(cmp.Or(text, cell.Value), cell.Value)
		case UnsavedCell:
			cell.Text = cell.Value
		}
		if cell.Kind != TextCell {
			formatted += len(text)
		}
	}
	return row, b.charge(0, formatted)
}

// isoDate respells a date in the default format. Excel shows that in the reader's
// own order, and the library shows it month first.
func (b *workbook) isoDate(shown, stored string) string {
	serial, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return shown
	}
	date, _ := excelize.ExcelDateToTime(serial, b.contents.Properties.From1904)
	switch shown {
	case date.Format("01-02-06"):
		return date.Format(time.DateOnly)
	case date.Format("1/2/06 15:04"):
		return date.Format("2006-01-02 15:04")
	}
	return shown
}

// merge repeats the first cell of a range, such as A2:A4, in all the others.
func (b *workbook) merge(sheet *storedSheet, area string) error {
	first, last, err := corners(area)
	if err != nil {
		return unreadable(err)
	}
	if first.Row >= len(sheet.rows) || first.Column >= len(sheet.rows[first.Row]) || sheet.rows[first.Row][first.Column].Text == "" {
		return nil
	}
	repeat := sheet.rows[first.Row][first.Column]
	repeat.Merged = true
	for at := first; at.Row <= last.Row; at.Row++ {
		for at.Column = first.Column; at.Column <= last.Column; at.Column++ {
			if at == first {
				continue
			}
			if err := b.put(sheet, at, repeat, len(repeat.Text)); err != nil {
				return err
			}
		}
	}
	return nil
}

// trimmed drops the empty cells that end each row, and the empty rows that end the sheet.
func trimmed(rows [][]SheetCell) [][]SheetCell {
	used := 0
	for i, row := range rows {
		for len(row) > 0 && row[len(row)-1].Text == "" {
			row = row[:len(row)-1]
		}
		rows[i] = row
		if len(row) > 0 {
			used = i + 1
		}
	}
	return rows[:used]
}

// dateFormats has the first and last number of each run of built-in date and time formats.
var dateFormats = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}

var (
	// formatLiterals matches the parts of a number format whose letters are no code.
	formatLiterals = spelling.Pattern(`(?i)"[^"]*"|[\\_*].|\[[^]]*]|general|standard`)
	dateCode       = spelling.Pattern(`(?i)[ymdhs]`)
)

// maxFormatBytes has room for the 255 characters that Excel allows a number format.
const maxFormatBytes = 1 << 10

// showsDates reports whether a style has the number format of a date or a time.
func (b *workbook) showsDates(id int) (bool, error) {
	if dates, known := b.dates[id]; known {
		return dates, nil
	}
	style, err := b.GetStyle(id)
	switch {
	case err != nil: // a style that the file lacks is the default one
		b.dates[id] = false
	case style.CustomNumFmt == nil:
		b.dates[id] = slices.ContainsFunc(dateFormats, func(run [2]int) bool { return run[0] <= style.NumFmt && style.NumFmt <= run[1] })
	case len(*style.CustomNumFmt) > maxFormatBytes:
		return false, unreadable(errors.New("a number format is too long"))
	default:
		b.dates[id] = dateCode().MatchString(formatLiterals().ReplaceAllString(*style.CustomNumFmt, ""))
	}
	return b.dates[id], nil
}

func unreadable(cause error) error {
	return fmt.Errorf("this is not a readable xlsx workbook: %w", cause)
}
