package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file looks for typos in the names that come from the tables, where no list is there
// to catch them. A typo splits the rows of one name between two. So two names are suspect
// if they are alike, and their rows fit together with no train priced twice.

// nameKind is the stations, posts, people or periods of the tables.
type nameKind struct {
	*draft
	// noun is one such name, and list the setting that lists them.
	noun, list string
	seen       *seenNames
	// fields picks the names out of a price. The second may be nil.
	fields func(*schedule.Price) [2]*string
	// uses has, for each name, the places in Prices of the rows that use it.
	uses      map[string][]int
	spellings []spelt
}

func (d *draft) findTypos() error {
	var kinds []nameKind
	add := func(listed declared, noun, list string, seen *seenNames, fields func(*schedule.Price) [2]*string) {
		if listed.names == nil {
			kinds = append(kinds, nameKind{draft: d, noun: noun, list: list, seen: seen, fields: fields})
		}
	}
	if d.isRoster() {
		add(d.origins, "person", "origins", &d.seenFrom, func(p *schedule.Price) [2]*string { return [2]*string{&p.From} })
		add(d.stations, "post", "stations", &d.seenTo, func(p *schedule.Price) [2]*string { return [2]*string{&p.To} })
	} else {
		add(d.stations, "station", "stations", &d.seenStations, func(p *schedule.Price) [2]*string { return [2]*string{&p.From, &p.To} })
	}
	add(d.periods, "period", "periods", &d.seenPeriods, func(p *schedule.Price) [2]*string { return [2]*string{&p.Period} })
	for _, kind := range kinds {
		if err := kind.findTypos(); err != nil {
			return err
		}
	}
	return nil
}

func (k *nameKind) findTypos() error {
	k.uses = map[string][]int{}
	for i := range k.Prices {
		for _, name := range k.fields(&k.Prices[i]) {
			if name != nil {
				k.uses[*name] = append(k.uses[*name], i)
			}
		}
	}
	k.mergeCases()
	for _, name := range k.seen.names {
		k.spellings = append(k.spellings, spell(name))
	}
	// The surest signs come first, so that the message suggests the closest name.
	if err := cmp.Or(k.findSeveralPeriods(), k.findPair(k.areClose), k.findPair(k.areAlike), k.findOneSided(), k.findComplement()); err != nil {
		return err
	}
	k.warnOfStrays()
	return nil
}

func (k *nameKind) typo(name, meant string) error {
	return fault(k.seen.first[name], "unknown %s %q: did you mean %q? If they differ, list them in %v", k.noun, name, meant, setting(k.list, ""))
}

func (k *nameKind) rename(p *schedule.Price, old, name string) {
	for _, field := range k.fields(p) {
		if field != nil && *field == old {
			*field = name
		}
	}
}

// fitTogether reports whether one name could be another with no train priced twice.
func (k *nameKind) fitTogether(name, meant string) bool {
	taken := map[[3]string]int{}
	for _, i := range slices.Concat(k.uses[meant], k.uses[name]) {
		price := k.Prices[i]
		k.rename(&price, name, meant)
		train := [3]string{price.Period, price.From, price.To}
		if other, found := taken[train]; found && other != i {
			return false
		}
		taken[train] = i
	}
	return true
}

// mergeCases takes BERN and "Bern." for Bern, unless the table prices the two apart.
func (k *nameKind) mergeCases() {
	firsts, warned := map[string]string{}, false
	for _, name := range slices.Clone(k.seen.names) {
		folded := strings.TrimRight(spelling.Fold(name), ".,:;")
		first, found := firsts[folded]
		if !found {
			firsts[folded] = name
		}
		if !found || !k.fitTogether(name, first) {
			continue
		}
		if !warned {
			k.warn(k.seen.first[name], "%q and %q are taken for one %s", first, name, k.noun)
			warned = true
		}
		for _, i := range k.uses[name] {
			k.rename(&k.Prices[i], name, first)
		}
		k.uses[first] = append(k.uses[first], k.uses[name]...)
		k.seen.merge(name, first)
		if k.noun == "station" {
			k.seenFrom.merge(name, first)
			k.seenTo.merge(name, first)
		}
	}
}

// rareRatio is how many times commoner than a rare name another one is.
const rareRatio = 3

// findPair reports two names that are alike, and whose rows fit together.
func (k *nameKind) findPair(alike func(rare, common spelt) bool) error {
	for i, later := range k.spellings {
		if err := k.ctx.Err(); err != nil {
			return err
		}
		for _, earlier := range k.spellings[:i] {
			rare, common := later, earlier
			if k.isLikelier(later.text, earlier.text) {
				rare, common = earlier, later
			}
			if len(k.uses[rare.text]) > 0 && alike(rare, common) && k.fitTogether(rare.text, common.text) {
				return k.typo(rare.text, common.text)
			}
		}
	}
	return nil
}

// isLikelier reports whether a name is more likely than another to be the right one.
func (k *nameKind) isLikelier(name, other string) bool {
	excess := len(k.uses[name]) - len(k.uses[other])
	return excess > 0 || excess == 0 && k.noun == "period" && looksLikePeriod(name) && !looksLikePeriod(other)
}

