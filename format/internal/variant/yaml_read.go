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

var yamlKeys = []string{
	"gridsat", "size", "grid", "box", "regions", "cages", "sums", "rules", "shape", "subgrids", "title", "author",
	"solution", "prose", "unread", "caveat", "drawings", "short-regions", "rows-only", "rows", "columns", "objective",
	"lowest", "symbols", "free", "found-regions", "extra", "extra-givens",
}

// ReadYAML yields the puzzle of each document. A fault in the YAML itself ends it.
// Symbols, unless nil, spell the values in place of the file's own.
func ReadYAML(ctx context.Context, data []byte, file string, symbols []string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for document, err := range source.Documents(ctx, data, file) {
			if err != nil {
				yield(Entry{}, err)
				return
			}
			if !yield((&yamlReader{YAML: document, symbols: symbols}).read(document.Root)) {
				return
			}
		}
	}
}

func (r *yamlReader) read(root *yaml.Node) (Entry, error) {
	keys := r.topKeys(root)
	r.shape = r.readShape(root, keys)
	r.readSymbols(root, keys)
	if r.Err() != nil {
		return Entry{}, r.Err()
	}
	puzzle, err := emptyPuzzle(r.shape, r.Source(root))
	if err != nil {
		return Entry{}, err
	}
	r.fill(puzzle, keys)
	if r.Err() != nil {
		return Entry{}, r.Err()
	}
	puzzle.Finish()
	if err := puzzle.Validate(); err != nil {
		return Entry{}, err
	}
	return Entry{Puzzle: puzzle, Symbols: r.symbols, OwnDigits: true}, nil
}

// topKeys reads the version first, as a later one may have keys that are unknown here.
func (r *yamlReader) topKeys(root *yaml.Node) source.Fields {
	if node := r.Mapping(root, "key")["gridsat"]; node != nil {
		if version := r.Number(node); version < 1 || version > grid.NewestVersion {
			r.Fail(node, "this is version %s of the puzzle file, and only versions up to %d can be read", node.Value, grid.NewestVersion)
		}
	}
	keys := r.Mapping(root, "key", yamlKeys...)
	maps.DeleteFunc(keys, func(_ string, node *yaml.Node) bool { return source.IsNull(node) })
	if keys["gridsat"] == nil {
		r.Fail(root, `a puzzle file starts with its format version: add the line "gridsat: %d"`, grid.NewestVersion)
	}
	r.version = r.Number(keys["gridsat"])
	return keys
}

// fill reads all that the file says about a puzzle whose shape is known.
func (r *yamlReader) fill(p *grid.Puzzle, keys source.Fields) {
	p.Notes = r.notes(keys)
	if node := keys["regions"]; node != nil {
		var err error
		p.Shape, err = r.gridText(node).regions(r.shape, r.Flag(keys["short-regions"]))
		r.Check(node, err)
	}
	if node := keys["grid"]; node != nil {
		p.Givens, p.RowLines = r.filling(node)
		p.Givens = p.Extend(p.Givens)
	}
	if node := keys["solution"]; node != nil {
		p.Notes.Solution, _ = r.filling(node)
	}
	r.extraGivens(p, keys["extra-givens"])
	r.cages(p, keys["cages"], keys["sums"])
	r.statements(p, keys["rules"])
	p.Objective = r.objective(keys["objective"])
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

// cages reads a letter map, and the sum of each letter. A cage without a sum
// must say so, as a forgotten one would change the puzzle unseen.
func (r *yamlReader) cages(p *grid.Puzzle, letters, sumsNode *yaml.Node) {
	var labels []string
	var numbers grid.Grid
	if letters != nil {
		var err error
		numbers, labels, err = r.gridText(letters).areas(p.Shape)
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
		cell, err := r.shape.CellNamed(parts[0])
		r.Check(item, err)
		amount, err := strconv.ParseInt(parts[2], 10, 64)
		if err != nil {
			r.Fail(item, "expected a whole amount, not %.20q", parts[2])
		}
		objective.Terms = append(objective.Terms, grid.Term{Cell: cell, Value: r.value(item, parts[1]), Amount: amount})
	}
	return objective
}
