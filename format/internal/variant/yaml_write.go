package variant

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
)

// AppendYAML adds one document, which can hold any puzzle.
func AppendYAML(text []byte, f File) ([]byte, error) {
	p, root := f.Puzzle, &yaml.Node{Kind: yaml.MappingNode}
	put(root, "gridsat", bare(yamlVersion))
	putNotes(root, p.Notes)
	putShape(root, p.Shape)
	put(root, "grid", literal(cmp.Or(f.Drawing, spellGrid(p.Givens, strconv.Itoa))))
	if len(p.Statements) > 0 {
		rules := &yaml.Node{Kind: yaml.SequenceNode}
		for _, statement := range p.Statements {
			rules.Content = append(rules.Content, statementNode(p, statement))
		}
		put(root, "rules", rules)
	}
	if p.Objective != nil {
		put(root, "objective", objectiveNode(p.Objective))
	}
	if p.Notes.Solution != nil {
		put(root, "solution", literal(spellGrid(p.Notes.Solution, strconv.Itoa)))
	}
	if len(p.Notes.Drawings) > 0 {
		drawings, err := json.Marshal(p.Notes.Drawings)
		if err != nil {
			return nil, err
		}
		put(root, "drawings", &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.SingleQuotedStyle, Value: string(drawings)})
	}
	buffer := bytes.NewBuffer(text)
	encoder := yaml.NewEncoder(buffer)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(root), encoder.Close())
	return buffer.Bytes(), err
}

func putNotes(root *yaml.Node, notes grid.Notes) {
	for _, note := range [][2]string{{"title", notes.Title}, {"author", notes.Author}, {"prose", notes.Prose}} {
		if note[1] != "" {
			put(root, note[0], prose(note[1]))
		}
	}
	if len(notes.Unread) > 0 {
		list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, part := range notes.Unread {
			list.Content = append(list.Content, prose(part))
		}
		put(root, "unread", list)
	}
}

func put(mapping *yaml.Node, key string, value *yaml.Node) {
	mapping.Content = append(mapping.Content, bare(key), value)
}

// bare is a number, a flag or a word of ours, which need no quotes.
func bare[T ~string | ~int | ~bool](value T) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
}

// prose is the user's text.
func prose(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: strings.ToValidUTF8(text, "?")}
}

func literal(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.LiteralStyle, Value: text}
}

func flowList[T ~string | ~int](items []T) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, item := range items {
		list.Content = append(list.Content, bare(item))
	}
	return list
}

func cellsNode(cells []grid.Cell) *yaml.Node {
	if len(cells) == 0 {
		return flowList[int](nil)
	}
	return bare(spellCells(cells))
}

func putShape(root *yaml.Node, shape grid.Shape) {
	put(root, "size", bare(shape.Values))
	usual := grid.Overlapping(shape.Values, shape.Subgrids...)
	if name := shapeName(shape); name != "" {
		put(root, "shape", bare(name))
	} else if shape.Subgrids != nil {
		put(root, "subgrids", cellsNode(shape.Subgrids))
	}
	if shape.Rows != usual.Rows || shape.Columns != usual.Columns {
		put(root, "rows", bare(shape.Rows))
		put(root, "columns", bare(shape.Columns))
	}
	if shape.RowsOnly {
		put(root, "rows-only", bare(true))
	}
	if shape.Regions != nil {
		regions := shape.Boxes()
		if !wholeRegions(regions) {
			put(root, "short-regions", bare(true))
		}
		put(root, "regions", literal(spellMap(shape, cellsOf(regions))))
	} else if shape.Box != usual.Box {
		put(root, "box", bare(shape.Box.String()))
	}
}

func shapeName(shape grid.Shape) string {
	for _, name := range grid.ShapeNames() {
		if named, _ := grid.ParseShape(name); named.Values == shape.Values && slices.Equal(named.Subgrids, shape.Subgrids) {
			return name
		}
	}
	return ""
}

func statementNode(p *grid.Puzzle, statement grid.Statement) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	if len(statement.Rules) == 1 {
		node = ruleNode(p, statement.Rules[0])
	} else {
		all := &yaml.Node{Kind: yaml.SequenceNode}
		for _, rule := range statement.Rules {
			all.Content = append(all.Content, ruleNode(p, rule))
		}
		put(node, "all", all)
	}
	if statement.Text != defaultText(statement.Rules) {
		put(node, "text", prose(statement.Text))
	}
	if len(node.Content) == 2 && node.Content[1].Value == "true" {
		return node.Content[0] // a whole-grid rule's name says it all
	}
	return node
}

func ruleNode(p *grid.Puzzle, rule grid.Rule) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	if slices.Contains(grid.GlobalRules(), rule.Kind) {
		put(node, string(rule.Kind), bare(true))
		if !sameEdges(rule, GlobalRule(p, rule.Kind)) {
			put(node, "except", flowList(edgeNames(rule)))
		}
	} else {
		put(node, string(rule.Kind), cellsNode(rule.Cells))
	}
	if key, has := othersKey[rule.Kind]; has {
		put(node, key, cellsNode(rule.Others))
	}
	if listsValues(rule.Kind) || rule.Kind == grid.AntiRatio {
		put(node, "values", flowList(rule.Values))
	} else if len(rule.Values) > 0 && takesValues(rule.Kind) {
		put(node, "value", bare(rule.Values[0]))
	}
	if counts(rule.Kind) {
		put(node, "min", bare(rule.Min))
		put(node, "max", bare(rule.Max))
	}
	return node
}

func objectiveNode(objective *grid.Objective) *yaml.Node {
	node, terms := &yaml.Node{Kind: yaml.MappingNode}, &yaml.Node{Kind: yaml.SequenceNode}
	put(node, "decimals", bare(objective.Decimals))
	put(node, "cost", bare(objective.Cost))
	for _, term := range objective.Terms {
		terms.Content = append(terms.Content, bare(fmt.Sprint(term.Cell, term.Value, term.Amount)))
	}
	put(node, "terms", terms)
	return node
}
