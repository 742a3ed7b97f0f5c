package variant

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// partKeys has the keys that may stand beside the one that names a rule.
var partKeys = []struct {
	parts grid.Part
	keys  []string
}{
	{grid.PartClue | grid.PartRatios | grid.PartValues, []string{"value", "values"}},
	{grid.PartRange, []string{"min", "max"}},
	{grid.PartBulb, []string{"bulb"}},
	{grid.PartCopy, []string{"copy"}},
	{grid.PartCounter, []string{"counter"}},
	{grid.PartExceptions, []string{"except"}},
	{grid.PartWeights, []string{"weights", "compare"}},
	{grid.PartTest, []string{"expression", "tuples"}},
	{grid.PartPattern, []string{"pattern"}},
	{grid.PartMachine, []string{"start", "accept", "moves"}},
}

// groupsKey names Groups for the kinds that have Cells too.
var groupsKey = map[grid.Kind]string{grid.Rank: "among", grid.Automaton: "then"}

func keysOf(kind grid.Kind) []string {
	keys := []string{string(kind), "text"}
	for _, row := range partKeys {
		if kind.Takes(row.parts) {
			keys = append(keys, row.keys...)
		}
	}
	if key, has := groupsKey[kind]; has {
		keys = append(keys, key)
	}
	return keys
}

// othersKey names Others, for a kind that has them as a list of cells.
func othersKey(kind grid.Kind) string {
	for _, row := range partKeys {
		if kind.Takes(row.parts & (grid.PartBulb | grid.PartCopy | grid.PartCounter)) {
			return row.keys[0]
		}
	}
	return ""
}

var kindNames = sync.OnceValue(func() (names []string) {
	for _, kind := range grid.Kinds() {
		names = append(names, string(kind))
	}
	return names
})

