package backtrack

import "math/bits"

// What a peer adds to the score of a cell. The scores cut the guesses on hard
// puzzles to a third of those that the first cell with two candidates takes,
// and matter little within a factor of two.
const (
	openWeight   = 2 // it is open
	sharedWeight = 1 // it loses a digit on one of the branches
	forcedWeight = 4 // and is then left with a single
)

// busiest picks among the cells the one that acts most on its peers, the last
// of equals, and returns its lowest digit.
func (b *board) busiest(cells, open, pairs *cellSet) choice {
	best, most := deadEnd, 0
	for band := range 3 {
		for word := cells[band]; word != 0; word &= word - 1 {
			position := 32*band + bits.TrailingZeros32(word)
			near, marks := &peers[position], b.marks(position)
			nearPairs := cellSet{near[0] & pairs[0], near[1] & pairs[1], near[2] & pairs[2]}
			score := openWeight * near.common(open)
			for rest := marks; rest != 0; rest &= rest - 1 {
				holding := &b[bits.TrailingZeros(rest)]
				score += sharedWeight*near.common(holding) + forcedWeight*nearPairs.common(holding)
			}
			if score >= most {
				best, most = candidate(position, bits.TrailingZeros(marks)), score
			}
		}
	}
	return best
}

// common counts the cells that are in both sets.
func (s *cellSet) common(t *cellSet) int {
	return bits.OnesCount64(uint64(s[0]&t[0])|uint64(s[1]&t[1])<<32) + bits.OnesCount32(s[2]&t[2])
}

// marks returns the digits that a cell may hold.
func (b *board) marks(position int) uint {
	var marks uint
	for digit := 8; digit >= 0; digit-- {
		marks = 2*marks + uint(b[digit][position>>5&3]>>(position&31)&1)
	}
	return marks
}

// withoutPair chooses where no cell has just two candidates: the busiest with
// three, or else the scarcest place of any kind.
func (b *board) withoutPair() choice {
	var open, triples cellSet
	for band := range 3 {
		var once, twice, thrice, more uint32
		for digit := range b {
			word := b[digit][band]
			once, twice, thrice, more = once|word, twice|once&word, thrice|twice&word, more|thrice&word
		}
		open[band], triples[band] = twice, thrice&^more
	}
	if triples != (cellSet{}) {
		return b.busiest(&triples, &open, &cellSet{})
	}
	return b.scarcest()
}

// scarcest picks a candidate from the open cell, or the open digit of a box,
// that has the fewest.
func (b *board) scarcest() choice {
	best, fewest := deadEnd, 10
	for _, position := range positionOf {
		marks := b.marks(int(position))
		if n := bits.OnesCount(marks); n > 1 && n < fewest {
			best, fewest = candidate(int(position), bits.TrailingZeros(marks)), n
		}
	}
	for digit := range b {
		for box := range 9 {
			corner := 32*(box/3) + 10*(box%3)
			places := b[digit][box/3] >> (corner % 32) & 0o777
			if n := bits.OnesCount32(places); n > 1 && n < fewest {
				best, fewest = candidate(corner+bits.TrailingZeros32(places), digit), n
			}
		}
	}
	return best
}
