package variant

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// ruleKeys may stand beside the key that names a rule.
var ruleKeys = []string{"value", "values", "min", "max", "bulb", "copy", "except", "text", "all"}

// othersKey names the second list of cells, for the kinds that have one.
var othersKey = map[grid.Kind]string{grid.Arrow: "bulb", grid.Clone: "copy"}

var kindNames = func() (names []string) {
	for _, kind := range grid.Kinds() {
		names = append(names, string(kind))
	}
	return names
}()

var itemKeys = slices.Concat(kindNames, ruleKeys)

// statements reads the list of rules. The negative rules are finished last, as
// the marks that they spare may follow them.
func (r *yamlReader) statements(p *grid.Puzzle, node *yaml.Node) {
	first := len(p.Statements)
	var items []*yaml.Node
	for _, item := range r.List(node) {
		statement, members := grid.Statement{Source: r.Source(item)}, []*yaml.Node{item}
		if item.Kind == yaml.MappingNode {
			keys := r.Mapping(item, "rule or key", itemKeys...)
			if statement.Text = r.Text(keys["text"]); keys["all"] != nil {
				members = r.List(r.Mapping(item, "key beside all", "all", "text")["all"])
			}
		}
		for _, member := range members {
			statement.Rules = append(statement.Rules, r.rule(member, p.Values))
		}
		p.Statements, items = append(p.Statements, statement), append(items, members...)
	}
	usual := map[grid.Kind]grid.Rule{}
	for kind := range exemptingMarks {
		usual[kind] = GlobalRule(p, kind)
	}
	for i := range p.Statements[first:] {
		statement := &p.Statements[first+i]
		for j, rule := range statement.Rules {
			if spared, negative := usual[rule.Kind]; negative {
				statement.Rules[j] = r.negative(items[j], rule, spared)
			}
		}
		items = items[len(statement.Rules):]
		statement.Text = cmp.Or(statement.Text, defaultText(statement.Rules))
	}
}

// negative fills in what a negative rule leaves out.
func (r *yamlReader) negative(item *yaml.Node, rule, usual grid.Rule) grid.Rule {
	if item.Kind != yaml.MappingNode || r.Mapping(item, "key", itemKeys...)["except"] == nil {
		rule.Cells, rule.Others = usual.Cells, usual.Others
	}
	if rule.Values == nil {
		rule.Values = usual.Values
	}
	return rule
}

func defaultText(rules []grid.Rule) string {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		texts[i] = rule.String()
	}
	return strings.Join(texts, " and ")
}

func (r *yamlReader) rule(item *yaml.Node, values int) grid.Rule {
	if item.Kind != yaml.MappingNode {
		return r.bareRule(item)
	}
	keys := r.Mapping(item, "rule or key", itemKeys...)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool { return slices.Contains(ruleKeys, key) })
	if len(names) != 1 {
		r.Fail(item, "each item names one rule, and this one names %d: start each rule with a dash, and give its number as value", len(names))
		return grid.Rule{}
	}
	rule := grid.Rule{Kind: grid.Kind(names[0])}
	r.Mapping(item, "key of "+names[0], keysOf(rule.Kind)...)
	if head := keys[names[0]]; !slices.Contains(grid.GlobalRules(), rule.Kind) {
		rule.Cells, rule.Others = r.cells(head), r.cells(keys[othersKey[rule.Kind]])
		if source.IsNull(head) {
			r.Fail(item, "%s needs its cells", rule.Kind)
		}
	} else if !source.IsNull(head) && !r.Flag(head) {
		r.Fail(item, "leave %s out to switch it off", rule.Kind)
	}
	for _, edge := range r.List(keys["except"]) {
		if cells := r.cells(edge); len(cells) == 2 {
			rule.Cells, rule.Others = append(rule.Cells, cells[0]), append(rule.Others, cells[1])
		} else {
			r.Fail(edge, "each exception is two cells")
		}
	}
	r.clues(&rule, item, keys, values)
	return rule
}

func (r *yamlReader) bareRule(item *yaml.Node) grid.Rule {
	name := r.Text(item)
	rule, err := grid.ParseGlobalRule(name)
	if slices.Contains(kindNames, spelling.Fold(name)) && err != nil {
		r.Fail(item, "%s needs its cells: write %s: r1c1 r1c2", name, name)
	} else if err != nil {
		r.Check(item, spelling.Unknown("rule", name, kindNames))
	}
	return grid.Rule{Kind: rule.Kind}
}

func counts(kind grid.Kind) bool { return kind == grid.Count || kind == grid.Balance }

func listsValues(kind grid.Kind) bool {
	return slices.Contains([]grid.Kind{grid.Allow, grid.Forbid, grid.Count, grid.Quadruple}, kind)
}

func takesValues(kind grid.Kind) bool { return kind != grid.Distinct && kind != grid.Balance }

func keysOf(kind grid.Kind) []string {
	keys := []string{string(kind), "text"}
	if takesValues(kind) {
		keys = append(keys, "value", "values")
	}
	if counts(kind) {
		keys = append(keys, "min", "max")
	}
	if _, negative := exemptingMarks[kind]; negative {
		keys = append(keys, "except")
	}
	if key, has := othersKey[kind]; has {
		keys = append(keys, key)
	}
	return keys
}

var numerals = map[string]int{"x": 10, "v": 5}

func (r *yamlReader) clues(rule *grid.Rule, item *yaml.Node, keys source.Fields, values int) {
	r.Apart(keys, "value", "values")
	switch node := cmp.Or(keys["value"], keys["values"]); {
	case node == nil && listsValues(rule.Kind):
		r.Fail(item, "%s needs its values", rule.Kind)
	case node == nil:
		rule.Values = defaultValue(rule.Kind, values)
	case rule.Kind == grid.XV && numerals[spelling.Fold(node.Value)] != 0:
		rule.Values = []int{numerals[spelling.Fold(node.Value)]}
	default:
		rule.Values = r.numbers(node)
	}
	if counts(rule.Kind) {
		if rule.Min, rule.Max = r.Number(keys["min"]), r.Number(keys["max"]); keys["max"] == nil {
			rule.Max = len(rule.Cells)
		}
	}
}
