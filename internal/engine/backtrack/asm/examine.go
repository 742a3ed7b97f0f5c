// Command asm writes the AVX2 twin of ../examine.go, which explains the rules.
// Run it with go generate in the folder above.
//
// The board stays in four registers, and a sweep applies every rule to all of
// it with no branch but the two at its end.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The verdicts of ../board.go.
const (
	deadEnd = -1 - iota
	solved
	noPair
)

const cellSetBytes = 16

// board has a register for each band, with a word for each of eight digits:
// the even ones in the low half, the odd ones in the high. The ninth digit is
// laid out by band: each half holds bands 0, 1, 2 and 2 again.
type board struct {
	bands [3]vector
	ninth vector
}

func main() {
	ConstraintExpr("!purego")
	TEXT("examineVector", NOSPLIT, "func(b *[9][4]uint32, peers *[96][4]uint32) int64")
	memory := Mem{Base: Load(Param("b"), GP64())}
	b := loadBoard(memory)
	b.propagate()
	for i, digits := range b.byBand() {
		VMOVDQU(digits, memory.Offset(2*i*cellSetBytes))
	}
	VMOVDQU(b.ninth.AsX(), memory.Offset(8*cellSetBytes))
	b.choose(memory)
	verdict("deadEnd", deadEnd)
	verdict("solved", solved)
	verdict("noPair", noPair)
	Generate()
}

