package schedulefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
	if err := cmp.Or(u.findRespelt(seen), u.findRare(seen), u.findMissingPiece(seen)); err != nil {
		return err
	}
	d.warnOfRare(kind, seen)
	return nil
}

func (d *draft) findStationSlips() error {
	u := d.usage("station", func(p *schedule.Price) [2]*string { return [2]*string{&p.From, &p.To} })
	u.mergeCases(&d.seenStations, &d.seenFrom, &d.seenTo)
	if err := cmp.Or(u.findRespelt(&d.seenStations), u.findRare(&d.seenStations), d.findOneSided(), u.findMissingPiece(&d.seenStations)); err != nil {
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
		folded := strings.TrimRight(spelling.Fold(name), ".,:;")
		first, found := firsts[folded]
		if !found {
			firsts[folded] = name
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

// findRespelt reports two names that differ only as Zürich and Zurich, pm and p.m., or
// 2 and 02 do, unless the table prices them apart.
func (u *usage) findRespelt(seen *mentions) error {
	firsts := map[string]string{}
	for _, name := range seen.names {
		first, found := firsts[bare(name)]
		switch {
		case !found:
			firsts[bare(name)] = name
		case bare(name) == "" || len(u.uses[name]) == 0 || !u.fillsGaps(name, first):
		case len(u.uses[name]) > len(u.uses[first]):
			return slip(seen.first[first], u.kind, first, name)
		default:
			return slip(seen.first[name], u.kind, name, first)
		}
	}
	return nil
}

// bare is a name without its accents, spaces and punctuation, or a number in one
// spelling. A mark after a digit stays, since 1-2 is not 12.
func bare(name string) string {
	if number, err := strconv.ParseFloat(name, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	var kept strings.Builder
	previous := ' '
	for _, r := range norm.NFD.String(spelling.Fold(name)) {
		isAccent := '\u0300' <= r && r <= '\u036f'
		if unicode.IsDigit(previous) || !isAccent && !unicode.IsPunct(r) && !unicode.IsSpace(r) {
			kept.WriteRune(r)
		}
		previous = r
	}
	return kept.String()
}

// resembles reports whether one name could be the other, mistyped, cut short or with
// words added. Those of a series, such as Gate A and Gate B, are not.
func resembles(a, b string) bool {
	const shortest = 2
	stem := func(name string) string {
		parts := words(name)
		return strings.Join(slices.DeleteFunc(parts, func(word string) bool { return len(word) < shortest }), " ")
	}
	if stem(a) == stem(b) && len(words(a)) == len(words(b)) || !slices.Equal(numbersIn(a), numbersIn(b)) {
		return false
	}
	_, near := nearestWord(a, []string{b})
	short, long := []rune(bare(a)), []rune(bare(b))
	if len(short) > len(long) {
		short, long = long, short
	}
	within := len(short) >= shortest && strings.Contains(string(long), string(short))
	slices.Sort(short)
	slices.Sort(long)
	swapped := len(short) > shortest && slices.Equal(short, long)
	return near || within || swapped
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

// findMissingPiece reports a name whose rows are just those that another name lacks to
// be as common as the rest. It must be rare, or else resemble that name.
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
	suspect := slipRatio*uses <= len(u.uses[short]) || u.kind != "period" && resembles(rarest, short)
	if uses > 0 && suspect && uses+len(u.uses[short]) == full && u.fillsGaps(rarest, short) {
		if uses == len(u.uses[short]) {
			rarest, short = short, rarest // the later name is the likelier slip
		}
		return slip(seen.first[rarest], u.kind, rarest, short)
	}
	return nil
}

// findOneSided reports a station that only sends, beside one that only receives: one
// station, spelt one way along the top and another down the side. Either their names
// are close, or the table is a square matrix. Any other name on just one edge of a
// matrix may be no station at all, as Capacity is not.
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
	if lone := slices.Concat(receiving, sending); len(lone) > 0 && d.hasMatrix && d.stations.count == 0 {
		return fault(d.seenStations.first[lone[0]], "%q has a row or a column of the matrix, but not both: delete it if it is no station, or else list it in %v", lone[0], setting("stations", ""))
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
