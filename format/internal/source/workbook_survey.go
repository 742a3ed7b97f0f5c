package source

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/grid"
)

// The library's streaming reader gives the text of each cell and nothing else, and
// its other reader cannot be held to a limit. This file finds the rest in the XML:
// kinds of cell, merged ranges, and how much text there will be.

// contents is what the workbook's own part says.
type contents struct {
	Sheets     []sheetEntry `xml:"sheets>sheet"`
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		// Pending is set by scripts, some of which save 0 as the result of every formula.
		Pending bool `xml:"fullCalcOnLoad,attr"`
	} `xml:"calcPr"`

	links []link
	// sharedSizes has the length of each string that cells refer to by number.
	sharedSizes []int
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
}

// link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) size() int { return len(t.Plain) + len(strings.Join(t.Runs, "")) }

// decoder opens a part. Programs differ in the case and the slashes of its name.
func (b *workbook) decoder(name string) (*xml.Decoder, error) {
	for _, part := range b.archive.File {
		if strings.EqualFold(strings.ReplaceAll(part.Name, `\`, "/"), name) {
			content, err := part.Open()
			return xml.NewDecoder(Until(b.ctx, content)), err
		}
	}
	return nil, fmt.Errorf("%w %q", errNoPart, name)
}

var errNoPart = errors.New("it lacks the part")

func decodePart[T any](b *workbook, name string, into *T) error {
	decoder, err := b.decoder(name)
	if err != nil {
		return err
	}
	return decoder.Decode(into)
}

// links lists where a part leads, by paths from the archive's root.
func (b *workbook) links(part string) ([]link, error) {
	folder, name := path.Split(part)
	var file struct {
		Links []link `xml:"Relationship"`
	}
	err := decodePart(b, folder+"_rels/"+name+".rels", &file)
	for i, l := range file.Links {
		target := strings.ReplaceAll(l.Target, `\`, "/")
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		file.Links[i].Target = target[1:]
	}
	return file.Links, err
}

func (b *workbook) readContents() error {
	roots, err := b.links("")
	if err != nil {
		return err
	}
	main := slices.IndexFunc(roots, func(l link) bool { return strings.HasSuffix(l.Type, "/officeDocument") })
	if main < 0 {
		return errors.New("it names no document")
	}
	if err := decodePart(b, roots[main].Target, &b.contents); err != nil {
		return err
	}
	if b.contents.links, err = b.links(roots[main].Target); err != nil {
		return err
	}
	var shared struct {
		Texts []richText `xml:"si"`
	}
	if err := decodePart(b, "xl/sharedStrings.xml", &shared); err != nil && !errors.Is(err, errNoPart) {
		return err
	}
	for _, text := range shared.Texts {
		b.contents.sharedSizes = append(b.contents.sharedSizes, text.size())
	}
	return nil
}

// storedSheet has the kind of each cell, and the value of each that is not text.
type storedSheet struct {
	rows   [][]SheetCell
	merges []string
}

type storedCell struct {
	Name    string    `xml:"r,attr"`
	Style   int       `xml:"s,attr"`
	Type    string    `xml:"t,attr"`
	Formula *string   `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  *richText `xml:"is"`
}

func (b *workbook) survey(entry sheetEntry) (*storedSheet, error) {
	place := slices.IndexFunc(b.contents.links, func(l link) bool { return l.ID == entry.Link })
	if place < 0 {
		return nil, unreadable(fmt.Errorf("it lacks the sheet %q", entry.Name))
	}
	decoder, err := b.decoder(b.contents.links[place].Target)
	if err != nil {
		return nil, unreadable(err)
	}
	sheet := &storedSheet{}
	at := grid.Cell{Row: -1}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return sheet, nil
		}
		if err != nil {
			return nil, unreadable(err)
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "row":
			number, _ := strconv.Atoi(attribute(element, "r"))
			if number != 0 && number <= at.Row+1 {
				return nil, unreadable(errors.New("its rows are out of order"))
			}
			at = grid.Cell{Row: max(number-1, at.Row+1), Column: -1}
		case "c":
			var cell storedCell
			if err := decoder.DecodeElement(&cell, &element); err != nil {
				return nil, unreadable(err)
			}
			if at.Column, err = cell.columnAfter(at); err != nil {
				return nil, unreadable(err)
			}
			if err := b.addCell(sheet, at, cell); err != nil {
				return nil, err
			}
		case "mergeCell":
			sheet.merges = append(sheet.merges, attribute(element, "ref"))
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// columnAfter finds the column of the cell that follows another. It need not name one.
func (c storedCell) columnAfter(previous grid.Cell) (int, error) {
	column := previous.Column + 1
	if c.Name != "" {
		named, _, err := excelize.CellNameToCoordinates(c.Name)
		if err != nil {
			return 0, err
		}
		column = named - 1
	}
	if previous.Row < 0 || column <= previous.Column {
		return 0, errors.New("its cells are out of order")
	}
	return column, nil
}

func (b *workbook) addCell(sheet *storedSheet, at grid.Cell, c storedCell) error {
	value := ""
	if c.Value != nil {
		value = strings.TrimSpace(*c.Value)
	}
	emptyResult := c.Value != nil && c.Type == "str"
	unsaved := value == "" && !emptyResult || value == "0" && b.contents.Calculation.Pending
	if c.Formula != nil && c.Inline == nil && unsaved {
		return b.put(sheet, at, SheetCell{Value: "=" + *c.Formula, Kind: UnsavedCell}, len(*c.Formula))
	}
	if value == "" && c.Inline == nil {
		return nil
	}
	dates, err := b.showsDates(c.Style)
	if err != nil {
		return err
	}
	cell, size := SheetCell{Value: value}, len(value)
	switch kind := cmp.Or(c.Type, "n"); {
	case c.Inline != nil:
		size = c.Inline.size()
	case kind == "d", kind == "n" && dates:
		cell.Kind = DateCell
	case kind == "n":
		cell.Kind = NumberCell
	case kind == "s":
		number, err := strconv.Atoi(value)
		if err != nil || number < 0 || number >= len(b.contents.sharedSizes) {
			return unreadable(errors.New("a cell's text is missing"))
		}
		size = b.contents.sharedSizes[number]
	}
	return b.put(sheet, at, cell, size)
}

// put sets a cell whose text has this size, and makes room for it within the limits.
func (b *workbook) put(sheet *storedSheet, at grid.Cell, cell SheetCell, size int) error {
	if at.Row >= MaxCells {
		return errManyCells
	}
	rows := max(at.Row+1-len(sheet.rows), 0)
	if err := b.charge(rows, size); err != nil {
		return err
	}
	sheet.rows = append(sheet.rows, make([][]SheetCell, rows)...)
	row := sheet.rows[at.Row]
	cells := max(at.Column+1-len(row), 0)
	if err := b.charge(cells, 0); err != nil {
		return err
	}
	row = append(row, make([]SheetCell, cells)...)
	row[at.Column] = cell
	sheet.rows[at.Row] = row
	return nil
}

// corners reads a range such as A2:B4.
func corners(area string) (first, last grid.Cell, err error) {
	start, end, _ := strings.Cut(area, ":")
	left, top, startErr := excelize.CellNameToCoordinates(start)
	right, bottom, endErr := excelize.CellNameToCoordinates(cmp.Or(end, start))
	return grid.Cell{Row: top - 1, Column: left - 1}, grid.Cell{Row: bottom - 1, Column: right - 1}, cmp.Or(startErr, endErr)
}
