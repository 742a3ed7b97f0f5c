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

// Sudoku Maker keeps a puzzle as JSON: its cells, and a list of constraints
// that each have a numbered type. A link holds that JSON, compressed.

type makerFile struct {
	FormatVersion string       `json:"formatVersion"`
	Puzzle        *makerPuzzle `json:"puzzle"`
	// Sudoku is what old files call the puzzle.
	Sudoku *makerPuzzle `json:"sudoku"`
}

type makerPuzzle struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Author   string `json:"author"`
	Comment  string `json:"comment"`
	Size     int    `json:"size"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	MinDigit *int   `json:"minDigit"`
	MaxDigit *int   `json:"maxDigit"`
	Cells    []struct {
		Value *int `json:"value"`
		Given bool `json:"given"`
	} `json:"cells"`
	Constraints []json.RawMessage `json:"constraints"`
}

const (
	// makerSide is the default of every size.
	makerSide = 9
	// makerMaxSide is past the editor's own limit, and keeps a set of digits in a number.
	makerMaxSide = 52
	// makerFirstVersion writes 0 for an empty cell, and for most outside clues that are missing.
	makerFirstVersion = "1.0.0"
)

var (
	makerLink    = spelling.Pattern(`(?i)^<?(https?://)?([\w-]+\.)*sudokumaker\.app/`)
	makerPayload = spelling.Pattern(`[?&]puzzle=([^&#>]+)`)
	makerKey     = spelling.Pattern(`"formatVersion"\s*:`)
)

// IsSudokuMaker reports whether text is meant as a link or a file of Sudoku Maker.
func IsSudokuMaker(text string) bool {
	isFile := strings.HasPrefix(text, "{") && strings.Contains(text, "formatVersion") && makerKey().MatchString(text)
	return isFile || strings.Contains(text, "/") && makerLink().MatchString(text)
}

// ReadSudokuMaker reads a link, or the JSON of a saved file. It runs no script.
func ReadSudokuMaker(text string, source grid.Source) (Entry, error) {
	f, err := readSudokuMaker(strings.TrimSpace(text), source)
	if err != nil {
		return Entry{}, located(source, err)
	}
	return f, nil
}

func readSudokuMaker(text string, source grid.Source) (f Entry, err error) {
	if !strings.HasPrefix(text, "{") {
		match := makerPayload().FindStringSubmatch(text)
		if match == nil {
			return f, errors.New("this link does not hold a puzzle, and gridsat fetches nothing: copy Sudoku Maker's long address, which has ?puzzle=")
		}
		if text, err = unpack(match[1]); err != nil {
			return f, err
		}
	}
	var file makerFile
	if err := decodeJSON([]byte(text), &file); err != nil {
		return f, fmt.Errorf("this is not Sudoku Maker's JSON: %w", err)
	}
	r := &makerReader{document: cmp.Or(file.Puzzle, file.Sudoku), Entry: Entry{OwnDigits: true}, zeroIsBlank: file.FormatVersion == makerFirstVersion}
	if r.document == nil {
		return f, errors.New("this is not Sudoku Maker's JSON: it has no puzzle")
	}
	if !strings.HasPrefix(file.FormatVersion, "1.") {
		return f, fmt.Errorf("version %.20q of Sudoku Maker's format is not known: gridsat reads version 1", file.FormatVersion)
	}
	if err := r.read(source); err != nil {
		return f, err
	}
	return r.Entry, r.Puzzle.Validate()
}

// A makerReader keeps the first fault in the constraint that it is reading.
type makerReader struct {
	Entry
	document    *makerPuzzle
	zeroIsBlank bool
	shape       grid.Shape
	// constraints has those that bind.
	constraints []*makerConstraint
	// drawings has those that only draw, or lay fog.
	drawings []json.RawMessage
	// regions has those of every constraint that gives some.
	regions [][]grid.Cell
	// looseRegions says that the shape could not take them.
	looseRegions bool
	unread       []string
	err          error
}

func (r *makerReader) read(source grid.Source) (err error) {
	if err := cmp.Or(r.sortConstraints(), r.readShape()); err != nil {
		return err
	}
	if r.Puzzle, err = emptyPuzzle(r.shape, source); err != nil {
		return err
	}
	if err := r.readCells(); err != nil {
		return err
	}
	if r.looseRegions {
		r.addDistinct(r.regions...)
	}
	for _, c := range r.constraints {
		if makerTypes[c.Type].read(r, c); r.err != nil {
			return fmt.Errorf("%s: %w", c.title(), r.err)
		}
	}
	r.redraw()
	notes := &r.Puzzle.Notes
	notes.Title, notes.Author = r.document.Name, r.document.Author
	for _, part := range r.unread {
		notes.AddUnread(part)
	}
	SetProse(r.Puzzle, r.document.Comment)
	return nil
}

