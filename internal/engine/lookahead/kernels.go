package lookahead

import "math/bits"

// kernels are the inner loops. Each has a portable form below, and a twin in vector
// instructions. In all of them, rows is one strip of the matrix.
type kernels struct {
	scan       func(rows, forced []set, groups packed, possible *set)
	sift       func(forced, linked []set, possible *set, places []uint16) int
	takeLinks  func(forced []set, first candidate, places []uint16, links []link) int
	chain      func(rows []set, links []link)
	transposed func(from, into, scratch *block)
	tightness  func(rows []set, groups packed, sums *counters)
}

var portable = kernels{scan, sift, takeLinks, chain, transposed, tightness}

// scan looks at each group in every probe. It takes from possible the probes that allow
// no member, and adds to forced[x] those that allow only x.
func scan(rows, forced []set, groups packed, possible *set) {
	for group := range groups.all {
		for w := range setWords {
			var one, two uint64
			for _, x := range group {
				two |= one & rows[x][w]
				one |= rows[x][w]
			}
			possible[w] &= one
			if single := one &^ two; single != 0 {
				for _, x := range group {
					forced[x][w] |= rows[x][w] & single
				}
			}
		}
	}
}

// sift leaves in forced only the possible probes that are new to linked, and adds them to it. It
// lists the words of forced that have any, and returns their number. places has room for all.
func sift(forced, linked []set, possible *set, places []uint16) (count int) {
	for x := range forced {
		for w := range setWords {
			fresh := forced[x][w] & possible[w] &^ linked[x][w]
			forced[x][w] = fresh
			linked[x][w] |= fresh
			places[count] = uint16(x*setWords + w)
			count += oneIf(fresh != 0)
		}
	}
	return count
}

// link says that a probe forces a candidate.
type link struct{ probe, forced candidate }

// takeLinks turns one bit of each listed word into a link, and clears it. first is the strip's
// first probe. It goes on to list only the words that have more, and returns their number.
// A loop over all bits of a word would end where the processor cannot predict.
func takeLinks(forced []set, first candidate, places []uint16, links []link) (left int) {
	for i, place := range places {
		x, w := candidate(place/setWords), candidate(place%setWords)
		word := &forced[x][w]
		links[i] = link{first + w*64 + candidate(bits.TrailingZeros64(*word)), x}
		*word &= *word - 1
		places[left] = place
		left += oneIf(*word != 0)
	}
	return left
}

// chain makes each link's probe rule out all that its forced candidate does.
func chain(rows []set, links []link) {
	for _, l := range links {
		probe, forced := &rows[l.probe], &rows[l.forced]
		probe[0] &= forced[0]
		probe[1] &= forced[1]
		probe[2] &= forced[2]
		probe[3] &= forced[3]
	}
}

// transposed intersects into with the transposition of from, which may be the same block.
func transposed(from, into, scratch *block) {
	// First within each square of 64 by 64 bits: two opposite quarters change places,
	// and then those of each quarter, and so on.
	*scratch = *from
	mask := ^uint64(0)
	for distance := 32; distance > 0; distance /= 2 {
		mask ^= mask << distance
		for i := 0; i < setSize; i = (i + distance + 1) &^ distance {
			first, second := &scratch[i], &scratch[i+distance]
			for w := range setWords {
				changed := (first[w]>>distance ^ second[w]) & mask
				first[w] ^= changed << distance
				second[w] ^= changed
			}
		}
	}
	for i := range into {
		for w := range setWords {
			into[i][w] &= scratch[w*64+i%64][i/64]
		}
	}
}

// counterBits lets a counter tell apart numbers within 512 of each other.
const counterBits = 10

// counters has a number for each probe of a strip, as one set for each binary digit.
type counters [counterBits]set

// increment adds one to the counters of one word of probes.
func (c *counters) increment(w int, carry uint64) {
	for digit := 0; carry != 0 && digit < counterBits; digit++ {
		c[digit][w], carry = c[digit][w]^carry, c[digit][w]&carry
	}
}

// above returns how far a probe's counter is above a base.
func (c *counters) above(base int, probe candidate) int {
	count := 0
	for digit := range c {
		count |= int(c[digit][probe/64%setWords]>>(probe%64)&1) << digit
	}
	const half = 1 << (counterBits - 1)
	return (count-base+half)&(2*half-1) - half
}

// tightness counts, for each probe, the groups that have exactly two members left,
// and then the groups of four or more that have come down to three or fewer.
func tightness(rows []set, groups packed, sums *counters) {
	for group := range groups.all {
		for w := range setWords {
			var one, two, three, four uint64
			for _, x := range group {
				member := rows[x][w]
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
