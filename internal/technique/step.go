package technique

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// step is a deduction that has been found, and not yet made.
type step struct {
	technique     string
	rating        grid.Rating
	place, remove []candidate
	// cells are those of the pattern.
	cells []int
	// basis has the choices whose lack of other candidates makes the pattern. Only
	// the techniques that serve inside a chain set it.
	basis []choice
	// reason words the argument, up to its conclusion. It is called only for a hint,
	// and before the board changes.
	reason func(w *words) string
}

// first returns the first of some steps, or nil.
func first(steps iter.Seq[*step]) *step {
	for s := range steps {
		return s
	}
	return nil
}

// words names cells, values and houses as the user knows them.
type words struct {
	*layout
	// symbols has the text of each value.
	symbols []string
}

// publish words a step.
func (w *words) publish(b *board, s *step) grid.Step {
	slices.SortFunc(s.remove, func(a, b candidate) int { return cmp.Or(a.cell-b.cell, a.value-b.value) })
	s.remove = slices.Compact(s.remove)
	published := grid.Step{
		Grade: s.grade(),
		Text:  s.reason(w) + " So " + w.conclusion(s) + ".",
		Place: b.placements(s.place), Remove: b.placements(s.remove),
	}
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(s.cells))) {
		published.Cells = append(published.Cells, w.cells[cell])
	}
	return published
}

func (s *step) grade() grid.Grade {
	return grid.Grade{Rating: s.rating, Technique: s.technique, AtLeast: s.technique == searchName}
}

// conclusion words what a step does, with the cells that lose the same values
// together: "r1c2 and r1c3 are not 4 or 5".
func (w *words) conclusion(s *step) string {
	var parts []string
	for _, c := range s.place {
		parts = append(parts, w.is(c))
	}
	lost := map[int]mask{}
	for _, c := range s.remove {
		lost[c.cell] |= bit(c.value)
	}
	var losses []mask
	losers := map[mask][]int{}
	for _, c := range s.remove {
		values := lost[c.cell]
		if losers[values] == nil {
			losses = append(losses, values)
		}
		if c.value == values.first() {
			losers[values] = append(losers[values], c.cell)
		}
	}
	for _, values := range losses {
		parts = append(parts, w.allOf(losers[values]...)+" cannot be "+w.anyValue(values))
	}
	return strings.Join(parts, "; ")
}

func (w *words) cell(cell int) string   { return w.cells[cell].String() }
func (w *words) value(value int) string { return w.symbols[value] }
func (w *words) house(h int) string     { return w.houses[h].name }

func (w *words) is(c candidate) string    { return w.cell(c.cell) + " is " + w.value(c.value) }
func (w *words) isNot(c candidate) string { return w.cell(c.cell) + " is not " + w.value(c.value) }

func (w *words) allOf(cells ...int) string    { return list(slices.Values(cells), w.cell, "and") }
func (w *words) anyOf(cells ...int) string    { return list(slices.Values(cells), w.cell, "or") }
func (w *words) allValues(values mask) string { return list(values.all(), w.value, "and") }
func (w *words) anyValue(values mask) string  { return list(values.all(), w.value, "or") }

// onlyPlace says that a value has one place left in a house.
func (w *words) onlyPlace(h int, c candidate) string {
	return fmt.Sprintf("%s as the only place for %s in %s", w.cell(c.cell), w.value(c.value), w.house(h))
}

// list joins names as in "1, 2 or 3".
func list[T any](items iter.Seq[T], name func(T) string, conjunction string) string {
	var names []string
	for item := range items {
		names = append(names, name(item))
	}
	return spelling.List(names, conjunction)
}
