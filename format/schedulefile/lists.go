package schedulefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file reads the lists and ranges that the user writes in settings and rules.

// rangeMark stands between the ends of a range.
const rangeMark = ".."

func isRange(name string) bool { return strings.Contains(name, rangeMark) }

var numberRange = spelling.Pattern(`^(\d+)(?:\.00?)?(?:\s*(?:\.\.|-|–|…|to)\s*(\d+))?$`)

// parseRange reads 2, or 1..2.
func parseRange(text string) (r schedule.Range, err error) {
	match := numberRange().FindStringSubmatch(text)
	if match == nil {
		return r, fmt.Errorf("%.40q is neither a whole number nor a range", text)
	}
	if match[2] == "" {
		match[2] = match[1]
	}
	if r.Min, err = strconv.Atoi(match[1]); err == nil {
		r.Max, err = strconv.Atoi(match[2])
	}
	if err != nil {
		return r, fmt.Errorf("%.40q is too large", text)
	}
	return r, nil
}

// declared is a list of names, or only their number.
type declared struct {
	names  []string
	count  int
	source grid.Source
}

// declare reads a list. One value is a count, a range of numbers, or names with
// commas between.
func declare(kind string, values []string, at grid.Source) (declared, error) {
	if len(values) == 1 {
		if count, err := strconv.Atoi(values[0]); err == nil {
			if count < 1 || count > grid.MaxSide {
				return declared{}, fault(at, "the number of %s must be from 1 to %d, not %d", kind, grid.MaxSide, count)
			}
			return declared{count: count, source: at}, nil
		}
		values = splitList(values[0])
	}
	if len(values) == 1 && isRange(values[0]) {
		numbers, err := parseRange(values[0])
		if err != nil || numbers.Max < numbers.Min || numbers.Max-numbers.Min >= grid.MaxSide {
			return declared{}, fault(at, "%.40q does not list the %s: name each, or give a range of up to %d numbers", values[0], kind, grid.MaxSide)
		}
		values = nil
		for i := range numbers.Max - numbers.Min + 1 {
			values = append(values, strconv.Itoa(numbers.Min+i))
		}
	}
	if len(values) > grid.MaxSide {
		return declared{}, fault(at, "%d %s are past the limit of %d", len(values), kind, grid.MaxSide)
	}
	return declared{names: values, count: len(values), source: at}, nil
}

func (l declared) has(name string) bool {
	folded := spelling.Fold(name)
	return slices.ContainsFunc(l.names, func(listed string) bool { return spelling.Fold(listed) == folded })
}

// isListed reports whether one of the user's lists has the name.
func (d *draft) isListed(name string) bool {
	return d.stations.has(name) || d.origins.has(name) || d.periods.has(name)
}

// splitList cuts text at its commas and semicolons.
func splitList(text string) []string {
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;，、；", r) })
	for i, name := range names {
		names[i] = tidy(name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// resolve returns the declared names, or else the tables', or else invents them.
func (l declared) resolve(kind string, seen *seenNames, invent func(i, count int) string) ([]string, error) {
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
	var seen seenNames
	for _, name := range l.names {
		if seen.has(name) {
			return fault(l.source, "%q is listed twice", name)
		}
		seen.add(name, l.source)
	}
	return nil
}

// wholeNumber takes a spreadsheet's 5.0 too.
func wholeNumber(text string) (int, error) {
	if whole, fraction, found := strings.Cut(text, "."); found && (fraction == "0" || fraction == "00") {
		text = whole
	}
	return strconv.Atoi(text)
}
