package propagate

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// A sum has a propagator if its totals span at least minSpan, as 16 cells of a 9x9 do.
// The clauses of a sum learn better, but their number grows with the square of its range.
const minSpan = 128

func isLargeSum(sum sat.Sum) bool {
	sum = sum.Simplified()
	least, most := sum.Range()
	return len(sum.Terms) > 3 && most-least >= minSpan
}

// ceiling keeps the total of its terms from passing a bound. Each term lists what it
// can add, in rising order.
type ceiling struct {
	terms []sat.Int
	most  int
	// lowest has the index of each term's least option that is left.
	lowest []int
}

func (s *Set) addSum(sum sat.Sum, when []sat.Lit) {
	sum = sum.Simplified()
	least, most := sum.Range()
	if sum.Max < most {
		s.addCeiling(sum.Terms, 1, sum.Max, when)
	}
	if sum.Min > least {
		s.addCeiling(sum.Terms, -1, -sum.Min, when)
	}
}

func (s *Set) addCeiling(terms []sat.Term, sign, most int, when []sat.Lit) {
	c := &ceiling{most: most, lowest: make([]int, len(terms))}
	s.enter(c, when, 0)
	for _, term := range terms {
		options := slices.Clone(term.Int)
		for i := range options {
			options[i].Value *= sign * term.Weight
		}
		if sign*term.Weight < 0 {
			slices.Reverse(options)
		}
		for _, option := range options[:len(options)-1] {
			s.watch(option.Lit.Not(), 0)
		}
		c.terms = append(c.terms, options)
	}
}

// slack sets lowest, and returns how far the least total is below the bound.
func (c *ceiling) slack(s *Set) int {
	slack := c.most
	for i, options := range c.terms {
		lowest := len(options) - 1
		for at, option := range slices.Backward(options) {
			if !s.holds(option.Lit.Not()) {
				lowest = at
			}
			if s.holds(option.Lit) {
				break
			}
		}
		c.lowest[i] = lowest
		slack -= options[lowest].Value
	}
	return slack
}

func (c *ceiling) propagate(s *Set) bool {
	slack := c.slack(s)
	if slack < 0 {
		return false
	}
	for i, options := range c.terms {
		limit := options[c.lowest[i]].Value + slack
		for at := len(options) - 1; options[at].Value > limit; at-- {
			if s.open(options[at].Lit) {
				s.imply(options[at].Lit.Not())
			}
		}
	}
	return true
}

// blame cites the terms that have risen above their first option. It leaves a term out
// if the total would be too high even without that rise.
func (c *ceiling) blame(s *Set) {
	excess := -c.slack(s)
	for i, options := range c.terms {
		lowest := options[c.lowest[i]]
		switch rise := lowest.Value - options[0].Value; {
		case rise < excess:
			excess -= rise
		case s.holds(lowest.Lit):
			s.cite(lowest.Lit)
		default:
			for _, option := range options[:c.lowest[i]] {
				s.cite(option.Lit.Not())
			}
		}
	}
}
