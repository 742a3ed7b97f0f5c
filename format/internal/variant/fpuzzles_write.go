package variant

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

const fPuzzlesName = "f-puzzles"

type fWriter struct {
	puzzle   *grid.Puzzle
	cells    [][]fCell
	items    map[string][]fItem
	flags    map[string]bool
	negative []string
}

// AppendFPuzzles adds f-puzzles JSON, on one line.
func AppendFPuzzles(text []byte, f Entry) ([]byte, error) {
	document, err := marshalFPuzzles(f)
	if err != nil {
		return nil, err
	}
	return append(append(text, document...), '\n'), nil
}

func marshalFPuzzles(f Entry) ([]byte, error) {
	p := f.Puzzle
	if err := singleSquare(p, fPuzzlesName); err != nil {
		return nil, err
	}
	for key := range p.Notes.Drawings {
		if !slices.Contains(slices.Concat(drawingKeys, fogKeys, []string{coloursKey, negativeKey}), key) {
			return nil, cannotHold(p, fPuzzlesName, "all of this puzzle's drawings")
		}
	}
	w := fWriter{puzzle: p, cells: fCells(p), items: map[string][]fItem{}, flags: map[string]bool{}}
	for _, rule := range RulesOf(p) {
		if !w.add(rule) {
			return nil, cannotHold(p, fPuzzlesName, fmt.Sprintf("%q", rule))
		}
	}
	// Some rules come back as others, so the legend is that of the puzzle as it will be read.
	read, err := ReadFPuzzles(string(w.document(p.Notes.Prose, nil)), p.Source)
	if err != nil {
		return nil, err
	}
	lost := slices.DeleteFunc(slices.Clone(p.Notes.Unread), func(part string) bool { return slices.Contains(read.Puzzle.Notes.Unread, part) })
	return w.document(proseOf(read.Puzzle), lost), nil
}

func (w *fWriter) document(prose string, unread []string) []byte {
	notes := w.puzzle.Notes
	var negative []string
	_ = json.Unmarshal(notes.Drawings[negativeKey], &negative) // what is no list adds nothing
	negative = slices.DeleteFunc(negative, func(name string) bool { return name != "foglight" })
	fog := map[string]json.RawMessage{}
	for _, key := range fogKeys {
		fog[key] = notes.Drawings[key]
	}
	// The size comes first, as every link starts that way.
	document := fmt.Appendf(nil, `{"size":%d`, w.puzzle.Values)
	document = appendKeys(document, map[string]string{"title": notes.Title, "author": notes.Author, "ruleset": prose})
	document = appendKeys(document, map[string][][]fCell{"grid": w.cells})
	document = appendKeys(document, w.flags)
	document = appendKeys(document, map[string][]string{negativeKey: append(negative, w.negative...), unreadKey: unread})
	document = appendKeys(document, w.items)
	document = appendKeys(document, w.drawings())
	document = appendKeys(document, fog)
	document = appendKeys(document, map[string][]int{"solution": slices.Concat(notes.Solution...)})
	return append(document, '}')
}

func appendKeys[T any](document []byte, values map[string]T) []byte {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if data, _ := json.Marshal(values[key]); isSet(data) { // plain data cannot fail
			document = fmt.Appendf(document, ",%q:%s", key, data)
		}
	}
	return document
}

func fCells(p *grid.Puzzle) [][]fCell {
	regions, usual := numbered(p.Shape, CellsOf(p.Boxes())), grid.DefaultBox(p.Values)
	cells, colours := make([][]fCell, p.Rows), keptColours(p)
	for row := range cells {
		for column, given := range p.Givens[row] {
			cell := fCell{Value: clue(given), Given: given != 0}
			if colours != nil {
				cell.fColours = colours[fNames(grid.Cell{Row: row, Column: column})[0]]
			}
			switch region := regions[row][column] - 1; {
			case p.Regions == nil && p.Box == usual, region == boxNumber(usual, grid.Cell{Row: row, Column: column}):
			case region < 0:
				cell.Region = json.RawMessage("null")
			default:
				cell.Region = json.RawMessage(strconv.Itoa(region))
			}
			cells[row] = append(cells[row], cell)
		}
	}
	return cells
}

func keyFor(keys []fKey, kind grid.Kind) (fKey, bool) {
	if i := slices.IndexFunc(keys, func(key fKey) bool { return key.kind == kind }); i >= 0 {
		return keys[i], true
	}
	return fKey{}, false
}

// add reports whether f-puzzles can say exactly what the rule does.
func (w *fWriter) add(rule grid.Rule) bool {
	if rule.Weights != nil || rule.Compare != grid.Equal || rule.Kind == grid.Sum && rule.Values[0] < 0 {
		return false
	}
	if rule.Kind == grid.RegionSum && len(w.puzzle.Boxes()) == 0 {
		return true // the line is one piece, and says nothing
	}
	if rule.Kind == grid.Distinct && len(rule.Cells) < w.puzzle.Values {
		rule = grid.Rule{Kind: grid.Cage, Cells: rule.Cells} // SudokuPad takes an extra region of k cells to hold 1 to k
	}
	if key, placed := keyFor(placedKeys, rule.Kind); placed {
		return w.addPlaced(key, rule)
	}
	switch rule.Kind {
	case grid.Allow, grid.Forbid:
		return w.addMarks(rule)
	case grid.Diagonals:
		return w.add(grid.Rule{Kind: grid.RisingDiagonal}) && w.add(grid.Rule{Kind: grid.FallingDiagonal})
	case grid.Windoku:
		for _, window := range Windows(w.puzzle.Shape) {
			w.add(grid.Rule{Kind: grid.Distinct, Cells: window})
		}
		return true
	default:
		return w.addGlobal(rule)
	}
}

