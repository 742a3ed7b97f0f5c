package cube

import (
	"math/bits"

	"github.com/gridsat/gridsat/sat"
)

const (
	// probes is the number that run at once. More refute a cube sooner, and no
	// longer fit in the processor's cache.
	probes     = 512
	probeWords = probes / 64
)

// probeSet has a bit for each probe.
type probeSet [probeWords]uint64

var allProbes = new(probeSet).complement()

func (s *probeSet) add(probe int)    { s[probe/64] |= 1 << (probe % 64) }
func (s *probeSet) remove(probe int) { s[probe/64] &^= 1 << (probe % 64) }

func (s *probeSet) complement() (rest probeSet) {
	for w := range s {
		rest[w] = ^s[w]
	}
	return rest
}

// all yields the members in order.
func (s *probeSet) all(yield func(probe int) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(w*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// packed is a list of groups, each as its size and then its literals.
type packed []sat.Lit

func (p packed) all(yield func(group []sat.Lit) bool) {
	for len(p) > 0 {
		end := 1 + p[0]
		if !yield(p[1:end]) {
			return
		}
		p = p[end:]
	}
}

// counterBits lets a counter tell apart scores within 2,048 of each other.
const counterBits = 12

// counters has a number for each probe, as one set for each binary digit.
type counters [counterBits]probeSet

// increment adds one to the counters of one word of probes.
func (c *counters) increment(w int, carry uint64) {
	for digit := 0; carry != 0 && digit < counterBits; digit++ {
		c[digit][w], carry = c[digit][w]^carry, c[digit][w]&carry
	}
}

// above returns how far a probe's counter is above a base.
func (c *counters) above(base, probe int) int {
	count := 0
	for digit := range c {
		count |= int(c[digit][probe/64]>>(probe%64)&1) << digit
	}
	const unused = bits.UintSize - counterBits
	return (count - base) << unused >> unused
}

// kernels are the inner loops of lookahead. Each has a portable form below, and a
// twin in vector instructions. In all of them, possible has, for each literal, the
// probes in which it is not false.
type kernels struct {
	sweep     func(possible []probeSet, exactlyOne packed, consistent *probeSet)
	reset     func(possible []probeSet, open []sat.Lit, fresh *probeSet)
	chain     func(possible []probeSet, open []sat.Lit, live *probeSet, compatible *[probes]probeSet)
	exchange  func(rows *[probes]probeSet, distance int, mask uint64)
	tightness func(possible []probeSet, exactlyOne packed, sums *counters)
}

var portable = kernels{sweepExactlyOne, reset, chain, exchange, tightness}

func sweepExactlyOne(possible []probeSet, groups packed, consistent *probeSet) {
	sweep(possible, groups, consistent, 0, 0)
}

const always = ^uint64(0)

// sweep propagates each group once, in every probe, and takes from consistent the
// probes in which a group has no member left. If mayBeEmpty is [always], the groups
// say only "at most one"; if mayBeMany is, only "at least one".
//
// It does not look for two true members. They soon empty some other group, and
// an overlooked conflict costs only time.
func sweep(possible []probeSet, groups packed, consistent *probeSet, mayBeEmpty, mayBeMany uint64) {
	for group := range groups.all {
		for w := range probeWords {
			one, two, vacant := mayBeEmpty, mayBeEmpty, always
			for _, lit := range group {
				two |= one & possible[lit][w]
				one |= possible[lit][w]
				vacant &= possible[lit.Not()][w]
			}
			consistent[w] &= one
			vacant |= mayBeMany
			for _, lit := range group {
				yes, no := &possible[lit][w], &possible[lit.Not()][w]
				*yes, *no = *yes&(vacant|^*no), *no&(two|^*yes)
			}
		}
	}
}

// reset makes the fresh probes forget what they knew of the open variables.
func reset(possible []probeSet, open []sat.Lit, fresh *probeSet) {
	for _, lit := range open {
		yes, no := &possible[lit], &possible[lit.Not()]
		for w, word := range fresh {
			yes[w] |= word
			no[w] |= word
		}
	}
}

// chain narrows the row of each live probe to the probes that allow every open
// literal that it made true.
func chain(possible []probeSet, open []sat.Lit, live *probeSet, compatible *[probes]probeSet) {
	for _, lit := range open {
		allowing := &possible[lit]
		for w, word := range &possible[lit.Not()] {
			for forcing := live[w] &^ word; forcing != 0; forcing &= forcing - 1 {
				row := &compatible[w*64+bits.TrailingZeros64(forcing)]
				for i := range row {
					row[i] &= allowing[i]
				}
			}
		}
	}
}

// exchange is one step of a transposition. In each pair of rows that lie a distance
// apart, the second's bits under the mask change places with the first's other bits.
func exchange(rows *[probes]probeSet, distance int, mask uint64) {
	for i := 0; i < probes; i = (i + distance + 1) &^ distance {
		first, second := &rows[i], &rows[i+distance]
		for w := range probeWords {
			differing := (first[w]>>distance ^ second[w]) & mask
			first[w] ^= differing << distance
			second[w] ^= differing
		}
	}
}

// tightness counts, for each probe, the groups that have exactly two members left,
// and then the groups of four or more that have come down to three or fewer.
func tightness(possible []probeSet, groups packed, sums *counters) {
	for group := range groups.all {
		for w := range probeWords {
			var one, two, three, four uint64
			for _, lit := range group {
				member := possible[lit][w]
				four |= three & member
				three |= two & member
				two |= one & member
				one |= member
			}
			sums.increment(w, two&^three)
			if len(group) > 3 {
				sums.increment(w, ^four)
			}
		}
	}
}
