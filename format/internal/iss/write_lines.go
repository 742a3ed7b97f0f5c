package iss

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// Writing lines, and the clues that look along them.

func (w *writer) line(r grid.Rule) (constraints []constraint, known bool) {
	switch r.Kind {
	case grid.Thermometer:
		if hasRepeats(r.Cells) {
			return w.either(nil), true
		}
		return w.on("Thermo", r.Cells), true
	case grid.SlowThermometer:
		return w.pair(func(x, y int) bool { return x <= y }, r.Cells), true
	case grid.Between:
		return w.between(r), true
	case grid.Lockout:
		return w.lockout(r), true
	case grid.Whispers:
		return w.on("Whisper", r.Cells, clueText(r)), true
	case grid.Nabner:
		return w.everyPair(func(x, y int) bool { return abs(x-y) > 1 }, r.Cells), true
	case grid.Entropic, grid.Modular:
		return w.threeClasses(r), true
	case grid.Arrow:
		return w.arrow(r), true
	case grid.DoubleArrow:
		if len(r.Cells) == 2 {
			return w.on("Sum", r.Cells, "0"), true
		}
		return w.on("DoubleArrow", r.Cells), true
	case grid.RegionSum:
		return w.regionSum(r), true
	case grid.Sandwich:
		return w.sandwich(r), true
	case grid.XSum:
		return w.xSum(r), true
	case grid.Skyscraper:
		return w.skyscraper(r), true
	case grid.Rank:
		if !w.isFullRank(r) {
			return w.refuse(r), true
		}
		return w.outside("FullRank", r), true
	case grid.DistinctLines:
		return w.distinctLines(r), true
	default:
		return nil, false
	}
}

// between avoids what ISS cannot read: a line with no inner cell, or with a cell twice.
func (w *writer) between(r grid.Rule) []constraint {
	last := len(r.Cells) - 1
	cells := slices.Concat(r.Cells[:1], variant.WithoutRepeats(r.Cells[1:last]), r.Cells[last:])
	switch {
	case len(cells) == 2:
		return nil
	case hasRepeats(cells):
		return w.either(nil)
	}
	return w.on("Between", cells)
}

// lockout spells out ends that may be equal, as ISS's never are.
func (w *writer) lockout(r grid.Rule) []constraint {
	if clue(r) > 0 {
		return w.on("Lockout", r.Cells, clueText(r))
	}
	last := len(r.Cells) - 1
	level := one(grid.Rule{Kind: grid.Clone, Cells: r.Cells[:1], Others: r.Cells[last:]})
	for _, inner := range r.Cells[1:last] {
		level = append(level, grid.Rule{Kind: grid.Relation, Cells: []grid.Cell{r.Cells[0], inner}, Expression: "a != b"})
	}
	return w.either([]grid.Rule{clued(grid.Lockout, 1, r.Cells...), allOf(level...)})
}

func (w *writer) threeClasses(r grid.Rule) []constraint {
	plain := !slices.ContainsFunc(windows(r.Cells, 3), hasRepeats)
	classOf := func(digit int) int { return digit % 3 }
	switch {
	case plain && r.Kind == grid.Modular:
		return w.on("Modular", r.Cells, "3")
	case plain && w.Lowest() == 1 && w.Values == 9:
		return w.on("Entropic", r.Cells)
	case r.Kind == grid.Entropic:
		// The lowest and the highest third are of one size.
		outer := (w.Values + 1) / 3
		classOf = func(digit int) int {
			return slices.Index([]bool{w.Value(digit) <= outer, w.Value(digit) > w.Values-outer}, true)
		}
	}
	var constraints []constraint
	for _, window := range windows(r.Cells, 3) {
		constraints = append(constraints, w.everyPair(func(x, y int) bool { return classOf(x) != classOf(y) }, variant.WithoutRepeats(window))...)
	}
	return constraints
}

func (w *writer) arrow(r grid.Rule) []constraint {
	cells := slices.Concat(r.Others, r.Cells)
	switch size := len(r.Others); {
	case size == 1:
		return w.on("Arrow", cells)
	case size <= 3 && w.highest() <= 9 && w.isPill(r.Others):
		return w.on("PillArrow", cells, strconv.Itoa(size))
	}
	// owed is the number in the bulb, less what the shaft has added.
	next := func(owed *int, place, digit int) bool {
		if place >= len(r.Others) {
			*owed -= digit
		} else {
			*owed, _ = strconv.Atoi(strconv.Itoa(*owed) + strconv.Itoa(digit)) // the check below keeps it small
		}
		return *owed >= 0 && *owed <= len(r.Cells)*w.highest()
	}
	return spellMachine(w, r, cells, next, func(owed int) bool { return owed == 0 })
}

func (w *writer) regionSum(r grid.Rule) []constraint {
	regionOf := variant.NumberRegions(variant.CellsOf(w.Boxes()))
	inside := slices.DeleteFunc(slices.Clone(r.Cells), func(cell grid.Cell) bool { return regionOf[cell] == 0 })
	if w.sameRegions && len(inside) == len(r.Cells) {
		return w.on("RegionSumLine", r.Cells)
	}
	return w.equalSums(runs(inside, regionOf))
}

