package schedule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file is the plain meaning of the rules. It reads a timetable by its names, and
// shares no code with the compilation, so that a mistake there cannot pass unseen.

// Audit checks a solution against the rules of the problem that the names were
// compiled from, and not against the puzzle. It also recounts the penalties. Stored
// names have no problem, and pass.
func (n *Names) Audit(puzzle *grid.Puzzle, solution grid.Grid) error {
	if n.asked == nil {
		return nil
	}
	timetable := n.Timetable(puzzle, solution)
	a := audit{Problem: n.asked, trains: timetable.Trains, selections: map[*Pattern]*selection{}}
	a.periods, a.from, a.to = newList(a.Periods), newList(a.Origins), newList(a.Stations)
	if len(a.Origins) == 0 {
		a.from = a.to
	}
	var unpaid int64
	for _, rule := range a.Rules {
		breaches := a.breaches(rule)
		if rule.Penalty != nil {
			unpaid += int64(breaches) * *rule.Penalty
		} else if breaches > 0 {
			return &grid.InputError{Source: rule.Source, Err: fmt.Errorf("the timetable that was found breaks this %s rule", rule.Kind)}
		}
	}
	for _, breach := range timetable.Broken {
		unpaid -= breach.Penalty
	}
	if unpaid != 0 {
		return fmt.Errorf("the penalties of the timetable that was found are wrong by %d", unpaid)
	}
	return nil
}

// withoutAmounts is what an audit needs of the problem. The prices may be millions.
func (p *Problem) withoutAmounts() *Problem {
	return &Problem{Names: p.Names, Cyclic: p.Cyclic, Rules: slices.Clone(p.Rules)}
}

type audit struct {
	*Problem
	periods, from, to nameList
	trains            [][]Train
	selections        map[*Pattern]*selection
}

// selection has the names that a pattern matches.
type selection struct {
	periods, from, to map[string]bool
	rests             bool
}

func (s *selection) matches(t Train) bool {
	if !s.periods[t.Period] || !s.from[t.From] {
		return false
	}
	switch {
	case s.rests:
		return t.Rests
	case t.To == "":
		return s.to[Off]
	}
	return s.to[t.To] && (!t.Rests || len(s.from)+len(s.to) == 2)
}

func (a audit) selection(p *Pattern) *selection {
	if a.selections[p] != nil {
		return a.selections[p]
	}
	s := &selection{
		periods: a.periods.named(p.Periods),
		from:    a.from.named(slices.Concat(p.From, p.Rest)),
		to:      a.to.named(p.To),
		rests:   len(p.Rest) > 0,
	}
	if a.ByPerson() && slices.ContainsFunc(p.To, func(name string) bool { return spelling.Fold(name) == Off }) {
		s.to[Off] = true
	}
	a.selections[p] = s
	return s
}

type nameList struct {
	known []string
	index *spelling.Index
}

func newList(known []string) nameList { return nameList{known, spelling.NewIndex("name", known)} }

// named picks out the known names that were written, one by one, as ranges or as all.
func (l nameList) named(written []string) map[string]bool {
	known, index, chosen := l.known, l.index, map[string]bool{}
	if len(written) == 0 {
		for _, name := range known {
			chosen[name] = true
		}
	}
	for _, word := range written {
		first, isName := index.Lookup(word)
		last := first
		start, end, isRange := strings.Cut(word, "..")
		switch {
		case isName:
		case isRange:
			first, _ = index.Lookup(strings.TrimSpace(start))
			last, _ = index.Lookup(strings.TrimSpace(end))
		case spelling.Fold(word) == "all":
			first, last = 0, len(known)-1
		default:
			continue
		}
		for ; first != last; first = (first + 1) % len(known) {
			chosen[known[first]] = true
		}
		chosen[known[last]] = true
	}
	return chosen
}

