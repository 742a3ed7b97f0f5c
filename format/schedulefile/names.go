package schedulefile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// mentions is the names that tables use, in the order that they first appear.
type mentions struct {
	names []string
	first map[string]grid.Source
	// counts includes the cells that are empty.
	counts map[string]int
}

// full reports more names than even a roster can have.
func (m *mentions) full() bool { return len(m.names) > 2*grid.MaxSide }

func (m *mentions) add(name string, source grid.Source) {
	switch {
	case m.has(name):
		m.counts[name]++
	case name != "" && !m.full():
		if m.first == nil {
			m.first, m.counts = map[string]grid.Source{}, map[string]int{}
		}
		m.names, m.first[name], m.counts[name] = append(m.names, name), source, 1
	}
}

func (m *mentions) has(name string) bool {
	_, found := m.first[name]
	return found
}

// check gives a faulty name the line where it first stands.
func (m *mentions) check() error {
	for _, name := range m.names {
		if err := (&schedule.Names{Periods: []string{name}, Stations: []string{name}}).Validate(); err != nil {
			return fault(m.first[name], "%w", err)
		}
	}
	return nil
}

// merge drops one spelling of a name in favour of another.
func (m *mentions) merge(old, name string) {
	place := slices.Index(m.names, old)
	switch {
	case place < 0:
		return
	case m.has(name):
		m.names = slices.Delete(m.names, place, place+1)
	default:
		m.names[place], m.first[name] = name, m.first[old]
	}
	m.counts[name] += m.counts[old]
	delete(m.first, old)
}

// settleNames fills in the lists that the user left to the tables.
func (d *draft) settleNames() (err error) {
	if err := d.applyOptions(); err != nil {
		return err
	}
	if err := d.findSlips(); err != nil {
		return err
	}
	seen := &d.seenStations
	if d.isRoster() {
		seen = &d.seenTo
		if d.Origins, err = d.origins.resolve("origins", &d.seenFrom, func(i, _ int) string { return "O" + strconv.Itoa(i+1) }); err != nil {
			return err
		}
	}
	if d.Stations, err = d.stations.resolve("stations", seen, stationName); err != nil {
		return err
	}
	if len(d.Stations) == 0 {
		return fault(d.Source, "there are no stations: list them, or give a table of profits")
	}
	if d.periods.count == 0 && len(d.seenPeriods.names) == 0 {
		d.periods.count = len(d.Stations)
	}
	d.Periods, err = d.periods.resolve("periods", &d.seenPeriods, func(i, _ int) string { return strconv.Itoa(i + 1) })
	return cmp.Or(err, d.stations.check(), d.origins.check(), d.periods.check())
}

// isRoster reports whether no origin is also a destination.
func (d *draft) isRoster() bool {
	if d.origins.count > 0 {
		return true
	}
	if d.stations.names != nil && len(d.seenFrom.names) != d.stations.count {
		return false
	}
	destinations := spelling.NewIndex("", slices.Concat(d.seenTo.names, d.stations.names))
	return len(d.seenFrom.names) > 1 && !slices.ContainsFunc(d.seenFrom.names, func(name string) bool {
		_, found := destinations.Lookup(name)
		return found
	})
}

func stationName(i, count int) string {
	if count > 'Z'-'A'+1 {
		return "S" + strconv.Itoa(i+1)
	}
	return string(rune('A' + i))
}

// resolve returns the declared names, or else the tables', or else invents them.
func (l declared) resolve(kind string, seen *mentions, invent func(i, count int) string) ([]string, error) {
	switch {
	case l.names != nil:
		return l.names, nil
	case len(seen.names) > grid.MaxSide:
		return nil, fault(seen.first[seen.names[grid.MaxSide]], "the table is past the limit of %d %s", grid.MaxSide, kind)
	case len(seen.names) > 0 && l.count != 0 && l.count != len(seen.names):
		return nil, fault(cmp.Or(l.source, seen.first[seen.names[0]]), "%d %s were asked for, and the table names %d", l.count, kind, len(seen.names))
	case len(seen.names) > 0:
		return seen.names, seen.check()
	}
	var names []string
	for i := range l.count {
		names = append(names, invent(i, l.count))
	}
	return names, nil
}

// check gives a repeated name the line of its list.
func (l declared) check() error {
	var seen mentions
	for _, name := range l.names {
		if seen.has(name) {
			return fault(l.source, "%q is listed twice", name)
		}
		seen.add(name, l.source)
	}
	return nil
}
