package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// transposed takes the steps of the portable kernel three at a time, on eight rows in registers.
func transposed() {
	TEXT("transposedAVX2", NOSPLIT, "func(from, into, scratch *[256][4]uint64)")
	from, into, scratch := pointer("from"), pointer("into"), pointer("scratch")
	masks := map[int]set{}
	for _, distance := range []int{1, 2, 4, 8} {
		masks[distance] = repeated(math.MaxUint64 / (1<<distance + 1))
	}
	count("bits", U32(256*setBytes), 8*setBytes, func(first reg.Register) {
		exchangeEight(from.Idx(first, 1), scratch.Idx(first, 1), 1, masks)
	})
	for square := range setWords {
		count(fmt.Sprint("bytes", square), U32(8*setBytes), setBytes, func(first reg.Register) {
			rows := scratch.Offset(square*64*setBytes).Idx(first, 1)
			exchangeEight(rows, rows, 8, masks)
		})
	}
	count("words", U32(64*setBytes), setBytes, func(first reg.Register) {
		exchangeWords(scratch.Idx(first, 1), into.Idx(first, 1))
	})
	finish()
}

// exchangeEight takes the steps for a distance, its double and its quadruple, on eight rows that far apart.
func exchangeEight(from, to Mem, distance int, masks map[int]set) {
	var rows [8]set
	for i := range rows {
		rows[i] = load(from.Offset(i * distance * setBytes))
	}
	for _, apart := range []int{1, 2, 4} {
		for i := range rows {
			if i&apart == 0 {
				rows[i], rows[i+apart] = exchange(rows[i], rows[i+apart], apart*distance, masks)
			}
		}
	}
	for i, row := range rows {
		store(row, to.Offset(i*distance*setBytes))
	}
}

// exchange swaps the high pieces of first with the low pieces of second. A piece has distance bits.
func exchange(first, second set, distance int, masks map[int]set) (set, set) {
	by := uint8(distance)
	if distance < 16 {
		changed := and(xor(right(first, by), second), masks[distance])
		return xor(left(changed, by), first), xor(changed, second)
	}
	const oddPieces = 0b10101010
	blend := map[int]func(Op, Op, Op, Op){16: VPBLENDW, 32: VPBLENDD}[distance]
	low, high := YMM(), YMM()
	blend(U8(oddPieces), left(second, by), first, low)
	blend(U8(oddPieces), second, right(first, by), high)
	return low, high
}

// exchangeWords transposes the four by four words of rows that lie 64 apart, and intersects.
func exchangeWords(from, into Mem) {
	const apart = 64 * setBytes
	a, b, c, d := load(from), load(from.Offset(apart)), load(from.Offset(2*apart)), load(from.Offset(3*apart))
	for odd, unpack := range []func(...Op){VPUNPCKLQDQ, VPUNPCKHQDQ} {
		top, bottom := result(unpack, b, a), result(unpack, d, c)
		for half, lanes := range []U8{0x20, 0x31} {
			row, at := YMM(), into.Offset((2*half+odd)*apart)
			VPERM2I128(lanes, bottom, top, row)
			store(and(at, row), at)
		}
	}
}
