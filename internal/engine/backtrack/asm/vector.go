package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vector is eight words in a register. Each function here emits an instruction
// that leaves its operands alone, so that vector code reads as expressions.
// Only a second operand may be a constant.
type vector = reg.VecVirtual

func emit(instruction func(...Op), operands ...Op) vector {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

// emit3 is emit for the instructions that have no AVX-512 forms.
func emit3(instruction func(Op, Op, Op), a, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

func and(a vector, b Op) vector      { return emit3(VPAND, a, b) }
func or(a vector, b Op) vector       { return emit3(VPOR, a, b) }
func xor(a vector, b Op) vector      { return emit3(VPXOR, a, b) }
func without(a Op, b vector) vector  { return emit3(VPANDN, b, a) }
func add(a vector, b Op) vector      { return emit(VPADDD, b, a) }
func subtract(a vector, b Op) vector { return emit(VPSUBD, b, a) }
func times(a vector, b Op) vector    { return emit(VPMULLD, b, a) }
func least(a vector, b Op) vector    { return emit(VPMINUD, b, a) }
func equal(a vector, b Op) vector    { return emit(VPCMPEQD, b, a) }
func load(from Mem) vector           { return emit(func(o ...Op) { VMOVDQU(o[0], o[1]) }, from) }

func left(a vector, by int) vector {
	if by == 0 {
		return a
	}
	return emit(VPSLLD, U8(by), a)
}

func right(a vector, by int) vector {
	if by == 0 {
		return a
	}
	return emit(VPSRLD, U8(by), a)
}

func selector(i, j, k, l int) U8 { return U8(i | j<<2 | k<<4 | l<<6) }

// pick takes words i, j, k and l of each half.
func pick(a vector, i, j, k, l int) vector { return emit(VPSHUFD, selector(i, j, k, l), a) }

// mix takes words i and j of a, then k and l of b, in each half.
func mix(a vector, i, j int, b vector, k, l int) vector {
	return emit(VSHUFPS, selector(i, j, k, l), b, a)
}

// zipLow and zipHigh alternate two words of a with the same two of b, in each half.
func zipLow(a, b vector) vector  { return emit(VPUNPCKLDQ, b, a) }
func zipHigh(a, b vector) vector { return emit(VPUNPCKHDQ, b, a) }

func swapHalves(a vector) vector {
	result := YMM()
	VPERM2I128(U8(1), a, a, result)
	return result
}

var constants = map[[4]uint32]Mem{}

// words returns a constant that has these words in each half.
func words(w [4]uint32) Mem {
	if _, known := constants[w]; !known {
		constants[w] = GLOBL(fmt.Sprintf("constant%d", len(constants)), RODATA|NOPTR)
		for i := range 4 {
			DATA(8*i, U64(uint64(w[2*i%4])|uint64(w[2*i%4+1])<<32))
		}
	}
	return constants[w]
}

// inBoxes returns a constant that has this field in every box of every word.
func inBoxes(field uint32) Mem { return each(field * (1 | 1<<10 | 1<<20)) }

func each(word uint32) Mem { return words([4]uint32{word, word, word, word}) }
