package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// maxMatched limits the trains that all rules match together, since one short
// line can match every train.
const maxMatched = 2 * maxTrains

// match is a rule with its names looked up.
type match struct {
	periods, from, to []int
	// rests says that the rule is about the rests of the stations in to.
	rests  bool
	routes []route
}

func (c *compiler) addRule(rule Rule) error {
	if kinds := []string{string(Require), string(Forbid), string(Frequency)}; !slices.Contains(kinds, string(rule.Kind)) {
		return spelling.Unknown("rule", string(rule.Kind), kinds)
	}
	m, err := c.match(rule)
	if err != nil {
		return err
	}
	if c.matched += len(m.periods) * len(m.routes); c.matched > maxMatched {
		return fmt.Errorf("the rules match more than the limit of %d trains in all", maxMatched)
	}
	switch {
	case rule.Kind == Frequency:
		return c.addFrequency(rule, m)
	case rule.Min != 0 || rule.Max != nil:
		return fmt.Errorf("min and max belong to %s, not to %s", Frequency, rule.Kind)
	case rule.Kind == Require:
		return c.addRequire(rule, m)
	}
	c.state("forbid "+c.subject(m, "and")+c.during(m.periods), rule.Source, m.each(grid.Forbid))
	return nil
}

func (c *compiler) match(rule Rule) (m match, err error) {
	if m.rests = len(rule.Rest) > 0; m.rests {
		if len(rule.From)+len(rule.To) > 0 {
			return m, errors.New("a rule has either rest, or from and to")
		}
		if c.roster() {
			return m, errors.New("nobody rests in a roster, where origins and destinations differ")
		}
		rule.From, rule.To = rule.Rest, rule.Rest
	}
	var periodErr, fromErr, toErr error
	m.periods, periodErr = places(c.periodIndex, rule.Periods, len(c.Periods))
	m.from, fromErr = places(c.fromIndex, rule.From, len(c.Stations))
	m.to, toErr = places(c.toIndex, rule.To, len(c.Stations))
	if err := cmp.Or(periodErr, fromErr, toErr); err != nil {
		return m, err
	}
	if len(m.from) == 1 && len(m.to) == 1 {
		m.rests = c.isRest(route{m.from[0], m.to[0]})
	}
	for _, from := range m.from {
		for _, to := range m.to {
			if r := (route{from, to}); c.isRest(r) == m.rests {
				m.routes = append(m.routes, r)
			}
		}
	}
	return m, nil
}

// places looks names up, and returns them in the order of their list. No names,
// or "all" where nothing has that name, means the whole list.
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

// each returns a rule of one kind for each route.
func (m match) each(kind grid.Kind) []grid.Rule {
	rules := make([]grid.Rule, len(m.routes))
	for i, r := range m.routes {
		rules[i] = ruleOn(kind, r, m.periods)
	}
	return rules
}

func (c *compiler) addRequire(rule Rule, m match) error {
	var rules []grid.Rule
	switch {
	case m.rests:
		rules = m.each(grid.Allow)
	case len(m.to) == 1:
		rules = []grid.Rule{{Kind: grid.Allow, Cells: cellsOf(m.periods, m.to[0])}}
		for _, r := range m.routes {
			rules[0].Values = append(rules[0].Values, r.from+1)
		}
	case len(m.from) == 1:
		// The origin goes somewhere in each period, so close everywhere else.
		for to := range c.Stations {
			if r := (route{m.from[0], to}); !slices.Contains(m.routes, r) {
				rules = append(rules, ruleOn(grid.Forbid, r, m.periods))
			}
		}
	default:
		return errors.New("require needs one station in from or in to, or a rest: write a rule for each train")
	}
	c.state("require "+c.subject(m, "or")+c.during(m.periods), rule.Source, rules)
	return nil
}

func (c *compiler) addFrequency(rule Rule, m match) error {
	most, counts := len(m.periods), "at least "+times(rule.Min)
	switch {
	case rule.Min == 0 && rule.Max == nil:
		return errors.New("frequency needs a max, or a min above 0")
	case rule.Min < 0 || rule.Max != nil && *rule.Max < 0:
		return errors.New("min and max cannot be negative")
	case rule.Max != nil && *rule.Max < rule.Min:
		return fmt.Errorf("min %d is above max %d", rule.Min, *rule.Max)
	case rule.Max != nil:
		most, counts = min(most, *rule.Max), between(rule.Min, *rule.Max, len(m.periods))
	}
	// A min that the periods cannot hold is impossible by any margin.
	least := min(rule.Min, len(m.periods)+1)
	rules := m.each(grid.Count)
	for i := range rules {
		rules[i].Min, rules[i].Max = least, max(least, most)
	}
	text := "frequency: " + c.subject(m, "and") + ", " + counts
	if len(m.routes) > 1 {
		text += " each"
	}
	if len(m.periods) < len(c.Periods) {
		text += " over " + list(c.Periods, m.periods, "and")
	}
	c.state(text, rule.Source, rules)
	return nil
}

// subject words the routes of a rule: "A to B or C".
func (c *compiler) subject(m match, conjunction string) string {
	side := func(names []string, places []int) string {
		if len(places) == len(names) && len(names) > 1 {
			return "any"
		}
		return list(names, places, conjunction)
	}
	if m.rests {
		return list(c.Stations, m.to, "and") + " resting"
	}
	return side(c.origins(), m.from) + " to " + side(c.Stations, m.to)
}