func verdict(label string, value int32) {
	Label(label)
	result := GP64()
	MOVQ(I32(value), result)
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func loadBoard(memory Mem) board {
	var d [4]vector
	for i := range d {
		d[i] = load(memory.Offset(2 * i * cellSetBytes))
	}
	front, back := zipLow(d[0], d[1]), zipLow(d[2], d[3])
	ninth := YMM()
	VBROADCASTI128(memory.Offset(8*cellSetBytes), ninth)
	return board{[3]vector{
		mix(front, 0, 1, back, 0, 1),
		mix(front, 2, 3, back, 2, 3),
		mix(zipHigh(d[0], d[1]), 0, 1, zipHigh(d[2], d[3]), 0, 1),
	}, pick(ninth, 0, 1, 2, 2)}
}

// byBand lays the eight digits out as the ninth is, two to a register.
func (b board) byBand() [4]vector {
	low, high := zipLow(b.bands[0], b.bands[1]), zipHigh(b.bands[0], b.bands[1])
	last := b.bands[2]
	return [4]vector{
		mix(low, 0, 1, last, 0, 0), mix(low, 2, 3, last, 1, 1),
		mix(high, 0, 1, last, 2, 2), mix(high, 2, 3, last, 3, 3),
	}
}

// total falls whenever the board loses a candidate: four words of 30 bits
// cannot overflow.
func (b board) total() vector { return add(add(b.bands[0], b.bands[1]), add(b.bands[2], b.ninth)) }

// propagate sweeps until nothing changes, or jumps to deadEnd.
func (b board) propagate() {
	before := b.total()
	Label("sweep")
	once, twice := b.count()
	hidden := b.singles(twice)
	b.lock()

	emptiest := least(least(b.bands[0], b.bands[1]), least(b.bands[2], b.ninth))
	failed := or(equal(emptiest, each(0)), xor(once, inBoxes(0o777)))
	VPTEST(failed, failed)
	JNZ(LabelRef("deadEnd"))
	after := b.total()
	change := xor(after, before)
	VMOVDQA(after, before)
	VPTEST(change, change)
	JNZ(LabelRef("sweep"))

	Comment("An odd number of hidden singles in one cell has survived the sweeps.")
	VPTEST(hidden, twice)
	JNZ(LabelRef("deadEnd"))
}

// count returns, by band, the cells with at least one and two candidates.
func (b board) count() (once, twice vector) {
	d := b.byBand()
	once, twice = addCounts(or(d[0], d[1]), and(d[0], d[1]), or(d[2], d[3]), and(d[2], d[3]))
	once, twice = addCounts(once, twice, swapHalves(once), swapHalves(twice))
	return or(once, b.ninth), or(twice, and(once, b.ninth))
}

func addCounts(once, twice, otherOnce, otherTwice vector) (vector, vector) {
	return or(once, otherOnce), or(or(twice, otherTwice), and(once, otherOnce))
}

// singles applies naked and hidden singles, and returns the cells of the hidden
// ones. They are gathered by exclusive or, so two in one cell clear each other.
func (b board) singles(twice vector) vector {
	var last board
	for band, word := range b.bands {
		last.bands[band] = lastInBox(word)
	}
	last.ninth = lastInBox(b.ninth)
	front := xor(zipLow(last.bands[0], last.bands[1]), zipHigh(last.bands[0], last.bands[1]))
	back := xor(last.bands[2], pick(last.bands[2], 1, 0, 3, 2))
	hidden := xor(mix(front, 0, 1, back, 0, 0), mix(front, 2, 3, back, 2, 2))
	hidden = xor(xor(hidden, last.ninth), swapHalves(hidden))

	guards := load(inBoxes(0o1000))
	apply := func(word, twice, hidden, own vector) {
		alone := without(word, twice)
		VPANDN(word, xor(hidden, own), word)
		negated := subtract(guards, alone)
		keep := or(fields(and(negated, guards)), and(negated, alone))
		VPAND(keep, word, word)
	}
	for i, word := range b.bands {
		apply(word, pick(twice, i, i, i, i), pick(hidden, i, i, i, i), last.bands[i])
	}
	apply(b.ninth, twice, hidden, last.ninth)
	return hidden
}

func lastInBox(word vector) vector {
	rest := and(word, subtract(word, inBoxes(1)))
	return without(word, fields(and(add(rest, inBoxes(0o777)), inBoxes(0o1000))))
}

func fields(guard vector) vector { return subtract(guard, right(guard, 9)) }

func (b board) lock() {
	rows, columns := rowsOf(b.bands[0]), columnsOf(b.bands[0])
	for band := 1; band < 3; band++ {
		rows = or(rows, left(rowsOf(b.bands[band]), band))
		columns = or(columns, left(columnsOf(b.bands[band]), 3*band))
	}
	ninthRows, ninthColumns := rowsOf(b.ninth), columnsOf(b.ninth)

	rows, columns = pairOff(rows, nextTriple, nextField), pairOff(columns, nextBit, nextTriple)
	// The ninth digit's bands are words, so its rotation over them is a shuffle.
	nextBand := func(w vector) vector { return pick(w, 1, 2, 0, 0) }
	ninthRows, ninthColumns = pairOff(ninthRows, nextTriple, nextField), pairOff(ninthColumns, nextBit, nextBand)

	for band, word := range b.bands {
		keepLines(word, right(rows, band), right(columns, 3*band))
	}
	keepLines(b.ninth, ninthRows, ninthColumns)
}

// pairOff returns, for each entry of the 3x3 matrices whose two indices the
// functions rotate, the permanent of its minor.
func pairOff(w vector, across, down func(vector) vector) vector {
	turned := across(w)
	return down(across(or(and(w, down(turned)), and(turned, down(w)))))
}

func keepLines(word, rows, columns vector) {
	VPAND(times(and(rows, inBoxes(0o111)), each(0o007)), word, word)
	VPAND(times(and(columns, inBoxes(0o007)), each(0o111)), word, word)
}

func rowsOf(w vector) vector    { return and(or(or(w, right(w, 1)), right(w, 2)), inBoxes(0o111)) }
func columnsOf(w vector) vector { return and(or(or(w, right(w, 3)), right(w, 6)), inBoxes(0o007)) }

func nextBit(w vector) vector {
	return or(and(right(w, 1), inBoxes(0o333)), and(left(w, 2), inBoxes(0o444)))
}

func nextTriple(w vector) vector {
	return or(and(right(w, 3), inBoxes(0o077)), and(left(w, 6), inBoxes(0o700)))
}

// nextField leaves stray bits above the third field, which every caller masks.
func nextField(w vector) vector { return or(right(w, 10), left(w, 20)) }
