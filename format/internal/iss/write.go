package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A writer spells one puzzle as constraints. It keeps the first fault.
type writer struct {
	// board has the puzzle's own shape, under the names that ISS will give to its cells.
	*board
	puzzle *grid.Puzzle
	// raw says that ISS's rule on rows and columns is not the puzzle's.
	raw bool
	// sameRegions says that ISS's boxes or pieces are the puzzle's.
	sameRegions bool
	// ties is the mode of FullRankTies.
	ties string
	// depth counts the Or blocks around the rule that is being spelled.
	depth int
	// strict has the negative rules that StrictKropki or StrictXV states, with the edges that they spare.
	strict map[grid.Kind]edgeSet
	err    error
}

// spellPuzzle returns the constraints of the top level.
func spellPuzzle(p *grid.Puzzle) ([]constraint, error) {
	switch {
	case p.Objective != nil:
		return nil, errors.New("weights")
	case max(p.Rows, p.Columns, p.Values) > maxSide:
		return nil, fmt.Errorf("more than %d rows, columns or digits", maxSide)
	case p.Lowest() != 0 && p.Lowest() != 1:
		return nil, fmt.Errorf("digits that start at %d", p.Lowest())
	case len(p.Cells()) < p.Rows*p.Columns:
		return nil, errors.New("a grid with gaps")
	case len(p.AllCells()) > maxCells:
		return nil, fmt.Errorf("more than %d cells", maxCells)
	}
	w := &writer{board: &board{Shape: p.Shape}, puzzle: p, strict: map[grid.Kind]edgeSet{}}
	w.raw = p.Free || p.RowsOnly || p.Subgrids != nil || p.Values < w.side()
	if w.raw && p.FoundRegions > 0 || p.FoundRegions == 1 {
		return nil, errors.New("regions to be found in a grid like this one")
	}
	groups := w.nameGroups()
	constraints := slices.Concat(w.layout(), groups, w.givens(), w.rankTies(), w.strictRules())
	for _, statement := range p.Statements {
		constraints = append(constraints, w.each(statement.Rules)...)
	}
	return keepApart(constraints), w.err
}

func (w *writer) refuse(rule grid.Rule) []constraint {
	w.err = cmp.Or(w.err, fmt.Errorf("the rule %.80q", w.Describe(rule)))
	return nil
}

// layout states the shape and its houses.
func (w *writer) layout() []constraint {
	shape := w.Shape
	shape.Free = w.raw
	constraints := []constraint{spell("Shape", shapeText(shape))}
	if w.raw {
		return append(constraints, w.allDifferent(variant.CellsOf(w.Houses())...)...)
	}
	regions := variant.CellsOf(w.Boxes())
	size := w.side()
	switch {
	case w.FoundRegions > 0:
		size = w.FoundRegions
		constraints = append(constraints, spell("ChaosConstruction"))
	case regions != nil:
		size = len(regions[0])
	}
	boxed := w.Box != grid.Box{} && w.Box == grid.BoxFor(w.Rows, w.Columns, size)
	layout, pieced := w.jigsaw(regions, size)
	if size != w.side() && (boxed || pieced || w.FoundRegions > 0) {
		w.regionSize = size
		constraints = append(constraints, spell("RegionSize", strconv.Itoa(size)))
	}
	w.sameRegions = boxed || pieced
	switch {
	case boxed:
		return constraints
	case pieced:
		return append(constraints, spell("NoBoxes"), spell("Jigsaw", layout))
	}
	return slices.Concat(constraints, []constraint{spell("NoBoxes")}, w.allDifferent(regions...))
}

// jigsaw reports false for regions that ISS would not read back from a layout.
func (w *writer) jigsaw(regions [][]grid.Cell, size int) (string, bool) {
	const letters = "0123456789abcdefghijklmnopqrstuvwxyz"
	rest := w.Rows*w.Columns - len(regions)*size
	restPassesForPiece := rest >= w.side() && rest <= w.Values
	isWholeGrid := rest == 0 && len(regions) == 1
	if regions == nil || size < w.side() || restPassesForPiece || isWholeGrid {
		return "", false
	}
	layout := slices.Repeat([]byte{letters[len(regions)]}, w.Rows*w.Columns)
	for i, region := range regions {
		if len(region) != size {
			return "", false
		}
		for _, cell := range region {
			layout[cell.Row*w.Columns+cell.Column] = letters[i]
		}
	}
	return string(layout), true
}