// sortConstraints keeps the constraints that bind, and notes those that cannot be read.
func (r *makerReader) sortConstraints() error {
	for i, data := range r.document.Constraints {
		c := &makerConstraint{}
		if err := decodeJSON(data, &c.makerHead); err != nil {
			return fmt.Errorf("constraint %d: %w", i+1, err)
		}
		kind, known := makerTypes[c.Type]
		others := otherKeys(data, slices.Concat(makerCommonKeys, strings.Fields(kind.keys))...)
		switch {
		case c.Disabled:
		case c.Type == makerFog || c.Type == makerFogTriggers:
			r.drawings = append(r.drawings, data)
		case c.Type == makerScript:
			r.leaveUnread("the script %.60q", cmp.Or(c.Definition.Name, c.Name))
		case c.Type >= makerFirstDrawing && c.Type <= makerLastDrawing:
			if slices.ContainsFunc(others, func(key string) bool { return key != "params" }) {
				r.leaveUnread("drawings")
				r.drawings = append(r.drawings, data)
			}
		case !known:
			r.leaveUnread("a constraint of the unknown type %d", c.Type)
		case len(others) > 0:
			r.leaveUnread("%s with the unknown key %.40q", c.title(), others[0])
		case c.SolverIgnored:
			r.leaveUnread("%s that the setter kept from the solver", c.title())
		default:
			if err := decodeJSON(data, c); err != nil {
				return fmt.Errorf("%s: %w", c.title(), err)
			}
			r.constraints = append(r.constraints, c)
		}
	}
	return nil
}

func (r *makerReader) leaveUnread(layout string, args ...any) {
	r.unread = append(r.unread, fmt.Sprintf(layout, args...))
}

func (r *makerReader) ofType(number int) []*makerConstraint {
	return slices.DeleteFunc(slices.Clone(r.constraints), func(c *makerConstraint) bool { return c.Type != number })
}

func (r *makerReader) readShape() error {
	d := r.document
	side := cmp.Or(d.Size, makerSide)
	r.shape = grid.Shape{Rows: side, Columns: side, Values: side}
	switch d.Type {
	case "", "sudoku":
	case "custom":
		lowest, highest := *cmp.Or(d.MinDigit, new(1)), *cmp.Or(d.MaxDigit, new(makerSide))
		if lowest < 0 || lowest > highest || highest > makerMaxSide {
			return fmt.Errorf("its digits run from %d to %d, and must lie from 0 to %d", lowest, highest, makerMaxSide)
		}
		r.shape = grid.Shape{
			Rows: cmp.Or(d.Height, makerSide), Columns: cmp.Or(d.Width, makerSide),
			Values: highest - lowest + 1, Offset: lowest - 1,
			Free: len(r.ofType(makerRowsAndColumns)) == 0,
		}
	default:
		return fmt.Errorf("%.20q is not a known type of puzzle", d.Type)
	}
	rows, columns := r.shape.Rows, r.shape.Columns
	if min(rows, columns) < 1 || max(rows, columns) > makerMaxSide {
		return fmt.Errorf("its sides must be from 1 to %d", makerMaxSide)
	}
	if len(d.Cells) != rows*columns {
		return fmt.Errorf("it lists %d cells, and its grid of %d rows by %d columns has %d", len(d.Cells), rows, columns, rows*columns)
	}
	return r.readRegions()
}

func (r *makerReader) readRegions() error {
	cells := r.shape.Cells()
	for _, c := range r.ofType(makerRegions) {
		if len(c.Regions) != len(cells) {
			return fmt.Errorf("its regions cover %d cells, and its grid has %d", len(c.Regions), len(cells))
		}
		regions := map[int][]grid.Cell{}
		for i, number := range c.Regions {
			if number >= 0 {
				regions[number] = append(regions[number], cells[i])
			}
		}
		for _, number := range slices.Sorted(maps.Keys(regions)) {
			r.regions = append(r.regions, regions[number])
		}
	}
	shape, taken := partition(r.shape, r.regions)
	r.shape, r.looseRegions = shape, !taken
	return nil
}

