package source

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/xuri/excelize/v2"
)

const (
	// MaxWorkbookBytes limits a workbook, packed or not. The largest grid takes 10 MiB.
	MaxWorkbookBytes = 32 << 20
	// MaxCells counts empty rows and cells before a used one too, since a tiny
	// file can name a far corner. It is eight of the largest grids.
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

// StartsWorkbook reports whether a workbook comes next, be it one that [LoadWorkbook] refuses.
func StartsWorkbook(r *bufio.Reader) bool {
	start, _ := r.Peek(len(zipMagic)) // the next read meets any error again
	return string(start) == zipMagic || string(start) == oldMagic
}

// Sheet is one visible sheet. Rows[0] is its row 1, and each row ends at its
// last used cell.
type Sheet struct {
	Name string
	Rows [][]string
}

// View chooses between the two texts that a cell has.
type View bool

const (
	// Stored values are exact: 0.375, and not "09:00" or "38%".
	Stored View = true
	// Shown values are as the cell's number format displays them.
	Shown View = false
)

// LoadWorkbook reads the bytes of a workbook, and refuses one that unpacks past the limit.
func LoadWorkbook(r io.Reader) ([]byte, error) {
	tooLarge := fmt.Errorf("the workbook is past the limit of %d MiB unpacked: save it as CSV", MaxWorkbookBytes>>20)
	data, err := io.ReadAll(io.LimitReader(r, MaxWorkbookBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxWorkbookBytes {
		return nil, tooLarge
	}
	if bytes.HasPrefix(data, []byte(oldMagic)) {
		return nil, errors.New("this is an old .xls workbook, or one with a password: save it as plain .xlsx or CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, unreadable(err)
	}
	room := uint64(MaxWorkbookBytes)
	for _, part := range archive.File {
		if part.Name == "META-INF/manifest.xml" {
			return nil, errors.New("this is an OpenDocument file, such as .ods: save it as .xlsx or CSV")
		}
		if part.UncompressedSize64 > room {
			return nil, tooLarge
		}
		room -= part.UncompressedSize64
	}
	return data, countCells(archive)
}

func countCells(archive *zip.Reader) error {
	cells, tags := 0, 0
	for _, part := range archive.File {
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
		cells, tags = cells+bytes.Count(text, []byte("<c")), tags+bytes.Count(text, []byte("<"))
		if cells > maxStoredCells || tags > maxTags {
			return fmt.Errorf("the workbook is past the limit of %d stored cells: save it as CSV", maxStoredCells)
		}
	}
	return nil
}

// Sheets returns the visible sheets of a workbook that [LoadWorkbook] has read.
func Sheets(data []byte, view View) (sheets []Sheet, err error) {
	defer func() {
		// The library indexes by numbers that it finds in the file.
		if fault := recover(); fault != nil {
			sheets, err = nil, unreadable(fmt.Errorf("%v", fault))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxWorkbookBytes, UnzipXMLSizeLimit: MaxWorkbookBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	defer book.Close()
	room := MaxCells
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := readRows(book, name, view, &room)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, Sheet{name, rows})
	}
	if len(sheets) == 0 {
		return nil, unreadable(errors.New("it has no sheets"))
	}
	return sheets, nil
}

func readRows(book *excelize.File, sheet string, view View, room *int) ([][]string, error) {
	source, err := book.Rows(sheet)
	if err != nil {
		return nil, unreadable(err)
	}
	defer source.Close()
	var rows [][]string
	for source.Next() {
		row, err := source.Columns(excelize.Options{RawCellValue: view == Stored})
		if err != nil {
			return nil, unreadable(err)
		}
		if *room -= 1 + len(row); *room < 0 {
			return nil, fmt.Errorf("the workbook is past the limit of %d cells: save it as CSV", MaxCells)
		}
		rows = append(rows, row)
	}
	if err := source.Error(); err != nil {
		return nil, unreadable(err)
	}
	return rows, nil
}

func unreadable(cause error) error {
	return fmt.Errorf("this is not a readable xlsx workbook: %w", cause)
}