func (a audit) breaches(rule Rule) int {
	s := a.selection(&Pattern{Periods: rule.Periods, From: rule.From, To: rule.To, Rest: rule.Rest})
	has := func(word string) bool {
		return slices.ContainsFunc(rule.Each, func(each string) bool { return spelling.Fold(each) == word })
	}
	switch rule.Kind {
	case Forbid:
		return a.miscounts(s, Rule{Max: new(0)}, false, false)
	case Require:
		onlyOff := len(s.to) == 1 && s.to[Off] && a.ByPerson()
		return a.miscounts(s, Rule{Min: 1, Window: 1}, s.rests || onlyOff, false)
	case Frequency:
		return a.miscounts(s, rule, true, true)
	case Total:
		if has("period") {
			rule.Window = 1
		}
		return a.miscounts(s, rule, has("from"), has("to"))
	}
	failed := 0
	for period, trains := range a.trains {
		for _, train := range trains {
			if s.matches(train) && !a.followed(rule, period, train, has("from"), has("to")) {
				failed++
			}
		}
	}
	return failed
}

// miscounts adds up the trains over or under the rule's Min and Max, in each of its windows.
func (a audit) miscounts(s *selection, rule Rule, eachFrom, eachTo bool) (breaches int) {
	key := func(t Train) (key [2]string) {
		if eachFrom {
			key[0] = t.From
		}
		if eachTo {
			key[1] = t.To
		}
		return key
	}
	possible := a.possible(s)
	for _, window := range a.windows(rule.Window) {
		if !slices.ContainsFunc(window, func(period int) bool { return s.periods[a.Periods[period]] }) {
			continue
		}
		counts := map[[2]string]int{}
		for _, train := range possible {
			counts[key(train)] = 0
		}
		for _, period := range window {
			for _, train := range a.trains[period] {
				if s.matches(train) {
					counts[key(train)]++
				}
			}
		}
		for _, count := range counts {
			breaches += max(rule.Min-count, 0)
			if rule.Max != nil {
				breaches += max(count-*rule.Max, 0)
			}
		}
	}
	return breaches
}

// possible has a train on each route that a selection matches.
func (a audit) possible(s *selection) (trains []Train) {
	period := a.Periods[slices.IndexFunc(a.Periods, func(name string) bool { return s.periods[name] })]
	for from := range s.from {
		if a.Roster() {
			trains = append(trains, Train{Period: period, From: from, Rests: true})
		}
		for to := range s.to {
			if to != Off || !a.ByPerson() {
				trains = append(trains, Train{Period: period, From: from, To: to, Rests: from == to && !a.Roster()})
			}
		}
	}
	return slices.DeleteFunc(trains, func(t Train) bool { return !s.matches(t) || t.To == "" && !a.ByPerson() })
}

// windows lists every so many periods in a row. A length of 0 stands for the whole.
func (a audit) windows(length int) (windows [][]int) {
	count := len(a.Periods)
	starts := count - length + 1
	if length == 0 {
		length, starts = count, 1
	} else if a.Cyclic {
		starts = count
	}
	for start := range starts {
		var window []int
		for step := range length {
			window = append(window, (start+step)%count)
		}
		windows = append(windows, window)
	}
	return windows
}

// followed reports whether a train that runs in a period meets a follow rule.
func (a audit) followed(rule Rule, period int, first Train, sameFrom, sameTo bool) bool {
	pattern, wanted := rule.Then, true
	if pattern == nil {
		pattern, wanted = rule.Not, false
	}
	if wanted && !a.Cyclic && period+rule.After.Max >= len(a.Periods) {
		return true
	}
	s := a.selection(pattern)
	follows := func(t Train) bool {
		if pattern.Return {
			return t.From == first.To && t.To == first.From && s.periods[t.Period]
		}
		return (!sameFrom || t.From == first.From) && (!sameTo || t.To == first.To) && s.matches(t)
	}
	for later := period + rule.After.Min; later <= period+rule.After.Max; later++ {
		if (a.Cyclic || later < len(a.Periods)) && slices.ContainsFunc(a.trains[later%len(a.Periods)], follows) {
			return wanted
		}
	}
	return !wanted
}