// nameGroups gives ISS's names to the cells, and returns what declares the extra ones.
func (w *writer) nameGroups() []constraint {
	w.groups, w.places = map[string]*group{}, map[grid.Cell]place{}
	w.addGroup("", w.Cells(), w.Columns)
	var constraints []constraint
	for _, layer := range w.Layers() {
		cells := w.LayerCells(layer.Name)
		if layer.Name == grid.RegionLayer {
			w.addGroup(regionLabels, cells, w.Columns)
			continue
		}
		prefix, size, columns := w.freePrefix(layer.Name), strconv.Itoa(layer.Size), w.Columns
		if layer.Columns != columns && layer.Columns <= maxSide && layer.Size%layer.Columns == 0 {
			size, columns = fmt.Sprintf("%dx%d", layer.Size/layer.Columns, layer.Columns), layer.Columns
		}
		w.addGroup("V"+prefix, cells, columns)
		// A layer's name is a word, which needs no escapes as a label.
		constraints = append(constraints, spell("Var", prefix, layer.Name, size))
		if layer.Values < w.Values {
			constraints = append(constraints, w.limit(cells, func(digit int) bool { return w.Value(digit) <= layer.Values })...)
		}
	}
	return constraints
}

// freePrefix makes a name of capital letters that no other group has.
func (w *writer) freePrefix(name string) string {
	prefix, isOwn := strings.CutPrefix(name, "V")
	if !isOwn || !varPrefix().MatchString(prefix) {
		prefix = strings.ToUpper(name[:1])
	}
	for w.groups["V"+prefix] != nil {
		if last := len(prefix) - 1; prefix[last] < 'Z' {
			prefix = prefix[:last] + string(prefix[last]+1)
		} else {
			prefix += "A"
		}
	}
	return prefix
}

func (w *writer) givens() []constraint {
	all := spell("Given")
	for _, cell := range w.AllCells() {
		if value := w.puzzle.Givens.At(cell); value != 0 {
			for _, c := range w.each(one(allow([]int{value}, cell))) {
				all.arguments = append(all.arguments, c.arguments...)
			}
		}
	}
	if all.arguments == nil {
		return nil
	}
	return []constraint{all}
}

// each spells rules that must all hold.
func (w *writer) each(rules []grid.Rule) []constraint {
	if w.ties == uncluedTies && w.isUntiedRank(rules) {
		rules = rules[:1]
	}
	var constraints []constraint
	for _, rule := range rules {
		if rule.Kind.Takes(grid.PartTest) && w.FoundRegions > 0 && rule.Kind != grid.Table {
			rule.Tuples = rule.Passing(w.Shape)
		}
		if w.FoundRegions > 0 && !w.ignoresNumbering(rule) && !rule.Kind.Takes(grid.PartRules) {
			return w.refuse(rule)
		}
		constraints = append(constraints, w.rule(rule)...)
	}
	return constraints
}

func (w *writer) either(rules []grid.Rule) []constraint {
	w.depth++
	defer func() { w.depth-- }()
	block := spell("Or")
	for _, rule := range rules {
		block.children = append(block.children, bundle(w.each(one(rule))))
	}
	return []constraint{block}
}

// bundle makes one constraint of any number.
func bundle(constraints []constraint) constraint {
	if len(constraints) == 1 {
		return constraints[0]
	}
	return constraint{name: "And", children: keepApart(constraints)}
}

// keepApart puts a constraint that would replace an earlier one in a block of its own.
func keepApart(constraints []constraint) []constraint {
	taken := map[string]bool{}
	for i, c := range constraints {
		if c.slot() != "" && taken[c.slot()] {
			constraints[i] = constraint{name: "And", children: []constraint{c}}
		}
		taken[c.slot()] = true
	}
	return constraints
}

// on makes a constraint whose first arguments are followed by cells.
func (w *writer) on(name string, cells []grid.Cell, first ...string) []constraint {
	return []constraint{spell(name, slices.Concat(first, w.names(cells))...)}
}

func (w *writer) names(cells []grid.Cell) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = w.cellName(cell)
	}
	return names
}

