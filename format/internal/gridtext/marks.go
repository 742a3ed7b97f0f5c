package gridtext

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Pencil marks are held as the candidates of each cell, in reading order.

// candidates reads a word of rising digits, none above side, or returns nil.
func candidates(word string, side int) []int {
	if side >= fewestNumbered {
		return nil
	}
	var values []int
	for _, c := range word {
		value := int(c - '0')
		if value < 1 || value > side || len(values) > 0 && value <= values[len(values)-1] {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// markedGrid returns nil unless every cell lists candidates, and some list several.
func markedGrid(rows []row) [][]int {
	if !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return len(cell) > 1 })
	}) {
		return nil
	}
	var marks [][]int
	for _, r := range rows {
		for _, cell := range r.cells {
			values := candidates(cell, len(rows))
			if values == nil {
				return nil
			}
			marks = append(marks, values)
		}
	}
	return marks
}

// markedLine reads a line with a character for each value of each cell. It
// returns nil for a line that is a plain grid instead.
func (r *reader) markedLine(line row) ([][]int, error) {
	length := len(line.cells)
	side := int(math.Round(math.Cbrt(float64(length))))
	forced := r.layout == markedCells
	switch {
	case side*side*side != length && forced:
		return nil, fmt.Errorf("this line has %d characters, and the pencil marks of a 9x9 have 729", length)
	case forced:
	case side*side*side != length, !line.compact:
		return nil, nil
	case r.side() > 0 && r.side() != side: // another size was given
		return nil, nil
	case r.side() == 0 && r.layout == oneLine && root(length) > 0: // it was said to be a grid
		return nil, nil
	}
	marks, err := positionalMarks(line.cells, side)
	whole := err == nil && !slices.ContainsFunc(marks, func(values []int) bool { return len(values) == 0 })
	switch {
	case forced, whole, r.side() == side, root(length) == 0:
		return marks, err
	case root(length) < fewestNumbered || survey([]row{line}).highest > side:
		return nil, nil
	case err == nil && slices.ContainsFunc(line.folded(), func(r row) bool { return r.repeats() > 0 }):
		return marks, nil
	}
	unclear := grid.OptionErrorf("these %d characters could be the pencil marks of a %dx%[2]d or a %dx%[3]d grid: pass %v or %v",
		length, side, root(length), option("from", "marks"), option("from", "line"))
	if err != nil {
		unclear = fmt.Errorf("%w (as pencil marks, %w)", unclear, err)
	}
	return nil, unclear
}

func positionalMarks(cells []string, side int) ([][]int, error) {
	marks := make([][]int, side*side)
	for i, cell := range cells {
		switch value := i%side + 1; {
		case rank(cell) == value:
			marks[i/side] = append(marks[i/side], value)
		case !isBlank(cell) && cell != "0":
			return nil, fmt.Errorf("character %d is %s, in the place of candidate %d", i+1, quote(cell), value)
		}
	}
	return marks, nil
}

// mark makes a lone candidate a given, and states the other limits.
func mark(p *grid.Puzzle, marks [][]int) {
	for i, values := range marks {
		cell := grid.Cell{Row: i / p.Columns, Column: i % p.Columns}
		if len(values) == 1 {
			p.Givens[cell.Row][cell.Column] = values[0]
		} else if len(values) < p.Values {
			p.Limit(cell, values...)
		}
	}
}

// MarksOf undoes mark. It returns nil if the puzzle has statements that pencil
// marks could not give back.
func MarksOf(p *grid.Puzzle) [][]int {
	if !p.Plain() || p.Values >= len(alphanumerics) {
		return nil
	}
	marks := make([][]int, p.Rows*p.Columns)
	for _, statement := range p.Statements {
		for _, rule := range statement.Rules {
			if rule.Kind != grid.Allow || len(rule.Cells) != 1 || p.Givens.At(rule.Cells[0]) != 0 {
				return nil
			}
			at := rule.Cells[0].Row*p.Columns + rule.Cells[0].Column
			if marks[at] != nil {
				return nil
			}
			marks[at] = append([]int{}, slices.Compact(slices.Sorted(slices.Values(rule.Values)))...)
		}
	}
	every := make([]int, p.Values)
	for i := range every {
		every[i] = i + 1
	}
	for at := range marks {
		if given := p.Givens[at/p.Columns][at%p.Columns]; given != 0 {
			marks[at] = []int{given}
		} else if marks[at] == nil {
			marks[at] = every
		}
	}
	return marks
}

// isPlayers recognises how .sdx marks a value that the player placed: "u5".
func isPlayers(cell string) bool { return len(cell) == 2 && cell[0] == 'u' && isDigit(rune(cell[1])) }

// withoutProgress empties the cells that a player has worked on. In a saved game,
// the pencil marks are the player's too.
func withoutProgress(rows []row) []row {
	if !slices.ContainsFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, isPlayers) }) {
		return rows
	}
	rows = slices.Clone(rows)
	for i, r := range rows {
		rows[i].cells = slices.Clone(r.cells)
		for j, cell := range r.cells {
			if isPlayers(cell) || len(candidates(cell, len(rows))) > 1 {
				rows[i].cells[j] = "."
			}
		}
	}
	return rows
}
