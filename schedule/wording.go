package schedule

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// vocabulary has the words that differ between a railway and a roster.
type vocabulary struct{ origin, station, train, routes, to, resting string }

func (n *Names) words() vocabulary {
	if n.Roster() {
		return vocabulary{origin: "person", station: "post", train: "assignment", routes: "assignments", to: " on ", resting: " off"}
	}
	return vocabulary{origin: "station", station: "station", train: "train", routes: "routes", to: " to ", resting: " resting"}
}

// Describe words a value in a cell: "B to A in morning", "A rests in noon", or
// "Ann on night in Monday".
func (n *Names) Describe(cell grid.Cell, value int) string {
	return n.describe(n.routeOf(cell.Column, value)) + " in " + n.Periods[cell.Row]
}

func (n *Names) describe(r route) string {
	switch {
	case !n.isRest(r):
		return n.origins()[r.from] + n.words().to + n.Stations[r.to]
	case n.Roster():
		return n.Origins[r.from] + " off"
	}
	return n.Stations[r.to] + " rests"
}

// runs is the start of a sentence that a count ends: "B to A runs", "A rests", or
// "Ann is on night".
func (n *Names) runs(r route) string {
	switch {
	case n.Roster() && n.isRest(r):
		return n.Origins[r.from] + " is off"
	case n.Roster():
		return n.Origins[r.from] + " is on " + n.Stations[r.to]
	case n.isRest(r):
		return n.describe(r)
	}
	return n.describe(r) + " runs"
}

// subject words the routes of a pattern: "A to B or C".
func (n *Names) subject(m match, conjunction string) string {
	side := func(names []string, places []int, count int, all string) string {
		if len(places) == count && count > 1 && places[count-1] == count-1 {
			return all
		}
		return list(names, places, conjunction)
	}
	anyone, anywhere := "any", "any"
	if n.Roster() {
		anyone, anywhere = "anyone", "any post"
	}
	from := side(n.origins(), m.from, len(n.origins()), anyone)
	if m.rests {
		return from + n.words().resting
	}
	return from + n.words().to + side(n.destinations(), m.to, len(n.Stations), anywhere)
}

// during words a choice of periods, to end a sentence.
func (n *Names) during(periods []int) string {
	if len(periods) == len(n.Periods) && len(periods) > 1 {
		return " in every period"
	}
	return " in " + n.periodList(periods)
}

// duringSome is like during, but says nothing of a choice of all the periods.
func (n *Names) duringSome(preposition string, periods []int) string {
	if len(periods) == len(n.Periods) {
		return ""
	}
	return " " + preposition + " " + n.periodList(periods)
}

// periodList words more than a few periods in a row as a range.
func (n *Names) periodList(periods []int) string {
	const few = 3
	first, last := periods[0], periods[len(periods)-1]
	if len(periods) > few && last-first == len(periods)-1 {
		return n.Periods[first] + ".." + n.Periods[last]
	}
	return list(n.Periods, periods, "and")
}

// cite quotes a statement with its place.
func cite(s grid.Statement) string {
	if s.Source.Line == 0 {
		return `"` + s.Text + `"`
	}
	return fmt.Sprintf(`"%s" (%v)`, s.Text, s.Source)
}

// list words some of the names: "A, B and C".
func list(names []string, places []int, conjunction string) string {
	words := make([]string, len(places))
	for i, place := range places {
		words[i] = names[place]
	}
	return spelling.List(words, conjunction)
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

// counted words a range of things: "1 period", or "1 to 2 periods".
func counted(r Range, one, many string) string {
	switch {
	case r.Min != r.Max:
		return fmt.Sprintf("%d to %d %s", r.Min, r.Max, many)
	case r.Min == 1:
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", r.Min, many)
}
