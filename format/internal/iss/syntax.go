package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// A constraint is one piece of ISS's text, such as ".Cage~7~R1C1~R1C2".
type constraint struct {
	name      string
	arguments []string
	// children are the constraints inside a block.
	children []constraint
	line     int
}

// maxDepth limits the nesting of blocks, which are read by recursion.
const maxDepth = 32

func (c constraint) isBlock() bool {
	return c.name == "Container" || c.name == "And" || c.name == "Or" || c.name == "Replicate"
}

// argument returns "" for an argument that is missing, as ISS treats the two alike.
func (c constraint) argument(i int) string {
	if i < len(c.arguments) {
		return c.arguments[i]
	}
	return ""
}

// String gives the constraint as ISS writes it.
func (c constraint) String() string {
	var text strings.Builder
	text.WriteString(".")
	if c.name != "Given" {
		text.WriteString(c.name)
	}
	for _, argument := range c.arguments {
		text.WriteString("~" + argument)
	}
	for _, child := range c.children {
		text.WriteString(child.String())
	}
	if c.isBlock() {
		text.WriteString(".End")
	}
	return text.String()
}

// brief is the start of the constraint's text, to name it by.
func (c constraint) brief() string {
	const shown = 60
	text := c.String()
	if len(text) <= shown {
		return text
	}
	return strings.ToValidUTF8(text[:shown], "") + "..."
}

// fault says that the constraint is wrong, and where it stands.
func (c constraint) fault(err error) error {
	if _, placed := errors.AsType[*grid.InputError](err); placed || err == nil {
		return err
	}
	return &grid.InputError{Source: grid.Source{Line: c.line}, Err: fmt.Errorf("%q: %w", c.brief(), err)}
}

// A textLine is a line of the input with its number.
type textLine struct {
	text   string
	number int
}

func (l textLine) isBlank() bool   { return strings.TrimSpace(l.text) == "" }
func (l textLine) isComment() bool { return strings.HasPrefix(strings.TrimSpace(l.text), "#") }

func numberLines(text string, first int) []textLine {
	var lines []textLine
	for line := range strings.Lines(text) {
		lines = append(lines, textLine{line, first + len(lines)})
	}
	return lines
}

// parse returns the constraints of all the sections of a text.
func parse(lines []textLine) ([]constraint, error) {
	var all []constraint
	for _, section := range splitAt(lines, textLine.isBlank) {
		constraints, err := parseSection(section)
		if err != nil {
			return nil, err
		}
		all = append(all, constraints...)
	}
	return all, nil
}

// splitAt returns the runs of items between separators.
func splitAt[T any](items []T, separates func(T) bool) [][]T {
	var runs [][]T
	start := 0
	for i := range len(items) + 1 {
		if i < len(items) && !separates(items[i]) {
			continue
		}
		if i > start {
			runs = append(runs, items[start:i])
		}
		start = i + 1
	}
	return runs
}

// parseSection reads the lines between two blank ones. A comment may stand
// inside a short form or a block, or part a short form from what follows it.
func parseSection(section []textLine) ([]constraint, error) {
	parts := splitAt(section, textLine.isComment)
	if whole := slices.Concat(parts...); len(parts) > 1 {
		if constraints, ok, err := parseShort(whole); ok {
			return constraints, err
		}
	}
	var short []constraint
	var spelled []textLine
	for _, part := range parts {
		constraints, ok, err := parseShort(part)
		if err != nil {
			return nil, err
		}
		if !ok {
			spelled = append(spelled, part...)
		}
		short = append(short, constraints...)
	}
	pieces, err := splitPieces(spelled)
	if err != nil {
		return nil, err
	}
	constraints, err := nest(pieces)
	return append(short, constraints...), err
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// splitPieces cuts lines at every dot. A piece may run over several lines.
func splitPieces(lines []textLine) ([]constraint, error) {
	var text strings.Builder
	var starts []int
	for _, line := range lines {
		bare := withoutSpace(line.text)
		if text.Len() == 0 && !strings.HasPrefix(bare, ".") {
			err := fmt.Errorf("%.24q is neither a grid nor one of ISS's constraints, which start with a dot: put a # before a comment", strings.TrimSpace(line.text))
			return nil, &grid.InputError{Source: grid.Source{Line: line.number}, Err: err}
		}
		text.WriteString(bare)
		starts = append(starts, slices.Repeat([]int{line.number}, strings.Count(bare, "."))...)
	}
	var pieces []constraint
	for i, piece := range strings.Split(text.String(), ".")[1:] {
		words := strings.Split(piece, "~")
		pieces = append(pieces, constraint{name: cmp.Or(words[0], "Given"), arguments: words[1:], line: starts[i]})
	}
	return pieces, nil
}

// nest moves the pieces between a block and its End into the block.
func nest(pieces []constraint) ([]constraint, error) {
	open := []constraint{{}}
	for _, piece := range pieces {
		switch {
		case piece.isBlock() && len(open) > maxDepth:
			return nil, piece.fault(fmt.Errorf("blocks are nested past the limit of %d", maxDepth))
		case piece.isBlock():
			open = append(open, piece)
			continue
		case piece.name == "End" && len(open) == 1:
			return nil, piece.fault(errors.New("no block is open"))
		case piece.name == "End":
			piece, open = open[len(open)-1], open[:len(open)-1]
		}
		parent := &open[len(open)-1]
		parent.children = append(parent.children, piece)
	}
	if len(open) > 1 {
		block := open[len(open)-1]
		return nil, &grid.InputError{Source: grid.Source{Line: block.line}, Err: fmt.Errorf("the block .%s has no .End before the next blank line", block.name)}
	}
	return open[0].children, nil
}
