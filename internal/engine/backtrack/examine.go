package backtrack

// This file is the portable twin of asm/examine.go. The two apply the same
// rules in different orders, and so come to rest on the same board.

// examine propagates, and returns a verdict or the candidate to guess.
func (b *board) examine() choice {
	var open, pairs cellSet
	if !b.propagate() {
		return deadEnd
	}
	for band := range 3 {
		var once, twice, thrice uint32
		for digit := range b {
			word := b[digit][band]
			thrice |= twice & word
			twice |= once & word
			once |= word
		}
		open[band], pairs[band] = twice, twice&^thrice
	}
	if open == (cellSet{}) {
		return solved
	}
	if pairs == (cellSet{}) {
		return noPair
	}
	return b.busiest(&pairs, &open, &pairs)
}

// propagate applies singles and locked candidates until none is left. It
// returns false at a contradiction.
func (b *board) propagate() bool {
	var seen board // each digit as it was when last locked
	var decided cellSet
	for {
		if !b.nakedSingles(&decided) {
			return false
		}
		changed := false
		for digit := range b {
			now, before := &b[digit], &seen[digit]
			if now[0] == 0 {
				return false
			}
			if (now[0]^before[0])|(now[1]^before[1])|(now[2]^before[2]) == 0 {
				continue
			}
			changed, *before = true, *now
			if !now.lock() {
				return false
			}
			b.hiddenSingles(digit, &decided)
		}
		if !changed {
			return true
		}
	}
}

// nakedSingles clears a cell's last digit from the rest of its box. Rows and
// columns follow from that by locked candidates. It adds the cell to decided.
func (b *board) nakedSingles(decided *cellSet) bool {
	for band := range 3 {
		once, twice := countThree(b[0][band], b[1][band], b[2][band])
		middle, twiceInMiddle := countThree(b[3][band], b[4][band], b[5][band])
		last, twiceInLast := countThree(b[6][band], b[7][band], b[8][band])
		once, across := countThree(once, middle, last)
		if once != allCells {
			return false
		}
		fresh := allCells &^ (twice | twiceInMiddle | twiceInLast | across | decided[band])
		if fresh == 0 {
			continue
		}
		decided[band] |= fresh
		for digit := range b {
			// Of two in one box only the lower is kept, which empties the other.
			alone := b[digit][band] & fresh
			negated := guards - alone
			b[digit][band] &= fields(negated&guards) | negated&alone
		}
	}
	return true
}

// countThree returns the bits that are in at least one of the words, and two.
func countThree(a, b, c uint32) (once, twice uint32) { return a | b | c, a&b | (a|b)&c }

// hiddenSingles clears the other digits from a cell that is this digit's last
// in its box. Locked candidates reduce the last in a row or column to that.
func (b *board) hiddenSingles(digit int, decided *cellSet) {
	for band := range 3 {
		own := b[digit][band]
		if fresh := lastInBox(own) &^ decided[band]; fresh != 0 {
			for other := range b {
				b[other][band] &^= fresh
			}
			b[digit][band] = own
			decided[band] |= fresh
		}
	}
}

func lastInBox(word uint32) uint32 {
	return word &^ fields((word&(word-eachBox)+allCells)&guards)
}

// fields returns all cells of the boxes whose guard bits are given.
func fields(guard uint32) uint32 { return guard - guard>>9 }

// lock applies locked candidates to one digit. In a band the digit pairs the
// three boxes off with the three rows, and in a stack with the three columns.
// A box and a line can be paired only if the other two of each can: that is the
// permanent of a 2x2 minor, and all 27 of a kind are taken at once.
func (s *cellSet) lock() bool {
	rows := rowsOf(s[0]) | rowsOf(s[1])<<1 | rowsOf(s[2])<<2             // 10*box + 3*row + band
	columns := columnsOf(s[0]) | columnsOf(s[1])<<3 | columnsOf(s[2])<<6 // 10*box + 3*band + column
	turned := nextTriple(rows)
	rows = nextField(nextTriple(rows&nextField(turned) | turned&nextField(rows)))
	turned = nextBit(columns)
	columns = nextTriple(nextBit(columns&nextTriple(turned) | turned&nextTriple(columns)))
	s[0] &= spread(rows, columns)
	s[1] &= spread(rows>>1, columns>>3)
	s[2] &= spread(rows>>2, columns>>6)
	return min(s[0], s[1], s[2]) != 0
}

const (
	firstColumn = 0o111 * eachBox
	firstRow    = 0o007 * eachBox
)

func rowsOf(word uint32) uint32    { return (word | word>>1 | word>>2) & firstColumn }
func columnsOf(word uint32) uint32 { return (word | word>>3 | word>>6) & firstRow }

// spread returns the cells that lie in one of the rows and one of the columns.
func spread(rows, columns uint32) uint32 {
	return ((rows & firstColumn) * 0o007) & ((columns & firstRow) * 0o111)
}

// These rotate by one place: bits in their triple, triples in their field, and
// fields in the word.
func nextBit(w uint32) uint32    { return w>>1&(0o333*eachBox) | w<<2&(0o444*eachBox) }
func nextTriple(w uint32) uint32 { return w>>3&(0o077*eachBox) | w<<6&(0o700*eachBox) }
func nextField(w uint32) uint32  { return w>>10 | w<<20&allCells }
