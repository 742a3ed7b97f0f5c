package variant

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// yamlVersion follows the key "gridsat" in every file.
const yamlVersion = 1

var yamlKeys = []string{
	"gridsat", "size", "grid", "box", "regions", "cages", "sums", "rules", "shape", "subgrids", "title", "author",
	"solution", "prose", "unread", "caveat", "drawings", "short-regions", "rows-only", "rows", "columns", "objective",
}

// ReadYAML yields the puzzle of each document. A fault in the YAML itself ends it.
func ReadYAML(ctx context.Context, data []byte, file string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		for document, err := range source.Documents(ctx, data, file) {
			if err != nil {
				yield(File{}, err)
				return
			}
			if !yield((&yamlReader{YAML: document}).read(document.Root)) {
				return
			}
		}
	}
}

func (r *yamlReader) read(root *yaml.Node) (File, error) {
	if version := r.Mapping(root, "key")["gridsat"]; version != nil && r.Number(version) != yamlVersion {
		r.Fail(version, "this is version %s of the puzzle file, and only version %d can be read", version.Value, yamlVersion)
	}
	keys := r.Mapping(root, "key", yamlKeys...)
	maps.DeleteFunc(keys, func(_ string, node *yaml.Node) bool { return source.IsNull(node) })
	if keys["gridsat"] == nil {
		r.Fail(root, `a puzzle file starts with its format version: add the line "gridsat: %d"`, yamlVersion)
	}
	shape := r.shape(root, keys)
	if r.Err() != nil {
		return File{}, r.Err()
	}
	puzzle, err := emptyPuzzle(shape, r.Source(root))
	if err != nil {
		return File{}, err
	}
	f := File{Puzzle: puzzle}
	puzzle.Notes = r.notes(keys)
	if node := keys["regions"]; node != nil {
		puzzle.Shape, err = r.block(node).regions(shape, r.Flag(keys["short-regions"]))
		r.Check(node, err)
	}
	if node := keys["grid"]; node != nil {
		puzzle.Givens, puzzle.RowLines, err = r.block(node).values(shape)
		r.Check(node, err)
	}
	if node := keys["solution"]; node != nil {
		puzzle.Notes.Solution, _, err = r.block(node).values(shape)
		r.Check(node, err)
	}
	r.cages(puzzle, keys["cages"], keys["sums"])
	r.statements(puzzle, keys["rules"])
	puzzle.Objective = r.objective(keys["objective"])
	if r.Err() != nil {
		return File{}, r.Err()
	}
	if err := puzzle.Validate(); err != nil {
		return File{}, err
	}
	return f, nil
}

// notes reads what the setter says, but for the solution.
func (r *yamlReader) notes(keys source.Fields) grid.Notes {
	notes := grid.Notes{Title: r.Text(keys["title"]), Author: r.Text(keys["author"]), Prose: r.Text(keys["prose"])}
	for _, item := range append(r.List(keys["unread"]), keys["caveat"]) {
		if part := r.Text(item); part != "" {
			notes.AddUnread(part)
		}
	}
	if node := keys["drawings"]; node != nil && json.Unmarshal([]byte(r.Text(node)), &notes.Drawings) != nil {
		r.Fail(node, "drawings must be the text of a JSON object, with f-puzzles' keys")
	}
	return notes
}

func (r *yamlReader) shape(root *yaml.Node, keys source.Fields) (shape grid.Shape) {
	var err error
	r.Apart(keys, "box", "regions")
	r.Apart(keys, "shape", "subgrids")
	switch side := r.side(keys); {
	case keys["shape"] != nil:
		shape, err = grid.ParseShape(r.Text(keys["shape"]))
		if r.Check(keys["shape"], err); keys["size"] != nil && side != shape.Values {
			r.Fail(keys["size"], "this shape is made of grids of size %d", shape.Values)
		}
	case side < 1 || side > grid.MaxSide:
		r.Fail(cmp.Or(keys["size"], root), "the puzzle needs a size, or a grid, of 1 to %d", grid.MaxSide)
	case keys["subgrids"] != nil:
		shape = grid.Overlapping(side, r.cells(keys["subgrids"])...)
	default:
		shape = grid.Square(side)
	}
	shape.Rows, shape.Columns = cmp.Or(r.Number(keys["rows"]), shape.Rows), cmp.Or(r.Number(keys["columns"]), shape.Columns)
	shape.RowsOnly = r.Flag(keys["rows-only"])
	if node := keys["box"]; node != nil {
		shape.Box, err = grid.ParseBox(r.Text(node))
		r.Check(node, err)
	} else if keys["regions"] != nil {
		shape.Box = grid.Box{}
	}
	return shape
}

// usualSide is the side of subgrids when the file gives none.
const usualSide = 9

func (r *yamlReader) side(keys source.Fields) int {
	switch drawn := cmp.Or(keys["grid"], keys["regions"], keys["cages"]); {
	case keys["size"] != nil:
		return r.Number(keys["size"])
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
		r.Check(letters, err)
	}
	sums := r.Mapping(sumsNode, "cage")
	for i, cells := range members(numbers, len(labels)) {
		sum, cage := sums[labels[i]], grid.Rule{Kind: grid.Cage, Cells: cells}
		if sum == nil {
			r.Fail(cmp.Or(sumsNode, letters), "cage %.20q is not under sums: give its sum, or none", labels[i])
			return
		}
		if r.Text(sum) != "none" {
			cage.Values = []int{r.Number(sum)}
		}
		p.Statements = append(p.Statements, grid.Statement{Text: cage.String(), Source: r.Source(sum), Rules: []grid.Rule{cage}})
		delete(sums, labels[i])
	}
	for _, label := range slices.Sorted(maps.Keys(sums)) {
		r.Fail(sums[label], "cage %.20q has a sum, and is not in the map under cages", label)
	}
}

func (r *yamlReader) objective(node *yaml.Node) *grid.Objective {
	if node == nil {
		return nil
	}
	keys := r.Mapping(node, "key", "terms", "decimals", "cost")
	objective := &grid.Objective{Decimals: r.Number(keys["decimals"]), Cost: r.Flag(keys["cost"])}
	for _, item := range r.List(keys["terms"]) {
		parts := words(r.joined(item))
		if len(parts) != 3 {
			r.Fail(item, "a term is a cell, a value and an amount")
			return nil
		}
		cell, err := parseCell(parts[0])
		r.Check(item, err)
		amount, err := strconv.ParseInt(parts[2], 10, 64)
		if err != nil {
			r.Fail(item, "expected a whole amount, not %.20q", parts[2])
		}
		objective.Terms = append(objective.Terms, grid.Term{Cell: cell, Value: r.ParseNumber(item, parts[1]), Amount: amount})
	}
	return objective
}
