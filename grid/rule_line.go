package grid

import (
	"slices"
	"strconv"
)

// The rules on a line, whose Cells are listed in order.
const (
	// Thermometer: values rise strictly.
	Thermometer Kind = "thermometer"
	// SlowThermometer: values never fall.
	SlowThermometer Kind = "slowthermometer"
	// Palindrome: the line reads the same from either end.
	Palindrome Kind = "palindrome"
	// Between: the inner values lie strictly between those at the ends.
	Between Kind = "between"
	// Lockout: the ends differ by Values[0] or more, and the inner values lie
	// outside their closed range.
	Lockout Kind = "lockout"
	// Arrow: Cells add up to the number in the bulb, which is the values in
	// Others written one after another.
	Arrow Kind = "arrow"
	// DoubleArrow: the two ends add up to the same as the inner cells.
	DoubleArrow Kind = "doublearrow"
	// Zipper: cells mirrored about the middle share one sum, which a middle cell holds.
	Zipper Kind = "zipper"
	// RegionSum: the pieces into which boxes or regions cut the line share one sum.
	RegionSum Kind = "regionsum"
	// Renban: the cells hold a run of consecutive values, in any order.
	Renban Kind = "renban"
	// Nabner: any two cells differ by 2 or more.
	Nabner Kind = "nabner"
	// Whispers: neighbours differ by Values[0] or more.
	Whispers Kind = "whispers"
	// Entropic: cells up to two steps apart are in different thirds of the values.
	Entropic Kind = "entropic"
	// Modular: cells up to two steps apart differ modulo 3.
	Modular Kind = "modular"
	// Sandwich: the cells between the least value and the largest add up to Values[0].
	Sandwich Kind = "sandwich"
	// XSum: if the first cell holds X, the first X cells add up to Values[0].
	XSum Kind = "xsum"
	// Skyscraper: Values[0] of the cells exceed all before them.
	Skyscraper Kind = "skyscraper"
)

var (
	line      = all(listing(1, maxCells), clues(0, 0))
	cluedLine = all(listing(1, maxCells), clues(1, 1))
	twoEnds   = listing(2, maxCells)
)

var lineMeanings = map[Kind]meaning{
	Thermometer:     {line, onValues(func(v []int, _ int) bool { return slices.Equal(v, unique(v)) })},
	SlowThermometer: {line, onValues(func(v []int, _ int) bool { return slices.IsSorted(v) })},
	Palindrome:      {line, onValues(palindrome)},
	Between: {all(line, twoEnds), onValues(func(v []int, _ int) bool {
		low, high, inner := ends(v)
		return every(inner, func(x int) bool { return low < x && x < high })
	})},
	Lockout: {all(cluedLine, twoEnds), onValues(func(v []int, gap int) bool {
		low, high, inner := ends(v)
		return high-low >= gap && every(inner, func(x int) bool { return x < low || high < x })
	})},
	DoubleArrow: {all(line, twoEnds), onValues(func(v []int, _ int) bool {
		low, high, inner := ends(v)
		return low+high == total(inner)
	})},
	Arrow:     {all(clues(0, 0), bulbAndShaft), arrow},
	Zipper:    {line, onValues(zipper)},
	RegionSum: {all(line, boxed), regionSum},
	Renban: {all(line, listedOnce), onValues(func(v []int, _ int) bool {
		return len(unique(v)) == len(v) && slices.Max(v)-slices.Min(v) == len(v)-1
	})},
	Nabner: {all(line, listedOnce), onValues(func(v []int, _ int) bool {
		slices.Sort(v)
		return stepsAtLeast(v, 2)
	})},
	Whispers: {cluedLine, onValues(stepsAtLeast)},
	Entropic: {line, threeClasses(third)},
	Modular:  {line, threeClasses(func(value, _ int) int { return value % 3 })},
	Sandwich: {cluedLine, sandwich},
	XSum: {cluedLine, onValues(func(v []int, clue int) bool {
		return v[0] <= len(v) && total(v[:v[0]]) == clue
	})},
	Skyscraper: {cluedLine, onValues(skyscraper)},
}

func ends(values []int) (low, high int, inner []int) {
	last := len(values) - 1
	return min(values[0], values[last]), max(values[0], values[last]), values[1:last]
}

func palindrome(values []int, _ int) bool {
	backwards := slices.Clone(values)
	slices.Reverse(backwards)
	return slices.Equal(values, backwards)
}

func bulbAndShaft(r Rule, _ Shape) error {
	if err := howMany(len(r.Others), 1, maxCells, "bulb cell"); err != nil {
		return err
	}
	return howMany(len(r.Cells), 1, maxCells, "cell")
}

func arrow(r Rule, _ Shape, g Grid) bool {
	bulb := ""
	for _, value := range g.along(r.Others) {
		bulb += strconv.Itoa(value)
	}
	return bulb == strconv.Itoa(total(g.along(r.Cells)))
}

func zipper(values []int, _ int) bool {
	var sums []int
	for ; len(values) > 1; values = values[1 : len(values)-1] {
		sums = append(sums, values[0]+values[len(values)-1])
	}
	return len(unique(append(sums, values...))) == 1
}

func regionSum(r Rule, s Shape, g Grid) bool {
	var sums []int
	var current []Cell
	for _, cell := range r.Cells {
		box := s.boxOf(cell)
		if box == nil {
			continue
		}
		if !slices.Equal(box, current) {
			sums, current = append(sums, 0), box
		}
		sums[len(sums)-1] += g.At(cell)
	}
	return len(unique(sums)) <= 1
}

func stepsAtLeast(values []int, gap int) bool {
	for i := 1; i < len(values); i++ {
		if max(values[i]-values[i-1], values[i-1]-values[i]) < gap {
			return false
		}
	}
	return true
}

// third is 0, 1 or 2. The outer thirds are equal in size.
func third(value, values int) int {
	switch outer := (values + 1) / 3; {
	case value <= outer:
		return 0
	case value > values-outer:
		return 2
	}
	return 1
}

func threeClasses(class func(value, values int) int) func(Rule, Shape, Grid) bool {
	return func(r Rule, s Shape, g Grid) bool {
		for i, cell := range r.Cells {
			for _, before := range r.Cells[max(i-2, 0):i] {
				if before != cell && class(g.At(before), s.Values) == class(g.At(cell), s.Values) {
					return false
				}
			}
		}
		return true
	}
}

// sandwich takes the first two crusts, should the line not be a house.
func sandwich(r Rule, s Shape, g Grid) bool {
	values := g.along(r.Cells)
	var crusts []int
	for i, value := range values {
		if value == 1 || value == s.Values {
			crusts = append(crusts, i)
		}
	}
	return len(crusts) >= 2 && total(values[crusts[0]+1:crusts[1]]) == r.Values[0]
}

func skyscraper(values []int, clue int) bool {
	seen := 0
	for i, value := range values {
		if i == 0 || value > slices.Max(values[:i]) {
			seen++
		}
	}
	return seen == clue
}
