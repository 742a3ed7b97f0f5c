package schedulefile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// seenNames has the names that the tables use, in the order that they first appear.
type seenNames struct {
	names []string
	// first has where each name first stands. counts has the number of trains that name it,
	// including those whose amount is left empty.
	first  map[string]grid.Source
	counts map[string]int
}

// full reports more names than even a roster can have.
func (s *seenNames) full() bool { return len(s.names) > 2*grid.MaxSide }

func (s *seenNames) add(name string, source grid.Source) {
	switch {
	case s.has(name):
		s.counts[name]++
	case name != "" && !s.full():
		if s.first == nil {
			s.first, s.counts = map[string]grid.Source{}, map[string]int{}
		}
		s.names, s.first[name], s.counts[name] = append(s.names, name), source, 1
	}
}

func (s *seenNames) has(name string) bool {
	_, found := s.first[name]
	return found
}

// check gives a faulty name the line where it first stands.
func (s *seenNames) check() error {
	for _, name := range s.names {
		if err := (&schedule.Names{Periods: []string{name}, Stations: []string{name}}).Validate(); err != nil {
			return fault(s.first[name], "%w", err)
		}
	}
	return nil
}

func (s *seenNames) drop(name string) {
	s.names = slices.DeleteFunc(s.names, func(other string) bool { return other == name })
	delete(s.first, name)
}

// merge drops one spelling of a name in favour of another.
func (s *seenNames) merge(old, name string) {
	place := slices.Index(s.names, old)
	switch {
	case place < 0:
		return
	case s.has(name):
		s.names = slices.Delete(s.names, place, place+1)
	default:
		s.names[place], s.first[name] = name, s.first[old]
	}
	s.counts[name] += s.counts[old]
	delete(s.first, old)
}

// settleNames fills in the lists that the user left to the tables.
func (d *draft) settleNames() (err error) {
	if d.isRoster() {
		err = d.settleRoster()
	} else {
		d.Stations, err = d.stations.resolve("stations", &d.seenStations, stationName)
	}
	if err != nil {
		return err
	}
	if len(d.Stations) == 0 {
		return fault(d.Source, "there are no stations: list them, or give a table of profits")
	}
	for i := range d.Prices {
		price := &d.Prices[i]
		if price.To == "" && d.Roster() {
			price.To = schedule.Off
		}
		price.To = cmp.Or(price.To, price.From)
	}
	for _, name := range slices.Clone(d.seenPeriods.names) {
		first, last, cut := strings.Cut(name, rangeMark)
		if cut && d.seenPeriods.has(strings.TrimSpace(first)) && d.seenPeriods.has(strings.TrimSpace(last)) {
			d.seenPeriods.drop(name)
		}
	}
	if d.periods.count == 0 && len(d.seenPeriods.names) == 0 {
		d.periods.count = len(d.Stations)
	}
	d.Periods, err = d.periods.resolve("periods", &d.seenPeriods, func(i, _ int) string { return strconv.Itoa(i + 1) })
	if err = cmp.Or(err, d.stations.check(), d.origins.check(), d.periods.check()); err != nil {
		return err
	}
	return d.checkNames()
}

// checkNames validates the lists before anything is looked up in them. Compile checks the box.
func (d *draft) checkNames() error {
	unboxed := d.Names
	unboxed.BoxPeriods, unboxed.BoxStations = 0, 0
	err := unboxed.Validate()
	if _, placed := errors.AsType[*grid.InputError](err); err == nil || placed {
		return err
	}
	return fault(d.Source, "%w", err)
}

// isRoster reports whether no origin is also a destination.
func (d *draft) isRoster() bool {
	if d.origins.count > 0 {
		return true
	}
	if len(d.seenTo.names) == 0 {
		return false
	}
	destinations := spelling.NewIndex("", slices.Concat(d.seenTo.names, d.stations.names))
	return (len(d.seenFrom.names) > 1 || len(d.Headcounts) > 0) && !slices.ContainsFunc(d.seenFrom.names, func(name string) bool {
		_, found := destinations.Lookup(name)
		return found
	})
}

// settleRoster finds the staff and the posts.
func (d *draft) settleRoster() (err error) {
	if d.Origins, err = d.origins.resolve("origins", &d.seenFrom, func(i, _ int) string { return "O" + strconv.Itoa(i+1) }); err != nil {
		return err
	}
	d.priceTimeOff()
	if len(d.seenTo.names) == 0 {
		for _, h := range d.Headcounts {
			d.seenTo.add(h.Post, h.Source)
		}
	}
	if d.Stations, err = d.stations.resolve("stations", &d.seenTo, stationName); err != nil {
		return err
	}
	// A headcount with no post is for each post that has none.
	general := slices.IndexFunc(d.Headcounts, func(h schedule.Headcount) bool { return h.Post == "" })
	if general < 0 {
		return nil
	}
	usual := d.Headcounts[general]
	d.Headcounts = slices.Delete(d.Headcounts, general, general+1)
	for _, post := range d.Stations {
		if !slices.ContainsFunc(d.Headcounts, func(h schedule.Headcount) bool { return spelling.Fold(h.Post) == spelling.Fold(post) }) {
			usual.Post = post
			d.Headcounts = append(d.Headcounts, usual)
		}
	}
	return nil
}

// priceTimeOff takes a destination such as Off for time off. It stays a post if it is
// listed, or if it makes one post for each person and nothing else speaks of time off.
func (d *draft) priceTimeOff() {
	place := slices.IndexFunc(d.seenTo.names, isOff)
	if place < 0 || d.stations.has(d.seenTo.names[place]) {
		return
	}
	restRule := slices.ContainsFunc(d.Rules, func(r schedule.Rule) bool {
		return r.Rest != nil || r.Then != nil && r.Then.Rest != nil || r.Not != nil && r.Not.Rest != nil
	})
	if d.stations.names == nil && len(d.seenTo.names) == len(d.Origins) && len(d.Headcounts) == 0 && !restRule {
		return
	}
	name := d.seenTo.names[place]
	d.seenTo.drop(name)
	for i := range d.Prices {
		if d.Prices[i].To == name {
			d.Prices[i].To = ""
		}
	}
}

func stationName(i, count int) string {
	if count > 'Z'-'A'+1 {
		return "S" + strconv.Itoa(i+1)
	}
	return string(rune('A' + i))
}