// areClose reports two spellings of one word, or words one slip apart. That is suspect
// however often each is used, which matters in a sparse table, where every name is rare.
func (k *nameKind) areClose(rare, common spelt) bool {
	switch {
	case rare.bare != "" && rare.bare == common.bare:
		return true
	case rare.numbers != common.numbers, k.noun == "period":
		return false
	case k.noun == "person" && len(k.uses[rare.text]) > 1: // staff may well be called Mark and Mary
		return false
	}
	return rare.isOneSlipFrom(common) && !inSeries(rare, common, k.spellings)
}

// areAlike is a looser test than areClose. It applies if one name is rare, or both are periods.
func (k *nameKind) areAlike(rare, common spelt) bool {
	isRare := rareRatio*len(k.uses[rare.text]) <= len(k.uses[common.text])
	if isRare && isNearWord(rare.text, common.text) {
		return true
	}
	if k.noun != "period" || rare.numbers != common.numbers || isRange(rare.text) || isRange(common.text) {
		return false
	}
	// Comparing spellings is slow. Two periods with more rows between them than there are
	// routes cannot be one.
	routes := len(k.seenFrom.names) * len(k.seenTo.names)
	return len(k.uses[rare.text])+len(k.uses[common.text]) <= routes && alikePeriods(rare, common, isRare)
}

// findComplement looks at a table in which all names but two are used equally often. If those
// two together are used that often too, they are likely one name. They need not be spelt
// alike if one of them is rare.
func (k *nameKind) findComplement() error {
	if len(k.seen.names) < 3 {
		return nil
	}
	byUse := slices.SortedStableFunc(slices.Values(k.seen.names), func(a, b string) int { return len(k.uses[a]) - len(k.uses[b]) })
	rarest, short := byUse[0], byUse[1]
	uses, shortUses, full := len(k.uses[rarest]), len(k.uses[short]), len(k.uses[byUse[2]])
	if uses == 0 || uses+shortUses != full || full != len(k.uses[byUse[len(byUse)-1]]) {
		return nil
	}
	suspect := rareRatio*uses <= shortUses || k.noun != "period" && spell(rarest).resembles(spell(short))
	switch {
	case !suspect || !k.fitTogether(rarest, short):
		return nil
	case uses == shortUses:
		return k.typo(short, rarest) // the later name is the likelier typo
	}
	return k.typo(rarest, short)
}

// findOneSided reports a station that only sends, beside one that only receives. They are
// one station if their names are close, or if the table is a square matrix. Any other name
// on just one edge of a matrix may be no station at all, as Capacity is not.
func (k *nameKind) findOneSided() error {
	if k.noun != "station" || len(k.seenFrom.names) > grid.MaxSide || !slices.ContainsFunc(k.seenFrom.names, k.seenTo.has) {
		return nil
	}
	receiving := slices.DeleteFunc(slices.Clone(k.seenTo.names), k.seenFrom.has)
	sending := slices.DeleteFunc(slices.Clone(k.seenFrom.names), k.seenTo.has)
	for _, name := range sending {
		if place := slices.IndexFunc(receiving, func(other string) bool { return isNearWord(name, other) }); place >= 0 {
			return k.typo(name, receiving[place])
		}
	}
	oneSided := slices.Concat(receiving, sending)
	switch {
	case !k.hasMatrix || len(oneSided) == 0:
	case len(sending) == len(receiving):
		return k.typo(sending[0], receiving[0])
	case k.stations.count == 0:
		return fault(k.seen.first[oneSided[0]], "%q has a row or a column of the matrix, but not both: delete it if it is no station, or else list it in %v",
			oneSided[0], setting(k.list, ""))
	}
	return nil
}

// findSeveralPeriods refuses a period such as "any", or "Mon-Wed" beside Mon and Wed.
func (k *nameKind) findSeveralPeriods() error {
	if k.noun != "period" || len(k.seen.names) < 2 {
		return nil
	}
	isNew := func(part string) bool { return !k.seen.has(part) }
	for _, name := range k.seen.names {
		parts := listMarks().Split(name, -1)
		if slices.Contains(everyWords, spelling.Fold(name)) || len(parts) > 1 && !slices.ContainsFunc(parts, isNew) {
			return fault(k.seen.first[name], "the period %q seems to stand for several: write all, a range such as first..last, or a row for each, or else list it in %v",
				name, setting(k.list, ""))
		}
	}
	return nil
}

// mostStrays keeps the warnings about one kind of name to a few lines.
const mostStrays = 3

// warnOfStrays warns of the names that may be typos though they resemble no other: those that
// are seldom used, and stations that only send or only receive.
func (k *nameKind) warnOfStrays() {
	names, counts := k.seen.names, k.seen.counts
	if len(names) == 0 {
		return
	}
	byUse := slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return counts[a] - counts[b] })
	typical := counts[byUse[len(byUse)/2]]
	inNetwork := k.noun == "station" && len(names) > 2
	plural := strings.Replace(k.noun+"s", "persons", "people", 1)
	warned := 0
	for _, name := range byUse {
		var sign string
		switch {
		case isOff(name) || isRange(name):
		case rareRatio*counts[name] <= typical, counts[name] == 1 && typical > 1:
			sign = "the table seldom names it"
		case inNetwork && !k.seenFrom.has(name):
			sign = "no train leaves it"
		case inNetwork && !k.seenTo.has(name):
			sign = "no train reaches it"
		}
		if sign != "" && warned < mostStrays {
			k.warn(k.seen.first[name], "%q is taken for one of %d %s, though %s: correct it if it is a typo, or else list the %[3]s", name, len(names), plural, sign)
			warned++
		}
	}
}