// readCells takes the givens, and the setter's working as the solution if it fills the grid.
func (r *makerReader) readCells() error {
	working := grid.NewGrid(r.shape.Rows, r.shape.Columns)
	for i, cell := range r.shape.Cells() {
		written := r.document.Cells[i]
		if written.Value == nil || *written.Value == 0 && r.zeroIsBlank {
			continue
		}
		value := r.shape.Value(*written.Value)
		switch inRange := value >= 1 && value <= r.shape.Values; {
		case inRange && written.Given:
			r.Puzzle.Givens[cell.Row][cell.Column] = value
			working[cell.Row][cell.Column] = value
		case inRange:
			working[cell.Row][cell.Column] = value
		case written.Given:
			return fmt.Errorf("%v is given as %d, which is not one of the puzzle's digits", cell, *written.Value)
		}
	}
	if working.Filled() == len(r.document.Cells) {
		r.Puzzle.Notes.Solution = working
	}
	if r.Puzzle.Givens.Filled() > 0 && len(r.ofType(makerGivens)) == 0 {
		r.warn("the layer of givens is missing or switched off, and the givens are still used")
	}
	return nil
}

// The ways in which Sudoku Maker numbers places. Each returns something
// harmless after a fault.

func (r *makerReader) require(condition bool, what string, number int) bool {
	if !condition && r.err == nil {
		r.err = fmt.Errorf("%d is not %s of this puzzle", number, what)
	}
	return condition
}

func (r *makerReader) cells(numbers []int) []grid.Cell {
	cells := make([]grid.Cell, len(numbers))
	for i, number := range numbers {
		cell := grid.Cell{Row: number / r.shape.Columns, Column: number % r.shape.Columns}
		if r.require(r.shape.Has(cell), "a cell", number) {
			cells[i] = cell
		}
	}
	return cells
}

// corner returns the cells around a point, which are fewer than four on the border.
func (r *makerReader) corner(number int) []grid.Cell {
	row, column := number/(r.shape.Columns+1), number%(r.shape.Columns+1)
	r.require(number >= 0 && row <= r.shape.Rows, "a corner", number)
	return slices.DeleteFunc(squareAt(row-1, column-1), func(c grid.Cell) bool { return !r.shape.Has(c) })
}

// squareAt lists the 2x2 square that has this top left cell.
func squareAt(row, column int) []grid.Cell {
	return []grid.Cell{{Row: row, Column: column}, {Row: row, Column: column + 1}, {Row: row + 1, Column: column}, {Row: row + 1, Column: column + 1}}
}

// An edge is two cells that share a side, in reading order.
type edge [2]grid.Cell

// edge counts, in each row, the left sides of its cells and then their lower sides.
func (r *makerReader) edge(number int) edge {
	width := r.shape.Columns
	cell := grid.Cell{Row: number / (2 * width), Column: number % width}
	sides := edge{cell, {Row: cell.Row + 1, Column: cell.Column}}
	if number%(2*width) < width {
		sides = edge{{Row: cell.Row, Column: cell.Column - 1}, cell}
	}
	r.require(r.shape.Has(sides[0]) && r.shape.Has(sides[1]), "an edge", number)
	return sides
}

// sight lists the cells that a clue looks along from the frame around the grid.
// Diagonal is 1 along /, -1 along \, and 0 for straight in.
func (r *makerReader) sight(outerCell, diagonal int) []grid.Cell {
	from := grid.Cell{Row: outerCell/(r.shape.Columns+2) - 1, Column: outerCell%(r.shape.Columns+2) - 1}
	steps := map[int][]grid.Cell{
		0:  {{Row: 1}, {Row: -1}, {Column: 1}, {Column: -1}},
		1:  {{Row: 1, Column: -1}, {Row: -1, Column: 1}},
		-1: {{Row: 1, Column: 1}, {Row: -1, Column: -1}},
	}
	for _, step := range steps[diagonal] {
		if cells := ray(r.shape, from, step); cells != nil && !r.shape.Has(from) {
			return cells
		}
	}
	r.require(false, "a place for an outside clue", outerCell)
	return make([]grid.Cell, 1)
}

// digitSet returns the values of a set in which bit d stands for digit d.
func (r *makerReader) digitSet(bits int) []int {
	return ValuesWhere(r.shape, func(digit int) bool { return bits>>digit&1 != 0 })
}
