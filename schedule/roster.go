package schedule

import (
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Off stands in place of a post for the staff who are left over.
const Off = "off"

// Headcount says how many people a post takes in each period. A post with no
// Headcount takes one, or stays empty if there are too few staff.
type Headcount struct {
	Post   string      `json:"post"`
	Min    int         `json:"min"`
	Max    int         `json:"max"`
	Source grid.Source `json:"-"`
}

func (n *Names) validateRoster() error {
	if err := validateList("origin", n.Origins); err != nil {
		return err
	}
	if len(n.Periods)*len(n.Origins)*len(n.Stations) > maxTrains {
		return fmt.Errorf("%d people on %d posts over %d periods are past the limit of %d possible assignments",
			len(n.Origins), len(n.Stations), len(n.Periods), maxTrains)
	}
	posts, seen := spelling.NewIndex("post", n.Stations), map[int]bool{}
	if _, found := posts.Lookup(Off); found && n.ByPerson() {
		return fmt.Errorf("%q cannot be a post: staff who are left over are off by themselves", Off)
	}
	for _, h := range n.Headcounts {
		post, err := posts.Find(h.Post)
		switch {
		case err != nil:
		case seen[post]:
			err = fmt.Errorf("%s has two headcounts", h.Post)
		case h.Min < 0 || h.Max > maxCount:
			err = fmt.Errorf("the headcount of %s must be from 0 to %d", h.Post, maxCount)
		case h.Min > h.Max:
			err = fmt.Errorf("the headcount of %s runs from %d down to %d: put the smaller number first", h.Post, h.Min, h.Max)
		}
		if err != nil {
			return &grid.InputError{Source: h.Source, Err: err}
		}
		seen[post] = true
	}
	return nil
}

// staffing is how the staff of a roster divide among its posts in any one period.
type staffing struct {
	// posts has a headcount for each post, in order.
	posts []Headcount
	// needed is the fewest people that the posts with a stated headcount take.
	needed int
	// short says that the remaining staff are too few for the remaining posts. Then nobody
	// is off, and some of those posts stay empty.
	short bool
}

func (n *Names) staffing() staffing {
	s := staffing{posts: make([]Headcount, len(n.Stations))}
	index := spelling.NewIndex("post", n.Stations)
	for _, h := range n.Headcounts {
		post, _ := index.Lookup(h.Post)
		s.posts[post] = h
		s.needed += h.Min
	}
	spare := len(n.Origins) - s.needed
	s.short = 0 <= spare && spare < len(n.Stations)-len(n.Headcounts)
	for post := range s.posts {
		h := &s.posts[post]
		switch stated := h.Post != ""; {
		case stated && s.short:
			h.Max = h.Min
		case s.short:
			h.Max = 1
		case !stated:
			h.Min, h.Max = 1, 1
		}
		h.Post = n.Stations[post]
	}
	return s
}

// onPost has a fact for each person who might be on a post in a period.
func (n *Names) onPost(period, post int) (facts []grid.Fact) {
	for person := range n.Origins {
		facts = append(facts, n.fact(period, route{person, post}))
	}
	return facts
}

func (c *compiler) addHeadcounts() {
	if !c.ByPerson() {
		return
	}
	s := c.staffing()
	for post, h := range s.posts {
		people := Range{h.Min, h.Max}
		var tallies []grid.Tally
		for period := range c.Periods {
			tallies = append(tallies, people.tally(c.onPost(period, post)))
		}
		c.state(fmt.Sprintf("headcount: %s on %s", counted(people, "person", "people"), h.Post), h.Source, tallied(tallies))
	}
	if s.short {
		everyone := cellsOf(span(0, len(c.Periods)), span(0, len(c.Origins))...)
		c.state("headcount: there are too few staff for the posts, so nobody is off", grid.Source{},
			grid.Rule{Kind: grid.Forbid, Cells: everyone, Values: []int{len(c.Stations) + 1}})
	}
}

// staffRanges has the number of people that each post, and lastly time off, can have in a
// period, given what the other posts take.
func (n *Names) staffRanges() []Range {
	s, staff := n.staffing(), len(n.Origins)
	var all Range
	for _, h := range s.posts {
		all.Min += h.Min
		all.Max += h.Max
	}
	var staffRanges []Range
	for _, h := range s.posts {
		staffRanges = append(staffRanges, Range{h.Min, max(h.Min, min(h.Max, staff-all.Min+h.Min))})
	}
	if s.short {
		return append(staffRanges, Range{})
	}
	return append(staffRanges, Range{max(staff-all.Max, 0), max(staff-all.Min, 0)})
}

// addEqualShares keeps any two people's turns on a post within one of each other.
func (c *compiler) addEqualShares() error {
	const text = "the staff share each post, and the time off, equally"
	periods, staff := span(0, len(c.Periods)), len(c.Origins)
	var tallies []grid.Tally
	for post, people := range c.staffRanges() {
		var turns [][]grid.Fact
		for person := range staff {
			turns = append(turns, c.facts(periods, route{person, post}))
		}
		if people.Min == people.Max {
			// The total is known, and so is each person's share of it.
			total := min(people.Min, staff) * len(periods)
			for _, facts := range turns {
				tallies = append(tallies, grid.Tally{Facts: facts, Min: total / staff, Max: (total + staff - 1) / staff})
			}
			continue
		}
		if err := c.countMatched(staff * staff * len(periods)); err != nil {
			return err
		}
		for person, facts := range turns {
			for _, other := range turns[:person] {
				tallies = append(tallies, grid.Tally{Facts: facts, Against: other, Min: -1, Max: 1})
			}
		}
	}
	if c.Balance == Nearest {
		c.aimForBalance(text, tallies)
	} else {
		c.state(balanceLabel+text, c.BalanceSource, tallied(tallies))
	}
	return nil
}

// Vacancy is a post that has nobody in a period.
type Vacancy struct{ Period, Post string }

// vacancies leaves out the posts that take nobody anyway.
func (n *Names) vacancies(solution grid.Grid) (empty []Vacancy) {
	if !n.ByPerson() {
		return nil
	}
	posts := n.staffing().posts
	for period, values := range solution {
		for post, h := range posts {
			if h.Max > 0 && !slices.Contains(values, post+1) {
				empty = append(empty, Vacancy{n.Periods[period], h.Post})
			}
		}
	}
	return empty
}
