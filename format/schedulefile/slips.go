package schedulefile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// findSlips looks for misspelt names where no list is there to catch them.
func (d *draft) findSlips() error {
	var err error
	switch {
	case d.isRoster():
		err = cmp.Or(
			d.findSlipsIn("person", d.origins, &d.seenFrom, func(p *schedule.Price) *string { return &p.From }),
			d.findSlipsIn("post", d.stations, &d.seenTo, func(p *schedule.Price) *string { return &p.To }))
	case d.stations.names == nil:
		err = d.findStationSlips()
	}
	return cmp.Or(err, d.findSlipsIn("period", d.periods, &d.seenPeriods, func(p *schedule.Price) *string { return &p.Period }))
}

// findSlipsIn looks at the names that stand in one field of the prices.
func (d *draft) findSlipsIn(kind string, listed declared, seen *mentions, field func(*schedule.Price) *string) error {
	if listed.names != nil {
		return nil
	}
	u := d.usage(kind, func(p *schedule.Price) [2]*string { return [2]*string{field(p), field(p)} })
	u.mergeCases(seen)
	if err := cmp.Or(u.findRare(seen), u.findMissingPiece(seen)); err != nil {
		return err
	}
	d.warnOfRare(kind, seen)
	return nil
}

func (d *draft) findStationSlips() error {
	u := d.usage("station", func(p *schedule.Price) [2]*string { return [2]*string{&p.From, &p.To} })
	u.mergeCases(&d.seenStations, &d.seenFrom, &d.seenTo)
	if err := cmp.Or(u.findRare(&d.seenStations), d.findOneSided(), u.findMissingPiece(&d.seenStations)); err != nil {
		return err
	}
	d.warnOfStrayStation()
	return nil
}

// listOf gives the setting that lists each kind of name.
var listOf = map[string]string{"station": "stations", "post": "stations", "person": "origins", "period": "periods"}

// warnOfStrayStation speaks of a name that is close to no other, and yet is not
// used as a station would be.
func (d *draft) warnOfStrayStation() {
	if d.warnOfRare("station", &d.seenStations) || len(d.seenStations.names) < 3 {
		return
	}
	for _, name := range d.seenStations.names {
		if !d.seenFrom.has(name) {
			d.warnOfStray("station", name, "no train leaves it", &d.seenStations)
			return
		}
		if !d.seenTo.has(name) {
			d.warnOfStray("station", name, "no train reaches it", &d.seenStations)
			return
		}
	}
}

// warnOfRare reports whether the table uses some name far less than the typical one.
func (d *draft) warnOfRare(kind string, seen *mentions) bool {
	if len(seen.names) == 0 {
		return false
	}
	byUse := slices.SortedStableFunc(slices.Values(seen.names), func(a, b string) int { return seen.counts[a] - seen.counts[b] })
	rarest, typical := byUse[0], byUse[len(byUse)/2]
	isRare := slipRatio*seen.counts[rarest] <= seen.counts[typical] && !isOff(rarest)
	if isRare {
		d.warnOfStray(kind, rarest, "the table seldom names it", seen)
	}
	return isRare
}

func (d *draft) warnOfStray(kind, name, sign string, seen *mentions) {
	plural := strings.Replace(kind+"s", "persons", "people", 1)
	d.warn(seen.first[name], "%q is taken for one of %d %s, though %s: correct it if it is a slip, or else list the %[3]s", name, len(seen.names), plural, sign)
}

// usage knows which prices use each name of one kind.
type usage struct {
	*draft
	kind string
	// fields picks the names out of a price.
	fields func(*schedule.Price) [2]*string
	uses   map[string][]int
}

func (d *draft) usage(kind string, fields func(*schedule.Price) [2]*string) *usage {
	u := &usage{d, kind, fields, map[string][]int{}}
	for i := range d.Prices {
		for _, name := range fields(&d.Prices[i]) {
			u.uses[*name] = append(u.uses[*name], i)
		}
	}
	return u
}

func (u *usage) rename(p *schedule.Price, old, name string) {
	for _, field := range u.fields(p) {
		if *field == old {
			*field = name
		}
	}
}

