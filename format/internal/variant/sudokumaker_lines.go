package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Sudoku Maker's lines, and its marks on edges.

// lines leaves out what is too short to be drawn.
func (r *makerReader) lines(numbers [][]int) [][]grid.Cell {
	var lines [][]grid.Cell
	for _, line := range numbers {
		if len(line) > 1 {
			lines = append(lines, r.cells(line))
		}
	}
	return lines
}

func (r *makerReader) addLines(kind grid.Kind, numbers [][]int, values ...int) {
	for _, line := range r.lines(numbers) {
		r.add(kind, line, values...)
	}
}

func makerLines(kind grid.Kind) makerRead {
	return func(r *makerReader, c *makerConstraint) { r.addLines(kind, c.Lines) }
}

func (r *makerReader) thermometers(c *makerConstraint) {
	kind := grid.Thermometer
	if c.Slow {
		kind = grid.SlowThermometer
	}
	r.addLines(kind, c.Thermometers)
}

func (r *makerReader) renbans(c *makerConstraint) {
	for _, line := range r.lines(c.Lines) {
		r.add(grid.Renban, WithoutRepeats(line))
	}
}

func (r *makerReader) whispers(c *makerConstraint) {
	const german = 5
	r.addLines(grid.Whispers, c.Lines, *cmp.Or(c.MinDifference, new(german)))
}

func (r *makerReader) lockouts(c *makerConstraint) {
	r.addLines(grid.Lockout, c.Lines, r.shape.Values/2)
}

func (r *makerReader) regionSums(c *makerConstraint) {
	regionOf := NumberRegions(r.regions)
	for _, line := range r.lines(c.Lines) {
		outside := slices.ContainsFunc(line, func(cell grid.Cell) bool { return regionOf[cell] == 0 })
		switch {
		case outside || r.looseRegions || len(WithoutRepeats(line)) < len(line):
			r.leaveUnread("a region sum line that leaves the regions or meets itself")
		case c.SingleRegionTotals:
			r.addPooledSums(line, regionOf)
		default:
			r.add(grid.RegionSum, line)
		}
	}
}

// addPooledSums gives one total to each region, however often the line visits it.
func (r *makerReader) addPooledSums(line []grid.Cell, regionOf map[grid.Cell]int) {
	groups := make([][]grid.Cell, len(r.regions))
	for _, cell := range line {
		groups[regionOf[cell]-1] = append(groups[regionOf[cell]-1], cell)
	}
	groups = slices.DeleteFunc(groups, func(cells []grid.Cell) bool { return cells == nil })
	if len(groups) > 1 {
		r.addRule(grid.Rule{Kind: grid.EqualSums, Groups: groups})
	}
}

func (r *makerReader) sequences(c *makerConstraint) {
	for _, line := range r.lines(c.Lines) {
		var rules []grid.Rule
		for end := 3; end <= len(line); end++ {
			rules = append(rules, grid.Rule{Kind: grid.Sum, Cells: line[end-3 : end], Weights: []int{1, -2, 1}, Values: []int{0}})
		}
		r.addBuilt("sequence", line, rules)
	}
}

// namedClasses has the sets of digits from 1 to 9 whose lines have a name.
var namedClasses = map[string]grid.Kind{
	"[[1 2 3] [4 5 6] [7 8 9]]": grid.Entropic,
	"[[1 4 7] [2 5 8] [3 6 9]]": grid.Modular,
}

// entropyLines wants, of k sets of digits, a different one in each of k cells in a row.
func (r *makerReader) entropyLines(c *makerConstraint) {
	sets := r.digitSets(c)
	slices.SortFunc(sets, slices.Compare)
	members := slices.Sorted(slices.Values(slices.Concat(sets...)))
	if len(members) == 0 || len(slices.Compact(slices.Clone(members))) < len(members) {
		r.leaveUnread("entropy lines whose sets of digits are missing or overlap")
		return
	}
	if kind, named := namedClasses[fmt.Sprint(sets)]; named && r.shape.Values == len(members) && r.shape.Lowest() == 1 {
		r.addLines(kind, c.Lines)
		return
	}
	for _, line := range r.lines(c.Lines) {
		rules := []grid.Rule{{Kind: grid.Allow, Cells: WithoutRepeats(line), Values: members}}
		size := min(len(sets), len(line))
		for end := size; end <= len(line); end++ {
			window := WithoutRepeats(line[end-size : end])
			for _, values := range sets {
				// A whole window has a cell for every set.
				rules = append(rules, grid.Rule{Kind: grid.Count, Cells: window, Values: values, Min: len(window) / len(sets), Max: 1})
			}
		}
		r.addBuilt(cmp.Or(c.Name, "entropy line"), line, rules)
	}
}

