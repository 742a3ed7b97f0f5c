package schedulefile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// document is a whole input: a workbook's sheets, or text.
type document struct {
	ctx    context.Context
	file   string
	sheets []*table
	text   []byte
}

func load(ctx context.Context, r io.Reader, file, charset string) (*document, error) {
	buffered := bufio.NewReader(source.Until(ctx, r))
	doc := &document{ctx: ctx, file: file}
	if !source.StartsWorkbook(buffered) {
		text, err := source.ReadAll(buffered, file, charset, maxTextBytes)
		doc.text = source.Unfence(text)
		return doc, err
	}
	sheets, err := source.ReadWorkbook(ctx, buffered)
	if err != nil {
		return nil, &grid.InputError{Source: grid.Source{File: file}, Err: err}
	}
	for _, sheet := range sheets {
		t, err := sheetTable(file, sheet)
		if err != nil {
			return nil, err
		}
		doc.sheets = append(doc.sheets, t)
	}
	return doc, nil
}

// sheetTable takes each cell as the planner sees it. A merged cell holds its value
// throughout, except in a title or a header, which it only widens.
func sheetTable(file string, sheet source.Worksheet) (*table, error) {
	const narrowestHeader = 3
	t := &table{file: file + "[" + sheet.Name + "]", sheet: tidy(sheet.Name), hidden: sheet.Hidden}
	inHeadings := true
	for i, stored := range sheet.Rows {
		if !slices.ContainsFunc(stored, func(cell source.SheetCell) bool { return cell.Text != "" && !cell.Merged }) {
			continue
		}
		r := row{line: i + 1, cells: shownTexts(stored, false), stored: stored}
		width := len(r.filled())
		if !inHeadings && width > 1 {
			r.cells = shownTexts(stored, true)
		}
		if width >= narrowestHeader || slices.ContainsFunc(r.cells, func(cell string) bool { return keyword(cell) == "rule" }) {
			inHeadings = false
		}
		if err := t.add(r); err != nil {
			return nil, err
		}
	}
	t.dropComments()
	return t, nil
}

// shownTexts lists the texts of a row. Unless repeat is set, words that are merged
// across columns stand only in the first.
func shownTexts(stored []source.SheetCell, repeat bool) []string {
	texts := make([]string, len(stored))
	for i, cell := range stored {
		across := cell.Merged && i > 0 && stored[i-1].Text == cell.Text
		if repeat || !across || cell.Kind == source.NumberCell || isClosed(cell.Text) {
			texts[i] = cell.Text
		}
	}
	return texts
}

// tables returns the sheets, or the text as the one table in which hasHeader
// finds what it looks for.
func (doc *document) tables(hasHeader func(*table) bool) ([]*table, error) {
	if doc.sheets != nil {
		return doc.sheets, nil
	}
	text := csvText{document: doc}
	if err := text.scanLines(); err != nil {
		return nil, err
	}
	separator, _ := source.Sniff(func(separator rune) bool {
		sample, _ := text.parse(separator, headerReach)
		return hasHeader(sample)
	})
	t, err := text.parse(separator, maxRows)
	return []*table{t}, err
}

// csvText is a document that is being read as CSV.
type csvText struct {
	*document
	// starts has the first byte of each line that is not a space.
	starts []byte
}

func (c *csvText) scanLines() error {
	newline := "\n"
	if !bytes.Contains(c.text, []byte(newline)) {
		newline = "\r"
	}
	for line := range bytes.SplitSeq(bytes.TrimSuffix(c.text, []byte(newline)), []byte(newline)) {
		start := byte(' ')
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 {
			start = trimmed[0]
		}
		c.starts = append(c.starts, start)
		if len(line) > maxLineBytes {
			return fault(grid.Source{File: c.file, Line: len(c.starts)}, "the line is past the limit of %d KiB", maxLineBytes>>10)
		}
		if len(c.starts) > maxRows {
			return c.tooLarge()
		}
	}
	return nil
}

func (c *csvText) tooLarge() error {
	return fault(grid.Source{File: c.file}, "the table is past the limit of %d rows or %d cells", maxRows, maxCells)
}

// parse reads up to limit rows. It returns those before any error too.
func (c *csvText) parse(separator rune, limit int) (*table, error) {
	t := &table{file: c.file, separator: separator}
	if len(c.starts)+bytes.Count(c.text, []byte{byte(separator)}) > maxCells {
		return t, c.tooLarge()
	}
	t.rows = make([]row, 0, min(len(c.starts), limit)+1)
	defer t.dropComments()
	for record, err := range source.Records(c.text, separator) {
		r := row{line: record.Line, cells: record.Cells}
		if err != nil {
			// A title or a comment may quote freely.
			start := c.starts[min(r.line, len(c.starts))-1]
			if len(r.cells) == 0 && start != '"' && (start == '#' || t.onlyTitles()) {
				continue
			}
			return t, fault(t.source(r), "%w", err)
		}
		if err := cmp.Or(c.ctx.Err(), t.add(r)); err != nil || len(t.rows) > limit {
			return t, err
		}
	}
	return t, nil
}

// ErrNoFS is the fault of an input that names another file, when [Options.FS] is nil.
var ErrNoFS = errors.New("another file is named here, and there is no file system to open it in")

// open loads another file. at is the place that names it.
func (d *draft) open(path string, at grid.Source) (*document, error) {
	if d.options.FS == nil {
		return nil, fault(at, "%q: %w", path, ErrNoFS)
	}
	file, err := d.options.FS.Open(path)
	if err != nil {
		return nil, fault(at, "%w", err)
	}
	defer file.Close()
	return load(d.ctx, file, path, d.options.Charset)
}
