package iss

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A rule is written as the ISS type of the same meaning where there is one,
// and otherwise as a table or an automaton.

// sameTypes has the kinds that take only cells, and mean what an ISS type means.
var sameTypes = map[grid.Kind]string{
	grid.CountingCircles: "CountingCircles",
	grid.Palindrome:      "Palindrome",
	grid.Zipper:          "Zipper",
	grid.Renban:          "Renban",
}

func (w *writer) rule(r grid.Rule) []constraint {
	if name, same := sameTypes[r.Kind]; same {
		return w.on(name, r.Cells)
	}
	if r.Kind.Global() {
		return w.wholeGrid(r)
	}
	for _, family := range []func(grid.Rule) ([]constraint, bool){w.counting, w.mark, w.line, w.general} {
		if constraints, known := family(r); known {
			return constraints
		}
	}
	return w.refuse(r)
}

// clue is the rule's number, or 0 if it has none.
func clue(r grid.Rule) int {
	if len(r.Values) == 0 {
		return 0
	}
	return r.Values[0]
}

func clueText(r grid.Rule) string { return strconv.Itoa(clue(r)) }

func (w *writer) counting(r grid.Rule) (constraints []constraint, known bool) {
	listed := func(digit int) bool { return slices.Contains(r.Values, w.Value(digit)) }
	switch r.Kind {
	case grid.Allow:
		return w.limit(r.Cells, listed), true
	case grid.Forbid:
		return w.limit(r.Cells, func(digit int) bool { return !listed(digit) }), true
	case grid.Count:
		return w.count(r, listed), true
	case grid.Balance:
		for value := 1; value <= w.Values; value++ {
			constraints = append(constraints, w.rule(count(r.Cells, []int{value}, r.Min, r.Max))...)
		}
		return constraints, true
	case grid.Distinct:
		return w.allDifferent(r.Cells), true
	case grid.SameValues:
		return w.sameValues(r), true
	case grid.CountDistinct:
		return w.on("CountDistinct", slices.Concat(r.Others, variant.WithoutRepeats(r.Cells))), true
	case grid.CountEqual:
		return w.countEqual(r), true
	case grid.Sight:
		return w.sight(r), true
	default:
		return nil, false
	}
}

func (w *writer) count(r grid.Rule, listed func(digit int) bool) []constraint {
	times := func() string { return strings.Join(slices.Repeat(w.digits(r.Values), r.Min), "_") }
	switch single := len(r.Values) == 1 && r.Min > 0; {
	case r.Min > min(r.Max, len(r.Cells)):
		return w.either(nil)
	case r.Min == 0 && r.Max >= len(r.Cells):
		return nil
	case r.Max == 0:
		return w.rule(forbid(r.Values, r.Cells...))
	case single && r.Min == r.Max:
		return w.on("ContainExact", r.Cells, times())
	case single && r.Max >= len(r.Cells):
		return w.on("ContainAtLeast", r.Cells, times())
	}
	next := func(found *int, _, digit int) bool {
		if listed(digit) {
			*found++
		}
		return *found <= r.Max
	}
	return spellMachine(w, r, r.Cells, next, func(found int) bool { return found >= r.Min })
}

func (w *writer) sameValues(r grid.Rule) []constraint {
	if len(r.Groups) == 1 {
		return nil
	}
	if !slices.ContainsFunc(r.Groups, hasRepeats) {
		return w.on("SameValues", slices.Concat(r.Groups...), strconv.Itoa(len(r.Groups)))
	}
	// ISS never finishes a set that has a cell twice, so each digit is counted up in one set and down in the next.
	var constraints []constraint
	for i, group := range r.Groups[1:] {
		for counted := w.Lowest(); counted <= w.highest(); counted++ {
			next := func(surplus *int, place, digit int) bool {
				switch {
				case digit != counted:
				case place < len(group):
					*surplus++
				default:
					*surplus--
				}
				return *surplus >= 0
			}
			constraints = append(constraints, spellMachine(w, r, slices.Concat(r.Groups[i], group), next, func(surplus int) bool { return surplus == 0 })...)
		}
	}
	return constraints
}

// isChaosClue reports whether ChaosArrow or ChaosCount can state a rule on these cells.
func (w *writer) isChaosClue(r grid.Rule, cells []grid.Cell) bool {
	return w.depth == 0 && clue(r) <= 1 && w.allLabels(cells)
}

func (w *writer) countEqual(r grid.Rule) []constraint {
	if w.isChaosClue(r, r.Cells) {
		return w.on("ChaosCount", r.Cells, w.cellName(r.Others[0]), clueText(r))
	}
	type state struct{ toFind, digit int }
	next := func(s *state, place, digit int) bool {
		switch {
		case place == 0:
			s.toFind = digit + clue(r)
		case place == 1 || digit == s.digit:
			s.toFind, s.digit = s.toFind-1, digit
		}
		return s.toFind >= 0
	}
	return spellMachine(w, r, slices.Concat(r.Others, r.Cells), next, func(s state) bool { return s.toFind == 0 })
}

