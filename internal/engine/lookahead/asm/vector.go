package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// set is a set of ../bits.go in a register. The functions on it emit their instructions.
type set = reg.VecVirtual

// result returns a new register with what an instruction makes of two operands.
func result(instruction func(...Op), a, b Op) set {
	into := YMM()
	instruction(a, b, into)
	return into
}

// binary lets result take an instruction that has only one form.
func binary(instruction func(Op, Op, Op)) func(...Op) {
	return func(operands ...Op) { instruction(operands[0], operands[1], operands[2]) }
}

func empty() set                { return result(binary(VPXOR), reg.Y15, reg.Y15) }
func and(a Op, b set) set       { return result(binary(VPAND), a, b) }
func or(a Op, b set) set        { return result(binary(VPOR), a, b) }
func xor(a Op, b set) set       { return result(binary(VPXOR), a, b) }
func without(a Op, b set) set   { return result(binary(VPANDN), a, b) }
func left(a set, by uint8) set  { return result(VPSLLQ, U8(by), a) }
func right(a set, by uint8) set { return result(VPSRLQ, U8(by), a) }

// unite and intersect change a set in place, as a loop needs.
func unite(s set, other Op)     { VPOR(other, s, s) }
func intersect(s set, other Op) { VPAND(other, s, s) }

func load(from Mem) set {
	into := YMM()
	VMOVDQU(from, into)
	return into
}

func store(s set, to Mem) { VMOVDQU(s, to) }

func constant(value uint64) reg.Register {
	word := GP64()
	MOVQ(U64(value), word)
	return word
}

// repeated returns a set with the same value in each word.
func repeated(value uint64) set {
	low, into := XMM(), YMM()
	VMOVQ(constant(value), low)
	VPBROADCASTQ(low, into)
	return into
}

func pointer(parameter string) Mem { return Mem{Base: Load(Param(parameter), GP64())} }
func base(parameter string) Mem    { return Mem{Base: Load(Param(parameter).Base(), GP64())} }

func finish() {
	VZEROUPPER()
	RET()
}

// rowOf reads a candidate, and returns the offset of its row in a strip.
func rowOf(candidate Mem) reg.Register {
	offset := GP64()
	MOVWQZX(candidate, offset)
	SHLQ(U8(setShift), offset)
	return offset
}

// count loops over the offsets from 0 to just under end, which is not 0.
func count(label string, end Op, step int, body func(offset reg.Register)) {
	offset := GP64()
	XORQ(offset, offset)
	Label(label)
	body(offset)
	ADDQ(U32(step), offset)
	CMPQ(offset, end)
	JB(LabelRef(label))
}

// each loops over a parameter that is a slice. body must move at to the next element.
func each(parameter string, elementBytes int, body func(at Mem)) {
	at, end := base(parameter), Load(Param(parameter).Len(), GP64())
	IMUL3Q(U32(elementBytes), end, end)
	ADDQ(at.Base, end)
	JMP(LabelRef("more"))
	Label("element")
	body(at)
	Label("more")
	CMPQ(at.Base, end)
	JB(LabelRef("element"))
}

// group is one of a packed list, and is not empty.
type group struct {
	members Mem
	size    reg.Register
}

// eachGroup loops over the parameter "groups".
func eachGroup(body func(group)) {
	each("groups", candidateBytes, func(at Mem) {
		g := group{at.Offset(candidateBytes), GP64()}
		MOVWQZX(at, g.size)
		body(g)
		LEAQ(g.members.Idx(g.size, candidateBytes), at.Base)
	})
}

// eachRow gives body the offset of each member's row.
func (g group) eachRow(label string, body func(row reg.Register)) {
	count(label, g.size, 1, func(i reg.Register) { body(rowOf(g.members.Idx(i, candidateBytes))) })
}
