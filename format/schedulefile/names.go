package schedulefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// mentions is the names that tables use, in the order that they first appear.
type mentions struct {
	names []string
	first map[string]grid.Source
}

// add stops a little past the limit on names, which is then reported.
func (m *mentions) add(name string, source grid.Source) {
	if name == "" || m.has(name) || len(m.names) > 2*grid.MaxSide {
		return
	}
	if m.first == nil {
		m.first = map[string]grid.Source{}
	}
	m.names, m.first[name] = append(m.names, name), source
}

func (m *mentions) has(name string) bool {
	_, found := m.first[name]
	return found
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
		return seen.names, nil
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

// findSlips looks for misspelt names where no list is there to catch them.
func (d *draft) findSlips() error {
	if d.stations.names == nil {
		err := findSlip("station", d.Prices, &d.seenStations, func(p *schedule.Price) []*string { return []*string{&p.From, &p.To} })
		if err = cmp.Or(err, d.findOneSided()); err != nil {
			return err
		}
	}
	if d.periods.names != nil {
		return nil
	}
	return findSlip("period", d.Prices, &d.seenPeriods, func(p *schedule.Price) []*string { return []*string{&p.Period} })
}

// slipRatio is how much commoner a name must be than its misspelling.
const slipRatio = 3

// findSlip reports a rare name that is close to a common one, and whose rows
// would all fill gaps in that one's. fields picks the names out of a price.
func findSlip(kind string, prices []schedule.Price, seen *mentions, fields func(*schedule.Price) []*string) error {
	uses := map[string][]int{}
	for i := range prices {
		for _, name := range fields(&prices[i]) {
			uses[*name] = append(uses[*name], i)
		}
	}
	for _, name := range seen.names {
		common := slices.DeleteFunc(slices.Clone(seen.names), func(other string) bool {
			return len(uses[other]) < slipRatio*len(uses[name])
		})
		meant, found := nearestWord(name, common)
		if !found || len(uses[name]) == 0 {
			continue
		}
		taken := map[[3]string]bool{}
		for _, i := range uses[meant] {
			taken[trainOf(prices[i])] = true
		}
		if !slices.ContainsFunc(uses[name], func(i int) bool { return taken[trainOf(renamed(prices[i], fields, name, meant))] }) {
			return slip(seen.first[name], kind, name, meant)
		}
	}
	return nil
}

func trainOf(p schedule.Price) [3]string { return [3]string{p.Period, p.From, p.To} }

func renamed(p schedule.Price, fields func(*schedule.Price) []*string, old, name string) schedule.Price {
	for _, field := range fields(&p) {
		if *field == old {
			*field = name
		}
	}
	return p
}

// findOneSided reports a station that only sends, with a name close to one that
// only receives: one station, spelt one way along the top and another down the side.
func (d *draft) findOneSided() error {
	if len(d.seenFrom.names) > grid.MaxSide || !slices.ContainsFunc(d.seenFrom.names, d.seenTo.has) {
		return nil
	}
	receiving := slices.DeleteFunc(slices.Clone(d.seenTo.names), d.seenFrom.has)
	for _, name := range d.seenFrom.names {
		if meant, found := nearestWord(name, receiving); found && !d.seenTo.has(name) {
			return slip(d.seenFrom.first[name], "station", name, meant)
		}
	}
	return nil
}

// nearestWord leaves out the names that differ only in number, as T1 and T2 do,
// and the short codes that are all close to each other.
func nearestWord(name string, known []string) (string, bool) {
	const shortestWord = 4
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	return spelling.Nearest(name, slices.DeleteFunc(slices.Clone(known), func(other string) bool {
		if spelling.Fold(other) == spelling.Fold(name) {
			return other == name
		}
		return letters(other) == letters(name) || len([]rune(other)) < shortestWord
	}))
}

func slip(source grid.Source, kind, name, meant string) error {
	return fault(source, "unknown %s %q: did you mean %q? If they differ, list the %ss with --%ss", kind, name, meant, kind, kind)
}
