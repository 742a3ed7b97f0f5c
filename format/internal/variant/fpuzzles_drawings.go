package variant

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file adds to an f-puzzles document the drawings of the rules that
// SudokuPad does not draw by itself.

// builtInKinds are the kinds that f-puzzles and SudokuPad draw.
var builtInKinds = []grid.Kind{
	grid.Cage, grid.Distinct, grid.Odd, grid.Even, grid.Minimum, grid.Maximum, grid.Thermometer, grid.Palindrome, grid.Between,
	grid.Arrow, grid.Difference, grid.Ratio, grid.XV, grid.Quadruple, grid.Clone, grid.Sum, grid.Sandwich,
}

func needsDrawing(kind grid.Kind) bool { return !slices.Contains(builtInKinds, kind) }

// indexerNames are the tags by which SudokuPad knows how to colour an indexer's cells.
var indexerNames = map[grid.Kind]scalar{grid.ColumnIndexer: "Column Indexer", grid.RowIndexer: "Row Indexer", grid.BoxIndexer: "Box Indexer"}

// drawings returns the setter's own, and ours for whatever those do not show.
func (w *fWriter) drawings() map[string][]json.RawMessage {
	all := map[string][]json.RawMessage{}
	var setters []Drawing
	for _, key := range drawingKeys {
		var kept []json.RawMessage
		_ = json.Unmarshal(w.puzzle.Notes.Drawings[key], &kept) // what is no list draws nothing
		all[key] = kept
		setters = append(setters, keptDrawings(w.puzzle, key)...)
	}
	add := func(key string, drawing Drawing) {
		drawing.Ours = true
		data, _ := json.Marshal(drawing) // plain data cannot fail
		all[key] = append(all[key], data)
	}
	for _, key := range placedKeys {
		for _, item := range w.items[key.name] {
			cells := slices.Concat(item.Cells, slices.Concat(item.Lines...), strings.Fields(item.Cell))
			shown := func(d Drawing) bool { return d.mayDepict(key) && slices.Contains(d.cellNames(), cells[0]) }
			if needsDrawing(key.kind) && !slices.ContainsFunc(setters, shown) {
				drawItem(key, item, cells, add)
			}
		}
	}
	for _, cell := range w.puzzle.Cells() {
		if marks := w.cells[cell.Row][cell.Column].Marks; marks != nil {
			text := strings.Trim(fmt.Sprint(marks), "[]")
			if w.puzzle.Values <= classicSide {
				text = strings.ReplaceAll(text, " ", "")
			}
			add("text", Drawing{Cells: fNames(cell), Value: scalar(text), Ink: "#" + DarkGrey, Size: min(0.5, 3/measure(len(text))), From: marksKey})
		}
	}
	return all
}

func drawItem(key fKey, item fItem, cells []string, add func(string, Drawing)) {
	const disc, clueSize = 0.8, 0.6
	tag := scalar(key.name)
	style, isLine := LineStyles[key.kind]
	switch colour := scalar("#" + style.Colour); {
	case isLine:
		// A line's width counts in half cells.
		add("line", Drawing{Lines: [][]string{cells}, Outline: colour, Width: measure(2 * style.Width), From: tag})
		for i, marked := range []bool{style.First, style.Last} {
			if marked {
				end := cells[i*(len(cells)-1)]
				add("circle", Drawing{Cells: []string{end}, Fill: "#FFFFFF", Outline: colour, Ink: "#000000", Width: disc, Height: disc, From: tag})
			}
		}
	case key.layout == fromOutside:
		add("text", Drawing{Cells: cells, Value: item.Value + " " + scalar(ClueTags[key.kind]), Ink: "#000000", Size: clueSize, From: tag})
	default:
		add("cage", Drawing{Cells: cells, Outline: scalar("#" + Tints[key.kind]), Ink: "#000000", From: indexerNames[key.kind]})
	}
}

// keptDrawings returns the setter's drawings of one sort, such as "line".
func keptDrawings(p *grid.Puzzle, key string) (drawings []Drawing) {
	_ = json.Unmarshal(p.Notes.Drawings[key], &drawings) // what cannot be read draws nothing
	return drawings
}

// keptColours returns the setter's colours, by the name of their cell.
func keptColours(p *grid.Puzzle) (colours map[string]fColours) {
	_ = json.Unmarshal(p.Notes.Drawings[coloursKey], &colours) // what cannot be read colours nothing
	return colours
}

// OwnDrawings is [keptDrawings] without metadata, and without the pictures of rules,
// which a picture draws in its own way.
func OwnDrawings(p *grid.Puzzle, key string) []Drawing {
	return slices.DeleteFunc(keptDrawings(p, key), func(d Drawing) bool {
		return isMetadata(d) || slices.ContainsFunc(placedKeys, func(key fKey) bool { return d.mayDepict(key) && RulesOf(p, key.kind) != nil })
	})
}

// CellsNamed returns the cells that a drawing names, less any that are none.
func CellsNamed(names []string) (cells []grid.Cell) {
	for _, name := range names {
		if cell, err := grid.ParseCell(name); err == nil {
			cells = append(cells, cell)
		}
	}
	return cells
}

// palette has the colours that old files give by number.
var palette = strings.Fields("#A8A8A8 #000000 #FFA0A0 #FFDF61 #FEFFAF #B0FFB0 #61D060 #D0D0FF #8180F0 #FF08FF #FFD0D0")

// KeptColours returns the first colour of each cell that the setter coloured, as the file has it.
func KeptColours(p *grid.Puzzle) map[grid.Cell]string {
	first := map[grid.Cell]string{}
	for name, colours := range keptColours(p) {
		cell, err := grid.ParseCell(name)
		at := slices.IndexFunc(colours.all(), isColour)
		if err != nil || at < 0 {
			continue
		}
		first[cell] = TextOf(colours.all()[at])
		if number, err := strconv.Atoi(first[cell]); err == nil && number >= 0 && number < len(palette) {
			first[cell] = palette[number]
		}
	}
	return first
}