// lineName returns the row or column that the cells fill, and whether they run
// backwards. It returns "" if an outside clue cannot look along them.
func (w *writer) lineName(cells []grid.Cell) (name string, backwards bool) {
	i := slices.IndexFunc(w.readings(), func(reading []grid.Cell) bool { return slices.Equal(reading, cells) })
	switch line := i / 2; {
	case i < 0 || w.raw:
		return "", false
	case line < w.Rows:
		name = "R" + strconv.Itoa(line+1)
	default:
		name = "C" + strconv.Itoa(line-w.Rows+1)
	}
	return name, i%2 == 1
}

// outside returns nil if the rule is no clue on a whole row or column.
func (w *writer) outside(name string, r grid.Rule) []constraint {
	switch line, backwards := w.lineName(r.Cells); {
	case line == "" || clue(r) == 0:
		return nil
	case backwards:
		return []constraint{spell(name, line, "", clueText(r))}
	default:
		return []constraint{spell(name, line, clueText(r), "")}
	}
}

func (w *writer) sandwich(r grid.Rule) []constraint {
	// ISS's own Sandwich loses solutions when 0 is a digit.
	if line, _ := w.lineName(r.Cells); line != "" && len(r.Cells) == w.Values && w.Values > 1 && w.Lowest() == 1 {
		return []constraint{spell("Sandwich", clueText(r), line)}
	}
	type state struct{ crusts, filling int }
	next := func(s *state, _, digit int) bool {
		switch {
		case s.crusts < 2 && (digit == w.Lowest() || digit == w.highest()):
			s.crusts++
		case s.crusts == 1:
			s.filling += digit
		}
		return s.filling == clue(r) || s.crusts < 2 && s.filling < clue(r)
	}
	return spellMachine(w, r, r.Cells, next, func(s state) bool { return s.crusts == 2 })
}

func (w *writer) xSum(r grid.Rule) []constraint {
	if clue := w.outside("XSum", r); clue != nil {
		return clue
	}
	type state struct{ toAdd, sum int }
	next := func(s *state, place, digit int) bool {
		if place == 0 {
			s.toAdd = digit
		}
		if s.toAdd > 0 {
			s.toAdd, s.sum = s.toAdd-1, s.sum+digit
		}
		return s.sum > 0 && s.sum <= clue(r)
	}
	return spellMachine(w, r, r.Cells, next, func(s state) bool { return s.toAdd == 0 && s.sum == clue(r) })
}

func (w *writer) skyscraper(r grid.Rule) []constraint {
	if written := w.outside("Skyscraper", r); written != nil && clue(r) <= len(r.Cells) {
		return written
	}
	type state struct{ tallest, seen int }
	next := func(s *state, _, digit int) bool {
		if digit > s.tallest {
			s.tallest, s.seen = digit, s.seen+1
		}
		return s.seen <= clue(r)
	}
	return spellMachine(w, r, r.Cells, next, func(s state) bool { return s.seen == clue(r) })
}

// areReadings reports whether the lines are every row and column in both directions.
func (w *writer) areReadings(lines [][]grid.Cell) bool {
	readings := w.readings()
	missing := func(reading []grid.Cell) bool {
		return !slices.ContainsFunc(lines, func(line []grid.Cell) bool { return slices.Equal(line, reading) })
	}
	return !w.raw && w.Rows == w.Columns && w.Rows == w.Values && w.Rows > 1 &&
		len(lines) == len(readings) && !slices.ContainsFunc(readings, missing)
}

func (w *writer) isFullRank(r grid.Rule) bool {
	return r.Kind == grid.Rank && w.areReadings(append([][]grid.Cell{r.Cells}, r.Groups...)) && clue(r) >= 1 && clue(r) <= len(r.Groups)+1
}

// isUntiedRank reports whether the rules are those of a FullRank in its default mode.
func (w *writer) isUntiedRank(rules []grid.Rule) bool {
	return len(rules) > 1 && w.isFullRank(rules[0]) && reflect.DeepEqual(rules[1:], untied(rules[0]))
}

// rankTies chooses the one mode that all the ranks of a puzzle share.
func (w *writer) rankTies() []constraint {
	var allowsTies func(rules []grid.Rule) bool
	allowsTies = func(rules []grid.Rule) bool {
		return !w.isUntiedRank(rules) && slices.ContainsFunc(rules, func(r grid.Rule) bool { return r.Kind == grid.Rank || allowsTies(r.Rules) })
	}
	w.ties = uncluedTies
	for _, statement := range w.puzzle.Statements {
		if slices.ContainsFunc(statement.Rules, w.forbidsAllTies) {
			w.ties = noTies
		} else if w.ties == uncluedTies && allowsTies(statement.Rules) {
			w.ties = anyTies
		}
	}
	if w.ties == uncluedTies {
		return nil
	}
	return []constraint{spell("FullRankTies", w.ties)}
}

func (w *writer) forbidsAllTies(r grid.Rule) bool {
	return r.Kind == grid.DistinctLines && w.areReadings(r.Groups)
}

func (w *writer) distinctLines(r grid.Rule) []constraint {
	if w.ties == noTies && w.forbidsAllTies(r) {
		return nil
	}
	var constraints []constraint
	for i, line := range r.Groups {
		for _, other := range r.Groups[:i] {
			var differences []grid.Rule
			for place, cell := range line {
				if cell != other[place] {
					differences = append(differences, distinct(other[place], cell))
				}
			}
			constraints = append(constraints, w.either(differences)...)
		}
	}
	return constraints
}