func (w *writer) sight(r grid.Rule) []constraint {
	if w.isChaosClue(r, slices.Concat(r.Groups...)) {
		return []constraint{spell("ChaosArrow", slices.Concat([]string{w.cellName(r.Others[0]), clueText(r)}, w.joinLists(r.Groups, "-"))...)}
	}
	cells := []grid.Cell{r.Others[0], r.Groups[0][0]}
	armStarts := map[int]bool{}
	for _, arm := range r.Groups {
		armStarts[len(cells)] = true
		cells = append(cells, arm[1:]...)
	}
	type state struct {
		toSee, digit int
		blocked      bool // the arm has met another digit
	}
	next := func(s *state, place, digit int) bool {
		switch {
		case place == 0:
			s.toSee = digit + clue(r)
		case place == 1 || digit == s.digit && (!s.blocked || armStarts[place]):
			s.toSee, s.digit, s.blocked = s.toSee-1, digit, false
		default:
			s.blocked = true
		}
		return s.toSee >= 0
	}
	return spellMachine(w, r, cells, next, func(s state) bool { return s.toSee == 0 })
}

func (w *writer) mark(r grid.Rule) (constraints []constraint, known bool) {
	if name := w.dotName(r); name != "" {
		return w.on(name, r.Cells), true
	}
	switch r.Kind {
	case grid.Cage:
		if len(r.Values) > 0 && clue(r) == 0 {
			return append(w.allDifferent(r.Cells), w.on("Sum", r.Cells, "0")...), true
		}
		return w.on("Cage", r.Cells, clueText(r)), true
	case grid.Odd, grid.Even:
		return w.limit(r.Cells, func(digit int) bool { return (digit%2 == 1) == (r.Kind == grid.Odd) }), true
	case grid.Minimum, grid.Maximum:
		return w.extremes(r), true
	case grid.Difference:
		return w.pair(func(x, y int) bool { return abs(x-y) == clue(r) }, r.Cells), true
	case grid.Ratio:
		return w.pair(func(x, y int) bool { return inRatio(x, y, clue(r)) }, r.Cells), true
	case grid.XV:
		return w.on("Sum", r.Cells, clueText(r)), true
	case grid.Quadruple:
		return w.quadruple(r), true
	case grid.Clone:
		for i, cell := range r.Cells {
			if cell != r.Others[i] {
				constraints = append(constraints, w.on("SameValues", []grid.Cell{cell, r.Others[i]}, "2")...)
			}
		}
		return constraints, true
	case grid.ColumnIndexer, grid.RowIndexer, grid.BoxIndexer:
		return w.indexer(r), true
	default:
		return nil, false
	}
}

func inRatio(x, y, ratio int) bool { return x*ratio == y || y*ratio == x }

// dotName returns the ISS type of a mark on an edge, or "" if the rule is none.
func (w *writer) dotName(r grid.Rule) string {
	names := map[grid.Kind]map[int]string{grid.Difference: {1: "WhiteDot"}, grid.Ratio: {2: "BlackDot"}, grid.XV: {5: "V", 10: "X"}}
	if name := names[r.Kind][clue(r)]; name != "" && w.shareSide(r.Cells[0], r.Cells[1]) {
		return name
	}
	return ""
}

func greater(x, y int) bool { return x > y }

func (w *writer) extremes(r grid.Rule) []constraint {
	var constraints []constraint
	for _, cell := range r.Cells {
		for _, other := range w.Neighbours(cell) {
			falling := []grid.Cell{cell, other}
			if r.Kind == grid.Minimum {
				slices.Reverse(falling)
			}
			if !slices.Contains(r.Cells, other) {
				constraints = append(constraints, w.relation(greater, falling)...)
			}
		}
	}
	return constraints
}

func (w *writer) relation(test func(x, y int) bool, cells []grid.Cell) []constraint {
	if len(cells) == 2 && w.shareSide(cells[0], cells[1]) && w.key(test) == w.key(greater) {
		return w.on("GreaterThan", cells)
	}
	return w.pair(test, cells)
}

func (w *writer) quadruple(r grid.Rule) []constraint {
	switch {
	case len(r.Values) == 0:
		return nil
	case len(r.Values) > len(r.Cells):
		return w.either(nil)
	}
	for _, corner := range r.Cells {
		if block := w.block(corner, twoByTwo); sameCells(block, r.Cells) {
			return []constraint{spell("Quad", append([]string{w.cellName(corner)}, w.digits(r.Values)...)...)}
		}
	}
	return w.on("ContainAtLeast", r.Cells, strings.Join(w.digits(r.Values), "_"))
}

// sameCells is for lists that have no cell twice.
func sameCells(x, y []grid.Cell) bool {
	return len(x) == len(y) && !slices.ContainsFunc(x, func(cell grid.Cell) bool { return !slices.Contains(y, cell) })
}