// fillsGaps reports whether one name could be another with no train priced twice.
func (u *usage) fillsGaps(name, meant string) bool {
	taken := map[[3]string]int{}
	for _, i := range slices.Concat(u.uses[meant], u.uses[name]) {
		price := u.Prices[i]
		u.rename(&price, name, meant)
		train := [3]string{price.Period, price.From, price.To}
		if other, found := taken[train]; found && other != i {
			return false
		}
		taken[train] = i
	}
	return true
}

// mergeCases takes BERN and "Bern." for Bern, unless the table prices the two apart.
func (u *usage) mergeCases(lists ...*mentions) {
	firsts, warned := map[string]string{}, false
	for _, name := range slices.Clone(lists[0].names) {
		bare := strings.TrimRight(spelling.Fold(name), ".,:;")
		first, found := firsts[bare]
		if !found {
			firsts[bare] = name
		}
		if !found || !u.fillsGaps(name, first) {
			continue
		}
		if !warned {
			u.warn(lists[0].first[name], "%q and %q are taken for one %s", first, name, u.kind)
		}
		for _, i := range u.uses[name] {
			u.rename(&u.Prices[i], name, first)
		}
		for _, list := range lists {
			list.merge(name, first)
		}
		u.uses[first], warned = append(u.uses[first], u.uses[name]...), true
	}
}

// slipRatio is how much commoner a name must be than its misspelling.
const slipRatio = 3

// findRare reports a rare name that is close to a common one, and whose rows
// would all fill gaps in that one's.
func (u *usage) findRare(seen *mentions) error {
	for _, name := range seen.names {
		if err := u.ctx.Err(); err != nil {
			return err
		}
		uses := len(u.uses[name])
		common := slices.DeleteFunc(slices.Clone(seen.names), func(other string) bool { return uses == 0 || len(u.uses[other]) < slipRatio*uses })
		if meant, found := nearestWord(name, common); found && u.fillsGaps(name, meant) {
			return slip(seen.first[name], u.kind, name, meant)
		}
	}
	return nil
}

// findMissingPiece reports a rare name whose rows are just those that another name
// lacks to be as common as the rest, however unlike the two are.
func (u *usage) findMissingPiece(seen *mentions) error {
	if len(seen.names) < 3 {
		return nil
	}
	byUse := slices.SortedStableFunc(slices.Values(seen.names), func(a, b string) int { return len(u.uses[a]) - len(u.uses[b]) })
	rarest, short, full := byUse[0], byUse[1], len(u.uses[byUse[2]])
	if full != len(u.uses[byUse[len(byUse)-1]]) {
		return nil
	}
	uses := len(u.uses[rarest])
	if uses > 0 && slipRatio*uses <= len(u.uses[short]) && uses+len(u.uses[short]) == full && u.fillsGaps(rarest, short) {
		return slip(seen.first[rarest], u.kind, rarest, short)
	}
	return nil
}

// findOneSided reports a station that only sends, beside one that only receives: one
// station, spelt one way along the top and another down the side. Either their names
// are close, or the table is a square matrix.
func (d *draft) findOneSided() error {
	if len(d.seenFrom.names) > grid.MaxSide || !slices.ContainsFunc(d.seenFrom.names, d.seenTo.has) {
		return nil
	}
	receiving := slices.DeleteFunc(slices.Clone(d.seenTo.names), d.seenFrom.has)
	sending := slices.DeleteFunc(slices.Clone(d.seenFrom.names), d.seenTo.has)
	for _, name := range sending {
		if meant, found := nearestWord(name, receiving); found {
			return slip(d.seenFrom.first[name], "station", name, meant)
		}
	}
	if len(sending) > 0 && len(sending) == len(receiving) && d.hasMatrix {
		return slip(d.seenFrom.first[sending[0]], "station", sending[0], receiving[0])
	}
	return nil
}

// nearestWord leaves out the names that differ only in number, as T1 and T2 do,
// and the short codes that are all close to each other.
func nearestWord(name string, known []string) (string, bool) {
	const shortestWord = 4
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	return spelling.Nearest(name, slices.DeleteFunc(slices.Clone(known), func(other string) bool {
		return letters(other) == letters(name) || len([]rune(other)) < shortestWord
	}))
}

func slip(source grid.Source, kind, name, meant string) error {
	return fault(source, "unknown %s %q: did you mean %q? If they differ, list them in %v", kind, name, meant, setting(listOf[kind], ""))
}
