package variant

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// gridText is text with one word for each cell, such as givens or a letter map.
type gridText struct {
	text string
	// source has the line on which the text starts, or none.
	source grid.Source
}

type gridRow struct {
	words  []string
	source grid.Source
}

// rows leaves out empty lines, comments and drawn borders.
func (b gridText) rows() []gridRow {
	var rows []gridRow
	source := b.source
	for line := range strings.Lines(b.text) {
		line = strings.TrimSpace(line)
		border := strings.Contains(line, "+") && strings.Trim(line, "+-=| ") == ""
		if fields := words(line); len(fields) > 0 && !border && line[0] != '#' {
			rows = append(rows, gridRow{fields, source})
		}
		if source.Line > 0 {
			source.Line++
		}
	}
	return rows
}

func (r gridRow) characters() []string { return strings.Split(strings.Join(r.words, ""), "") }

// cells returns a row's words if there are as many as wanted, and else its characters.
func (r gridRow) cells(wanted int) []string {
	if characters := r.characters(); len(r.words) != wanted && (len(characters) == wanted || len(r.words) < wanted/2) {
		return characters
	}
	return r.words
}

// table cuts the text into a word for each place of the shape. All of them may
// stand on one line, and the gaps may be left out.
func (b gridText) table(shape grid.Shape) ([]gridRow, error) {
	rows := b.rows()
	if len(rows) == 1 && shape.Rows > 1 {
		line := rows[0]
		all, fits := line.spread(shape, 0, shape.Rows)
		if !fits {
			return nil, located(line.source, fmt.Errorf("there are %d cells, and the puzzle has %d", len(all), shape.Rows*shape.Columns))
		}
		rows = nil
		for words := range slices.Chunk(all, shape.Columns) {
			rows = append(rows, gridRow{words, line.source})
		}
	}
	if len(rows) != shape.Rows {
		return nil, located(b.source, fmt.Errorf("there are %d rows, and the puzzle has %d", len(rows), shape.Rows))
	}
	for i := range rows {
		var fits bool
		if rows[i].words, fits = rows[i].spread(shape, i, i+1); !fits {
			return nil, located(rows[i].source, fmt.Errorf("row %d has %d cells, and the puzzle has %d columns", i+1, len(rows[i].words), shape.Columns))
		}
	}
	return rows, nil
}

// spread returns a word for each place in some rows of the shape, if the line has them.
func (r gridRow) spread(shape grid.Shape, from, to int) (all []string, fits bool) {
	places := (to - from) * shape.Columns
	if all = r.cells(places); len(all) == places || shape.Subgrids == nil {
		return all, len(all) == places
	}
	var filled []int
	for i := range places {
		if shape.Has(grid.Cell{Row: from + i/shape.Columns, Column: i % shape.Columns}) {
			filled = append(filled, i)
		}
	}
	given := r.cells(len(filled))
	if len(given) != len(filled) {
		return all, false
	}
	all = slices.Repeat([]string{"."}, places)
	for i, place := range filled {
		all[place] = given[i]
	}
	return all, true
}

// Width counts the characters of a line that stand for cells.
func Width(line string) int { return len(gridRow{words: words(line)}.characters()) }

// WholeGrid reports whether one line is too long to be a row of the shape.
func WholeGrid(shape grid.Shape, line string) bool {
	return Width(line) > shape.Columns*(len(strconv.Itoa(shape.Values))+1)
}

// WholeMap reports whether the lines so far are all of a letter map.
func WholeMap(lines []string) bool {
	first := gridRow{words: words(lines[0])}
	cells := first.words
	if len(cells) == 1 || !slices.ContainsFunc(cells, func(word string) bool { return len(word) < 3 }) {
		cells = first.characters()
	}
	side, labels := squareRoot(len(cells)), variety(cells)
	// One line may be a whole small map. Its label then changes more often than along a row of a large one.
	folded := side > 3 && side*side == len(cells) && labels == side && len(slices.Compact(cells)) > side
	return len(lines) == len(cells) || len(cells) > len(mapLetters) || folded
}

// ReadGivens reads the givens of a puzzle whose shape is known. Nil symbols mean its digits.
func ReadGivens(shape grid.Shape, symbols []string, text string, source grid.Source) (Entry, error) {
	givens, lines, err := gridText{text, source}.filling(shape, symbols)
	if err != nil {
		return Entry{}, err
	}
	puzzle := &grid.Puzzle{Shape: shape, Givens: shape.Extend(givens), Source: source, RowLines: lines}
	return Entry{Puzzle: puzzle, Symbols: symbols}, puzzle.Validate()
}

// side is the side of the square that the text describes.
func (b gridText) side() int {
	rows := b.rows()
	if len(rows) != 1 {
		return len(rows)
	}
	if side := squareRoot(len(rows[0].words)); side > 1 && side*side == len(rows[0].words) && side > longestDigit {
		return side
	}
	return squareRoot(len(rows[0].characters()))
}

// longestDigit is the largest value that takes one character.
const longestDigit = 9

func squareRoot(n int) int { return int(math.Round(math.Sqrt(float64(n)))) }

// values reads numbers, and the line of each row.
func (b gridText) values(shape grid.Shape) (grid.Grid, []int, error) {
	rows, err := b.table(shape)
	if err != nil {
		return nil, nil, err
	}
	g, lines := grid.NewGrid(shape.Rows, shape.Columns), make([]int, shape.Rows)
	for i, row := range rows {
		lines[i] = row.source.Line
		for j, word := range row.words {
			if len(word) == 1 && strings.Contains(".-_*", word) {
				continue
			}
			if g[i][j], err = strconv.Atoi(word); err != nil || g[i][j] < 0 {
				return nil, nil, located(row.source, fmt.Errorf("%v holds %.20q: write a number, or . for an empty cell", grid.Cell{Row: i, Column: j}, word))
			}
		}
	}
	return g, lines, nil
}