// joinLists names the cells of several lists, with a separator between each two.
func (w *writer) joinLists(lists [][]grid.Cell, separator string) []string {
	var names []string
	for i, cells := range lists {
		if i > 0 {
			names = append(names, separator)
		}
		names = append(names, w.names(cells)...)
	}
	return names
}

func (w *writer) digits(values []int) []string {
	digits := make([]string, len(values))
	for i, value := range values {
		digits[i] = strconv.Itoa(w.Digit(value))
	}
	return digits
}

func joinNumbers(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", "_")
}

func (w *writer) allDifferent(sets ...[]grid.Cell) []constraint {
	var constraints []constraint
	for _, cells := range sets {
		if len(cells) > 1 {
			constraints = append(constraints, w.on("AllDifferent", cells)...)
		}
	}
	return constraints
}

// limit leaves each of the cells the digits that pass a test.
func (w *writer) limit(cells []grid.Cell, test func(digit int) bool) []constraint {
	digits := w.digits(w.valuesWhere(test))
	given := spell("Given")
	for _, name := range w.names(cells) {
		given.arguments = append(given.arguments, strings.Join(append([]string{name}, digits...), "_"))
	}
	return []constraint{given}
}

// pair says that each cell of the lists and the next pass a test.
func (w *writer) pair(test func(x, y int) bool, lists ...[]grid.Cell) []constraint {
	var constraints []constraint
	var apart [][]grid.Cell
	for _, cells := range lists {
		start := 0
		for i := 1; i <= len(cells); i++ {
			if i < len(cells) && cells[i] != cells[i-1] {
				continue
			}
			if i-start > 1 {
				apart = append(apart, cells[start:i])
			}
			start = i
			// A cell that follows itself is only limited.
			if i < len(cells) {
				constraints = append(constraints, w.limit(cells[i:i+1], func(digit int) bool { return test(digit, digit) })...)
			}
		}
	}
	if apart == nil {
		return constraints
	}
	return append(constraints, spell("Pair", slices.Concat([]string{w.key(test), "_"}, w.joinLists(apart, ""))...))
}

// everyPair says that each cell and every later one pass a test.
func (w *writer) everyPair(test func(x, y int) bool, cells []grid.Cell) []constraint {
	if key := w.key(test); key == w.key(func(x, y int) bool { return test(y, x) }) && !hasRepeats(cells) && len(cells) > 1 {
		return w.on("PairX", cells, key, "_")
	}
	var lists [][]grid.Cell
	for i, cell := range cells {
		for _, later := range cells[i+1:] {
			lists = append(lists, []grid.Cell{cell, later})
		}
	}
	return w.pair(test, lists...)
}

func (w *writer) key(test func(x, y int) bool) string {
	var bits []int
	for bit := range w.Values * w.Values {
		if test(w.Digit(bit/w.Values+1), w.Digit(bit%w.Values+1)) {
			bits = append(bits, bit)
		}
	}
	return cmp.Or(bitSetText(bits), base64Digits[:1])
}

// spellMachine spells a rule as an automaton that reads these cells in order, and remembers
// an S of those it has read. next updates that, or reports false if the digit breaks the rule.
func spellMachine[S comparable](w *writer, rule grid.Rule, cells []grid.Cell, next func(s *S, place, digit int) bool, accepts func(S) bool) []constraint {
	type state struct {
		place  int
		memory S
	}
	machine, err := grid.BuildMachine(w.Shape, []state{{}}, func(s state, digit int) []state {
		if s.place == len(cells) || !next(&s.memory, s.place, digit) {
			return nil
		}
		s.place++
		return []state{s}
	}, func(s state) bool { return s.place == len(cells) && accepts(s.memory) })
	if err != nil {
		return w.refuse(rule)
	}
	return w.automaton(rule, machine, [][]grid.Cell{cells})
}

func (w *writer) automaton(rule grid.Rule, machine *grid.Machine, segments [][]grid.Cell) []constraint {
	// ISS refuses segments for a machine that can never pass from one to the next.
	if len(segments) > 1 && !slices.ContainsFunc(machine.Moves, func(move grid.Move) bool { return move.Value == grid.Break }) {
		return w.either(nil)
	}
	text, fits := encodeMachine(machine, w.Values, len(segments) > 1)
	if !fits {
		return w.refuse(rule)
	}
	return []constraint{spell("NFA", slices.Concat([]string{text, "_" + string(rule.Kind)}, w.joinLists(segments, "-"))...)}
}
