package grid

// quickSide is the largest side whose values fit the bits of a word, beside 0.
const quickSide = 63

// plainlyFilled reports whether the shape is plain and small, and g, which must
// be of its size, keeps to the givens and the houses. It is many times faster than
// the checks that can say what is wrong, which counts when puzzles come by the million.
func (p *Puzzle) plainlyFilled(g Grid) bool {
	if !p.Plain() || p.Values > quickSide {
		return false
	}
	// A house has as many cells as values, so it is right if it lacks none.
	side, box := p.Values, p.Box
	if box == (Box{}) {
		box = Box{1, side}
	}
	all := uint64(1)<<(side+1) - 2
	var columns, band [quickSide]uint64
	faults, rowsLeft := uint64(0), box.Rows
	for row, values := range g {
		givens, held := p.Givens[row][:len(values)], uint64(0)
		for column, value := range values {
			bit := uint64(1) << uint(value)
			held |= bit
			band[column] |= bit
			faults |= uint64(givens[column] * (givens[column] - value))
		}
		faults |= held ^ all
		if rowsLeft--; rowsLeft > 0 {
			continue
		}
		for left := 0; left < side; left += box.Columns {
			held = 0
			for column := left; column < left+box.Columns; column++ {
				held |= band[column]
				columns[column] |= band[column]
				band[column] = 0
			}
			faults |= held ^ all
		}
		rowsLeft = box.Rows
	}
	for _, held := range columns[:side] {
		faults |= held ^ all
	}
	return faults == 0
}
