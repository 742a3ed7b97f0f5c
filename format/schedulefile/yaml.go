package schedulefile

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

var yamlStart = spelling.Pattern(`(?im)\A\s*\{|^ *["']?(stations|periods|profits|costs|posts|headcount)["']? *:`)

// maxRules is far more than anybody writes. Each takes a kilobyte or two to solve.
const maxRules = 100_000

// yamlReach is how far into a text its first key may stand.
const yamlReach = 1 << 16

func (doc *document) isYAML() bool {
	switch strings.ToLower(filepath.Ext(doc.file)) {
	case ".yaml", ".yml", ".json":
		return true
	case ".csv", ".tsv":
		return false
	}
	return yamlStart().Match(doc.text[:min(len(doc.text), yamlReach)])
}

// yamlReader reads one document into a draft.
type yamlReader struct {
	*source.YAML
	draft *draft
}

func (d *draft) readYAML(text []byte) error {
	var y *yamlReader
	for document, err := range source.Documents(d.ctx, text, d.Source.File) {
		if err != nil {
			return err
		}
		if y != nil {
			return fault(document.Source(document.Root), "a second document starts here: a file holds one schedule")
		}
		document.Keyword = ruleKey
		y = &yamlReader{document, d}
	}
	if y == nil {
		return fault(d.Source, "the file is empty")
	}
	y.read()
	return y.Err()
}

// read takes the settings first, as they bear on the tables, and then the rest in
// the file's order.
func (y *yamlReader) read() {
	fields := y.Mapping(y.Root, "key", slices.Concat(settingNames, []string{"profits", "costs"}, ruleKinds)...)
	maps.DeleteFunc(fields, func(_ string, node *yaml.Node) bool { return source.IsNull(node) })
	for _, name := range settingNames {
		if node := fields[name]; node != nil {
			y.readSetting(name, node)
			delete(fields, name)
		}
	}
	y.Apart(fields, "profits", "costs")
	for _, name := range inOrder(fields) {
		switch node := fields[name]; name {
		case "costs":
			y.Check(node, y.draft.direction.state("cost", y.Source(node)))
			y.readProfits(node)
		case "profits":
			y.draft.direction.suggestsProfit = true
			y.readProfits(node)
		default:
			for _, item := range y.List(node) {
				y.readRule(name, item)
			}
		}
	}
}

// inOrder lists the keys as the file does.
func inOrder(fields source.Fields) []string {
	return slices.SortedFunc(maps.Keys(fields), func(a, b string) int {
		return cmp.Or(fields[a].Line-fields[b].Line, fields[a].Column-fields[b].Column, strings.Compare(a, b))
	})
}

// values reads one value or a list of them. A null is "".
func (y *yamlReader) values(node *yaml.Node) (texts []string) {
	for _, item := range y.List(node) {
		texts = append(texts, tidy(y.Text(item)))
	}
	return texts
}

// requiredValues is values, none of which may be empty.
func (y *yamlReader) requiredValues(name string, node *yaml.Node) []string {
	texts := y.values(node)
	if len(texts) == 0 || slices.Contains(texts, "") {
		y.Fail(node, "%s has an empty value: fill it in, or leave the key out", name)
	}
	return texts
}

func (y *yamlReader) readSetting(name string, node *yaml.Node) {
	d := y.draft
	if name != "headcount" || node.Kind != yaml.MappingNode {
		if texts := y.requiredValues(name, node); y.Err() == nil {
			y.Check(node, d.set(name, texts, y.Source(node)))
		}
		return
	}
	if d.given[name] {
		return
	}
	d.given[name] = true
	posts := y.Mapping(node, "post")
	for _, post := range inOrder(posts) {
		count := posts[post]
		y.Check(count, d.addHeadcount(tidy(post), y.Text(count), y.Source(count)))
	}
}

func (y *yamlReader) readRule(kind string, item *yaml.Node) {
	rule := newRule(kind, y.Source(item))
	if source.IsNull(item) {
		y.Fail(item, "this rule is empty")
	}
	if len(y.draft.Rules) >= maxRules {
		y.Fail(item, "the file is past the limit of %d rules", maxRules)
	}
	if y.Err() != nil {
		return
	}
	var fields source.Fields
	if rule.Kind == schedule.Follow {
		fields = y.Mapping(item, "key of follow", "if", "then", "not", "after", "each", "penalty")
		first := fields["if"]
		if first == nil {
			y.Fail(item, "follow needs if, the trains that something must follow: if: {} is every train")
			return
		}
		pattern := y.pattern("if", first)
		if pattern.Return {
			y.Fail(first, "return belongs under then or not")
		}
		setPattern(&rule, *pattern)
	} else {
		fields = y.Mapping(item, "key", ruleFields...)
		setPattern(&rule, y.patternOf(fields))
	}
	for _, field := range ruleFields[len(patternFields):] {
		switch node := fields[field]; {
		case node == nil:
		case field == "then":
			rule.Then = y.pattern(field, node)
		case field == "not":
			rule.Not = y.pattern(field, node)
		default:
			y.Check(node, y.draft.setField(&rule, field, strings.Join(y.requiredValues(field, node), ", "), y.Source(node)))
		}
	}
	y.draft.Rules = append(y.draft.Rules, rule)
}

