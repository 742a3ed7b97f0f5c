// Command asm writes the AVX2 twins of the kernels in ../lanes.go, which explains
// them. Run it with go generate in the folder above.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes of the types in the folder above.
const (
	lanesShift  = 5
	lanesBytes  = 1 << lanesShift
	marksBytes  = 2 * lanesBytes
	litBytes    = 4
	countBytes  = 4
	optionBytes = 8
	arcBytes    = 4
	stride      = 8
	blockRows   = 64
)

func main() {
	ConstraintExpr("!purego")
	narrowGroups()
	narrowDiagram()
	exchange()
	Generate()
}

func narrowGroups() {
	TEXT("narrowGroupsAVX2", NOSPLIT, "func(possible [][4]uint64, groups []int32, survivors []int32, alive *[4]uint64)")
	possible, groups, survivors, result := base("possible"), base("groups"), base("survivors"), pointer("alive")
	left, alive := length("survivors"), load(result)
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("group")
	size := GP64()
	MOVL(groups, size.As32())
	eachMember := func(label string, body func(hold, fail Mem)) {
		i, negation := GP64(), GP64()
		XORQ(i, i)
		Label(label)
		lit := offsetOf(groups.Offset(litBytes).Idx(i, litBytes))
		MOVQ(lit, negation)
		XORQ(U8(lanesBytes), negation)
		body(possible.Idx(lit, 1), possible.Idx(negation, 1))
		INCQ(i)
		CMPQ(i, size)
		JB(LabelRef(label))
	}
	onePossible, twoPossible, noneTrue, atMostOneTrue := empty(), empty(), full(), full()
	eachMember("count", func(hold, fail Mem) {
		mayHold, mayFail := load(hold), load(fail)
		VPOR(and(mayHold, onePossible), twoPossible, twoPossible)
		VPOR(mayHold, onePossible, onePossible)
		VPOR(and(mayFail, atMostOneTrue), noneTrue, atMostOneTrue)
		VPAND(mayFail, noneTrue, noneTrue)
	})
	VPAND(and(onePossible, atMostOneTrue), alive, alive)
	eachMember("narrow", func(hold, fail Mem) {
		mayHold, mayFail := load(hold), load(fail)
		VMOVDQU(without(mayHold, without(mayFail, noneTrue)), hold)
		VMOVDQU(without(mayFail, without(mayHold, twoPossible)), fail)
	})
	sample := GP64()
	VMOVQ(alive.AsX(), sample)
	POPCNTQ(sample, sample)
	ADDL(sample.As32(), survivors)
	ADDQ(U8(countBytes), survivors.Base)
	LEAQ(groups.Offset(litBytes).Idx(size, litBytes), groups.Base)
	DECQ(left)
	JNZ(LabelRef("group"))

	Label("done")
	VMOVDQU(alive, result)
	finish()
}

func narrowDiagram() {
	TEXT("narrowDiagramAVX2", NOSPLIT, "func(possible [][4]uint64, options []uint64, arcs []uint32, states [][8]uint64, alive *[4]uint64)")
	possible, option, arc, alive := base("possible"), base("options"), base("arcs"), pointer("alive")
	reached := base("states")
	leading := reached.Offset(lanesBytes)
	// eachOption and eachArc move their pointers on, forwards or backwards.
	eachOption := func(label string, direction int, body func(open Mem)) {
		repeat(label, length("options"), func() {
			body(possible.Idx(offsetOf(option), 1))
			LEAQ(option.Offset(direction*optionBytes), option.Base)
		})
	}
	eachArc := func(label string, direction int, body func(from, to reg.Register)) {
		arcs, from, to := GP64(), GP64(), GP64()
		MOVL(option.Offset(litBytes), arcs.As32())
		repeat(label, arcs, func() {
			MOVWQZX(arc, from)
			MOVWQZX(arc.Offset(arcBytes/2), to)
			body(from, to)
			LEAQ(arc.Offset(direction*arcBytes), arc.Base)
		})
	}
	const scale = marksBytes / stride

	VMOVDQU(load(alive), reached)
	eachOption("forward", 1, func(at Mem) {
		open := load(at)
		eachArc("reach", 1, func(from, to reg.Register) {
			addTo(reached.Idx(to, scale), and(reached.Idx(from, scale), open))
		})
	})
	end := length("states")
	SHLQ(U8(lanesShift+1), end)
	through := load(reached.Offset(-marksBytes).Idx(end, 1))
	VMOVDQU(through, alive)
	VMOVDQU(through, leading.Offset(-marksBytes).Idx(end, 1))

	SUBQ(U8(optionBytes), option.Base)
	SUBQ(U8(arcBytes), arc.Base)
	eachOption("backward", -1, func(at Mem) {
		open, used := load(at), empty()
		eachArc("lead", -1, func(from, to reg.Register) {
			onward := and(leading.Idx(to, scale), open)
			VPOR(and(reached.Idx(from, scale), onward), used, used)
			addTo(leading.Idx(from, scale), onward)
		})
		VMOVDQU(used, at)
	})
	finish()
}

