package grid

import "encoding/binary"

// Digits is a classic 9x9 grid in reading order: 1 to 9, or 0 for an empty cell.
// It is a tenth the size of a [Grid], which counts when puzzles come by the million.
type Digits [81]uint8

// DigitsOf copies a 9x9 grid.
func DigitsOf(g Grid) (d Digits) {
	for row, values := range g[:9] {
		for column, value := range values[:9] {
			d[9*row+column] = uint8(value)
		}
	}
	return d
}

// nineRows lets a 9x9 grid's rows and cells share one allocation.
type nineRows struct {
	rows  [9][]int
	cells [81]int
}

func (n *nineRows) fill(d *Digits) Grid {
	for cell, value := range d {
		n.cells[cell] = int(value)
	}
	for row := range n.rows {
		n.rows[row] = n.cells[9*row : 9*row+9 : 9*row+9]
	}
	return n.rows[:]
}

// Grid returns a copy of the digits.
func (d *Digits) Grid() Grid { return new(nineRows).fill(d) }

// Puzzle returns the sudoku that has these givens.
func (d *Digits) Puzzle(source Source) *Puzzle {
	whole := new(struct {
		Puzzle
		nineRows
	})
	whole.Shape = Shape{Rows: 9, Columns: 9, Values: 9, Box: Box{3, 3}}
	whole.Givens, whole.Source = whole.fill(d), source
	return &whole.Puzzle
}

// eachByte repeats a byte, to work on eight cells at once.
const eachByte = 0x0101010101010101

// Solves is [Puzzle.Verify] for the sudoku that has those givens.
func (d *Digits) Solves(givens *Digits) bool {
	const (
		// Each word has three fields, for the three boxes of a band or for three columns.
		field      = 21
		everyDigit = 0b11_1111_1110
		threeFull  = everyDigit | everyDigit<<field | everyDigit<<(2*field)
	)
	var faults uint64
	if givens[0] != 0 {
		faults = uint64(givens[0] ^ d[0])
	}
	for at := 1; at < len(d); at += 8 {
		given, held := binary.LittleEndian.Uint64(givens[at:]), binary.LittleEndian.Uint64(d[at:])
		isGiven := ((given&(0x7f*eachByte) + 0x7f*eachByte) | given) >> 7 & eachByte
		faults |= (given ^ held) & (isGiven * 0xff)
	}
	// A house has nine cells, so it is right if it lacks no digit.
	var columns [3]uint64
	for band := range 3 {
		var boxes uint64
		for row := range 3 {
			cells := (*[9]uint8)(d[27*band+9*row:])
			var line uint64
			for i := range columns {
				three := digitBits[cells[i]] | digitBits[cells[3+i]]<<field | digitBits[cells[6+i]]<<(2*field)
				columns[i] |= three
				line |= three
			}
			boxes |= line
			faults |= (line|line>>field|line>>(2*field))&everyDigit ^ everyDigit
		}
		faults |= boxes ^ threeFull
	}
	return faults|(columns[0]&columns[1]&columns[2]^threeFull) == 0
}

// digitBits has no bit for a byte that is no digit.
var digitBits = [256]uint64{1: 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 8, 1 << 9}

// InRange reports whether no digit is above 9.
func (d *Digits) InRange() bool {
	var high uint64
	for cells := d[1:]; len(cells) >= 8; cells = cells[8:] {
		eight := binary.LittleEndian.Uint64(cells)
		high |= eight | (eight + 6*eachByte) // adding 6 carries 10 to 15 out of the low four bits
	}
	return high&(0xf0*eachByte) == 0 && d[0] <= 9
}
