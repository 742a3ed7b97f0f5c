package schedulefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// ruleKinds are the keys of rules in YAML, and the words of a workbook's rule column.
var ruleKinds = []string{
	string(schedule.Require), string(schedule.Forbid), string(schedule.Frequency), string(schedule.Total), string(schedule.Follow),
}

var (
	patternFields = []string{"period", "from", "to", "rest"}
	// ruleFields are the keys of a rule in YAML, and its columns in a workbook.
	ruleFields = append(slices.Clip(patternFields), "min", "max", "each", "window", "then", "not", "after", "penalty")
)

const returnWord = "return"

func newRule(kind string, at grid.Source) schedule.Rule {
	rule := schedule.Rule{Kind: schedule.Kind(kind), Source: at}
	if rule.Kind == schedule.Follow {
		rule.After = schedule.Range{Min: 1, Max: 1}
	}
	return rule
}

// patternList returns the list that one of patternFields names.
func patternList(p *schedule.Pattern, field string) *[]string {
	return map[string]*[]string{"period": &p.Periods, "from": &p.From, "to": &p.To, "rest": &p.Rest}[field]
}

func setPattern(rule *schedule.Rule, p schedule.Pattern) {
	rule.Periods, rule.From, rule.To, rule.Rest = p.Periods, p.From, p.To, p.Rest
}

// setField sets one of ruleFields that is not part of the rule's own pattern.
func (d *draft) setField(rule *schedule.Rule, field, text string, at grid.Source) (err error) {
	switch field {
	case "each":
		for _, word := range splitList(strings.Trim(text, "[]")) {
			rule.Each = append(rule.Each, ruleKey(word))
		}
	case "then":
		rule.Then, err = parsePattern(text)
	case "not":
		rule.Not, err = parsePattern(text)
	case "after":
		if rule.Kind != schedule.Follow {
			return fault(at, "after belongs to follow, not to %s", rule.Kind)
		}
		rule.After, err = parseRange(text)
	case "penalty":
		if !isNumber(text) {
			return fault(at, "a penalty is an amount, such as 20, not %.40q", text)
		}
		rule.Penalty = new(d.addFigure(typedFigure(text, at)))
	default:
		return setCount(rule, field, text, at)
	}
	if err != nil {
		return fault(at, "%s: %w", field, err)
	}
	return nil
}

func setCount(rule *schedule.Rule, field, text string, at grid.Source) error {
	count, err := wholeNumber(text)
	switch {
	case err != nil:
		return fault(at, "%s must be a whole number, not %.40q", field, text)
	case field == "window" && count < 1:
		return fault(at, "a window has at least one period, not %d", count)
	case field == "window":
		rule.Window = count
	case field == "min":
		rule.Min = count
	default:
		rule.Max = &count
	}
	return nil
}

// patternKey matches a key inside a pattern that is written as text.
var patternKey = spelling.Pattern(`(?:^|[,;])\s*(\pL+)\s*[:=：]`)

// parsePattern reads return, rest, or keys and names: "from: A, B, to: C".
func parsePattern(text string) (*schedule.Pattern, error) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "{"), "}"))
	switch {
	case spelling.Fold(text) == returnWord:
		return &schedule.Pattern{Return: true}, nil
	case isOff(text):
		return &schedule.Pattern{Rest: []string{"all"}}, nil
	case text == "", spelling.Fold(text) == "all":
		return &schedule.Pattern{}, nil
	}
	keys := patternKey().FindAllStringSubmatchIndex(text, -1)
	if keys == nil || keys[0][0] > 0 {
		return nil, fmt.Errorf("%.40q does not say which trains: write return, rest, or keys such as {to: %[1]s}", text)
	}
	pattern := &schedule.Pattern{}
	for i, match := range keys {
		end := len(text)
		if i+1 < len(keys) {
			end = keys[i+1][0]
		}
		field, names := text[match[2]:match[3]], strings.Trim(text[match[1]:end], " []")
		switch list := patternList(pattern, ruleKey(field)); {
		case list == nil:
			return nil, spelling.Unknown("key", field, patternFields)
		case *list != nil:
			return nil, fmt.Errorf("%s is given twice", field)
		case names == "":
			return nil, fmt.Errorf("%s names nothing", field)
		default:
			*list = []string{names}
		}
	}
	return pattern, nil
}

