package grid

import (
	"errors"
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
	// Skyscraper: Values[0] of the cells exceed all before them. A 0 is never seen.
	Skyscraper Kind = "skyscraper"
	// Rank: of the lines in Groups, read as numbers, Values[0]-1 are smaller than Cells.
	Rank Kind = "rank"
	// DistinctLines: no two of Groups hold the same values in the same order.
	DistinctLines Kind = "distinctlines"
)

func thermometer(digits []int, _ int) bool     { return slices.Equal(digits, unique(digits)) }
func slowThermometer(digits []int, _ int) bool { return slices.IsSorted(digits) }

func between(digits []int, _ int) bool {
	low, high, inner := ends(digits)
	return every(inner, func(x int) bool { return low < x && x < high })
}

func lockout(digits []int, gap int) bool {
	low, high, inner := ends(digits)
	return high-low >= gap && every(inner, func(x int) bool { return x < low || high < x })
}

func doubleArrow(digits []int, _ int) bool {
	low, high, inner := ends(digits)
	return low+high == total(inner)
}

func renban(digits []int, _ int) bool {
	return len(unique(digits)) == len(digits) && slices.Max(digits)-slices.Min(digits) == len(digits)-1
}

func nabner(digits []int, _ int) bool {
	slices.Sort(digits)
	return stepsAtLeast(digits, 2)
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

func arrow(r Rule, s Shape, g Grid) bool {
	var spelled []byte
	for _, cell := range r.Others {
		spelled = strconv.AppendInt(spelled, int64(s.Digit(g.At(cell))), 10)
	}
	bulb, err := strconv.Atoi(string(spelled))
	return err == nil && bulb == s.sumOf(g, r.Cells)
}

func zipper(values []int, _ int) bool {
	var sums []int
	for ; len(values) > 1; values = values[1 : len(values)-1] {
		sums = append(sums, values[0]+values[len(values)-1])
	}
	return len(unique(append(sums, values...))) == 1
}

// regionSum skips the cells that are in no region. Without boxes or regions, the
// whole line is one piece.
func regionSum(r Rule, s Shape, g Grid) bool {
	var sums []int
	current := 0
	for _, cell := range r.Cells {
		box := s.boxNumber(cell)
		if box == 0 {
			continue
		}
		if box != current {
			sums, current = append(sums, 0), box
		}
		sums[len(sums)-1] += s.Digit(g.At(cell))
	}
	return len(unique(sums)) <= 1
}

// boxNumber tells boxes or regions apart. It is 0 for a cell in none.
func (s Shape) boxNumber(cell Cell) int {
	switch {
	case s.Regions != nil:
		return s.Regions.At(cell)
	case s.Box == Box{}:
		return 0
	}
	return cell.Row/s.Box.Rows*s.Columns + cell.Column/s.Box.Columns + 1
}

func knownRegions(r Rule, s Shape) error {
	if s.FoundRegions != 0 {
		return errors.New("this rule cannot follow regions that the solver finds")
	}
	if s.Box == (Box{}) {
		return nil
	}
	return boxed(r, s)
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

func remainder(value, _ int) int { return value % 3 }

func threeClasses(class func(value, values int) int) check {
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
	var crusts []int
	for i, value := range g.along(r.Cells) {
		if value == 1 || value == s.Values {
			crusts = append(crusts, i)
		}
	}
	return len(crusts) >= 2 && s.sumOf(g, r.Cells[crusts[0]+1:crusts[1]]) == r.Values[0]
}

func xSum(digits []int, clue int) bool {
	x := digits[0]
	return 1 <= x && x <= len(digits) && total(digits[:x]) == clue
}

func skyscraper(digits []int, clue int) bool {
	seen, tallest := 0, 0
	for _, digit := range digits {
		if digit > tallest {
			seen, tallest = seen+1, digit
		}
	}
	return seen == clue
}

func rankedLines(r Rule, s Shape) error {
	lines := Rule{Groups: append([][]Cell{r.Cells}, r.Groups...)}
	return all(grouped(1), sameLengths)(lines, s)
}

func rank(r Rule, _ Shape, g Grid) bool {
	own := g.along(r.Cells)
	smaller := countOf(r.Groups, func(line []Cell) bool { return slices.Compare(g.along(line), own) < 0 })
	return smaller == r.Values[0]-1
}

func distinctLines(r Rule, _ Shape, g Grid) bool {
	lines := make([][]int, len(r.Groups))
	for i, group := range r.Groups {
		lines[i] = g.along(group)
	}
	slices.SortFunc(lines, slices.Compare)
	return len(slices.CompactFunc(lines, slices.Equal)) == len(r.Groups)
}
