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

// symbolsVersion is the first version that has symbols.
const symbolsVersion = 2

// AppendYAML adds one document, in the oldest version that can hold the puzzle.
func AppendYAML(text []byte, f Entry) ([]byte, error) {
	p, root := f.Puzzle, &yaml.Node{Kind: yaml.MappingNode}
	if p.Objective.Soft() || slices.ContainsFunc(p.Statements, func(s grid.Statement) bool { return hasTallies(s.Rules) }) {
		return nil, errors.New("a YAML puzzle cannot hold a schedule's totals, follow rules, penalties or kept timetable, and JSON can")
	}
	symbols, version := f.WrittenSymbols(), p.FormatVersion()
	spell := func(value int) string { return strconv.Itoa(p.Digit(value)) }
	if symbols != nil {
		spell, version = func(value int) string { return symbols[value-1] }, max(version, symbolsVersion)
	}
	put(root, "gridsat", bare(version))
	putNotes(root, p.Notes)
	putShape(root, p.Shape, version)
	if p.Offset != 0 || offsetOf(symbols) != 0 {
		put(root, "lowest", bare(p.Lowest()))
	}
	if symbols != nil {
		put(root, "symbols", prose(strings.Join(symbols, " ")))
	}
	put(root, "grid", literal(cmp.Or(f.Drawing, spellGrid(p.Main(p.Givens), spell))))
	if givens := extraGivensNode(p); givens.Content != nil {
		put(root, "extra-givens", givens)
	}
	if p.Objective != nil {
		put(root, "objective", objectiveNode(p))
	}
	if p.Notes.Solution != nil {
		put(root, "solution", literal(spellGrid(p.Main(p.Notes.Solution), spell)))
	}
	if len(p.Notes.Drawings) > 0 {
		drawings, err := json.Marshal(p.Notes.Drawings)
		if err != nil {
			return nil, err
		}
		put(root, "drawings", &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.SingleQuotedStyle, Value: string(drawings)})
	}
	putRules(root, p) // last, so that a setter can add one at the end of the file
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

func putIfSet[T int | bool](mapping *yaml.Node, key string, value T) {
	var unset T
	if value != unset {
		put(mapping, key, bare(value))
	}
}

// word is text that gets quotes only if it needs them.
func word(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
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

func flowList[T ~string | ~int](items []T) *yaml.Node { return listOf(items, bare) }

func extraGivensNode(p *grid.Puzzle) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, cell := range p.ExtraCells() {
		if value := p.Givens.At(cell); value != 0 {
			node.Content = append(node.Content, word(p.Name(cell)), bare(p.Digit(value)))
		}
	}
	return node
}

func objectiveNode(p *grid.Puzzle) *yaml.Node {
	node, terms := &yaml.Node{Kind: yaml.MappingNode}, &yaml.Node{Kind: yaml.SequenceNode}
	put(node, "decimals", bare(p.Objective.Decimals))
	put(node, "cost", bare(p.Objective.Cost))
	for _, term := range p.Objective.Terms {
		terms.Content = append(terms.Content, bare(fmt.Sprintf("%s %d %d", p.Name(term.Cell), p.Digit(term.Value), term.Amount)))
	}
	put(node, "terms", terms)
	return node
}

func hasTallies(rules []grid.Rule) bool {
	return slices.ContainsFunc(rules, func(rule grid.Rule) bool { return rule.Kind == grid.Tallied || hasTallies(rule.Rules) })
}
