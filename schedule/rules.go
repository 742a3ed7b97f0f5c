package schedule

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// maxMatched limits the trains that all rules match together, since one short
// line can match every train.
const maxMatched = 2 * maxTrains

// maxCount is far above the cells of any timetable, and keeps sums of counts exact.
const maxCount = 1 << 30

// demand is what a rule asks of a timetable.
type demand struct {
	text    string
	tallies []grid.Tally
	// simpler, if set, says the same in rules that presolve understands.
	simpler []grid.Rule
}

// kinds has, for each kind of rule, the keys that it takes beside its pattern and
// penalty, and what it demands.
var kinds = map[Kind]struct {
	keys   []string
	demand func(*compiler, Rule, match) (demand, error)
}{
	Require:   {nil, (*compiler).require},
	Forbid:    {nil, (*compiler).forbid},
	Frequency: {[]string{"min", "max"}, (*compiler).frequency},
	Total:     {[]string{"min", "max", "each", "window"}, (*compiler).total},
	Follow:    {[]string{"then", "not", "after", "each"}, (*compiler).follow},
}

// Kinds lists the kinds of rule, in alphabetical order.
func Kinds() []Kind { return slices.Sorted(maps.Keys(kinds)) }

func (c *compiler) addRule(rule Rule) error {
	if err := rule.validate(); err != nil {
		return err
	}
	m, err := c.match(rule.pattern())
	if err != nil {
		return err
	}
	d, err := kinds[rule.Kind].demand(c, rule, m)
	switch {
	case err != nil:
		return err
	case rule.Penalty != nil:
		soft := grid.SoftRule{Text: d.text, Source: rule.Source, Tallies: d.tallies}
		c.objective.Penalties = append(c.objective.Penalties, grid.Penalty{SoftRule: soft, Amount: *rule.Penalty})
	case d.simpler != nil:
		c.state(d.text, rule.Source, d.simpler...)
	default:
		c.state(d.text, rule.Source, tallied(d.tallies))
	}
	return nil
}

// validate refuses a key that the rule's kind would ignore.
func (r Rule) validate() error {
	kind, known := kinds[r.Kind]
	if !known {
		var names []string
		for _, kind := range Kinds() {
			names = append(names, string(kind))
		}
		return spelling.Unknown("rule", string(r.Kind), names)
	}
	given := map[string]bool{
		"min": r.Min != 0, "max": r.Max != nil, "each": len(r.Each) > 0, "window": r.Window != 0,
		"then": r.Then != nil, "not": r.Not != nil, "after": r.After != Range{},
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if given[key] && !slices.Contains(kind.keys, key) {
			return fmt.Errorf("a %s rule takes no %s", r.Kind, key)
		}
	}
	if r.Penalty != nil && *r.Penalty < 0 {
		return errors.New("a penalty cannot be negative")
	}
	return nil
}

// onEach returns a rule of one kind for each route.
func (n *Names) onEach(m match, kind grid.Kind) []grid.Rule {
	rules := make([]grid.Rule, len(m.routes))
	for i, r := range m.routes {
		rules[i] = n.ruleOn(kind, r, m.periods)
	}
	return rules
}

func (c *compiler) forbid(_ Rule, m match) (demand, error) {
	return demand{
		text:    "forbid " + c.subject(m, "and") + c.during(m.periods),
		tallies: []grid.Tally{{Facts: c.facts(m.periods, m.routes...)}},
		simpler: c.onEach(m, grid.Forbid),
	}, nil
}

func (c *compiler) require(_ Rule, m match) (demand, error) {
	if m.rests {
		d := demand{text: "require " + c.subject(m, "and") + c.during(m.periods), simpler: c.onEach(m, grid.Allow)}
		for _, fact := range c.facts(m.periods, m.routes...) {
			d.tallies = append(d.tallies, atLeastOne([]grid.Fact{fact}))
		}
		return d, nil
	}
	if len(m.from) > 1 && len(m.to) > 1 {
		w := c.words()
		return demand{}, fmt.Errorf("require needs one name in from or in to, or a rest: write a rule for each %s, or use total", w.train)
	}
	d := demand{text: "require " + c.subject(m, "or") + c.during(m.periods)}
	for _, period := range m.periods {
		d.tallies = append(d.tallies, atLeastOne(c.facts([]int{period}, m.routes...)))
	}
	facts := d.tallies[0].Facts
	switch column := facts[0].Cell.Column; {
	case facts[len(facts)-1].Cell.Column == column:
		d.simpler = []grid.Rule{{Kind: grid.Allow, Cells: cellsOf(m.periods, column)}}
		for _, fact := range facts {
			d.simpler[0].Values = append(d.simpler[0].Values, fact.Value)
		}
	case !c.ByPerson():
		// The origin goes somewhere in each period, so close everywhere else.
		for to := range c.Stations {
			if r := (route{m.from[0], to}); !slices.Contains(m.routes, r) {
				d.simpler = append(d.simpler, c.ruleOn(grid.Forbid, r, m.periods))
			}
		}
	}
	return d, nil
}

