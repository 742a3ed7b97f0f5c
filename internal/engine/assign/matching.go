package assign

import (
	"math"
	"slices"
)

// matching solves assignment problems by shortest augmenting paths (the Hungarian
// method), in time that grows with the cube of their size.
type matching struct {
	size int
	// cost has a row for each destination and a column for each origin. A train that
	// cannot run costs infinity.
	cost []float64
	// After solve, no cost is below the sum of its two prices, and those that were
	// chosen equal it.
	toPrice, fromPrice []float64
	// destination has the match of each origin.
	destination []int

	distance []float64
	previous []int
	reached  []bool
}

// reset makes room for a problem in which no train can run yet.
func (m *matching) reset(size int) {
	m.size = size
	m.cost = filled(m.cost, size*size, math.Inf(1))
	m.toPrice, m.fromPrice = filled(m.toPrice, size, 0), filled(m.fromPrice, size, 0)
	m.destination = filled(m.destination, size, -1)
}

func filled[T any](list []T, length int, value T) []T {
	list = slices.Grow(list[:0], length)[:length]
	for i := range list {
		list[i] = value
	}
	return list
}

// solve finds the cheapest perfect matching, and reports whether there is one.
func (m *matching) solve() bool {
	for to := range m.size {
		if !m.augment(to) {
			return false
		}
	}
	return true
}

// augment matches one more destination, along the path of least reduced cost that ends
// in a free origin. It is Dijkstra's search, with the prices as potentials.
func (m *matching) augment(start int) bool {
	m.distance, m.previous, m.reached = filled(m.distance, m.size, math.Inf(1)), filled(m.previous, m.size, -1), filled(m.reached, m.size, false)
	last, length := -1, 0.0
	for to := start; to >= 0; to = m.destination[last] {
		nearest, least, base := -1, math.Inf(1), length-m.toPrice[to]
		for from, cost := range m.cost[to*m.size:][:m.size] {
			if m.reached[from] {
				continue
			}
			if through := base + cost - m.fromPrice[from]; through < m.distance[from] {
				m.distance[from], m.previous[from] = through, last
			}
			// Among ties, a free origin ends the search at once.
			if m.distance[from] < least || m.distance[from] == least && m.destination[from] < 0 {
				nearest, least = from, m.distance[from]
			}
		}
		if math.IsInf(least, 1) {
			return false
		}
		last, length, m.reached[nearest] = nearest, least, true
	}
	m.toPrice[start] += length
	for from, reached := range m.reached {
		if reached && from != last {
			m.toPrice[m.destination[from]] += length - m.distance[from]
			m.fromPrice[from] -= length - m.distance[from]
		}
	}
	for ; m.previous[last] >= 0; last = m.previous[last] {
		m.destination[last] = m.destination[m.previous[last]]
	}
	m.destination[last] = start
	return true
}
