package variant

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
)

// yamlVersion follows the key "gridsat" in every file.
const yamlVersion = 1

var yamlKeys = []string{
	"gridsat", "size", "grid", "box", "regions", "cages", "sums", "rules", "shape", "subgrids", "title", "author",
	"solution", "prose", "unread", "caveat", "drawings", "short-regions", "rows-only", "rows", "columns", "objective",
}

// ReadYAML yields the puzzle of each document. A fault in the YAML itself ends it.
func ReadYAML(data []byte, file string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		for {
			var document yaml.Node
			if err := decoder.Decode(&document); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(File{}, syntaxError(file, data, err))
				}
				return
			}
			if root := document.Content[0]; !isNull(root) && !yield((&yamlReader{file: file}).read(root)) {
				return
			}
		}
	}
}

var yamlFault = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func syntaxError(file string, data []byte, err error) error {
	match := yamlFault.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1])
	cause := match[2]
	if before, _, found := bytes.Cut(data, []byte(":\u00a0")); found {
		cause += fmt.Sprintf("; line %d has a non-breaking space after a colon, which needs a plain one", bytes.Count(before, []byte("\n"))+1)
	}
	return located(grid.Source{File: file, Line: line}, errors.New("this is not valid YAML: "+cause))
}

func (r *yamlReader) read(root *yaml.Node) (File, error) {
	if version := r.mapping(root, "key")["gridsat"]; version != nil && r.number(version) != yamlVersion {
		r.fail(version, "this is version %s of the puzzle file, and only version %d can be read", version.Value, yamlVersion)
	}
	keys := r.mapping(root, "key", yamlKeys...)
	maps.DeleteFunc(keys, func(_ string, node *yaml.Node) bool { return isNull(node) })
	if keys["gridsat"] == nil {
		r.fail(root, `a puzzle file starts with its format version: add the line "gridsat: %d"`, yamlVersion)
	}
	shape := r.shape(root, keys)
	if r.err != nil {
		return File{}, r.err
	}
	puzzle, err := emptyPuzzle(shape, r.source(root))
	if err != nil {
		return File{}, err
	}
	f := File{Puzzle: puzzle}
	puzzle.Notes = r.notes(keys)
	if node := keys["regions"]; node != nil {
		puzzle.Shape, err = r.block(node).regions(shape, r.flag(keys["short-regions"]))
		r.check(node, err)
	}
	if node := keys["grid"]; node != nil {
		puzzle.Givens, puzzle.RowLines, err = r.block(node).values(shape)
		r.check(node, err)
	}
	if node := keys["solution"]; node != nil {
		puzzle.Notes.Solution, _, err = r.block(node).values(shape)
		r.check(node, err)
	}
	r.cages(puzzle, keys["cages"], keys["sums"])
	r.statements(puzzle, keys["rules"])
	puzzle.Objective = r.objective(keys["objective"])
	if r.err != nil {
		return File{}, r.err
	}
	if err := puzzle.Validate(); err != nil {
		return File{}, err
	}
	return f, nil
}

// notes reads what the setter says, but for the solution.
func (r *yamlReader) notes(keys fields) grid.Notes {
	notes := grid.Notes{Title: r.text(keys["title"]), Author: r.text(keys["author"]), Prose: r.text(keys["prose"])}
	for _, item := range append(r.list(keys["unread"]), keys["caveat"]) {
		if part := r.text(item); part != "" {
			notes.AddUnread(part)
		}
	}
	if node := keys["drawings"]; node != nil && json.Unmarshal([]byte(r.text(node)), &notes.Drawings) != nil {
		r.fail(node, "drawings must be the text of a JSON object, with f-puzzles' keys")
	}
	return notes
}

