package backtrack

import (
	"encoding/binary"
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

var positionOf, peers = geometry()

func geometry() (positionOf [81]uint8, peers [positions]cellSet) {
	for cell := range positionOf {
		row, column := cell/9, cell%9
		position := 32*(row/3) + 10*(column/3) + 3*(row%3) + column%3
		positionOf[cell] = uint8(position)
	}
	for a, position := range positionOf {
		for b, other := range positionOf {
			if a != b && (a/9 == b/9 || a%9 == b%9 || position/32 == other/32 && a%9/3 == b%9/3) {
				peers[position][other/32] |= 1 << (other % 32)
			}
		}
	}
	return positionOf, peers
}

// load leaves each given alone in its cell. Propagation does the rest.
//
// Loading and storing go through planes: plane k is the set of the cells whose value
// has bit k. That takes half the time of moving one cell after another.
func (b *board) load(givens *grid.Digits, marks *Marks) {
	for band := range 3 {
		var planes [4]uint32
		for box := range 3 {
			cells := (*[21]uint8)(givens[27*band+3*box:])
			all := threePlanes(cells[0:]) | threePlanes(cells[9:])<<3 | threePlanes(cells[18:])<<6
			shift := 10 * box & 31
			planes[0] |= uint32(all&0o777) << shift
			planes[1] |= uint32(all>>16&0o777) << shift
			planes[2] |= uint32(all>>32&0o777) << shift
			planes[3] |= uint32(all>>48) << shift
		}
		one, two, four, eight := planes[0], planes[1], planes[2], planes[3]
		empty := allCells &^ (one | two | four | eight)
		b[0][band] = empty | one&^(two|four|eight)
		b[1][band] = empty | two&^(one|four)
		b[2][band] = empty | one&two&^four
		b[3][band] = empty | four&^(one|two)
		b[4][band] = empty | one&four&^two
		b[5][band] = empty | two&four&^one
		b[6][band] = empty | one&two&four
		b[7][band] = empty | eight&^one
		b[8][band] = empty | eight&one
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

// planesOf has bit k of a value at bit 16k.
var planesOf = [16]uint64{0, 1, 1 << 16, 1<<16 | 1, 1 << 32, 1<<32 | 1, 1<<32 | 1<<16, 1<<32 | 1<<16 | 1, 1 << 48, 1<<48 | 1}

func threePlanes(cells []uint8) uint64 {
	return planesOf[cells[0]&15] | planesOf[cells[1]&15]<<1 | planesOf[cells[2]&15]<<2
}

// rowShifts places the three rows of a box in one word, with a byte from one cell to the next.
var rowShifts = [3]int{0, 4, 32}

// boxCells has a 1 in that word for each cell of a box's field.
var boxCells = func() (words [1 << 9]uint64) {
	for field := range words {
		for cell := range 9 {
			words[field] |= uint64(field>>cell&1) << (rowShifts[cell/3] + 8*(cell%3))
		}
	}
	return words
}()

// store writes out a solved board.
func (b *board) store(digits *grid.Digits) {
	for band := range 3 {
		one := b[0][band] | b[2][band] | b[4][band] | b[6][band] | b[8][band]
		two := b[1][band] | b[2][band] | b[5][band] | b[6][band]
		four := b[3][band] | b[4][band] | b[5][band] | b[6][band]
		eight := b[7][band] | b[8][band]
		var boxes [3]uint64
		for box := range boxes {
			boxes[box] = boxCells[one&0o777] | boxCells[two&0o777]<<1 | boxCells[four&0o777]<<2 | boxCells[eight&0o777]<<3
			one, two, four, eight = one>>10, two>>10, four>>10, eight>>10
		}
		for row, shift := range rowShifts {
			const three = 0x0f0f0f
			left, middle, right := boxes[0]>>(shift&63)&three, boxes[1]>>(shift&63)&three, boxes[2]>>(shift&63)&three
			cells := (*[9]uint8)(digits[27*band+9*row:])
			binary.LittleEndian.PutUint64(cells[:], left|middle<<24|right<<48)
			cells[8] = uint8(right >> 16)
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