func (w *writer) indexer(r grid.Rule) []constraint {
	if direction := map[grid.Kind]string{grid.ColumnIndexer: "C", grid.RowIndexer: "R"}[r.Kind]; direction != "" && !w.raw {
		return w.on("Indexing", r.Cells, direction)
	}
	lines := map[grid.Kind][][]grid.Cell{
		grid.ColumnIndexer: w.lines()[:w.Rows],
		grid.RowIndexer:    w.lines()[w.Rows:],
		grid.BoxIndexer:    variant.CellsOf(w.Boxes()),
	}
	var constraints []constraint
	for _, line := range lines[r.Kind] {
		for i, cell := range line {
			if slices.Contains(r.Cells, cell) {
				constraints = append(constraints, w.each(variant.Indexed(w.Shape, cell, line, i+1))...)
			}
		}
	}
	return constraints
}

func (w *writer) general(r grid.Rule) (constraints []constraint, known bool) {
	switch r.Kind {
	case grid.Sum:
		return w.sum(r), true
	case grid.EqualSums:
		return w.equalSums(r.Groups), true
	case grid.Relation:
		return w.relation(w.digitTest(r), r.Cells), true
	case grid.Pairwise:
		return w.everyPair(w.digitTest(r), r.Cells), true
	case grid.Table:
		return w.table(r), true
	case grid.Regex:
		return w.on("Regex", r.Cells, encodePattern(r.Pattern)), true
	case grid.Automaton:
		return w.automaton(r, r.Machine, segmentsOf(r)), true
	case grid.Connected:
		return w.connected(r), true
	case grid.Any:
		return w.either(r.Rules), true
	case grid.All:
		return w.each(r.Rules), true
	default:
		return nil, false
	}
}

func (w *writer) digitTest(r grid.Rule) func(x, y int) bool {
	test := r.Test(w.Shape)
	return func(x, y int) bool { return test([]int{w.Value(x), w.Value(y)}) }
}

// maxCoefficient is ISS's limit.
const maxCoefficient = 100

func (w *writer) sum(r grid.Rule) []constraint {
	heavy := slices.ContainsFunc(r.Weights, func(weight int) bool { return abs(weight) > maxCoefficient })
	switch {
	case r.Compare != grid.Equal || heavy:
		return w.comparison(r)
	case r.Weights != nil:
		return w.on("Sum", r.Cells, clueText(r)+"_=_"+joinNumbers(r.Weights))
	}
	for _, cells := range [][]grid.Cell{r.Cells, reversed(r.Cells)} {
		if !w.raw && clue(r) > 0 && len(cells) > 1 && slices.Equal(cells, w.diagonalFrom(cells[0])) {
			return w.on("LittleKiller", cells[:1], clueText(r))
		}
	}
	return w.on("Sum", r.Cells, clueText(r))
}

// comparison spells a sum that ISS has no type for as an automaton.
func (w *writer) comparison(r grid.Rule) []constraint {
	signs := map[grid.Comparison][]int{
		grid.Equal: {0}, grid.NotEqual: {-1, 1}, grid.Less: {-1}, grid.AtMost: {-1, 0}, grid.Greater: {1}, grid.NoLess: {0, 1},
	}
	next := func(sum *int, place, digit int) bool {
		if r.Weights != nil {
			digit *= r.Weights[place]
		}
		*sum += digit
		return true
	}
	return spellMachine(w, r, r.Cells, next, func(sum int) bool { return slices.Contains(signs[r.Compare], cmp.Compare(sum, clue(r))) })
}

func (w *writer) equalSums(groups [][]grid.Cell) []constraint {
	if len(groups) < 2 {
		return nil
	}
	return []constraint{spell("EqualSum", w.joinLists(groups, "-")...)}
}

// table is a choice among its tuples.
func (w *writer) table(r grid.Rule) []constraint {
	if len(r.Cells) == 2 {
		return w.relation(w.digitTest(r), r.Cells)
	}
	choice := spell("Or")
	for _, tuple := range r.Passing(w.Shape) {
		given := spell("Given", w.names(r.Cells)...)
		for i, digit := range w.digits(tuple) {
			given.arguments[i] += "_" + digit
		}
		choice.children = append(choice.children, given)
	}
	return []constraint{choice}
}

// connected must cover a whole group, whose cells touch in ISS as they do here.
func (w *writer) connected(r grid.Rule) []constraint {
	if len(r.Values) == 0 {
		return w.either(nil)
	}
	group := w.places[r.Cells[0]].group
	layer, _, extra := w.LayerOf(r.Cells[0])
	if w.depth > 0 || len(r.Cells) != len(group.cells) || extra && min(layer.Columns, layer.Size) != min(group.columns, layer.Size) {
		return w.refuse(r)
	}
	return []constraint{spell("ConnectedValues", group.name, strings.Join(w.digits(r.Values), "_"))}
}
