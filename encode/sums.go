package encode

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// cellSum says that the values of open cells, each times its weight, add up to a
// total from least to most. The cells are indices, in rising order.
type cellSum struct {
	terms       []cellTerm
	least, most int
}

type cellTerm struct {
	cell   int32
	weight int
}

func (s cellSum) exact() bool { return s.least == s.most }

// sumOf restates a sum of digits as one of the open cells' values.
func (r *Reduced) sumOf(cells []grid.Cell, weights []int, least, most int) cellSum {
	known, byCell := 0, map[int32]int{}
	for i, cell := range cells {
		value := r.fixed[r.index(cell)]
		known += weights[i] * r.digit(value)
		if value == 0 {
			byCell[int32(r.index(cell))] += weights[i]
		}
	}
	sum := cellSum{least: least - known, most: most - known}
	for _, cell := range slices.Sorted(maps.Keys(byCell)) {
		if byCell[cell] != 0 {
			sum.terms = append(sum.terms, cellTerm{cell, byCell[cell]})
		}
	}
	return sum
}

// plus adds a multiple of another sum to s.
func (s cellSum) plus(times int, other cellSum) cellSum {
	low, high := times*other.least, times*other.most
	total := cellSum{least: s.least + min(low, high), most: s.most + max(low, high)}
	total.terms = make([]cellTerm, 0, len(s.terms)+len(other.terms))
	rest := s.terms
	for _, term := range other.terms {
		for len(rest) > 0 && rest[0].cell < term.cell {
			total.terms, rest = append(total.terms, rest[0]), rest[1:]
		}
		term.weight *= times
		if len(rest) > 0 && rest[0].cell == term.cell {
			term.weight += rest[0].weight
			rest = rest[1:]
		}
		if term.weight != 0 {
			total.terms = append(total.terms, term)
		}
	}
	total.terms = append(total.terms, rest...)
	return total
}

// SumPart is some cells of a sum, by their indices, that differ and have one weight.
type SumPart struct {
	Cells  []int32
	Weight int
}

// partitioner cuts sums into parts that each lie in a house.
type partitioner struct {
	*Reduced
	// housesOf lists, for each cell, the houses in which no value repeats.
	housesOf [][]int32
	// counts has a number for each house, and is all 0 between calls.
	counts []int
}

func newPartitioner(r *Reduced) *partitioner {
	p := &partitioner{Reduced: r, housesOf: make([][]int32, len(r.fixed)), counts: make([]int, len(r.Houses))}
	for id, house := range r.Houses {
		for _, cell := range house.Cells {
			if house.Max == 1 {
				p.housesOf[r.index(cell)] = append(p.housesOf[r.index(cell)], int32(id))
			}
		}
	}
	return p
}

// parts cuts a sum in several ways, and returns the one that bounds its total best.
// Always taking the largest part can break up many others, so it also tries taking
// those in rows first, those in columns, and those in boxes.
func (p *partitioner) parts(sum cellSum) (best []SumPart) {
	const kindsOfHouse = 3
	narrowest := 0
	for _, classes := range [][]SumPart{sum.byWeight(), sum.inLayers()} {
		for first := anyKind; first < kindsOfHouse && (best == nil || len(best) > 2) && classes != nil; first++ {
			parts := p.cut(classes, first)
			if least, most := p.rangeOf(parts); best == nil || most-least < narrowest {
				best, narrowest = parts, most-least
			}
		}
	}
	return best
}

// byWeight sorts the cells into a class for each weight.
func (s cellSum) byWeight() (classes []SumPart) {
	for _, term := range s.terms {
		at := slices.IndexFunc(classes, func(class SumPart) bool { return class.Weight == term.weight })
		if at < 0 {
			at, classes = len(classes), append(classes, SumPart{Weight: term.weight})
		}
		classes[at].Cells = append(classes[at].Cells, term.cell)
	}
	return classes
}

// maxLayers is the largest weight that inLayers takes apart.
const maxLayers = 4