// Windows lists the extra regions that the windoku rule gives a single grid.
func Windows(shape grid.Shape) (windows [][]grid.Cell) {
	box := shape.Box
	if shape.Subgrids != nil {
		shape.Rows, shape.Columns = shape.Values, shape.Values
	}
	down, across := (shape.Rows-1)/(box.Rows+1), (shape.Columns-1)/(box.Columns+1)
	if down == 0 || across == 0 {
		return nil
	}
	for _, window := range (grid.Shape{Rows: down * box.Rows, Columns: across * box.Columns, Values: shape.Values, Box: box}).Boxes() {
		for i, cell := range window.Cells {
			window.Cells[i] = grid.Cell{Row: cell.Row + cell.Row/box.Rows + 1, Column: cell.Column + cell.Column/box.Columns + 1}
		}
		windows = append(windows, window.Cells)
	}
	return windows
}

func (w *fWriter) addGlobal(rule grid.Rule) bool {
	if key, known := keyFor(globalKeys, rule.Kind); known {
		w.flags[key.name] = true
	} else if key, known := keyFor(negativeKeys, rule.Kind); known {
		w.negative = append(w.negative, key.name)
	} else {
		return false
	}
	usual := w.puzzle.Sparing(grid.Rule{Kind: rule.Kind})
	return slices.Equal(rule.Edges(), usual.Edges()) && slices.Equal(slices.Sorted(slices.Values(rule.Values)), usual.Values)
}

func (w *fWriter) addMarks(rule grid.Rule) bool {
	for _, at := range rule.Cells {
		cell := &w.cells[at.Row][at.Column]
		var marks []int
		for value := 1; value <= w.puzzle.Values; value++ {
			if (cell.Marks == nil || slices.Contains(cell.Marks, value)) && slices.Contains(rule.Values, value) == (rule.Kind == grid.Allow) {
				marks = append(marks, value)
			}
		}
		if cell.Marks = marks; marks == nil {
			return false // an empty list would mean no limit
		}
	}
	return true
}

func fNames(cells ...grid.Cell) []string {
	return strings.Fields(strings.ToUpper(grid.Shape{}.Names(cells)))
}

func (w *fWriter) addPlaced(key fKey, rule grid.Rule) bool {
	item := fItem{Value: fValue(key, rule)}
	switch key.layout {
	case inCell:
		// All minimum marks form one set, and so do all maximum marks.
		alone := w.items[key.name] == nil || rule.Kind == grid.Odd || rule.Kind == grid.Even
		for _, name := range fNames(rule.Cells...) {
			w.items[key.name] = append(w.items[key.name], fItem{Cell: name})
		}
		return alone
	case fromOutside:
		if item.Cell, item.Direction = w.viewpoint(rule); item.Direction != "" {
			item.Cells = fNames(rule.Cells...)
		}
	case inLines:
		item.Lines = [][]string{fNames(rule.Cells...)}
	default:
		item.Cells, item.CloneCells = fNames(rule.Cells...), fNames(rule.Others...)
	}
	switch rule.Kind {
	case grid.Arrow:
		item.Cells, item.Lines[0] = fNames(rule.Others...), append(fNames(ArrowStart(rule)), item.Lines[0]...)
	case grid.Quadruple:
		item.Values = rule.Values
	default:
	}
	w.items[key.name] = append(w.items[key.name], item)
	return (key.layout != fromOutside || item.Cell != "") &&
		(rule.Kind != grid.Lockout || slices.Equal(rule.Values, w.puzzle.DefaultClue(rule.Kind))) &&
		(rule.Kind != grid.Cage || item.Value != "0") && len(rule.Cells) > 0
}

func fValue(key fKey, rule grid.Rule) scalar {
	switch {
	case !key.valued || len(rule.Values) == 0:
		return ""
	case rule.Kind == grid.XV:
		return map[int]scalar{10: "X", 5: "V"}[rule.Values[0]]
	}
	return scalar(strconv.Itoa(rule.Values[0]))
}

// ArrowStart is the cell of an arrow's bulb that is nearest to its shaft.
func ArrowStart(arrow grid.Rule) grid.Cell {
	away := func(c grid.Cell) int {
		down, across := c.Row-arrow.Cells[0].Row, c.Column-arrow.Cells[0].Column
		return down*down + across*across
	}
	return slices.MinFunc(arrow.Others, func(a, b grid.Cell) int { return away(a) - away(b) })
}

// viewpoint names the place, and any direction, that [OutsideClue] finds.
func (w *fWriter) viewpoint(rule grid.Rule) (cell, direction string) {
	from, step, found := OutsideClue(w.puzzle.Shape, rule)
	if !found {
		return "", ""
	}
	for name, diagonal := range diagonals {
		if diagonal == step {
			direction = name
		}
	}
	return fNames(from)[0], direction
}
