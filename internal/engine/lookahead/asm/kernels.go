// Command asm writes the AVX2 twins of the kernels in ../kernels.go, which explains
// them. Run it with go generate in the folder above.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes of the types in the folder above.
const (
	setShift       = 5
	setBytes       = 1 << setShift
	setWords       = 4
	candidateBytes = 2
	counterBits    = 10
)

func main() {
	ConstraintExpr("!purego")
	scan()
	sift()
	takeLinks()
	chain()
	transposed()
	tightness()
	Generate()
}

// tally counts a member in. atLeast has the probes with one member or more, then with two, and so on.
func tally(member set, atLeast ...set) {
	for i := len(atLeast) - 1; i > 0; i-- {
		unite(atLeast[i], and(atLeast[i-1], member))
	}
	unite(atLeast[0], member)
}

// largestUnrolled is limited by the number of registers.
const largestUnrolled = 7

func scan() {
	TEXT("scanAVX2", NOSPLIT, "func(rows, forced [][4]uint64, groups []uint16, possible *[4]uint64)")
	rows, forced, result := base("rows"), base("forced"), pointer("possible")
	possible := load(result)
	force := func(row reg.Register, probes set) { store(or(forced.Idx(row, 1), probes), forced.Idx(row, 1)) }
	eachGroup(func(g group) {
		// A small group has code of its own, which keeps the rows in registers.
		for size := 2; size <= largestUnrolled; size++ {
			larger := fmt.Sprint("over", size)
			CMPQ(g.size, U8(size))
			JNE(LabelRef(larger))
			offsets, members := make([]reg.Register, size), make([]set, size)
			for i := range size {
				offsets[i] = rowOf(g.members.Offset(i * candidateBytes))
				members[i] = load(rows.Idx(offsets[i], 1))
			}
			one, two := or(members[0], members[1]), and(members[0], members[1])
			for _, member := range members[2:] {
				tally(member, one, two)
			}
			intersect(possible, one)
			for i, member := range members {
				force(offsets[i], without(member, two))
			}
			JMP(LabelRef("scanned"))
			Label(larger)
		}
		one, two := empty(), empty()
		g.eachRow("count", func(row reg.Register) { tally(load(rows.Idx(row, 1)), one, two) })
		intersect(possible, one)
		g.eachRow("force", func(row reg.Register) { force(row, without(rows.Idx(row, 1), two)) })
		Label("scanned")
	})
	store(possible, result)
	finish()
}

// sift writes four places for each set, and moves on past those that count.
func sift() {
	// For each mask of empty words, the numbers of the others, in 16 bits each.
	table := GLOBL("otherWords", RODATA|NOPTR)
	for mask := range 1 << setWords {
		var others uint64
		for w := setWords - 1; w >= 0; w-- {
			if mask>>w&1 == 0 {
				others = others<<16 | uint64(w)
			}
		}
		DATA(8*mask, U64(others))
	}
	TEXT("siftAVX2", NOSPLIT, "func(forced, linked [][4]uint64, possible *[4]uint64, places []uint16) int")
	linked, places, others, none := base("linked"), base("places"), Mem{Base: GP64()}, empty()
	LEAQ(table, others.Base)
	possible := load(pointer("possible"))
	found, first, step := constant(0), constant(0), constant(setWords*0x0001_0001_0001_0001)
	each("forced", setBytes, func(forced Mem) {
		old := load(linked)
		fresh := and(possible, without(forced, old))
		store(fresh, forced)
		store(or(fresh, old), linked)
		mask, four := GP64(), GP64()
		VMOVMSKPD(result(VPCMPEQQ, none, fresh), mask.As32())
		MOVQ(others.Idx(mask, 8), four)
		ADDQ(first, four)
		MOVQ(four, places.Idx(found, 2))
		XORL(U8(1<<setWords-1), mask.As32())
		POPCNTL(mask.As32(), mask.As32())
		ADDQ(mask, found)
		ADDQ(step, first)
		ADDQ(U8(setBytes), forced.Base)
		ADDQ(U8(setBytes), linked.Base)
	})
	Store(found, ReturnIndex(0))
	finish()
}

func takeLinks() {
	TEXT("takeLinksAVX2", NOSPLIT, "func(forced [][4]uint64, first uint16, places []uint16, links [][2]uint16) int")
	forced, kept, link := base("forced"), base("places"), base("links")
	first, left := Load(Param("first"), GP32()), constant(0)
	each("places", 2, func(at Mem) {
		place, word, bit, probe := GP64(), GP64(), GP64(), GP32()
		MOVWQZX(at, place)
		MOVW(place.As16(), kept.Idx(left, 2))
		MOVQ(forced.Idx(place, 8), word)
		TZCNTQ(word, bit)
		BLSRQ(word, word)
		MOVQ(word, forced.Idx(place, 8))
		CMPQ(word, U8(1))
		SBBQ(I8(-1), left) // adds 1 unless the word is 0

		// The bit's number in the strip has the probe in its low byte, and the row above that.
		SHLQ(U8(6), place)
		ADDQ(place, bit)
		MOVBLZX(bit.As8(), probe)
		ADDL(first, probe)
		SHRL(U8(8), bit.As32())
		SHLL(U8(16), bit.As32())
		ADDL(probe, bit.As32())
		MOVL(bit.As32(), link)
		ADDQ(U8(2*candidateBytes), link.Base)
		ADDQ(U8(2), at.Base)
	})
	Store(left, ReturnIndex(0))
	RET()
}

func chain() {
	TEXT("chainAVX2", NOSPLIT, "func(rows [][4]uint64, links [][2]uint16)")
	rows := base("rows")
	each("links", 2*candidateBytes, func(link Mem) {
		probe, forced := rows.Idx(rowOf(link), 1), rows.Idx(rowOf(link.Offset(candidateBytes)), 1)
		store(and(probe, load(forced)), probe)
		ADDQ(U8(2*candidateBytes), link.Base)
	})
	finish()
}

func tightness() {
	TEXT("tightnessAVX2", NOSPLIT, "func(rows [][4]uint64, groups []uint16, sums *[10][4]uint64)")
	rows, sums, full := base("rows"), pointer("sums"), repeated(^uint64(0))
	eachGroup(func(g group) {
		one, two, three, four := empty(), empty(), empty(), empty()
		g.eachRow("count", func(row reg.Register) { tally(load(rows.Idx(row, 1)), one, two, three, four) })
		pair, shrunk := without(two, three), empty()
		CMPQ(g.size, U8(3))
		JBE(LabelRef("add"))
		unite(shrunk, without(full, four))

		// Both are added in one pass: a full adder for the lowest digit, then carries.
		Label("add")
		odd, lowest := xor(pair, shrunk), load(sums)
		carry := or(and(pair, shrunk), and(odd, lowest))
		store(xor(lowest, odd), sums)
		for digit := 1; digit < counterBits; digit++ {
			at := sums.Offset(digit * setBytes)
			old := load(at)
			store(xor(old, carry), at)
			intersect(carry, old)
		}
	})
	finish()
}