// itemKeys lists every key that an item of the rules may have.
var itemKeys = sync.OnceValue(func() (keys []string) {
	for _, kind := range grid.Kinds() {
		keys = append(keys, keysOf(kind)...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
})

// statements reads the list of rules. An item "all" is one statement of several rules.
func (r *yamlReader) statements(p *grid.Puzzle, node *yaml.Node) {
	for _, item := range r.List(node) {
		if r.Err() != nil {
			return
		}
		statement := grid.Statement{Source: r.Source(item), Rules: []grid.Rule{r.rule(item)}}
		if statement.Rules[0].Kind == grid.All {
			statement.Rules = statement.Rules[0].Rules
		}
		if item.Kind == yaml.MappingNode {
			statement.Text = r.Text(r.Mapping(item, "rule or key", itemKeys()...)["text"])
		}
		p.Statements = append(p.Statements, statement)
	}
}

// maxRules allows pencil marks in each cell of the largest grid.
const maxRules = grid.MaxSide * grid.MaxSide

func (r *yamlReader) rule(item *yaml.Node) grid.Rule {
	if r.ruleCount++; r.ruleCount > maxRules {
		r.Fail(item, "the file is past the limit of %d rules", maxRules)
	}
	if r.Err() != nil {
		return grid.Rule{}
	}
	if item.Kind != yaml.MappingNode {
		return r.bareRule(item)
	}
	keys := r.Mapping(item, "rule or key", itemKeys()...)
	names := slices.DeleteFunc(slices.Clone(kindNames()), func(name string) bool { return keys[name] == nil })
	if len(names) != 1 {
		r.Fail(item, "each item names one rule, and this one names %d: start each rule with a dash, and give its number as value", len(names))
		return grid.Rule{}
	}
	kind := grid.Kind(names[0])
	r.Mapping(item, "key of "+names[0], keysOf(kind)...)
	rule := grid.Rule{Kind: kind, Expression: r.Text(keys["expression"]), Pattern: r.Text(keys["pattern"]), Weights: r.numbers(keys["weights"])}
	if node := keys["expression"]; node != nil && node.Style&yaml.TaggedStyle != 0 {
		r.Fail(node, "put the expression in quotes, as YAML gives ! a meaning of its own")
	}
	r.head(&rule, item, keys[names[0]])
	r.otherCells(&rule, keys)
	r.clues(&rule, item, keys)
	if node := keys["compare"]; node != nil {
		rule.Compare = r.comparison(node)
	}
	if node := keys["tuples"]; node != nil {
		if source.IsNull(node) {
			r.Fail(item, "tuples needs a list of the digits that pass, such as [[1, 2], [2, 1]]")
		}
		rule.Tuples = [][]int{}
		for _, tuple := range r.List(node) {
			rule.Tuples = append(rule.Tuples, r.values(tuple))
		}
	}
	if kind.Takes(grid.PartMachine) {
		rule.Machine = r.machine(item, keys)
	}
	return rule
}

func (r *yamlReader) bareRule(item *yaml.Node) grid.Rule {
	name := r.Text(item)
	rule, err := grid.ParseGlobalRule(name)
	if err != nil && slices.Contains(kindNames(), spelling.Fold(name)) {
		r.Fail(item, "%s needs its cells: write %s: r1c1 r1c2", name, name)
	} else if err != nil {
		r.Check(item, spelling.Unknown("rule", name, kindNames()))
	}
	return rule
}

// head reads what follows the rule's name.
func (r *yamlReader) head(rule *grid.Rule, item, head *yaml.Node) {
	switch kind := rule.Kind; {
	case kind.Global():
		if !source.IsNull(head) && !r.Flag(head) {
			r.Fail(item, "leave %s out to switch it off", kind)
		}
	case source.IsNull(head) && kind.Takes(grid.PartRules):
		r.Fail(item, "%s needs a list of rules, indented below it", kind)
	case source.IsNull(head):
		r.Fail(item, "%s needs its cells", kind)
	case kind.Takes(grid.PartRules):
		for _, member := range r.List(head) {
			rule.Rules = append(rule.Rules, r.rule(member))
		}
	case kind.Takes(grid.PartCells):
		rule.Cells = r.cells(head)
	default:
		if rule.Groups = r.groups(head); len(rule.Groups) < 2 && head.Kind != yaml.SequenceNode {
			r.Fail(head, "%s needs a list of groups of cells, such as [r1c1 r1c2, r2c1 r2c2]", kind)
		}
	}
}

func (r *yamlReader) groups(node *yaml.Node) (groups [][]grid.Cell) {
	for _, item := range r.List(node) {
		groups = append(groups, r.cells(item))
	}
	return groups
}

func (r *yamlReader) otherCells(rule *grid.Rule, keys source.Fields) {
	rule.Others = r.cells(keys[othersKey(rule.Kind)])
	if node := keys[groupsKey[rule.Kind]]; node != nil {
		if rule.Groups = r.groups(node); rule.Kind == grid.Automaton {
			rule.Cells, rule.Groups = nil, slices.Insert(rule.Groups, 0, rule.Cells)
		}
	}
	if keys["except"] != nil {
		rule.Cells = []grid.Cell{} // the marked edges are no longer spared
	}
	for _, edge := range r.List(keys["except"]) {
		if cells := r.cells(edge); len(cells) == 2 {
			rule.Cells, rule.Others = append(rule.Cells, cells[0]), append(rule.Others, cells[1])
		} else {
			r.Fail(edge, "each exception is two cells")
		}
	}
}

var numerals = map[string]int{"x": 10, "v": 5}

func (r *yamlReader) clues(rule *grid.Rule, item *yaml.Node, keys source.Fields) {
	r.Apart(keys, "value", "values")
	switch node := cmp.Or(keys["value"], keys["values"]); {
	case node == nil && rule.Kind.Takes(grid.PartValues):
		r.Fail(item, "%s needs its values", rule.Kind)
	case node == nil:
		rule.Values = r.shape.DefaultClue(rule.Kind)
	case rule.Kind.Takes(grid.PartValues):
		rule.Values = r.values(node)
	case rule.Kind == grid.XV && numerals[spelling.Fold(node.Value)] != 0:
		rule.Values = []int{numerals[spelling.Fold(node.Value)]}
	default:
		rule.Values = r.numbers(node)
	}
	if rule.Kind.Takes(grid.PartRange) {
		if rule.Min, rule.Max = r.Number(keys["min"]), r.Number(keys["max"]); keys["max"] == nil {
			rule.Max = len(rule.Cells)
		}
	}
}

// comparison refuses an empty sign, which is what YAML makes of > or != without quotes.
func (r *yamlReader) comparison(node *yaml.Node) grid.Comparison {
	sign := strings.TrimSpace(r.Text(node))
	if sign == "" {
		r.Fail(node, `put the comparison in quotes, as in compare: ">"`)
	}
	comparison, err := grid.ParseComparison(sign)
	r.Check(node, err)
	return comparison
}
