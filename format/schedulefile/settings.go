package schedulefile

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// settingNames are the keys that YAML, a Settings sheet and the options share.
var settingNames = []string{"stations", "origins", "periods", "headcount", "box", "balance", "cyclic", "missing", "amounts"}

// choices has the words that a setting can take.
var choices = map[string][]string{
	"balance": {string(schedule.Even), string(schedule.Nearest), string(schedule.NoBalance)},
	"cyclic":  {"true", "false"},
	"missing": {"zero", "forbid"},
	"amounts": {"profit", "cost"},
}

// settingName returns the usual name of a setting, or "".
func settingName(text string) string {
	place := slices.IndexFunc(settingNames, func(name string) bool { return ruleKey(name) == ruleKey(text) })
	if place < 0 {
		return ""
	}
	return settingNames[place]
}

// applyOptions comes before the file's own settings, and so overrides them.
func (d *draft) applyOptions() error {
	o := &d.options
	settings := map[string]string{
		"stations": o.Stations, "origins": o.Origins, "periods": o.Periods, "headcount": o.Headcount,
		"balance": o.Balance, "cyclic": o.Cyclic, "missing": o.Missing, "amounts": o.Amounts,
	}
	if o.Box != nil {
		settings["box"] = o.Box.String()
	}
	for _, name := range settingNames {
		if value := tidy(settings[name]); value != "" {
			if err := d.set(name, []string{value}, grid.Source{}); err != nil {
				return err
			}
		}
	}
	if o.ChangeCost == "" {
		return nil
	}
	if !isNumber(o.ChangeCost) {
		return fault(grid.Source{}, "%v is an amount, such as 12.5, not %q", setting("change-cost", ""), o.ChangeCost)
	}
	d.ChangeCost = new(d.addFigure(typedFigure(o.ChangeCost, grid.Source{})))
	return nil
}

// set applies one of settingNames, unless it is overridden. Only lists and headcounts
// take more than one value.
func (d *draft) set(name string, values []string, at grid.Source) (err error) {
	if d.given[name] {
		return nil
	}
	d.given[name] = true
	value := strings.Join(values, " ")
	switch name {
	case "stations":
		d.stations, err = declare(name, values, at)
	case "origins":
		d.origins, err = declare(name, values, at)
	case "periods":
		d.periods, err = declare(name, values, at)
	case "headcount":
		return d.addHeadcounts(values, at)
	case "box":
		box, err := grid.ParseBox(value)
		if err != nil {
			return fault(at, "%q is not a box: write periods x stations, such as 2x3, or none", value)
		}
		d.BoxPeriods, d.BoxStations, d.BoxSource = box.Rows, box.Columns, at
	default:
		return d.choose(name, value, at)
	}
	return err
}

// choose applies one of the settings that have choices.
func (d *draft) choose(name, value string, at grid.Source) error {
	word := keyword(strings.TrimSuffix(value, "."))
	if truth, found := map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}[word]; found && name == "cyclic" {
		word = truth
	}
	switch {
	case name == "missing" && isNumber(value):
		d.Missing = new(d.addFigure(typedFigure(value, at)))
	case !slices.Contains(choices[name], word):
		options := choices[name]
		if name == "missing" {
			options = append(slices.Clip(options), "an amount")
		}
		return fault(at, "%s is %s, not %q", name, spelling.List(options, "or"), value)
	case name == "balance":
		d.Balance, d.BalanceSource = schedule.Balance(word), at
	case name == "cyclic":
		d.Cyclic = word == "true"
	case name == "missing":
		d.CloseUnpriced, d.ZeroUnpriced = word == "forbid", word == "zero"
	default:
		return d.direction.state(word, at)
	}
	return nil
}

var headcountItem = spelling.Pattern(`^(?:(.*?)\s*[:=：]\s*)?([^:=：]*)$`)

// addHeadcounts reads items such as "night: 1..2". One with no post is for all the others.
func (d *draft) addHeadcounts(values []string, at grid.Source) error {
	for _, item := range splitList(strings.Trim(strings.Join(values, ","), "{}")) {
		match := headcountItem().FindStringSubmatch(item)
		if err := d.addHeadcount(match[1], match[2], at); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) addHeadcount(post, count string, at grid.Source) error {
	people, err := parseRange(count)
	if err != nil {
		return fault(at, "a headcount is a post and its people, such as early: 2 or night: 1..2, and %w", err)
	}
	if len(d.Headcounts) > grid.MaxSide {
		return fault(at, "the headcounts are past the limit of %d posts", grid.MaxSide)
	}
	d.Headcounts = append(d.Headcounts, schedule.Headcount{Post: post, Min: people.Min, Max: people.Max, Source: at})
	return nil
}
