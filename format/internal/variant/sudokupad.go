package variant

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// SudokuPad's own format is a drawing of a puzzle, with the little logic that
// its player checks: givens, regions and some cages.

// padPuzzle is the JSON inside an scl or ctc link.
type padPuzzle struct {
	Cells    [][]padCell       `json:"cells"`
	Regions  [][]padPlace      `json:"regions,omitempty"`
	Cages    []padCage         `json:"cages,omitempty"`
	Metadata map[string]scalar `json:"metadata,omitempty"`
	Global   []string          `json:"global,omitempty"`
}

type padCell struct {
	Value scalar `json:"value,omitempty"`
}

// padPlace is a row and a column, from 0.
type padPlace [2]int

// padCage is a cage or, if it has no cells, a piece of metadata: "title: Text".
type padCage struct {
	Cells []padPlace `json:"cells,omitempty"`
	// Value is only a label, and Sum is the total that the player checks.
	Value  scalar `json:"value,omitempty"`
	Sum    scalar `json:"sum,omitempty"`
	Unique bool   `json:"unique,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
}

var (
	padDrawingKeys = []string{"lines", "arrows", "overlays", "underlays"}
	// padOtherKeys are read, or say nothing of the solutions.
	padOtherKeys = []string{
		"cells", "regions", "cages", "metadata", "metaData", "global",
		"id", "cellSize", "settings", "source", "title", "author", "videos", "duration", "foglight", "foglink", "triggereffect",
	}
	// padFogLabels mark the cages that light up fog.
	padFogLabels = []scalar{"FOW", "FOGLIGHT"}
)

var padLink = spelling.Pattern(`(?s)^<?(?:(?:https?://)?(?:[\w-]+\.)+\w+/(?:[a-z]+/)?(?:\?(?:[^#]*&)?puzzleid=)?)??(?:scl|ctc)((?:N4|[\w+/%=-]{40})[^?&#>]{12}[^?&#>]*)`)

// IsSudokuPad reports whether text is a link that holds SudokuPad's own format, or the id of one.
func IsSudokuPad(text string) bool {
	return (strings.Contains(text, "scl") || strings.Contains(text, "ctc")) && padLink().MatchString(text)
}

// readPadDrawing reads the logic in such a link. What is only drawn is left unread.
func readPadDrawing(link string, source grid.Source) (Entry, error) {
	match := padLink().FindStringSubmatch(strings.TrimSpace(link))
	if match == nil {
		return Entry{}, located(source, errors.New("this is not a SudokuPad link that starts with scl or ctc"))
	}
	text, err := unpack(match[1])
	if err != nil {
		return Entry{}, located(source, err)
	}
	r := &padReader{Entry: Entry{OwnDigits: true}}
	if err := r.read(lengthen(text), source); err != nil {
		return Entry{}, located(source, err)
	}
	return r.Entry, nil
}

type padReader struct {
	Entry
	document padPuzzle
	// corner and size give the part of the drawing that is the grid.
	corner grid.Cell
	size   grid.Box
	unread []string
	// drawnCages has the cages that show more than their rule says.
	drawnCages []padCage
}

func (r *padReader) read(data []byte, source grid.Source) (err error) {
	if err := decodeJSON(data, &r.document); err != nil {
		return fmt.Errorf("the link does not hold SudokuPad's JSON: %w", err)
	}
	r.gatherMetadata()
	if err := r.findGrid(); err != nil {
		return err
	}
	givens, solution := r.givens(), r.solution()
	var regions [][]grid.Cell
	for _, places := range r.document.Regions {
		if cells := r.cells(places); len(cells) > 0 && !r.isOutline(cells) {
			regions = append(regions, cells)
		}
	}
	shape, taken := partition(r.shape(regions, givens, solution), regions)
	if r.Puzzle, err = emptyPuzzle(shape, source); err != nil {
		return err
	}
	r.Puzzle.Givens = givens.values(shape)
	if len(solution) == shape.Rows*shape.Columns {
		r.Puzzle.Notes.Solution = solution.values(shape)
	}
	if !taken {
		for _, cells := range regions {
			r.Puzzle.Add(grid.Rule{Kind: grid.Distinct, Cells: cells})
		}
	}
	r.readCages()
	for _, kind := range []grid.Kind{grid.AntiKnight, grid.AntiKing} {
		if r.isOn(string(kind)) {
			r.Puzzle.Add(grid.Rule{Kind: kind})
		}
	}
	r.readNotes(data)
	r.redraw(data)
	return r.Puzzle.Validate()
}

// gatherMetadata adds what the cages without cells say. The metadata's own keys win.
func (r *padReader) gatherMetadata() {
	gathered := map[string]scalar{}
	for _, cage := range r.document.Cages {
		key, text, found := strings.Cut(string(cage.Value), ":")
		if len(cage.Cells) > 0 || !found {
			continue
		}
		key, text = strings.TrimSpace(key), strings.TrimSpace(text)
		if key == "rules" && gathered[key] != "" {
			text = string(gathered[key]) + "\n" + text
		}
		gathered[key] = scalar(text)
	}
	maps.Copy(gathered, r.document.Metadata)
	r.document.Metadata = gathered
}

func (r *padReader) isOn(key string) bool {
	return !slices.Contains([]scalar{"", "false", "0"}, r.document.Metadata[key])
}

// findGrid leaves out the margin that setters add for outside clues.
func (r *padReader) findGrid() error {
	rows := r.document.Cells
	if len(rows) == 0 || len(rows[0]) == 0 || slices.ContainsFunc(rows, func(row []padCell) bool { return len(row) != len(rows[0]) }) {
		return errors.New("the link has no cells, or rows of different lengths")
	}
	if side := max(len(rows), len(rows[0])); side > grid.MaxSide {
		return fmt.Errorf("a side of %d is past the limit of %d", side, grid.MaxSide)
	}
	r.size = grid.Box{Rows: len(rows), Columns: len(rows[0])}
	places := slices.Concat(r.document.Regions...)
	hasRegions := len(places) > 0
	for _, cage := range r.document.Cages {
		places = append(places, cage.Cells...)
	}
	cells := r.cells(places)
	for _, cell := range cells {
		if !r.inGrid(cell) {
			return fmt.Errorf("a region or a cage has %v, which is outside the drawing", cell)
		}
	}
	if hasRegions && !r.isOn("norowcol") {
		r.corner, r.size = bounds(cells)
	}
	return nil
}

func (r *padReader) cells(places []padPlace) []grid.Cell {
	var cells []grid.Cell
	seen := map[padPlace]bool{}
	for _, place := range places {
		if !seen[place] {
			seen[place] = true
			cells = append(cells, r.cell(place[0], place[1]))
		}
	}
	return cells
}

func (r *padReader) cell(row, column int) grid.Cell {
	return grid.Cell{Row: row - r.corner.Row, Column: column - r.corner.Column}
}

func (r *padReader) inGrid(c grid.Cell) bool {
	return c.Row >= 0 && c.Row < r.size.Rows && c.Column >= 0 && c.Column < r.size.Columns
}

// isOutline reports whether a region only frames the grid.
func (r *padReader) isOutline(region []grid.Cell) bool {
	return len(region) == r.size.Rows*r.size.Columns
}

// padDigits has the digits of the cells that hold one.
type padDigits map[grid.Cell]int

func (d padDigits) values(shape grid.Shape) grid.Grid {
	values := shape.NewGrid()
	for cell, digit := range d {
		values[cell.Row][cell.Column] = shape.Value(digit)
	}
	return values
}

func (r *padReader) givens() padDigits {
	givens := padDigits{}
	for row, cells := range r.document.Cells {
		for column, written := range cells {
			cell := r.cell(row, column)
			switch digit, ok := written.Value.number(); {
			case written.Value == "":
			case !r.inGrid(cell):
				r.unread = append(r.unread, "the cells outside the regions")
			case !ok || digit > grid.MaxSide:
				r.unread = append(r.unread, "givens that are not digits")
			default:
				givens[cell] = digit
			}
		}
	}
	return givens
}

// solution reads a character for each cell of the drawing.
func (r *padReader) solution() padDigits {
	text, width := []rune(string(r.document.Metadata["solution"])), len(r.document.Cells[0])
	if len(text) != len(r.document.Cells)*width {
		if len(text) > 0 {
			r.warn("the stored solution does not fit the grid, and is ignored")
		}
		return nil
	}
	solution := padDigits{}
	for i, symbol := range text {
		switch cell := r.cell(i/width, i%width); {
		case symbol < '0' || symbol > '9':
		case r.inGrid(cell):
			solution[cell] = int(symbol - '0')
		default:
			r.unread = append(r.unread, "the cells outside the regions")
		}
	}
	return solution
}

// shape has to infer the digits, which the format does not store. They are as
// few as the houses, the givens and the solution allow.
func (r *padReader) shape(regions [][]grid.Cell, givens, solution padDigits) grid.Shape {
	shape := grid.Shape{Rows: r.size.Rows, Columns: r.size.Columns, Free: r.isOn("norowcol")}
	if !shape.Free {
		shape.Values = max(shape.Rows, shape.Columns)
	}
	for _, region := range regions {
		shape.Values = max(shape.Values, len(region))
	}
	digits := slices.AppendSeq(slices.Collect(maps.Values(givens)), maps.Values(solution))
	if slices.Contains(digits, 0) {
		shape.Offset = -1
	}
	shape.Values = cmp.Or(shape.Values, classicSide)
	for _, digit := range digits {
		shape.Values = max(shape.Values, shape.Value(digit))
	}
	if shape.Free || shape.Rows != shape.Values || shape.Columns != shape.Values {
		r.unread = append(r.unread, fmt.Sprintf("the range of digits (taken as %d to %d)", shape.Lowest(), shape.Digit(shape.Values)))
	}
	return shape
}

func (r *padReader) readCages() {
	for _, cage := range r.document.Cages {
		cells := r.cells(cage.Cells)
		if len(cells) == 0 {
			continue
		}
		total, summed := cage.Sum.number()
		switch {
		case slices.Contains(padFogLabels, cage.Value):
			r.drawnCages = append(r.drawnCages, cage)
			continue
		case !cage.Unique && !summed && !cage.Hidden:
			r.unread = append(r.unread, "drawings")
			r.drawnCages = append(r.drawnCages, cage)
		case cage.Value != "" && cage.Value != cage.Sum || cage.Sum != "" && !summed:
			r.unread = append(r.unread, "the labels of cages")
			r.drawnCages = append(r.drawnCages, cage)
		}
		switch {
		case cage.Unique && summed:
			r.Puzzle.Add(grid.Rule{Kind: grid.Cage, Cells: cells, Values: []int{total}})
		case summed:
			r.Puzzle.Add(grid.Rule{Kind: grid.Sum, Cells: cells, Values: []int{total}})
		case cage.Unique && cage.Hidden:
			r.Puzzle.Add(grid.Rule{Kind: grid.Distinct, Cells: cells})
		case cage.Unique:
			r.Puzzle.Add(grid.Rule{Kind: grid.Cage, Cells: cells})
		}
	}
}

// readNotes keeps what the setter says, and names all that may hold further rules.
func (r *padReader) readNotes(data []byte) {
	notes, metadata := &r.Puzzle.Notes, r.document.Metadata
	notes.Title, notes.Author = string(metadata["title"]), string(metadata["author"])
	var prose []string
	for _, key := range otherKeys(data, padOtherKeys...) {
		if slices.Contains(padDrawingKeys, key) {
			notes.AddUnread("drawings")
		} else if key == "rules" {
			notes.AddUnread("prose")
		} else {
			notes.AddUnread(fmt.Sprintf("the unknown key %.40q", key))
		}
	}
	if r.isOn("bgimage") {
		notes.AddUnread("drawings")
	}
	for _, part := range r.unread {
		notes.AddUnread(part)
	}
	for _, name := range r.document.Global {
		notes.AddUnread(fmt.Sprintf("the rule %.40q", name))
	}
	// The rules may be a list of paragraphs.
	if json.Unmarshal([]byte(metadata["rules"]), &prose) != nil {
		prose = []string{string(metadata["rules"])}
	}
	SetProse(r.Puzzle, strings.Join(prose, "\n"))
}
