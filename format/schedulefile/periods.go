package schedulefile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file checks the periods that come from a table, where no list vouches for them.

// checkPeriodNames refuses a name that stands for other periods, or for a part of one.
func (d *draft) checkPeriodNames() error {
	if d.periods.names != nil {
		return nil
	}
	seen := &d.seenPeriods
	u := d.usage("period", func(p *schedule.Price) [2]*string { return [2]*string{&p.Period, &p.Period} })
	// Periods with different numbers are different, so only the others are compared.
	byNumbers := map[string][]string{}
	for _, name := range seen.names {
		if d.meansSeveral(name) {
			return fault(seen.first[name], "the period %q seems to stand for several: write all, a range such as first..last, or a row for each, or else list it in %v", name, setting("periods", ""))
		}
		if strings.Contains(name, rangeMark) {
			continue
		}
		numbers := strings.Join(digitRuns.FindAllString(name, -1), " ")
		for _, earlier := range byNumbers[numbers] {
			rare, common := name, earlier
			excess := len(u.uses[rare]) - len(u.uses[common])
			if excess > 0 || excess == 0 && looksLikePeriod(rare) && !looksLikePeriod(common) {
				rare, common = common, rare
			}
			if d.ctx.Err() == nil && u.splitPeriod(rare, common) {
				return slip(seen.first[rare], "period", rare, common)
			}
		}
		byNumbers[numbers] = append(byNumbers[numbers], name)
	}
	return nil
}

var (
	digitRuns  = regexp.MustCompile(`\d+`)
	listMarks  = regexp.MustCompile(`\s*[-–~,;/&+、，]\s*|\s+(and|to)\s+`)
	everyWords = []string{"*", "any", "every", "always", "all periods", "all day", "daily", "全天", "全部"}
)

// meansSeveral reports a name such as "any", or "Mon-Wed" beside Mon and Wed.
func (d *draft) meansSeveral(name string) bool {
	if slices.Contains(everyWords, spelling.Fold(name)) {
		return len(d.seenPeriods.names) > 1
	}
	parts := listMarks.Split(name, -1)
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !d.seenPeriods.has(part) })
}

// splitPeriod reports two names that seem to share the rows of one period.
func (u *usage) splitPeriod(rare, common string) bool {
	uses := len(u.uses[rare])
	if uses == 0 || uses+len(u.uses[common]) > len(u.seenFrom.names)*len(u.seenTo.names) {
		return false
	}
	alike := resembles(rare, common)
	switch {
	case isPeriodPhrase(rare) && isPeriodPhrase(common): // Tue is Tuesday, but Sunday is not Monday
		alike = strings.HasPrefix(bare(rare), bare(common)) || strings.HasPrefix(bare(common), bare(rare))
	case isPeriodPhrase(common) && slipRatio*uses <= len(u.uses[common]):
		_, near := spelling.Nearest(rare, []string{common})
		alike = alike || near
	}
	return alike && u.fillsGaps(rare, common)
}

// isPeriodPhrase reports a usual name of a period, or several of them: "Mon am".
func isPeriodPhrase(name string) bool {
	return looksLikePeriod(name) || !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return !looksLikePeriod(word) })
}

// checkPeriodOrder refuses a table whose rows are sorted in some other way than by
// time, if a rule depends on which period comes next.
func (d *draft) checkPeriodOrder() error {
	if d.periods.names != nil || len(d.seenPeriods.names) == 0 || !d.usesOrder() {
		return nil
	}
	times, repeats := placesInTime(d.Periods)
	// A week or a day may start anywhere, and so go back once.
	mayGoBack := repeats && slices.Compare(times[len(times)-1], times[0]) < 0
	for i := 1; i < len(times); i++ {
		if slices.Compare(times[i-1], times[i]) <= 0 {
			continue
		}
		if !mayGoBack {
			return fault(d.seenPeriods.first[d.Periods[i]], "the table has the period %q after %q, and a rule depends on their order: list them in order in %v",
				d.Periods[i], d.Periods[i-1], setting("periods", ""))
		}
		mayGoBack = false
	}
	return nil
}

func (d *draft) usesOrder() bool {
	isRange := func(name string) bool { return strings.Contains(name, rangeMark) }
	return slices.ContainsFunc(d.Prices, func(p schedule.Price) bool { return isRange(p.Period) }) ||
		slices.ContainsFunc(d.Rules, func(r schedule.Rule) bool {
			return r.Window > 1 || r.After.Max > 0 || slices.ContainsFunc(r.Periods, isRange)
		})
}

var (
	weekdays = []string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"}
	// numbered matches the names whose numbers run from the largest unit to the smallest.
	numbered = regexp.MustCompile(`^\D*\d+\D*$|^\d{4}\D|^\d\d:\d\d:\d\d$`)
)

// placesInTime returns numbers that sort the names by time, or nil if the names do not
// tell. repeats says that they come round again, as times of day and weekdays do.
func placesInTime(names []string) (places [][]int, repeats bool) {
	shapes := map[string]bool{}
	for _, name := range names {
		name = spelling.Fold(name)
		day := slices.IndexFunc(weekdays, func(day string) bool { return strings.HasPrefix(name, day) })
		switch {
		case day >= 0 && looksLikePeriod(name):
			shapes["weekday"] = true
			places = append(places, []int{day})
		case numbered.MatchString(name):
			shapes[digitRuns.ReplaceAllString(name, "0")] = true
			places = append(places, numbersIn(name))
		default:
			return nil, false
		}
	}
	if len(shapes) > 1 {
		return nil, false
	}
	return places, shapes["weekday"] || shapes["0:0:0"]
}

func numbersIn(name string) (numbers []int) {
	for _, digits := range digitRuns.FindAllString(name, -1) {
		number, _ := strconv.Atoi(digits) // too many digits give the largest int
		numbers = append(numbers, number)
	}
	return numbers
}
