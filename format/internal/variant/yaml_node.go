package variant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// yamlReader walks one document. It keeps the first fault and returns zero
// values after it, so that its callers need not check each step. A nil node is
// a key that was left out.
type yamlReader struct {
	file string
	err  error
	// cellCount is the number of cells that the lists so far expand to.
	cellCount int
}

// maxListedCells bounds what the runs in one file may expand to.
const maxListedCells = 1 << 23

type fields map[string]*yaml.Node

func (r *yamlReader) source(node *yaml.Node) grid.Source {
	return grid.Source{File: r.file, Line: node.Line}
}

func (r *yamlReader) check(node *yaml.Node, err error) {
	if r.err == nil && err != nil {
		r.err = located(r.source(node), err)
	}
}

func (r *yamlReader) fail(node *yaml.Node, layout string, args ...any) {
	r.check(node, fmt.Errorf(layout, args...))
}

// is reports whether there is a node of the wanted kind to read.
func (r *yamlReader) is(node *yaml.Node, kind yaml.Kind, wanted string) bool {
	switch {
	case node == nil || r.err != nil:
	case node.Kind == yaml.AliasNode:
		r.fail(node, "aliases are not supported: write the value out")
	case node.Kind != kind:
		r.fail(node, "expected %s here", wanted)
	default:
		return true
	}
	return false
}

func isNull(node *yaml.Node) bool { return node == nil || node.Tag == "!!null" }

// mapping returns the entries of a node. With known keys given, it folds the
// keys and refuses any other.
func (r *yamlReader) mapping(node *yaml.Node, noun string, known ...string) fields {
	entries := fields{}
	if isNull(node) || !r.is(node, yaml.MappingNode, "keys and values") {
		return entries
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := r.text(pair[0])
		if known != nil {
			if key = spelling.Fold(key); !slices.Contains(known, key) {
				r.check(pair[0], spelling.Unknown(noun, key, known))
			}
		}
		if entries[key] != nil {
			r.fail(pair[0], "%.40q is given twice", key)
		}
		entries[key] = pair[1]
	}
	return entries
}

// list also takes a single item.
func (r *yamlReader) list(node *yaml.Node) []*yaml.Node {
	switch {
	case isNull(node):
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	}
	return []*yaml.Node{node}
}

func (r *yamlReader) text(node *yaml.Node) string {
	if isNull(node) || !r.is(node, yaml.ScalarNode, "text") {
		return ""
	}
	return node.Value
}

func (r *yamlReader) flag(node *yaml.Node) (on bool) {
	if r.is(node, yaml.ScalarNode, "true or false") && node.Decode(&on) != nil {
		r.fail(node, "expected true or false, not %.20q", node.Value)
	}
	return on
}

func (r *yamlReader) number(node *yaml.Node) int {
	if !r.is(node, yaml.ScalarNode, "a number") {
		return 0
	}
	return r.parseNumber(node, node.Value)
}

func (r *yamlReader) parseNumber(node *yaml.Node, text string) int {
	number, err := strconv.Atoi(text)
	if err != nil {
		r.fail(node, "expected a whole number, not %.20q", text)
	}
	return number
}

// join reads each item of a list, and puts a separator between them.
func (r *yamlReader) join(node *yaml.Node, read func(*yaml.Node) string, separator string) string {
	var parts []string
	for _, item := range r.list(node) {
		parts = append(parts, read(item))
	}
	return strings.Join(parts, separator)
}

// joined reads a list of words, or one text.
func (r *yamlReader) joined(node *yaml.Node) string { return r.join(node, r.text, " ") }

func (r *yamlReader) numbers(node *yaml.Node) (numbers []int) {
	for _, word := range words(r.joined(node)) {
		numbers = append(numbers, r.parseNumber(node, word))
	}
	return numbers
}

func (r *yamlReader) cells(node *yaml.Node) []grid.Cell {
	cells, err := parseCells(r.joined(node))
	r.check(node, err)
	if r.cellCount += len(cells); r.cellCount > maxListedCells {
		r.fail(node, "the file lists more than %d cells", maxListedCells)
	}
	return cells
}

// block reads rows from a text of several lines, or from a list.
func (r *yamlReader) block(node *yaml.Node) block {
	b := block{r.join(node, r.joined, "\n"), r.source(node)}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		b.source.Line++
	}
	return b
}
