package variant

import (
	"fmt"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
)

// ruleWriter spells the rules of one puzzle.
type ruleWriter struct {
	*grid.Puzzle
	// marked has the edges that each negative rule spares unless it lists its own.
	marked map[grid.Kind][][2]grid.Cell
}

func putRules(root *yaml.Node, p *grid.Puzzle) {
	w, rules := ruleWriter{p, map[grid.Kind][][2]grid.Cell{}}, &yaml.Node{Kind: yaml.SequenceNode}
	for _, statement := range p.Statements {
		rules.Content = append(rules.Content, w.statement(statement))
	}
	if rules.Content != nil {
		put(root, "rules", rules)
	}
}

func (w ruleWriter) statement(statement grid.Statement) *yaml.Node {
	rule := grid.Rule{Kind: grid.All, Rules: statement.Rules}
	if len(statement.Rules) == 1 && statement.Rules[0].Kind != grid.All {
		rule = statement.Rules[0]
	}
	node := w.rule(rule)
	if statement.Text != w.Describe(statement.Rules...) {
		put(node, "text", prose(statement.Text))
	}
	if rule.Kind.Global() && len(node.Content) == 2 {
		return node.Content[0] // its name says it all
	}
	return node
}

func (w ruleWriter) rule(rule grid.Rule) *yaml.Node {
	node, kind := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}, rule.Kind
	if kind.Takes(grid.PartRules | grid.PartMachine) {
		node.Style = 0
	}
	w.putCells(node, rule)
	switch {
	case kind.Takes(grid.PartValues):
		put(node, "values", w.digits(rule.Values))
	case kind.Takes(grid.PartRatios):
		put(node, "values", flowList(rule.Values))
	case kind.Takes(grid.PartClue) && len(rule.Values) > 0:
		put(node, "value", bare(rule.Values[0]))
	}
	if kind.Takes(grid.PartRange) {
		put(node, "min", bare(rule.Min))
		put(node, "max", bare(rule.Max))
	}
	if rule.Weights != nil {
		put(node, "weights", flowList(rule.Weights))
	}
	for _, text := range [][2]string{{"compare", string(rule.Compare)}, {"expression", rule.Expression}, {"pattern", rule.Pattern}} {
		if text[1] != "" {
			put(node, text[0], prose(text[1]))
		}
	}
	if kind.Takes(grid.PartTest) && rule.Expression == "" {
		put(node, "tuples", listOf(rule.Passing(w.Shape), w.digits))
	}
	if rule.Machine != nil {
		w.putMachine(node, rule.Machine)
	}
	return node
}

// putCells writes the rule's name, and the lists of cells or rules that it has.
func (w ruleWriter) putCells(node *yaml.Node, rule grid.Rule) {
	switch kind, name := rule.Kind, string(rule.Kind); {
	case kind.Global():
		put(node, name, bare(true))
		if _, known := w.marked[kind]; !known {
			w.marked[kind] = w.Sparing(grid.Rule{Kind: kind}).Edges()
		}
		if !slices.Equal(rule.Edges(), w.marked[kind]) {
			put(node, "except", listOf(rule.Edges(), func(edge [2]grid.Cell) *yaml.Node { return w.cells(edge[:]) }))
		}
	case kind.Takes(grid.PartRules):
		members := listOf(rule.Rules, w.rule)
		members.Style = 0
		put(node, name, members)
	case !kind.Takes(grid.PartCells):
		put(node, name, listOf(rule.Groups, w.cells))
	case kind == grid.Automaton && rule.Groups != nil:
		put(node, name, w.cells(rule.Groups[0]))
		put(node, groupsKey[kind], listOf(rule.Groups[1:], w.cells))
	default:
		put(node, name, w.cells(rule.Cells))
		if rule.Groups != nil {
			put(node, groupsKey[kind], listOf(rule.Groups, w.cells))
		}
	}
	if key := othersKey(rule.Kind); key != "" {
		put(node, key, w.cells(rule.Others))
	}
}

// putMachine writes the moves that follow each other between two states as one.
func (w ruleWriter) putMachine(node *yaml.Node, m *grid.Machine) {
	put(node, "start", flowList(m.Start))
	put(node, "accept", flowList(m.Accept))
	var moves []string
	digits := ""
	for i, move := range m.Moves {
		if move.Value == grid.Break {
			digits += " " + breakWord
		} else {
			digits += " " + strconv.Itoa(w.Digit(move.Value))
		}
		if next := i + 1; next == len(m.Moves) || m.Moves[next].From != move.From || m.Moves[next].To != move.To {
			moves, digits = append(moves, fmt.Sprintf("%d%s %d", move.From, digits, move.To)), ""
		}
	}
	put(node, "moves", flowList(moves))
}

func (w ruleWriter) cells(cells []grid.Cell) *yaml.Node {
	if len(cells) == 0 {
		return flowList[int](nil)
	}
	return word(w.Names(cells))
}

func (w ruleWriter) digits(values []int) *yaml.Node {
	return listOf(values, func(value int) *yaml.Node { return bare(w.Digit(value)) })
}

func listOf[T any](items []T, node func(T) *yaml.Node) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, item := range items {
		list.Content = append(list.Content, node(item))
	}
	return list
}