// inLayers writes 2a + b as (a + b) + a: a cell of weight n goes into n classes of
// weight 1. So cells of different weights can share a part, which knows that they
// differ. It returns nil if the weights are all 1 or -1, or if one is too large.
func (s cellSum) inLayers() (classes []SumPart) {
	var layers [2*maxLayers + 1][]int32
	heaviest := 0
	for _, term := range s.terms {
		heaviest = max(heaviest, term.weight, -term.weight)
		for layer := min(term.weight, 0); layer <= max(term.weight, 0) && heaviest <= maxLayers; layer++ {
			layers[maxLayers+layer] = append(layers[maxLayers+layer], term.cell)
		}
	}
	for i, cells := range layers {
		if 1 < heaviest && heaviest <= maxLayers && i != maxLayers {
			classes = append(classes, SumPart{cells, cmp.Compare(i, maxLayers)})
		}
	}
	return classes
}

// A kind of house is its place in a cell's housesOf: in a sudoku 0 is the row, 1 the
// column and 2 the box.
const anyKind = -1

// cut divides each class among houses, the largest part first. It uses houses of one
// kind for as long as they hold two cells, and then any.
func (p *partitioner) cut(classes []SumPart, kind int) (parts []SumPart) {
	for _, class := range classes {
		weight := class.Weight
		for cells, kind := slices.Clone(class.Cells), kind; len(cells) > 0; {
			house, size := p.fullest(cells, kind)
			if size < 2 && kind != anyKind {
				kind = anyKind
				continue
			}
			if size < 2 {
				for i := range cells {
					parts = append(parts, SumPart{cells[i : i+1], weight})
				}
				break
			}
			part := SumPart{Weight: weight}
			cells = slices.DeleteFunc(cells, func(cell int32) bool {
				inside := slices.Contains(p.housesOf[cell], house)
				if inside {
					part.Cells = append(part.Cells, cell)
				}
				return inside
			})
			parts = append(parts, part)
		}
	}
	return parts
}

// fullest returns the house of a kind that has the most of the cells.
func (p *partitioner) fullest(cells []int32, kind int) (house int32, size int) {
	for _, cell := range cells {
		for i, id := range p.housesOf[cell] {
			if kind == anyKind || i == kind {
				p.counts[id]++
			}
			if p.counts[id] > size {
				house, size = id, p.counts[id]
			}
		}
	}
	for _, cell := range cells {
		for _, id := range p.housesOf[cell] {
			p.counts[id] = 0
		}
	}
	return house, size
}

// rangeOf returns the least and the most that parts can add up to.
func (r *Reduced) rangeOf(parts []SumPart) (least, most int) {
	for _, part := range parts {
		low, high := r.totalsOf(part.Cells)
		least += min(part.Weight*low, part.Weight*high)
		most += max(part.Weight*low, part.Weight*high)
	}
	return least, most
}

// totalsOf bounds the total of cells that differ. Taken in order of their lowest
// candidates, each must be above the one before; and likewise from the top.
func (r *Reduced) totalsOf(cells []int32) (least, most int) {
	lows, highs := make([]int, len(cells)), make([]int, len(cells))
	for i, cell := range cells {
		lows[i], highs[i] = r.set(int(cell)).first(), -r.set(int(cell)).last()
	}
	rising := func(values []int) (total int) {
		slices.Sort(values)
		next := -sat.Unbounded
		for _, value := range values {
			next = max(next+1, value)
			total += next
		}
		return total
	}
	return rising(lows), -rising(highs)
}

// slack is how far a sum's total may rise above the least that its parts can make, or
// fall below the most, whichever is less. It is negative if the sum cannot hold.
func (p *partitioner) slack(sum cellSum) int {
	least, most := p.rangeOf(p.parts(sum))
	return min(sum.most-least, most-sum.least)
}

func compareSums(a, b cellSum) int {
	return slices.CompareFunc(a.terms, b.terms, func(x, y cellTerm) int {
		return cmp.Or(cmp.Compare(x.cell, y.cell), cmp.Compare(x.weight, y.weight))
	})
}