// pattern reads keys, or a word such as return.
func (y *yamlReader) pattern(name string, node *yaml.Node) *schedule.Pattern {
	if node.Kind != yaml.MappingNode {
		pattern, err := parsePattern(strings.Join(y.requiredValues(name, node), ", "))
		if err != nil {
			y.Fail(node, "%s: %w", name, err)
		}
		return cmp.Or(pattern, &schedule.Pattern{})
	}
	fields := y.Mapping(node, "key of "+name, append(slices.Clip(patternFields), returnWord)...)
	pattern := y.patternOf(fields)
	pattern.Return = y.Flag(fields[returnWord])
	return &pattern
}

func (y *yamlReader) patternOf(fields source.Fields) (pattern schedule.Pattern) {
	for _, field := range patternFields {
		if node := fields[field]; node != nil {
			*patternList(&pattern, field) = y.requiredValues(field, node)
		}
	}
	return pattern
}

// readProfits takes a path, a block of CSV, rows as lists, or rows with keys.
func (y *yamlReader) readProfits(node *yaml.Node) {
	items := y.List(node)
	switch {
	case len(items) == 0:
	case node.Kind == yaml.ScalarNode && strings.Contains(strings.TrimSpace(node.Value), "\n"):
		text := strings.Repeat("\n", node.Line) + node.Value
		y.Check(node, y.draft.readTables(&document{ctx: y.draft.ctx, file: y.draft.Source.File, text: []byte(text)}))
	case node.Kind == yaml.ScalarNode:
		y.Check(node, y.readProfitsFile(node))
	case items[0].Kind == yaml.SequenceNode:
		t := &table{file: y.draft.Source.File}
		for _, item := range items {
			y.Check(item, t.add(row{line: item.Line, cells: y.values(item)}))
		}
		if y.Err() == nil {
			y.Check(node, y.draft.readProfits(t, ""))
		}
	default:
		for _, item := range items {
			y.readPrice(item)
		}
	}
}

func (y *yamlReader) readProfitsFile(node *yaml.Node) error {
	d, name := y.draft, filepath.ToSlash(strings.TrimSpace(node.Value))
	if !filepath.IsAbs(name) {
		name = path.Join(filepath.ToSlash(filepath.Dir(d.Source.File)), name)
	}
	// A pipe or a device might never end.
	if files, can := d.options.FS.(fs.StatFS); can {
		if info, err := files.Stat(name); err == nil && !info.Mode().IsRegular() {
			return fault(y.Source(node), "%s is not a file", name)
		}
	}
	doc, err := d.open(name, y.Source(node))
	if err != nil {
		return err
	}
	return d.readTables(doc)
}

var priceFields = append(slices.Clip(patternFields), "profit", "cost")

func (y *yamlReader) readPrice(item *yaml.Node) {
	d := y.draft
	fields := y.Mapping(item, "key", priceFields...)
	y.Apart(fields, "profit", "cost")
	kind := "profit"
	if fields["cost"] != nil {
		kind = "cost"
	}
	pattern := y.patternOf(fields)
	from := slices.Concat(pattern.From, pattern.Rest)
	if len(from) != 1 || len(pattern.To)+len(pattern.Rest) != 1 || len(y.List(fields[kind])) != 1 {
		y.Fail(item, "a row needs one from, one to and one profit (or cost)")
	}
	if y.Err() != nil {
		return
	}
	amount := figure{text: strings.Join(y.requiredValues(kind, fields[kind]), ""), source: y.Source(item), point: '.'}
	y.Check(item, d.direction.state(kind, amount.source))
	if pattern.Periods == nil {
		pattern.Periods = []string{""}
	}
	for _, period := range pattern.Periods {
		y.Check(item, d.addPrice(schedule.Price{Period: period, From: from[0], To: strings.Join(pattern.To, "")}, amount))
	}
}