// atLeastOne asks for one or more of the facts.
func atLeastOne(facts []grid.Fact) grid.Tally {
	return grid.Tally{Facts: facts, Min: 1, Max: max(1, len(facts))}
}

// limits returns the counts that a rule allows, and words for them.
func (r Rule) limits() (Range, string, error) {
	switch {
	case r.Min == 0 && r.Max == nil:
		return Range{}, "", fmt.Errorf("%s needs a max, or a min above 0", r.Kind)
	case r.Min < 0 || r.Max != nil && *r.Max < 0:
		return Range{}, "", errors.New("min and max cannot be negative")
	case r.Min > maxCount:
		return Range{}, "", fmt.Errorf("min %d is past the limit of %d", r.Min, maxCount)
	case r.Max == nil:
		return Range{r.Min, maxCount}, "at least " + times(r.Min), nil
	case *r.Max < r.Min:
		return Range{}, "", fmt.Errorf("min %d is above max %d", r.Min, *r.Max)
	}
	return Range{r.Min, min(*r.Max, maxCount)}, between(r.Min, *r.Max, maxCount), nil
}

// tally asks for a number of the facts.
func (r Range) tally(facts []grid.Fact) grid.Tally {
	return grid.Tally{Facts: facts, Min: r.Min, Max: max(r.Min, min(r.Max, len(facts)))}
}

func (c *compiler) frequency(rule Rule, m match) (demand, error) {
	limits, counts, err := rule.limits()
	if err != nil {
		return demand{}, err
	}
	if len(m.routes) > 1 {
		counts += " each"
	}
	d := demand{
		text:    "frequency: " + c.subject(m, "and") + ", " + counts + c.duringSome("over", m.periods),
		simpler: c.onEach(m, grid.Count),
	}
	for i, r := range m.routes {
		tally := limits.tally(c.facts(m.periods, r))
		d.tallies = append(d.tallies, tally)
		d.simpler[i].Min, d.simpler[i].Max = tally.Min, tally.Max
	}
	return d, nil
}

func (c *compiler) total(rule Rule, m match) (demand, error) {
	limits, counts, err := rule.limits()
	if err != nil {
		return demand{}, err
	}
	apart, err := parseEach(rule.Each)
	if err != nil {
		return demand{}, err
	}
	windows, err := c.windows(m, rule.Window, apart.period)
	if err != nil {
		return demand{}, err
	}
	d := demand{text: "total: " + c.subject(m, "or") + c.duringSome("in", m.periods) + ", " + counts}
	if apart != (each{}) {
		d.text += " for each " + apart.nouns(c.Roster())
	}
	if rule.Window > 0 {
		d.text += " in any " + counted(Range{rule.Window, rule.Window}, "period", "periods in a row")
	}
	keys, groups := groupBy(m.routes, apart.key)
	for _, key := range keys {
		for _, periods := range windows {
			d.tallies = append(d.tallies, limits.tally(c.facts(periods, groups[key]...)))
		}
	}
	return d, nil
}

// windows lists the sets of periods over which a total is taken.
func (c *compiler) windows(m match, window int, eachPeriod bool) (windows [][]int, err error) {
	count := len(c.Periods)
	switch {
	case window < 0 || window > count:
		return nil, fmt.Errorf("a window must be from 1 to %d periods long, not %d", count, window)
	case eachPeriod && window > 1:
		return nil, errors.New("a total has either a window or each: period, and not both")
	case eachPeriod:
		window = 1
	case window == 0:
		return [][]int{m.periods}, nil
	}
	if err := c.countMatched((window - 1) * len(m.periods) * len(m.routes)); err != nil {
		return nil, err
	}
	for first := 0; first < count && (c.Cyclic || first+window <= count); first++ {
		if periods := c.periodsWithin(m, first, first+window-1); periods != nil {
			windows = append(windows, periods)
		}
	}
	return windows, nil
}