// areas numbers the labels of a letter map from 1, as they first appear. A dot
// is in no area.
func (b gridText) areas(shape grid.Shape) (numbers grid.Grid, labels []string, err error) {
	rows, err := b.table(shape)
	if err != nil {
		return nil, nil, err
	}
	numbers = grid.NewGrid(shape.Rows, shape.Columns)
	known := map[string]int{".": 0, "-": 0}
	for i, row := range rows {
		for j, label := range row.words {
			if _, seen := known[label]; !seen {
				labels = append(labels, label)
				known[label] = len(labels)
			}
			numbers[i][j] = known[label]
		}
	}
	return numbers, labels, nil
}

// members lists the cells of each numbered area.
func members(numbers grid.Grid, count int) [][]grid.Cell {
	cells := make([][]grid.Cell, count)
	for row := range numbers {
		for column, number := range numbers[row] {
			if number > 0 {
				cells[number-1] = append(cells[number-1], grid.Cell{Row: row, Column: column})
			}
		}
	}
	return cells
}

// regions reads a letter map for a shape. Unless short regions are allowed, each
// must have a cell for each value, as anything else is most likely a slip.
func (b gridText) regions(shape grid.Shape, short bool) (grid.Shape, error) {
	numbers, labels, err := b.areas(shape)
	if err != nil {
		return shape, err
	}
	for i, cells := range members(numbers, len(labels)) {
		if len(cells) > shape.Values || len(cells) < shape.Values && !short {
			return shape, located(b.source, fmt.Errorf("region %.20q has %d cells, and there are %d values", labels[i], len(cells), shape.Values))
		}
	}
	shape.Box, shape.Regions = grid.Box{}, numbers
	return shape, nil
}

// WithRegions returns the shape with a letter map's regions in place of its boxes.
func WithRegions(shape grid.Shape, text string, source grid.Source) (grid.Shape, error) {
	return gridText{text, source}.regions(shape, false)
}

// ReadRegions reads a letter map as a jigsaw with no givens.
func ReadRegions(text string, source grid.Source) (Entry, error) {
	side := gridText{text, source}.side()
	if side < 1 || side > grid.MaxSide {
		return Entry{}, located(source, errors.New("this is not a map of regions"))
	}
	shape, err := WithRegions(grid.Square(side), text, source)
	if err != nil {
		return Entry{}, err
	}
	puzzle, err := emptyPuzzle(shape, source)
	return Entry{Puzzle: puzzle}, err
}

// AppendRegions adds the line that [ReadRegions] reads.
func AppendRegions(text []byte, f Entry) ([]byte, error) {
	const format = "a map of regions"
	p := f.Puzzle
	if err := cmp.Or(singleSquare(p, format), KeepsMore(p, format)); err != nil {
		return nil, err
	}
	if p.Givens.Filled() > 0 || len(p.Statements) > 0 {
		return nil, cannotHold(p, format, "givens or rules")
	}
	boxes := p.Boxes()
	if len(boxes) == 0 {
		return nil, cannotHold(p, format, "a grid with no boxes or regions")
	}
	if !wholeRegions(boxes) {
		return nil, cannotHold(p, format, "regions with fewer cells than values")
	}
	letters := strings.ReplaceAll(spellMap(p.Shape, CellsOf(boxes)), "\n", " ")
	if len(boxes) <= len(mapLetters) {
		letters = strings.ReplaceAll(letters, " ", "")
	}
	return append(append(text, strings.TrimSpace(letters)...), '\n'), nil
}

func wholeRegions(regions []grid.House) bool {
	for _, region := range regions {
		if region.Min == 0 {
			return false
		}
	}
	return true
}

// CellsOf lists the cells of each house. It returns nil for no houses.
func CellsOf(houses []grid.House) [][]grid.Cell {
	var areas [][]grid.Cell
	for _, house := range houses {
		areas = append(areas, house.Cells)
	}
	return areas
}

const mapLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// numbered is the inverse of [members].
func numbered(shape grid.Shape, areas [][]grid.Cell) grid.Grid {
	numbers := grid.NewGrid(shape.Rows, shape.Columns)
	for i, cells := range areas {
		for _, cell := range cells {
			numbers[cell.Row][cell.Column] = i + 1
		}
	}
	return numbers
}

// spellMap uses letters while they last, and otherwise numbers.
func spellMap(shape grid.Shape, areas [][]grid.Cell) string {
	if len(areas) > len(mapLetters) {
		return spellGrid(numbered(shape, areas), strconv.Itoa)
	}
	return spellGrid(numbered(shape, areas), func(number int) string { return mapLetters[number-1 : number] })
}

// spellGrid aligns on the left, as a YAML block must not start with a space.
func spellGrid(g grid.Grid, spell func(int) string) string {
	width := 1
	for _, row := range g {
		for _, value := range row {
			if value != 0 {
				width = max(width, len(spell(value)))
			}
		}
	}
	var text strings.Builder
	for _, row := range g {
		var line []byte
		for _, value := range row {
			word := "."
			if value != 0 {
				word = spell(value)
			}
			line = fmt.Appendf(line, "%-*s ", width, word)
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
