package lookahead

import (
	"math/bits"
	"slices"
)

const (
	// setSize is the number of bits in a vector register.
	setSize  = 256
	setWords = setSize / 64
)

// set has a bit for each of setSize consecutive candidates.
type set [setWords]uint64

var fullSet = set{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

func setsFor(size int) int { return (size + setSize - 1) / setSize }

// bitset is a set of any size.
type bitset []set

// cleared and filled return a bitset of a size, in the memory of this one if that will do.
func (b bitset) cleared(size int) bitset {
	b = resized(b, setsFor(size))
	clear(b)
	return b
}

func (b bitset) filled(size int) bitset {
	b = b.cleared(size)
	for i := 0; i < size; i += 64 {
		*b.word(i) = ^uint64(0) >> max(0, i+64-size)
	}
	return b
}

func (b bitset) word(i int) *uint64 { return &b[uint(i)/setSize][uint(i)/64%setWords] }
func (b bitset) has(i int) bool     { return *b.word(i)>>(uint(i)%64)&1 == 1 }
func (b bitset) add(i int)          { *b.word(i) |= 1 << (uint(i) % 64) }
func (b bitset) remove(i int)       { *b.word(i) &^= 1 << (uint(i) % 64) }

func (b bitset) subtract(other bitset) {
	for i := range b {
		for w := range setWords {
			b[i][w] &^= other[i][w]
		}
	}
}

func (b bitset) count() (count int) {
	for i := range b {
		for _, word := range &b[i] {
			count += bits.OnesCount64(word)
		}
	}
	return count
}

// all yields the members in order.
func (b bitset) all(yield func(i int) bool) {
	for start := 0; start < len(b)*setSize; start += 64 {
		for word := *b.word(start); word != 0; word &= word - 1 {
			if !yield(start + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// matrix has a bit for each two candidates, which is set while they may hold together.
//
// It is stored in strips of setSize columns. The kernels work on one strip at a time,
// which about fits in the processor's first cache.
type matrix struct {
	strips int
	sets   []set
}

// block is a square of the matrix.
type block [setSize]set

// resize leaves the bits undefined.
func (m *matrix) resize(size int) {
	m.strips = setsFor(size)
	m.sets = resized(m.sets, m.strips*m.height())
}

// fill makes a matrix in which every two candidates may hold together.
func (m *matrix) fill(size int) {
	m.resize(size)
	for i := range m.sets {
		m.sets[i] = fullSet
	}
}

func (m *matrix) height() int { return m.strips * setSize }

// strip has a set for each row.
func (m *matrix) strip(s int) []set { return m.sets[s*m.height() : (s+1)*m.height()] }

// block returns the part of a strip whose rows are the candidates of another strip.
func (m *matrix) block(rows, columns int) *block { return (*block)(m.strip(columns)[rows*setSize:]) }

// separate records that two candidates cannot hold together.
func (m *matrix) separate(x, y candidate) {
	bitset(m.strip(int(y) / setSize)[x:]).remove(int(y) % setSize)
	bitset(m.strip(int(x) / setSize)[y:]).remove(int(x) % setSize)
}

// packed is a list of groups, each as its size and then its members.
type packed []candidate

func (p packed) add(members ...candidate) packed {
	return append(append(p, candidate(len(members))), members...)
}

func (p packed) all(yield func(group []candidate) bool) {
	for len(p) > 0 {
		end := 1 + int(p[0])
		if !yield(p[1:end]) {
			return
		}
		p = p[end:]
	}
}

// resized returns a slice of a length, whose elements are undefined.
func resized[S ~[]E, E any](s S, length int) S { return slices.Grow(s[:0], length)[:length] }

// oneIf lets a loop filter without a branch, which the processor could not predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
