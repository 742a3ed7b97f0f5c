// Command asm writes the AVX2 twins of the kernels in ../bits.go, which explains
// them. Run it with go generate in the folder above.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes of ../bits.go.
const (
	probes      = 512
	counterBits = 12
)

func main() {
	ConstraintExpr("!purego")
	sweep()
	reset()
	chain()
	exchange()
	tightness()
	Generate()
}

func sweep() {
	TEXT("sweepAVX2", NOSPLIT, "func(possible [][8]uint64, groups []int32, consistent *[8]uint64)")
	possible, result := base("possible"), pointer("consistent")
	consistent := load(result)
	eachGroup(func(members list) {
		one, two, vacant := empty(), empty(), full()
		members.each("count", possible, func(yes, no Mem) {
			member := load(yes)
			two.unite(one.and(member))
			one.unite(member)
			vacant.intersect(load(no))
		})
		consistent.intersect(one)
		members.each("narrow", possible, func(yes, no Mem) {
			mayHold, mayFail := load(yes), load(no)
			mayHold.without(mayFail.without(vacant)).store(yes)
			mayFail.without(mayHold.without(two)).store(no)
		})
	})
	consistent.store(result)
	finish()
}

func reset() {
	TEXT("resetAVX2", NOSPLIT, "func(possible [][8]uint64, open []int32, fresh *[8]uint64)")
	fresh := load(pointer("fresh"))
	literals("open").eachOfAny(base("possible"), func(yes, no Mem) {
		for _, at := range []Mem{yes, no} {
			widened := load(at)
			widened.unite(fresh)
			widened.store(at)
		}
	})
	finish()
}

func chain() {
	TEXT("chainAVX2", NOSPLIT, "func(possible [][8]uint64, open []int32, live *[8]uint64, compatible *[512][8]uint64)")
	live, compatible := pointer("live"), pointer("compatible")
	literals("open").eachOfAny(base("possible"), func(yes, no Mem) {
		allowing := load(yes)
		for w := range probes / 64 {
			forcing := GP64()
			MOVQ(no.Offset(8*w), forcing)
			ANDNQ(live.Offset(8*w), forcing, forcing)
			eachBit(w, forcing, func(offset reg.Register) {
				at := compatible.Offset(w*64*setBytes).Idx(offset, 1)
				allowing.and(load(at)).store(at)
			})
		}
	})
	finish()
}

func exchange() {
	TEXT("exchangeAVX2", NOSPLIT, "func(rows *[512][8]uint64, distance int, mask uint64)")
	rows, distance := pointer("rows"), Load(Param("distance"), GP64())
	shift, mask := XMM(), broadcast(Load(Param("mask"), GP64()))
	VMOVQ(distance, shift)
	SHLQ(U8(setShift), distance)
	first, second := GP64(), GP64()
	XORQ(first, first)

	Label("pair")
	LEAQ(Mem{Base: first}.Idx(distance, 1), second)
	a, b := load(rows.Idx(first, 1)), load(rows.Idx(second, 1))
	differing := a.shifted(VPSRLQ, shift).xor(b).and(mask)
	a.xor(differing.shifted(VPSLLQ, shift)).store(rows.Idx(first, 1))
	b.xor(differing).store(rows.Idx(second, 1))
	ADDQ(U8(setBytes), second)
	ANDNQ(second, distance, first)
	CMPQ(first, U32(probes*setBytes))
	JB(LabelRef("pair"))
	finish()
}

func tightness() {
	TEXT("tightnessAVX2", NOSPLIT, "func(possible [][8]uint64, groups []int32, sums *[12][8]uint64)")
	possible, sums := base("possible"), pointer("sums")
	eachGroup(func(members list) {
		one, two, three, four := empty(), empty(), empty(), empty()
		members.each("count", possible, func(yes, _ Mem) {
			member := load(yes)
			four.unite(three.and(member))
			three.unite(two.and(member))
			two.unite(one.and(member))
			one.unite(member)
		})
		pair, shrunk := two.without(three), empty()
		CMPQ(members.length, U8(3))
		JBE(LabelRef("add"))
		shrunk.unite(full().without(four))

		// Both are added in one pass: a full adder for the lowest digit, then carries.
		Label("add")
		odd, lowest := pair.xor(shrunk), load(sums)
		carry := pair.and(shrunk)
		carry.unite(odd.and(lowest))
		lowest.xor(odd).store(sums)
		for digit := 1; digit < counterBits; digit++ {
			at := sums.Offset(digit * setBytes)
			old := load(at)
			old.xor(carry).store(at)
			carry.intersect(old)
		}
	})
	finish()
}
