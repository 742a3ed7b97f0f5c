package schedule

import (
	"fmt"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Describe words a value in a cell: "B to A in morning", or "A rests in noon".
func (n *Names) Describe(cell grid.Cell, value int) string {
	return n.describe(route{value - 1, cell.Column}) + " in " + n.Periods[cell.Row]
}

func (n *Names) describe(r route) string {
	if n.isRest(r) {
		return n.Stations[r.to] + " rests"
	}
	return n.origins()[r.from] + " to " + n.Stations[r.to]
}

// runs is the start of a sentence that a count ends: "B to A runs", or "A rests".
func (n *Names) runs(r route) string {
	if n.isRest(r) {
		return n.describe(r)
	}
	return n.describe(r) + " runs"
}

// list words some of the names: "A, B and C".
func list(names []string, places []int, conjunction string) string {
	words := make([]string, len(places))
	for i, place := range places {
		words[i] = names[place]
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

func times(count int) string {
	if count == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", count)
}

// between words a range of counts, of which no more than possible can occur.
func between(least, most, possible int) string {
	switch {
	case most == 0:
		return "in no period"
	case least == most:
		return "exactly " + times(least)
	case least == 0:
		return "at most " + times(most)
	case most >= possible && possible > least+1:
		return "at least " + times(least)
	}
	return fmt.Sprintf("%d to %d times", least, most)
}
