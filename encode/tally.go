package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Every tally becomes groups, and never bare clauses, because the optimisers give each
// group a dual. A tally that may be breached gets slack: helper variables that loosen
// its groups by one each. A model must set as many of them as the tally has breaches,
// and one that earns most sets no more.

// breaches is a number: a constant, plus one for each of the literals that holds.
type breaches struct {
	constant int
	lits     []sat.Lit
}

func (b *builder) tallyRule(rule grid.Rule) {
	var all breaches
	for _, tally := range rule.Tallies {
		own := b.tally(tally, rule.Max)
		all.constant += own.constant
		all.lits = append(all.lits, own.lits...)
	}
	b.group(all.lits, 0, rule.Max-all.constant)
}

// tally adds the groups of a tally, with slack for up to so many breaches.
func (b *builder) tally(tally grid.Tally, allowed int) breaches {
	if len(tally.If) == 0 {
		return b.loosened(b.openTally(tally), allowed)
	}
	var found breaches
	for _, causes := range b.exclusive(tally.If) {
		// At most one of the causes is true, so one variable counts their breaches.
		slack := b.slack(min(allowed, 1))
		if tally.Max == 0 {
			b.excluded(causes, tally.Facts, slack)
		} else {
			b.implied(causes, tally.Facts, slack)
		}
		found.lits = append(found.lits, slack...)
	}
	return found
}

// implied states that as many of the facts are true as of the causes, or more.
func (b *builder) implied(causes, facts []grid.Fact, slack []sat.Lit) {
	causes = slices.DeleteFunc(causes, func(cause grid.Fact) bool { return slices.Contains(facts, cause) })
	lits := slices.Concat(b.lits(facts), sat.Negated(b.lits(causes)), slack)
	b.group(lits, len(causes), len(lits))
}

// excluded states that none of the facts is true together with one of the causes.
func (b *builder) excluded(causes, facts []grid.Fact, slack []sat.Lit) {
	for _, clique := range b.exclusive(facts) {
		var both []grid.Fact
		union := slices.Clone(causes)
		for _, fact := range clique {
			if fact.Cell.Row == causes[0].Cell.Row && slices.Contains(causes, fact) {
				both = append(both, fact)
			} else {
				union = append(union, fact)
			}
		}
		b.group(append(b.lits(union), sat.Negated(slack)...), 0, 1+len(slack))
		if both != nil {
			b.group(append(b.lits(both), sat.Negated(slack)...), 0, len(slack))
		}
	}
}

// openTally is a tally over open literals.
type openTally struct {
	sat.Group
	// No grid makes fewer than least of the literals true, or more than most.
	least, most int
}

func (b *builder) openTally(tally grid.Tally) openTally {
	facts, factsTrue := b.undecided(tally.Facts)
	against, againstTrue := b.undecided(tally.Against)
	// Taking a literal off is adding its negation, less one.
	shift := len(against) + againstTrue - factsTrue
	return openTally{
		Group: sat.Group{Lits: append(b.lits(facts), sat.Negated(b.lits(against))...), Min: tally.Min + shift, Max: tally.Max + shift},
		least: len(against) - len(b.exclusive(against)),
		most:  len(against) + len(b.exclusive(facts)),
	}
}

// loosened adds a group with slack for up to so many literals over or under.
func (b *builder) loosened(c openTally, allowed int) breaches {
	unavoidable := max(c.Min-c.most, c.least-c.Max, 0)
	c.Min, c.Max = min(c.Min, c.most), max(c.Max, c.least)
	under := b.slack(min(c.Min-c.least, allowed))
	over := b.slack(min(c.most-c.Max, allowed))
	lits := slices.Concat(c.Lits, under, sat.Negated(over))
	least, most := c.Min+len(over), c.Max+len(over)
	// A side that cannot be breached is left open, which keeps the clauses few.
	if c.Min <= c.least {
		least = 0
	}
	if c.Max >= c.most && (len(under) > 0 || c.Min < c.Max) {
		most = len(lits)
	}
	b.group(lits, least, most)
	return breaches{unavoidable, append(under, over...)}
}

func (b *builder) slack(count int) (lits []sat.Lit) {
	for range count {
		lits = append(lits, b.newLit())
	}
	return lits
}

// undecided returns the facts that presolve left open, and counts those that it made true.
func (b *builder) undecided(facts []grid.Fact) (open []grid.Fact, decided int) {
	for _, fact := range facts {
		switch b.is(fact.Cell, fact.Value) {
		case always:
			decided++
		case never:
		default:
			open = append(open, fact)
		}
	}
	return open, decided
}

// exclusive divides the facts that are still possible into few sets, in each of which at
// most one is true: those of one cell, or else those of one value in a row.
func (b *builder) exclusive(facts []grid.Fact) [][]grid.Fact {
	facts = slices.DeleteFunc(slices.Clone(facts), func(f grid.Fact) bool { return b.is(f.Cell, f.Value) == never })
	byCell := partition(facts, func(f grid.Fact) grid.Fact { return grid.Fact{Cell: f.Cell} })
	if b.Puzzle.Free || b.Puzzle.Subgrids != nil || slices.ContainsFunc(facts, func(f grid.Fact) bool { return !b.Puzzle.Has(f.Cell) }) {
		return byCell
	}
	byValue := partition(facts, func(f grid.Fact) grid.Fact { return grid.Fact{Cell: grid.Cell{Row: f.Cell.Row}, Value: f.Value} })
	if len(byValue) < len(byCell) {
		return byValue
	}
	return byCell
}

func partition(facts []grid.Fact, key func(grid.Fact) grid.Fact) (parts [][]grid.Fact) {
	places := map[grid.Fact]int{}
	for _, fact := range facts {
		place, known := places[key(fact)]
		if !known {
			place = len(parts)
			places[key(fact)] = place
			parts = append(parts, nil)
		}
		parts[place] = append(parts[place], fact)
	}
	return parts
}

func (b *builder) lits(facts []grid.Fact) []sat.Lit {
	lits := make([]sat.Lit, len(facts))
	for i, fact := range facts {
		lits[i] = b.is(fact.Cell, fact.Value)
	}
	return lits
}