// rulesHeader returns the header of a sheet of rules, or -1.
func (t *table) rulesHeader() int {
	return slices.IndexFunc(t.firstRows(), func(r row) bool {
		named := func(names ...string) int {
			return len(r.places(func(cell string) bool { return slices.Contains(names, ruleKey(cell)) }))
		}
		return named("rule") > 0 && named(ruleFields...) > 0 && named("profit", "cost") == 0 || named("rest", "min", "max") > 1
	})
}

// startsRule reports a row that begins with a word which only a rule does.
func startsRule(r row) bool {
	kind := heading(r.first())
	return !r.lone() && kind != string(schedule.Total) && slices.Contains(ruleKinds, kind)
}

func (d *draft) readRulesSheet(t *table) error {
	if len(t.rows) == 0 {
		return nil
	}
	known := slices.Concat([]string{"rule"}, ruleFields, []string{"if"})
	header := t.rulesHeader()
	if header < 0 {
		header = t.findHeader(known...)
	}
	if header < 0 {
		return fault(t.source(t.rows[0]), "the rules need a header: %s", strings.Join(known, ", "))
	}
	for _, r := range t.rows[:header] {
		if startsRule(r) {
			return fault(t.source(r), "this rule stands above the header: move it below")
		}
		if statedKey(strings.Join(r.filled(), " ")) != "" || len(r.filled()) > 2 && slices.ContainsFunc(r.cells, isNumber) {
			return fault(t.source(r), "this row stands above the header of the rules on line %d: give the rules a sheet of their own, or start the row with #", t.rows[header].line)
		}
	}
	c, err := t.columns(header, ruleKey, known...)
	if err != nil {
		return err
	}
	for _, place := range c.others {
		if name := c.headings().at(place); name != "" {
			return fault(t.source(c.headings()), "%w", spelling.Unknown("column", name, append(known, "note")))
		}
	}
	if err := c.require("rule"); err != nil {
		return err
	}
	for _, r := range t.rows[header+1:] {
		if err := cmp.Or(d.readRuleRow(c, r), d.ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) readRuleRow(c columns, r row) error {
	if r.lone() && isNote(c.headings().at(r.margin())) || c.headings().isRepeatedBy(r) {
		return nil
	}
	if err := c.checkFilled(r, "rule"); err != nil {
		return err
	}
	for _, place := range c.others {
		if r.at(place) != "" {
			return fault(c.source(r), "%.40q stands in a column with no name above it", r.at(place))
		}
	}
	rule := newRule(spelling.Fold(c.cell(r, "rule")), c.source(r))
	pattern, err := ownPattern(c, r)
	if err != nil {
		return err
	}
	setPattern(&rule, *pattern)
	for _, field := range ruleFields {
		if c.cell(r, field) == "" {
			continue
		}
		if err := c.checkComputed(r, c.places[field]); err != nil {
			return err
		}
		if !slices.Contains(patternFields, field) {
			if err := d.setField(&rule, field, r.exact(c.places[field]), rule.Source); err != nil {
				return err
			}
		}
	}
	d.Rules = append(d.Rules, rule)
	return nil
}

// ownPattern reads which trains a row is about, from four columns or from one called if.
func ownPattern(c columns, r row) (*schedule.Pattern, error) {
	pattern, err := parsePattern(c.cell(r, "if"))
	if err != nil {
		return nil, fault(c.source(r), "if: %w", err)
	}
	if pattern.Return {
		return nil, fault(c.source(r), "return belongs under then or not")
	}
	for _, field := range patternFields {
		cell, list := c.cell(r, field), patternList(pattern, field)
		if cell != "" && *list != nil {
			return nil, fault(c.source(r), "%s is given twice", field)
		}
		if cell != "" {
			*list = []string{cell}
		}
	}
	return pattern, nil
}

// settleRules takes "A, B" apart, unless that is itself a name.
func (d *draft) settleRules() error {
	names := spelling.NewIndex("", slices.Concat(d.Periods, d.Stations, d.Origins))
	for i := range d.Rules {
		rule := &d.Rules[i]
		lists := []*[]string{&rule.Periods, &rule.From, &rule.To, &rule.Rest}
		for _, p := range []*schedule.Pattern{rule.Then, rule.Not} {
			if p != nil {
				lists = append(lists, &p.Periods, &p.From, &p.To, &p.Rest)
			}
		}
		for _, list := range lists {
			if len(*list) != 1 {
				continue
			}
			if _, found := names.Lookup((*list)[0]); !found && len(splitList((*list)[0])) > 1 {
				*list = splitList((*list)[0])
			}
		}
	}
	return nil
}
