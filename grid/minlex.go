package grid

import (
	"math"
)

const (
	// minlexSide is the largest side that has a canonical form here. A row's key has
	// four bits for each cell.
	minlexSide = 9
	keyBits    = 4
	// unnamed is the label of a value that has not appeared yet. It will get the next
	// number, so it sorts after every label in use.
	unnamed = 1<<keyBits - 1
	// mostStacks is that of an 8x8 with upright boxes.
	mostStacks = 4
)

// minlex finds the arrangement of a grid that reads lowest, a row at a time. It keeps
// every arrangement that gives the lowest rows so far. These stay few, since the
// order of columns that have been blank in all of those rows is left undecided.
type minlex struct {
	side int
	box  Box
	// grids has the givens, and their transpose.
	grids [2][minlexSide][minlexSide]uint8

	best, next []arrangement
	winners    []extension
}

// arrangement is a way to lay out the first rows.
type arrangement struct {
	transposed uint8
	// rows and columns give the old line at each new place.
	rows, columns [minlexSide]uint8
	usedRows      uint16
	// The first tiedStacks stacks, and the first tied[s] columns of stack s, are blank
	// so far. Their order is not yet decided.
	tiedStacks uint8
	tied       [mostStacks]uint8
	// labels has the new name of each value, and named counts those that have one.
	labels [minlexSide + 1]uint8
	named  uint8
}

// extension is a row that may follow one of the best arrangements.
type extension struct{ arrangement, row int }

// search returns an arrangement that reads lowest. No value may repeat in a line.
func (m *minlex) search() arrangement {
	start := arrangement{tiedStacks: uint8(m.side / m.box.Columns)}
	for i := range m.side {
		start.columns[i], start.labels[i+1] = uint8(i), unnamed
		start.tied[i/m.box.Columns]++
	}
	m.best = append(m.best[:0], start)
	if m.box.Rows == m.box.Columns {
		start.transposed = 1
		m.best = append(m.best, start)
	}
	for place := range m.side {
		lowest := m.findWinners(place)
		m.next = m.next[:0]
		for _, winner := range m.winners {
			a := m.best[winner.arrangement]
			a.rows[place] = uint8(winner.row)
			a.usedRows |= 1 << winner.row
			m.orderStacks(a, &m.grids[a.transposed][winner.row], 0, lowest)
		}
		m.best, m.next = m.next, m.best
	}
	return m.best[0]
}

// findWinners lists the extensions that give the lowest row at a place, and returns its key.
func (m *minlex) findWinners(place int) uint64 {
	lowest := uint64(math.MaxUint64)
	for i := range m.best {
		a := &m.best[i]
		// A band is finished before the next is begun.
		first, end := 0, m.side
		if place%m.box.Rows != 0 {
			first = int(a.rows[place-1]) / m.box.Rows * m.box.Rows
			end = first + m.box.Rows
		}
		for row := first; row < end; row++ {
			if a.usedRows&(1<<row) != 0 {
				continue
			}
			key := m.rowKey(a, &m.grids[a.transposed][row])
			if key < lowest {
				lowest, m.winners = key, m.winners[:0]
			}
			if key == lowest {
				m.winners = append(m.winners, extension{i, row})
			}
		}
	}
	return lowest
}

// rowKey is the lowest that a row can read, with the tied columns and stacks sorted.
func (m *minlex) rowKey(a *arrangement, row *[minlexSide]uint8) (key uint64) {
	var stacks [mostStacks]uint64
	count := m.side / m.box.Columns
	for stack := range count {
		stacks[stack] = m.stackKey(a, row, stack)
	}
	sortFew(stacks[:a.tiedStacks])
	for _, stack := range stacks[:count] {
		key = key<<(keyBits*m.box.Columns) | stack
	}
	return key
}

