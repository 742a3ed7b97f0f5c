package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The weights of ../choose.go, where a shared digit counts 1.
const (
	openWeight   = 2
	forcedWeight = 4
)

// cellSet is the low and the high 64 bits of a set of cells.
type cellSet [2]reg.GPVirtual

// choose returns the busiest cell with two candidates, or jumps to a verdict.
// memory holds the board as well.
func (b board) choose(memory Mem) {
	open, pairs := b.openCells()
	VPTEST(open, open)
	JZ(LabelRef("solved"))
	VPTEST(pairs, pairs)
	JZ(LabelRef("noPair"))

	openMemory, pairsMemory, bandsMemory := AllocLocal(cellSetBytes), AllocLocal(cellSetBytes), AllocLocal(3*32)
	VMOVDQU(open.AsX(), openMemory)
	VMOVDQU(pairs.AsX(), pairsMemory)
	inOrder := load(digitOrder())
	for band, word := range b.bands {
		VMOVDQU(emit(VPERMD, word, inOrder), bandsMemory.Offset(32*band))
	}
	peers := Load(Param("peers"), GP64())
	waiting, best := loadSet(pairsMemory), GP64()
	XORL(best.As32(), best.As32())

	Label("pair")
	position := waiting.takeFirst()
	low, high := twoDigits(position, bandsMemory)
	SHLQ(U8(4), position) // both the offset of its peers, and its place in a choice
	near := loadSet(Mem{Base: peers, Index: position, Scale: 1})
	ADDQ(low, position)
	SHLQ(U8(4), low)
	SHLQ(U8(4), high)
	lowCells, highCells := memory.Idx(low, 1), memory.Idx(high, 1)
	score := near.common(lowCells, highCells)
	LEAQ(Mem{Base: score, Index: near.common(openMemory), Scale: openWeight}, score)
	ANDQ(pairsMemory, near[0])
	ANDQ(pairsMemory.Offset(8), near[1])
	LEAQ(Mem{Base: score, Index: near.common(lowCells, highCells), Scale: forcedWeight}, score)

	Comment("Keep the greatest score, with its choice in the low 16 bits.")
	SHLQ(U8(16), score)
	ORQ(position, score)
	CMPQ(score, best)
	CMOVQHI(score, best)
	left := GP64()
	MOVQ(waiting[0], left)
	ORQ(waiting[1], left)
	JNZ(LabelRef("pair"))

	MOVWQZX(best.As16(), best)
	Store(best, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// openCells returns the cells with at least two candidates, and with just two.
func (b board) openCells() (open, pairs vector) {
	d := b.byBand()
	once, twice := or(d[0], d[1]), and(d[0], d[1])
	thrice := and(twice, d[2])
	once, twice = or(once, d[2]), or(twice, and(once, d[2]))
	once, twice, thrice = or(once, d[3]), or(twice, and(once, d[3])), or(thrice, and(twice, d[3]))
	otherOnce, otherTwice := swapHalves(once), swapHalves(twice)
	thrice = or(or(thrice, swapHalves(thrice)), or(and(once, otherTwice), and(twice, otherOnce)))
	once, twice = addCounts(once, twice, otherOnce, otherTwice)
	twice, thrice = or(twice, and(once, b.ninth)), or(thrice, and(twice, b.ninth))
	open = and(twice, words([4]uint32{^uint32(0), ^uint32(0), ^uint32(0), 0}))
	return open, without(open, thrice)
}

// digitOrder is the permutation that sorts a band's register by digit.
func digitOrder() Mem {
	order := GLOBL("digitOrder", RODATA|NOPTR)
	for digit := range 8 {
		DATA(4*digit, U32(digit/2+digit%2*4))
	}
	return order
}

// twoDigits returns the candidates of a cell that has two. If only one is among
// the eight digits in bands, the other is the ninth.
func twoDigits(position reg.GPVirtual, bands Mem) (low, high reg.GPVirtual) {
	low, high = GP64(), GP64()
	MOVL(position.As32(), low.As32())
	NOTL(low.As32())
	ANDL(U8(31), low.As32())
	toSign := XMM()
	VMOVD(low.As32(), toSign)
	MOVL(position.As32(), high.As32())
	ANDL(U8(96), high.As32())
	VMOVMSKPS(emit(VPSLLD, toSign, load(bands.Idx(high, 1))), high.As32())
	ORL(U32(1<<8), high.As32())
	TZCNTQ(high, low)
	BLSRQ(high, high)
	TZCNTQ(high, high)
	return low, high
}

func loadSet(from Mem) cellSet {
	s := cellSet{GP64(), GP64()}
	MOVQ(from, s[0])
	MOVQ(from.Offset(8), s[1])
	return s
}

// takeFirst removes the lowest position from the set, and returns it.
func (s cellSet) takeFirst() reg.GPVirtual {
	position, inHigh, rest := GP64(), GP64(), GP64()
	TZCNTQ(s[1], inHigh)
	ADDQ(U8(64), inHigh)
	BLSRQ(s[1], rest)
	TZCNTQ(s[0], position)
	BLSRQ(s[0], s[0]) // sets the carry if the low half was empty
	CMOVQCS(inHigh, position)
	CMOVQCS(rest, s[1])
	return position
}

// common adds up the cells that s shares with each of the others.
func (s cellSet) common(others ...Mem) reg.GPVirtual {
	var sum reg.GPVirtual
	for _, other := range others {
		for half := range s {
			shared := GP64()
			MOVQ(other.Offset(8*half), shared)
			ANDQ(s[half], shared)
			POPCNTQ(shared, shared)
			if sum == nil {
				sum = shared
			} else {
				ADDQ(shared, sum)
			}
		}
	}
	return sum
}
