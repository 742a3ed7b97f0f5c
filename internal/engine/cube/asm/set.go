package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	halfBytes = 32
	setShift  = 6
	setBytes  = 1 << setShift
)

// set is a probeSet in two registers. Each method emits its instructions.
type set [2]reg.VecVirtual

func newSet(emit func(half int, into reg.VecVirtual)) (s set) {
	for half := range s {
		s[half] = YMM()
		emit(half, s[half])
	}
	return s
}

func empty() set { return newSet(func(_ int, r reg.VecVirtual) { VPXOR(reg.Y15, reg.Y15, r) }) }
func full() set  { return newSet(func(_ int, r reg.VecVirtual) { VPCMPEQD(reg.Y15, reg.Y15, r) }) }

func load(from Mem) set {
	return newSet(func(half int, r reg.VecVirtual) { VMOVDQU(from.Offset(half*halfBytes), r) })
}

func broadcast(word reg.Register) set {
	low := XMM()
	VMOVQ(word, low)
	return newSet(func(_ int, r reg.VecVirtual) { VPBROADCASTQ(low, r) })
}

func (s set) store(to Mem) {
	for half := range s {
		VMOVDQU(s[half], to.Offset(half*halfBytes))
	}
}

func (s set) combined(instruction func(Op, Op, Op), other set) set {
	return newSet(func(half int, r reg.VecVirtual) { instruction(s[half], other[half], r) })
}

func (s set) and(other set) set     { return s.combined(VPAND, other) }
func (s set) xor(other set) set     { return s.combined(VPXOR, other) }
func (s set) without(other set) set { return s.combined(VPANDN, other) }

func (s set) shifted(instruction func(...Op), by reg.Register) set {
	return newSet(func(half int, r reg.VecVirtual) { instruction(by, s[half], r) })
}

// unite and intersect change the set in place, as a loop needs.
func (s set) unite(other set)     { s.update(VPOR, other) }
func (s set) intersect(other set) { s.update(VPAND, other) }

func (s set) update(instruction func(Op, Op, Op), other set) {
	for half := range s {
		instruction(other[half], s[half], s[half])
	}
}

func pointer(parameter string) Mem { return Mem{Base: Load(Param(parameter), GP64())} }
func base(parameter string) Mem    { return Mem{Base: Load(Param(parameter).Base(), GP64())} }

func finish() {
	VZEROUPPER()
	RET()
}

// list is literals in memory.
type list struct {
	start  Mem
	length reg.Register
}

const litBytes = 4

func literals(parameter string) list {
	return list{base(parameter), Load(Param(parameter).Len(), GP64())}
}

// each loops over a list that is not empty. body gets the places, in possible, of
// the literal and of its negation.
func (l list) each(label string, possible Mem, body func(yes, no Mem)) {
	i, yes, no := GP64(), GP64(), GP64()
	XORQ(i, i)
	Label(label)
	MOVL(l.start.Idx(i, litBytes), yes.As32())
	SHLQ(U8(setShift), yes)
	MOVQ(yes, no)
	XORQ(U8(setBytes), no)
	body(possible.Idx(yes, 1), possible.Idx(no, 1))
	INCQ(i)
	CMPQ(i, l.length)
	JB(LabelRef(label))
}

// eachOfAny is each for a list that may be empty.
func (l list) eachOfAny(possible Mem, body func(yes, no Mem)) {
	TESTQ(l.length, l.length)
	JZ(LabelRef("done"))
	l.each("literal", possible, body)
	Label("done")
}

// eachGroup loops over the parameter "groups", which is packed.
func eachGroup(body func(members list)) {
	groups, end, size := literals("groups"), GP64(), GP64()
	LEAQ(groups.start.Idx(groups.length, litBytes), end)
	Label("group")
	CMPQ(groups.start.Base, end)
	JAE(LabelRef("done"))
	MOVL(groups.start, size.As32())
	members := list{groups.start.Offset(litBytes), size}
	body(members)
	LEAQ(members.start.Idx(size, litBytes), groups.start.Base)
	JMP(LabelRef("group"))
	Label("done")
}

// eachBit loops over the bits of a word that has just set the flags, and clears them.
// body gets the bit's number times setBytes.
func eachBit(id int, word reg.Register, body func(offset reg.Register)) {
	again, done := fmt.Sprint("bit", id), fmt.Sprint("noBit", id)
	JZ(LabelRef(done))
	Label(again)
	offset := GP64()
	TZCNTQ(word, offset)
	SHLQ(U8(setShift), offset)
	body(offset)
	BLSRQ(word, word)
	JNZ(LabelRef(again))
	Label(done)
}