func (m *minlex) stackKey(a *arrangement, row *[minlexSide]uint8, stack int) (key uint64) {
	var scratch [minlexSide]uint8
	labels := scratch[:m.box.Columns]
	for i, column := range a.columns[stack*len(labels):][:len(labels)] {
		labels[i] = a.labels[row[column]]
	}
	sortFew(labels[:a.tied[stack]])
	for _, label := range labels {
		key = key<<keyBits | uint64(label)
	}
	return key
}

// sortFew is several times faster than slices.Sort on two or three items.
func sortFew[T uint8 | uint64](items []T) {
	for i := 1; i < len(items); i++ {
		for j := i; j > 0; j-- {
			items[j-1], items[j] = min(items[j-1], items[j]), max(items[j-1], items[j])
		}
	}
}

// part returns the key of some cells of a row, from the row's key.
func (m *minlex) part(key uint64, first, count int) uint64 {
	return key >> (keyBits * (m.side - first - count)) & (1<<(keyBits*count) - 1)
}

// orderStacks tries each order of the tied stacks, from a place on, in which the row
// can read as its key. Those that are still blank stay tied.
func (m *minlex) orderStacks(a arrangement, row *[minlexSide]uint8, place int, key uint64) {
	width := m.box.Columns
	if place == int(a.tiedStacks) {
		for a.tiedStacks > 0 && m.part(key, 0, int(a.tiedStacks)*width) != 0 {
			a.tiedStacks--
		}
		m.orderColumns(a, row, 0, key)
		return
	}
	wanted := m.part(key, place*width, width)
	for stack := place; stack < int(a.tiedStacks); stack++ {
		if m.stackKey(&a, row, stack) != wanted {
			continue
		}
		swapped := a
		for i := range width {
			swapped.columns[place*width+i], swapped.columns[stack*width+i] = a.columns[stack*width+i], a.columns[place*width+i]
		}
		m.orderStacks(swapped, row, place+1, key)
		if wanted == 0 {
			return
		}
	}
}

// orderColumns decides the place of each tied column that the row fills, from a stack
// on. It takes them from the right, where they belong. Only values without a label
// leave a choice.
func (m *minlex) orderColumns(a arrangement, row *[minlexSide]uint8, stack int, key uint64) {
	for ; stack*m.box.Columns < m.side; stack++ {
		first := stack * m.box.Columns
		last := first + int(a.tied[stack]) - 1
		if last < first || m.part(key, last, 1) == 0 {
			continue
		}
		a.tied[stack]--
		for place := first; place <= last; place++ {
			if uint64(a.labels[row[a.columns[place]]]) == m.part(key, last, 1) {
				swapped := a
				swapped.columns[place], swapped.columns[last] = a.columns[last], a.columns[place]
				m.orderColumns(swapped, row, stack, key)
			}
		}
		return
	}
	for _, column := range a.columns[:m.side] {
		a.name(row[column])
	}
	m.next = append(m.next, a)
}

// name gives a value the next label, unless it has one.
func (a *arrangement) name(value uint8) {
	if a.labels[value] == unnamed {
		a.named++
		a.labels[value] = a.named
	}
}

// load takes the givens, and reports false if a value repeats in a row or a column.
func (m *minlex) load(givens Grid) bool {
	var inColumns [minlexSide]uint16
	var repeats uint16
	for row, values := range givens {
		var inRow uint16
		for column, value := range values {
			m.grids[0][row][column], m.grids[1][column][row] = uint8(value), uint8(value)
			bit := uint16(1) << value
			repeats |= (inRow | inColumns[column]) & bit
			inRow |= bit
			inColumns[column] |= bit
		}
	}
	const blank = 1
	return repeats&^blank == 0
}

// apply lays a grid out in an arrangement.
func (a arrangement) apply(g Grid) Grid {
	side := len(g)
	for value := range side {
		a.name(uint8(value + 1))
	}
	moved := NewGrid(side, side)
	for row, values := range moved {
		for column := range values {
			from := Cell{int(a.rows[row]), int(a.columns[column])}
			if a.transposed == 1 {
				from = Cell{from.Column, from.Row}
			}
			values[column] = int(a.labels[g.At(from)])
		}
	}
	return moved
}