func (r *yamlReader) shape(root *yaml.Node, keys fields) (shape grid.Shape) {
	var err error
	r.apart(keys, "box", "regions")
	r.apart(keys, "shape", "subgrids")
	switch side := r.side(keys); {
	case keys["shape"] != nil:
		shape, err = grid.ParseShape(r.text(keys["shape"]))
		if r.check(keys["shape"], err); keys["size"] != nil && side != shape.Values {
			r.fail(keys["size"], "this shape is made of grids of size %d", shape.Values)
		}
	case side < 1 || side > grid.MaxSide:
		r.fail(cmp.Or(keys["size"], root), "the puzzle needs a size, or a grid, of 1 to %d", grid.MaxSide)
	case keys["subgrids"] != nil:
		shape = grid.Overlapping(side, r.cells(keys["subgrids"])...)
	default:
		shape = grid.Square(side)
	}
	shape.Rows, shape.Columns = cmp.Or(r.number(keys["rows"]), shape.Rows), cmp.Or(r.number(keys["columns"]), shape.Columns)
	shape.RowsOnly = r.flag(keys["rows-only"])
	if node := keys["box"]; node != nil {
		shape.Box, err = grid.ParseBox(r.text(node))
		r.check(node, err)
	} else if keys["regions"] != nil {
		shape.Box = grid.Box{}
	}
	return shape
}

func (r *yamlReader) apart(keys fields, one, other string) {
	if keys[one] != nil && keys[other] != nil {
		r.fail(keys[other], "give either %s or %s, not both", one, other)
	}
}

// usualSide is the side of subgrids when the file gives none.
const usualSide = 9

func (r *yamlReader) side(keys fields) int {
	switch drawn := cmp.Or(keys["grid"], keys["regions"], keys["cages"]); {
	case keys["size"] != nil:
		return r.number(keys["size"])
	case keys["subgrids"] != nil:
		return usualSide
	case drawn != nil:
		return r.block(drawn).side()
	}
	return 0
}

// cages reads a letter map, and the sum of each letter. A cage without a sum
// must say so, as a forgotten one would change the puzzle unseen.
func (r *yamlReader) cages(p *grid.Puzzle, letters, sumsNode *yaml.Node) {
	var labels []string
	var numbers grid.Grid
	if letters != nil {
		var err error
		numbers, labels, err = r.block(letters).areas(p.Shape)
		r.check(letters, err)
	}
	sums := r.mapping(sumsNode, "cage")
	for i, cells := range members(numbers, len(labels)) {
		sum, cage := sums[labels[i]], grid.Rule{Kind: grid.Cage, Cells: cells}
		if sum == nil {
			r.fail(cmp.Or(sumsNode, letters), "cage %.20q is not under sums: give its sum, or none", labels[i])
			return
		}
		if r.text(sum) != "none" {
			cage.Values = []int{r.number(sum)}
		}
		p.Statements = append(p.Statements, grid.Statement{Text: cage.String(), Source: r.source(sum), Rules: []grid.Rule{cage}})
		delete(sums, labels[i])
	}
	for _, label := range slices.Sorted(maps.Keys(sums)) {
		r.fail(sums[label], "cage %.20q has a sum, and is not in the map under cages", label)
	}
}

func (r *yamlReader) objective(node *yaml.Node) *grid.Objective {
	if node == nil {
		return nil
	}
	keys := r.mapping(node, "key", "terms", "decimals", "cost")
	objective := &grid.Objective{Decimals: r.number(keys["decimals"]), Cost: r.flag(keys["cost"])}
	for _, item := range r.list(keys["terms"]) {
		parts := words(r.joined(item))
		if len(parts) != 3 {
			r.fail(item, "a term is a cell, a value and an amount")
			return nil
		}
		cell, err := parseCell(parts[0])
		r.check(item, err)
		amount, err := strconv.ParseInt(parts[2], 10, 64)
		if err != nil {
			r.fail(item, "expected a whole amount, not %.20q", parts[2])
		}
		objective.Terms = append(objective.Terms, grid.Term{Cell: cell, Value: r.parseNumber(item, parts[1]), Amount: amount})
	}
	return objective
}
