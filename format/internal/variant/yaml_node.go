package variant

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// yamlReader adds cells and grids to the values that a document can hold.
type yamlReader struct {
	*source.YAML
	version int
	// shape and symbols give cells and values their meaning.
	shape   grid.Shape
	symbols []string
	// cellCount is the number of cells that the lists so far expand to.
	cellCount int
	ruleCount int
}

// maxListedCells bounds what the runs in one file may expand to.
const maxListedCells = 1 << 23

// join reads each item of a list, and puts a separator between them.
func (r *yamlReader) join(node *yaml.Node, read func(*yaml.Node) string, separator string) string {
	var parts []string
	for _, item := range r.List(node) {
		parts = append(parts, read(item))
	}
	return strings.Join(parts, separator)
}

// joined reads a list of words, or one text.
func (r *yamlReader) joined(node *yaml.Node) string { return r.join(node, r.Text, " ") }

func (r *yamlReader) numbers(node *yaml.Node) (numbers []int) {
	for _, word := range words(r.joined(node)) {
		numbers = append(numbers, r.ParseNumber(node, word))
	}
	return numbers
}

func (r *yamlReader) cells(node *yaml.Node) []grid.Cell {
	cells, err := parseCells(r.shape, r.joined(node))
	r.Check(node, err)
	if r.cellCount += len(cells); r.cellCount > maxListedCells {
		r.Fail(node, "the file lists more than %d cells", maxListedCells)
	}
	return cells
}

// gridText reads rows from a text of several lines, or from a list.
func (r *yamlReader) gridText(node *yaml.Node) gridText {
	b := gridText{r.join(node, r.joined, "\n"), r.Source(node)}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		b.source.Line++
	}
	return b
}
