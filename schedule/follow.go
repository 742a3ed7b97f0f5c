package schedule

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// follow calls the trains that match the rule itself first trains, and those that match its
// Then or Not second trains. In each period, the first trains that have the same second
// trains share one tally: if one of them runs, some second train does, or none does.
func (c *compiler) follow(rule Rule, first match) (demand, error) {
	same, err := parseEach(rule.Each)
	if err := cmp.Or(err, c.validateFollow(rule, same)); err != nil {
		return demand{}, err
	}
	pattern := *cmp.Or(rule.Then, rule.Not)
	second, err := c.match(pattern)
	if err != nil {
		return demand{}, err
	}
	d := demand{text: c.followText(rule, same, first, second)}
	keys, firsts := groupBy(first.routes, same.key)
	_, seconds := groupBy(second.routes, same.key)
	if pattern.Return {
		keys, firsts = groupBy(first.routes, func(r route) route { return r })
		_, seconds = groupBy(c.routes(), func(r route) route { return route{r.to, r.from} })
	}
	for _, period := range first.periods {
		if rule.Then != nil && !c.Cyclic && period+rule.After.Max >= len(c.Periods) {
			continue
		}
		later := c.periodsWithin(second, period+rule.After.Min, period+rule.After.Max)
		for _, key := range keys {
			if err := c.countMatched(len(later) * c.pairings(firsts[key], seconds[key])); err != nil {
				return demand{}, err
			}
			tally := grid.Tally{Facts: c.facts(later, seconds[key]...)}
			if rule.Then != nil {
				tally = atLeastOne(tally.Facts)
			} else if len(tally.Facts) == 0 {
				continue
			}
			tally.If = c.facts([]int{period}, firsts[key]...)
			d.tallies = append(d.tallies, tally)
		}
	}
	if len(d.tallies) == 0 {
		c.warnings = append(c.warnings, cite(grid.Statement{Text: d.text, Source: rule.Source})+" has no effect, as nothing can follow in that way before the end")
	}
	return d, nil
}

// pairings estimates the clauses that tie one period's first trains to another's second trains.
func (c *compiler) pairings(firsts, seconds []route) int {
	return (c.mostAtOnce(firsts)*len(seconds) + c.mostAtOnce(seconds)*len(firsts)) / 2
}

// mostAtOnce is no less than the number of the routes that can run in one period.
func (c *compiler) mostAtOnce(routes []route) int {
	origins, _ := groupBy(routes, each{from: true}.key)
	if c.ByPerson() {
		return len(origins)
	}
	destinations, _ := groupBy(routes, each{to: true}.key)
	return min(len(origins), len(destinations))
}

func (c *compiler) validateFollow(rule Rule, same each) error {
	second := cmp.Or(rule.Then, rule.Not)
	switch {
	case second == nil || rule.Then != nil && rule.Not != nil:
		return errors.New("follow needs either then or not")
	case rule.After.Min < 0 || rule.After.Max > grid.MaxSide:
		return fmt.Errorf("after must be from 0 to %d periods", grid.MaxSide)
	case rule.After.Min > rule.After.Max:
		return fmt.Errorf("after runs from %d down to %d: put the smaller number first", rule.After.Min, rule.After.Max)
	case same.period:
		return errors.New("in follow, each is from or to; for the same period, write after: 0")
	case !second.Return:
		return nil
	case c.Roster():
		return errors.New("a roster has no return: name the post that follows")
	case same != each{} || len(second.From)+len(second.To)+len(second.Rest) > 0:
		return errors.New("return is the same route backwards, so it takes no each, from, to or rest")
	}
	return nil
}

// followText words a rule: "follow: A to B, then its return, 1 to 2 periods later".
func (c *compiler) followText(rule Rule, same each, first, second match) string {
	then := c.subject(second, "or")
	if cmp.Or(rule.Then, rule.Not).Return {
		then = "its return"
	}
	if rule.Not != nil {
		then = "not " + then
	}
	when := counted(rule.After, "period", "periods") + " later"
	if rule.After.Max == 0 {
		when = "in the same period"
	}
	text := fmt.Sprintf("follow: %s%s, then %s%s, %s", c.subject(first, "or"), c.duringSome("in", first.periods), then, c.duringSome("in", second.periods), when)
	if same != (each{}) {
		text += ", for the same " + same.nouns(c.Roster())
	}
	return text
}
