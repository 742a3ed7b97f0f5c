package schedulefile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// checkPeriodOrder refuses a table whose rows are sorted in some other way than by
// time, if a rule depends on which period comes next.
func (d *draft) checkPeriodOrder() error {
	if d.periods.names != nil || len(d.seenPeriods.names) == 0 || !d.usesOrder() {
		return nil
	}
	times, recurring := placesInTime(d.Periods)
	// A week or a day may start anywhere, and so go back once.
	mayGoBack := recurring && slices.Compare(times[len(times)-1], times[0]) < 0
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
	return slices.ContainsFunc(d.Prices, func(p schedule.Price) bool { return isRange(p.Period) }) ||
		slices.ContainsFunc(d.Rules, func(r schedule.Rule) bool {
			return r.Window > 1 || r.After.Max > 0 || slices.ContainsFunc(r.Periods, isRange)
		})
}

var (
	weekdays  = []string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"}
	digitRuns = spelling.Pattern(`\d+`)
	// numbered matches the names whose numbers run from the largest unit to the smallest.
	numbered = spelling.Pattern(`^\D*\d+\D*$|^\d{4}\D|^\d\d:\d\d:\d\d$`)
)

// placesInTime returns numbers that sort the names by time, or nil if the names do not
// tell. recurring says that they come round again, as times of day and weekdays do.
func placesInTime(names []string) (places [][]int, recurring bool) {
	shapes := map[string]bool{}
	for _, name := range names {
		name = spelling.Fold(name)
		day := slices.IndexFunc(weekdays, func(day string) bool { return strings.HasPrefix(name, day) })
		switch {
		case day >= 0 && looksLikePeriod(name):
			shapes["weekday"] = true
			places = append(places, []int{day})
		case numbered().MatchString(name):
			shapes[digitRuns().ReplaceAllString(name, "0")] = true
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
	for _, digits := range digitRuns().FindAllString(name, -1) {
		number, _ := strconv.Atoi(digits) // too many digits give the largest int
		numbers = append(numbers, number)
	}
	return numbers
}
