package grid

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// String is [Shape.Describe] for a grid with digits from 1 and no extra cells.
func (r Rule) String() string { return Shape{}.Describe(r) }

// Describe names each rule, its numbers and its cells: "cage 10 at r1c1 r1c2".
func (s Shape) Describe(rules ...Rule) string { return strings.Join(each(rules, s.describe), " and ") }

func (s Shape) describe(r Rule) string {
	if r.Kind == Allow && len(r.Cells) == 1 {
		return fmt.Sprintf("%s is %s", s.Name(r.Cells[0]), s.alternatives(r.Values))
	}
	words := append([]string{string(r.Kind)}, s.describeClues(r)...)
	if r.Kind.Takes(PartRules) {
		return fmt.Sprintf("%s of (%s)", r.Kind, strings.Join(each(r.Rules, s.describe), "; "))
	}
	if r.Kind.Global() {
		return strings.Join(words, " ")
	}
	if r.Kind == Rank || r.Groups == nil {
		words = append(words, "at", s.someNames(r.Cells))
	} else {
		words = append(words, "at", strings.Join(each(r.Groups, s.someNames), " and "))
	}
	if len(r.Others) > 0 {
		words = append(words, "with", s.someNames(r.Others))
	}
	return strings.Join(words, " ")
}

func (s Shape) describeClues(r Rule) (words []string) {
	if r.Compare != Equal {
		words = append(words, string(r.Compare))
	}
	for _, value := range r.Values {
		if r.Kind.Takes(PartValues) {
			value = s.Digit(value)
		}
		words = append(words, strconv.Itoa(value))
	}
	switch {
	case r.Kind.Takes(PartRange):
		words = append(words, fmt.Sprintf("from %d to %d times", r.Min, r.Max))
	case r.Weights != nil:
		words = append(words, "with weights", strings.Trim(fmt.Sprint(r.Weights), "[]"))
	case r.Expression != "" || r.Pattern != "":
		words = append(words, strings.Fields(r.Expression+r.Pattern)...)
	}
	return words
}

// A description names up to mostNamed cells, and of a longer list the first few.
const mostNamed, firstFew = 64, 8

func (s Shape) someNames(cells []Cell) string {
	if _, whole := s.wholeLayer(cells); whole || len(cells) <= mostNamed {
		return s.Names(cells)
	}
	return fmt.Sprintf("%s and %d more cells", s.Names(cells[:firstFew]), len(cells)-firstFew)
}

// Names lists cells by [Shape.Name], with spaces between them. All the cells of a
// layer, in order, go by the layer's name.
func (s Shape) Names(cells []Cell) string {
	if name, whole := s.wholeLayer(cells); whole {
		return name
	}
	return strings.Join(each(cells, s.Name), " ")
}

func (s Shape) wholeLayer(cells []Cell) (name string, whole bool) {
	for i, cell := range cells {
		layer, place, _ := s.LayerOf(cell)
		if place != i || layer.Size != len(cells) || i > 0 && layer.Name != name {
			return "", false
		}
		name = layer.Name
	}
	return name, name != ""
}

// alternatives words a list of values: "1, 2 or 3".
func (s Shape) alternatives(values []int) string {
	if len(values) == 0 {
		return "left without candidates"
	}
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strconv.Itoa(s.Digit(value))
	}
	return spelling.List(words, "or")
}
