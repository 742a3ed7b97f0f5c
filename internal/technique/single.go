package technique

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// lastCell fills a full house that has one empty cell.
func (b *board) lastCell() *step {
	for h := range b.fullHouses() {
		if !b.empty[h].single() {
			continue
		}
		cell := b.houses[h].cells[b.empty[h].first()]
		c := candidate{cell, b.marks[cell].first()}
		return &step{
			technique: "last cell", rating: 10, place: []candidate{c}, cells: b.houses[h].cells,
			reason: func(w *words) string {
				return fmt.Sprintf("The only empty cell of %s is %s, and only %s is missing.", w.house(h), w.cell(cell), w.value(c.value))
			},
		}
	}
	return nil
}

// hiddenSingle places a value that has one place left in a full house. That is
// easier to see in a box than along a line.
func (b *board) hiddenSingle() *step {
	for h := range b.fullHouses() {
		for value, places := range b.placesIn(h) {
			if !places.single() {
				continue
			}
			c, rating := candidate{b.houses[h].cells[places.first()], value}, grid.Rating(15)
			if b.houses[h].form == box {
				rating = 12
			}
			return &step{
				technique: "hidden single", rating: rating, place: []candidate{c}, cells: b.houses[h].cells,
				reason: func(w *words) string {
					return fmt.Sprintf("In %s, %s can go only in %s.", w.house(h), w.value(value), w.cell(c.cell))
				},
			}
		}
	}
	return nil
}

// nakedSingle fills a cell that has one candidate left.
func (b *board) nakedSingle() *step {
	for cell, marks := range b.marks {
		if marks.single() {
			return &step{
				technique: "naked single", rating: 23, place: []candidate{{cell, marks.first()}}, cells: []int{cell},
				reason: func(w *words) string {
					return fmt.Sprintf("Every value but %s is ruled out of %s.", w.value(marks.first()), w.cell(cell))
				},
			}
		}
	}
	return nil
}