func exchange() {
	TEXT("exchangeAVX2", NOSPLIT, "func(block *[64][4]uint64, distance int, low uint64)")
	block, distance := pointer("block"), Load(Param("distance"), GP64())
	shift, low := XMM(), YMM()
	VMOVQ(Load(Param("low"), GP64()), low.AsX())
	VPBROADCASTQ(low.AsX(), low)
	VMOVQ(distance, shift)
	SHLQ(U8(lanesShift), distance)
	i, j := GP64(), GP64()
	XORQ(i, i)

	Label("pair")
	LEAQ(Mem{Base: i}.Idx(distance, 1), j)
	first, second, shifted := load(block.Idx(i, 1)), load(block.Idx(j, 1)), YMM()
	VPSRLQ(shift, first, shifted)
	differing := and(xor(shifted, second), low)
	VPSLLQ(shift, differing, shifted)
	VMOVDQU(xor(first, shifted), block.Idx(i, 1))
	VMOVDQU(xor(second, differing), block.Idx(j, 1))
	ADDQ(U8(lanesBytes), j)
	ANDNQ(j, distance, i)
	CMPQ(i, U32(blockRows*lanesBytes))
	JB(LabelRef("pair"))
	finish()
}

// result emits an instruction that writes a new register, and returns that.
func result(instruction func(a, b, into Op), a, b Op) reg.VecVirtual {
	into := YMM()
	instruction(a, b, into)
	return into
}

func empty() reg.VecVirtual          { return result(VPXOR, reg.Y15, reg.Y15) }
func and(a, b Op) reg.VecVirtual     { return result(VPAND, a, b) }
func xor(a, b Op) reg.VecVirtual     { return result(VPXOR, a, b) }
func without(a, b Op) reg.VecVirtual { return result(VPANDN, a, b) }
func addTo(set Mem, more Op)         { VMOVDQU(result(VPOR, set, more), set) }

func full() reg.VecVirtual {
	into := YMM()
	VPCMPEQD(reg.Y15, reg.Y15, into)
	return into
}

func load(from Mem) reg.VecVirtual {
	into := YMM()
	VMOVDQU(from, into)
	return into
}

// offsetOf reads a literal, and returns its offset in possible.
func offsetOf(lit Mem) reg.Register {
	offset := GP64()
	MOVL(lit, offset.As32())
	SHLQ(U8(lanesShift), offset)
	return offset
}

// repeat emits a loop that counts a register down. It must not start at 0.
func repeat(label string, times reg.Register, body func()) {
	Label(label)
	body()
	DECQ(times)
	JNZ(LabelRef(label))
}

func pointer(parameter string) Mem         { return Mem{Base: Load(Param(parameter), GP64())} }
func base(parameter string) Mem            { return Mem{Base: Load(Param(parameter).Base(), GP64())} }
func length(parameter string) reg.Register { return Load(Param(parameter).Len(), GP64()) }

func finish() {
	VZEROUPPER()
	RET()
}
