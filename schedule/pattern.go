package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// match is a pattern with its names looked up.
type match struct {
	periods, from, to []int
	// rests says that the pattern is about the rests of the origins in from.
	rests  bool
	routes []route
}

func (r Rule) pattern() Pattern {
	return Pattern{Periods: r.Periods, From: r.From, To: r.To, Rest: r.Rest}
}

func (c *compiler) match(p Pattern) (match, error) {
	m := match{rests: len(p.Rest) > 0}
	if m.rests {
		if len(p.From)+len(p.To) > 0 {
			return m, errors.New("a rule has either rest, or from and to")
		}
		if c.Roster() && !c.ByPerson() {
			return m, errors.New("nobody is off in a roster that has one person to each post")
		}
		p.From = p.Rest
	}
	var periodErr, fromErr, toErr error
	m.periods, periodErr = c.periods(p.Periods)
	m.from, fromErr = places(c.fromIndex, p.From, len(c.origins()))
	m.to, toErr = places(c.toIndex, p.To, len(c.Stations))
	if err := cmp.Or(periodErr, fromErr, toErr); err != nil {
		return m, err
	}
	if len(m.to) == 1 && !m.rests {
		m.rests = !slices.ContainsFunc(m.from, func(from int) bool { return !c.isRest(route{from, m.to[0]}) })
	}
	for _, from := range m.from {
		if m.rests {
			m.routes = append(m.routes, c.restOf(from))
			continue
		}
		for _, to := range m.to {
			// A roster's list of posts has time off only where it was named.
			if r := (route{from, to}); c.Roster() || !c.isRest(r) {
				m.routes = append(m.routes, r)
			}
		}
	}
	return m, c.countMatched(len(m.periods) * len(m.routes))
}

// places looks names up, and returns them in the order of their list. No names,
// or "all" where nothing has that name, means the first count of the list.
func places(index *spelling.Index, names []string, count int) ([]int, error) {
	var found []int
	for _, name := range names {
		place, err := index.Find(name)
		if err != nil && len(names) == 1 && spelling.Fold(name) == "all" {
			break
		}
		if err != nil {
			return nil, err
		}
		found = append(found, place)
	}
	if found == nil {
		return span(0, count), nil
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// periods is like places, and also takes ranges.
func (c *compiler) periods(names []string) ([]int, error) {
	var listed []string
	for _, name := range names {
		first, last, isRange := strings.Cut(name, "..")
		if _, known := c.periodIndex.Lookup(name); known || !isRange {
			listed = append(listed, name)
			continue
		}
		within, err := c.periodRange(strings.TrimSpace(first), strings.TrimSpace(last))
		if err != nil {
			return nil, fmt.Errorf("in the range %q: %w", name, err)
		}
		if err := c.countMatched(len(within)); err != nil {
			return nil, err
		}
		listed = append(listed, within...)
	}
	return places(c.periodIndex, listed, len(c.Periods))
}

func (c *compiler) periodRange(firstName, lastName string) ([]string, error) {
	first, firstErr := c.periodIndex.Find(firstName)
	last, lastErr := c.periodIndex.Find(lastName)
	switch {
	case firstErr != nil || lastErr != nil:
		return nil, cmp.Or(firstErr, lastErr)
	case first <= last:
		return c.Periods[first : last+1], nil
	case c.Cyclic:
		return slices.Concat(c.Periods[first:], c.Periods[:last+1]), nil
	}
	return nil, fmt.Errorf("%s comes after %s: swap them, or set cyclic: true to wrap around", c.Periods[first], c.Periods[last])
}

// periodsWithin lists the periods of a match that lie from first to last. Those past the end
// wrap around in a cyclic problem.
func (c *compiler) periodsWithin(m match, first, last int) (periods []int) {
	count := len(c.Periods)
	for period := first; period <= min(last, first+count-1) && (c.Cyclic || period < count); period++ {
		if _, matches := slices.BinarySearch(m.periods, period%count); matches {
			periods = append(periods, period%count)
		}
	}
	return periods
}

// each says which parts of a train a rule treats separately.
type each struct{ from, to, period bool }

func parseEach(words []string) (each, error) {
	var e each
	for _, word := range words {
		switch spelling.Fold(word) {
		case "from":
			e.from = true
		case "to":
			e.to = true
		case "period":
			e.period = true
		default:
			return e, spelling.Unknown("value of each", word, []string{"from", "to", "period"})
		}
	}
	return e, nil
}

// key is the same for the routes that belong together.
func (e each) key(r route) (key route) {
	if e.from {
		key.from = r.from
	}
	if e.to {
		key.to = r.to
	}
	return key
}

// groupBy sorts routes into groups by a key. It lists the keys in the order of their first routes.
func groupBy(routes []route, key func(route) route) (keys []route, groups map[route][]route) {
	groups = map[route][]route{}
	for _, r := range routes {
		k := key(r)
		if groups[k] == nil {
			keys = append(keys, k)
		}
		groups[k] = append(groups[k], r)
	}
	return keys, groups
}

// nouns words what is treated separately: "origin and period".
func (e each) nouns(roster bool) string {
	from, to := "origin", "destination"
	if roster {
		from, to = "person", "post"
	}
	var chosen []int
	for place, set := range []bool{e.from, e.to, e.period} {
		if set {
			chosen = append(chosen, place)
		}
	}
	return list([]string{from, to, "period"}, chosen, "and")
}