func (r *makerReader) dots(c *makerConstraint) {
	for _, clue := range c.Clues {
		sides := r.edge(clue.Edge)
		switch number, ok := r.clue(c, clue); {
		case !ok && clue.Value == "":
			r.leaveUnread("%s that have no value", c.title())
		case !ok:
		case c.Type == makerDifferences:
			r.add(grid.Difference, sides[:], number)
		case c.Type == makerRatios:
			r.add(grid.Ratio, sides[:], number)
		case number == 5 || number == 10:
			r.add(grid.XV, sides[:], number)
		default:
			r.add(grid.Sum, sides[:], number)
		}
	}
	if len(c.Negative) > 0 {
		r.ban(c.Type, slices.Compact(slices.Sorted(slices.Values(c.Negative))), r.spared(c))
	}
}

func (r *makerReader) nonConsecutive(c *makerConstraint) {
	r.ban(makerDifferences, []int{1}, r.spared(c))
}

// spared lists the edges whose marks lift the ban of a constraint.
func (r *makerReader) spared(ban *makerConstraint) []edge {
	kind := ban.Type
	if kind == makerNonConsecutive {
		kind = makerDifferences
	}
	var edges []edge
	for _, c := range r.constraints {
		overrides := c.OverrideRatios && kind == makerRatios || c.OverrideDifferences && kind == makerDifferences
		if c.Type != kind && !overrides {
			continue
		}
		if c.Type == kind && c != ban && len(c.Clues) > 0 {
			r.leaveUnread("whether %s lift a negative rule that is not their own", c.title())
		}
		for _, clue := range c.Clues {
			edges = append(edges, r.edge(clue.Edge))
		}
	}
	return edges
}

// ban keeps differences, ratios or sums off every edge but the spared ones.
func (r *makerReader) ban(marks int, numbers []int, spared []edge) {
	rule := grid.Rule{Cells: []grid.Cell{}}
	for _, sides := range spared {
		rule.Cells = append(rule.Cells, sides[0])
		rule.Others = append(rule.Others, sides[1])
	}
	switch {
	case marks == makerRatios:
		rule.Kind, rule.Values = grid.AntiRatio, numbers
	case marks == makerDifferences && slices.Equal(numbers, []int{1}):
		rule.Kind = grid.NonConsecutive
	case marks == makerSums && slices.Equal(numbers, []int{5, 10}):
		rule.Kind = grid.AntiXV
	case marks == makerDifferences:
		r.banOnEdges("abs(a - b)", "differ by", numbers, spared)
		return
	default:
		r.banOnEdges("a + b", "add up to", numbers, spared)
		return
	}
	r.addRule(rule)
}

func (r *makerReader) banOnEdges(measure, words string, numbers []int, spared []edge) {
	var tests, banned []string
	for _, number := range numbers {
		tests = append(tests, fmt.Sprintf("%s != %d", measure, number))
		banned = append(banned, strconv.Itoa(number))
	}
	expression := strings.Join(tests, " && ")
	var rules []grid.Rule
	for _, cell := range r.shape.Cells() {
		for _, other := range squareAt(cell.Row, cell.Column)[1:3] {
			if r.shape.Has(other) && !slices.Contains(spared, edge{cell, other}) {
				rules = append(rules, grid.Rule{Kind: grid.Relation, Cells: []grid.Cell{cell, other}, Expression: expression})
			}
		}
	}
	r.addBuilt(fmt.Sprintf("unmarked neighbours do not %s %s", words, strings.Join(banned, " or ")), nil, rules)
}
