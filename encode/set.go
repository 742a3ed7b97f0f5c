package encode

import (
	"iter"
	"math/bits"
	"slices"
)

// valueSet is a bit set of values. Value v has bit v-1.
type valueSet []uint64

func wordsFor(values int) int { return (values + 63) / 64 }

func (s valueSet) has(value int) bool { return s[(value-1)>>6]>>((value-1)&63)&1 != 0 }
func (s valueSet) add(value int)      { s[(value-1)>>6] |= 1 << ((value - 1) & 63) }
func (s valueSet) remove(value int)   { s[(value-1)>>6] &^= 1 << ((value - 1) & 63) }

func (s valueSet) size() int {
	size := 0
	for _, word := range s {
		size += bits.OnesCount64(word)
	}
	return size
}

// below counts the members that are less than value.
func (s valueSet) below(value int) int {
	word := (value - 1) >> 6
	return s[:word].size() + bits.OnesCount64(s[word]&(1<<((value-1)&63)-1))
}

// first returns the least member, or 0.
func (s valueSet) first() int {
	for i, word := range s {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word) + 1
		}
	}
	return 0
}

// last returns the greatest member, or 0.
func (s valueSet) last() int {
	for i, word := range slices.Backward(s) {
		if word != 0 {
			return i<<6 + bits.Len64(word)
		}
	}
	return 0
}

// all yields the members in order. The loop may remove them.
func (s valueSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word) + 1) {
					return
				}
			}
		}
	}
}

func setOf(values int, members ...int) valueSet {
	s := make(valueSet, wordsFor(values))
	for _, member := range members {
		s.add(member)
	}
	return s
}

func fullSet(values int) valueSet {
	s := setOf(values)
	for value := 1; value <= values; value++ {
		s.add(value)
	}
	return s
}
