package backtrack

import (
	"math/bits"

	"github.com/gridsat/gridsat/grid"
)

// cellSet is a set of the 81 cells: one word a band, and a spare that makes it
// 128 bits. A word has a field of ten bits for each of its boxes. The field
// holds the box's cells in reading order, and above them a guard bit that lets
// one addition or subtraction work on all three boxes.
//
// A cell's position is 32*band + 10*box + 3*row + column.
type cellSet [4]uint32

// board has, for each digit, the cells that may still hold it.
type board [9]cellSet

const (
	eachBox  = 1 | 1<<10 | 1<<20 // repeats a field in all three boxes
	allCells = 0o777 * eachBox
	guards   = 0o1000 * eachBox

	positions = 96
)

// choice is the candidate to guess, as 16*position + digit, or a verdict.
type choice int64

const (
	deadEnd choice = -1 - iota
	solved
	noPair // open, but no cell has just two candidates
)

func candidate(position, digit int) choice { return choice(position<<4 | digit) }

var positionOf, cellAt, peers = geometry()

func geometry() (positionOf [81]uint8, cellAt [positions]uint8, peers [positions]cellSet) {
	for cell := range positionOf {
		row, column := cell/9, cell%9
		position := 32*(row/3) + 10*(column/3) + 3*(row%3) + column%3
		positionOf[cell], cellAt[position] = uint8(position), uint8(cell)
	}
	for a, position := range positionOf {
		for b, other := range positionOf {
			if a != b && (a/9 == b/9 || a%9 == b%9 || position/32 == other/32 && a%9/3 == b%9/3) {
				peers[position][other/32] |= 1 << (other % 32)
			}
		}
	}
	return positionOf, cellAt, peers
}

// load leaves each given alone in its cell. Propagation does the rest.
func (b *board) load(givens *grid.Digits, marks *Marks) {
	var holding [10]cellSet // by value; 0 gathers the empty cells
	for cell, value := range givens {
		position := positionOf[cell]
		holding[value][position/32&3] |= 1 << (position % 32)
	}
	empty := &holding[0]
	for digit := range b {
		given := &holding[digit+1]
		b[digit] = cellSet{given[0] | empty[0], given[1] | empty[1], given[2] | empty[2]}
	}
	if marks == nil {
		return
	}
	for cell, allowed := range marks {
		position := positionOf[cell]
		for barred := ^allowed & 0o777; barred != 0; barred &= barred - 1 {
			b[bits.TrailingZeros16(barred)][position/32] &^= 1 << (position % 32)
		}
	}
}

// branch makes the candidate true in child, and false in b.
func (b *board) branch(c choice, child *board) {
	digit, band, bit := c&15, c>>9&3, uint32(1)<<(c>>4&31)
	*child = *b
	for other := range child {
		child[other][band] &^= bit
	}
	child[digit][band] |= bit
	b[digit][band] &^= bit
}
