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

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// fReader takes the keys of a document one by one, so that what is left at the
// end is unknown. It keeps the first fault.
type fReader struct {
	Entry
	keys map[string]json.RawMessage
	err  error
	// ruleCells has the cells of each kind of rule. unenforced has drawings of the clues that are no numbers.
	ruleCells  map[ruleCell]bool
	unenforced map[string][]json.RawMessage
}

var gridOfObjects = spelling.Pattern(`^\[\s*\[\s*\{`)

// IsFPuzzles reports whether text is a JSON object whose grid is made of objects.
func IsFPuzzles(text string) bool {
	var keys struct{ Grid json.RawMessage }
	return strings.HasPrefix(text, "{") && strings.Count(text, "{") > 1 && json.Unmarshal([]byte(text), &keys) == nil && gridOfObjects().Match(keys.Grid)
}

// ReadFPuzzles reads one f-puzzles JSON object.
func ReadFPuzzles(text string, source grid.Source) (Entry, error) {
	r := &fReader{ruleCells: map[ruleCell]bool{}, unenforced: map[string][]json.RawMessage{}}
	if err := json.Unmarshal([]byte(text), &r.keys); err != nil {
		return Entry{}, located(source, fmt.Errorf("this is not f-puzzles JSON: %w", err))
	}
	r.accountForCells(r.keys["grid"])
	cells := take[[][]fCell](r, "grid")
	if r.readGrid(cells, source); r.err != nil {
		return Entry{}, located(source, r.err)
	}
	r.Puzzle.Notes.Title, r.Puzzle.Notes.Author = take[scalar](r, "title").trimmed(), take[scalar](r, "author").trimmed()
	for _, key := range placedKeys {
		r.readPlaced(key)
	}
	r.readGlobals()
	r.readSolution()
	if p := r.Puzzle; p.Box == (grid.Box{}) && p.Regions == nil && RulesOf(p, grid.Disjoint, grid.RegionSum, grid.BoxIndexer) != nil {
		p.Regions = r.regions(cells)
	}
	if err := cmp.Or(r.err, r.Puzzle.Validate()); err != nil {
		return Entry{}, located(source, err)
	}
	r.readNotes(cells)
	r.accountForKeys()
	if r.err != nil {
		return Entry{}, located(source, r.err)
	}
	return r.Entry, nil
}

func (r *fReader) check(key string, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("%s: %w", key, err)
	}
}

// take decodes a key, and removes it from those that are left.
func take[T any](r *fReader, key string) (value T) {
	if data, has := r.keys[key]; has {
		r.check(key, decodeJSON(data, &value))
		delete(r.keys, key)
	}
	return value
}

func (r *fReader) readGrid(cells [][]fCell, source grid.Source) {
	side := cmp.Or(int(take[clue](r, "size")), len(cells))
	if side < 1 || side > grid.MaxSide || len(cells) != side || slices.ContainsFunc(cells, func(row []fCell) bool { return len(row) != side }) {
		r.check("grid", fmt.Errorf("it must have as many rows and columns as the size, which is %d and can be from 1 to %d", side, grid.MaxSide))
	}
	if r.err != nil {
		return
	}
	r.Puzzle = &grid.Puzzle{Shape: shapeOf(r.regions(cells)), Givens: grid.NewGrid(side, side), Source: source}
	for row := range cells {
		for column, cell := range cells[row] {
			if cell.Given {
				r.Puzzle.Givens[row][column] = int(cell.Value)
			}
			r.readParity(grid.Cell{Row: row, Column: column}, cell.Parity)
			if len(cell.Marks) > 0 {
				r.Puzzle.Limit(grid.Cell{Row: row, Column: column}, cell.Marks...)
				r.noteCells(grid.Allow, fNames(grid.Cell{Row: row, Column: column})...)
			}
		}
	}
}

func (r *fReader) readParity(cell grid.Cell, parity string) {
	switch kind := grid.Kind(strings.ToLower(parity)); kind {
	case "":
	case grid.Odd, grid.Even:
		r.Puzzle.Add(grid.Rule{Kind: kind, Cells: []grid.Cell{cell}})
	default:
		r.check("parity", fmt.Errorf("%.20q is neither odd nor even", parity))
	}
}

// regions numbers the regions from 1, as they first appear.
func (r *fReader) regions(cells [][]fCell) grid.Grid {
	regions, box, numbers := grid.NewGrid(len(cells), len(cells)), grid.DefaultBox(len(cells)), map[clue]int{}
	for row := range cells {
		for column, cell := range cells[row] {
			region := clue(boxNumber(box, grid.Cell{Row: row, Column: column}))
			if string(cell.Region) == "null" {
				continue
			} else if cell.Region != nil {
				r.check("region", json.Unmarshal(cell.Region, &region))
			}
			numbers[region] = cmp.Or(numbers[region], len(numbers)+1)
			regions[row][column] = numbers[region]
		}
	}
	return regions
}

// shapeOf recognises regions that are boxes, rows or nothing, for which there
// are faster engines and more formats.
func shapeOf(regions grid.Grid) grid.Shape {
	shape := grid.Square(len(regions))
	first := members(regions, len(regions)*len(regions))[0]
	if len(first) == 0 {
		shape.Box = grid.Box{}
		return shape
	}
	last := first[len(first)-1]
	shape.Box = grid.Box{Rows: last.Row + 1, Columns: last.Column + 1}
	if shape.Box.Rows*shape.Box.Columns != shape.Values || !numbered(shape, CellsOf(shape.Boxes())).Equal(regions) {
		return grid.Jigsaw(regions)
	}
	if shape.Box.Rows == 1 {
		shape.Box = grid.Box{}
	}
	return shape
}

func (r *fReader) cells(key string, names ...string) []grid.Cell {
	var cells []grid.Cell
	for _, name := range names {
		cell, err := grid.ParseCell(name)
		r.check(key, err)
		cells = append(cells, cell)
	}
	return cells
}

func (r *fReader) readPlaced(key fKey) {
	marked := grid.Rule{Kind: key.kind}
	var raw []json.RawMessage
	_ = json.Unmarshal(r.keys[key.name], &raw) // taking the items reports any fault
	for _, data := range raw {
		for _, other := range otherKeys(data, placedItemKeys...) {
			r.Puzzle.Notes.AddUnread(fmt.Sprintf("the key %.40q of a %s", other, key.name))
		}
	}
	for _, item := range take[[]fItem](r, key.name) {
		item.Value = scalar(item.Value.trimmed())
		r.noteCells(key.kind, slices.Concat(item.Cells, slices.Concat(item.Lines...), []string{item.Cell})...)
		if key.layout == inCell {
			marked.Cells = append(marked.Cells, r.cells(key.name, item.Cell)...)
			continue
		}
		values, binding := r.values(key, item)
		for _, cells := range r.paths(key, item) {
			rule := r.finish(key, item, grid.Rule{Kind: key.kind, Cells: cells, Values: values})
			if binding && len(rule.Cells) > 0 {
				r.Puzzle.Add(rule)
			}
		}
	}
	if marked.Cells != nil {
		r.Puzzle.Add(marked)
	}
}

// values returns the item's numbers, and whether it states a rule at all.
func (r *fReader) values(key fKey, item fItem) (values []int, binding bool) {
	values = r.Puzzle.DefaultClue(key.kind)
	if key.name == dutchWhispers {
		values[0]--
	}
	if key.kind == grid.Quadruple {
		return item.Values, len(item.Values) > 0
	}
	number, err := strconv.Atoi(string(item.Value))
	if key.kind == grid.XV {
		if number = numerals[strings.ToLower(string(item.Value))]; number != 0 {
			err = nil
		}
	}
	switch {
	case !key.valued:
		return values, true
	case item.Value == "" || key.kind == grid.Cage && item.Value == "0":
		return values, values != nil || key.kind == grid.Cage
	case err != nil:
		r.leaveUnenforced(key, item)
		return nil, key.kind == grid.Cage
	}
	return []int{number}, true
}

func (r *fReader) paths(key fKey, item fItem) (paths [][]grid.Cell) {
	switch key.layout {
	case inLines:
		if item.Lines == nil {
			r.check(key.name, errors.New("an item has no lines"))
		}
		for _, line := range item.Lines {
			paths = append(paths, r.cells(key.name, line...))
		}
		return paths
	case fromOutside:
		return [][]grid.Cell{r.sight(key, item)}
	default:
		if item.Cells == nil {
			r.check(key.name, errors.New("an item has no cells"))
		}
		return [][]grid.Cell{r.cells(key.name, item.Cells...)}
	}
}

// sight lists the cells that a clue outside the grid looks along.
func (r *fReader) sight(key fKey, item fItem) (cells []grid.Cell) {
	from := r.cells(key.name, item.Cell)[0]
	step := inwards(r.Puzzle.Values, from)
	facing := (step.Row == 0) != (step.Column == 0)
	if key.kind == grid.Sum {
		step, facing = diagonals[strings.ToUpper(item.Direction)]
	}
	if facing && !r.Puzzle.Has(from) {
		cells = ray(r.Puzzle.Shape, from, step)
	}
	if cells == nil && item.Value != "" {
		r.check(key.name, fmt.Errorf("the clue at %.20s does not look into the grid from outside", item.Cell))
	}
	return cells
}

// finish handles the kinds that have more to them than a path.
func (r *fReader) finish(key fKey, item fItem, rule grid.Rule) grid.Rule {
	switch rule.Kind {
	case grid.Arrow:
		rule.Cells, rule.Others = rule.Cells[min(1, len(rule.Cells)):], r.cells(key.name, item.Cells...)
	case grid.Clone:
		rule.Others = r.cells(key.name, item.CloneCells...)
	case grid.Renban, grid.Nabner, grid.Cage, grid.Distinct:
		rule.Cells = WithoutRepeats(rule.Cells)
	case grid.Between:
		if len(rule.Cells) < 2 {
			rule.Cells = nil
		}
	case grid.Lockout:
		if r.Puzzle.Values != classicSide && !bytes.Contains(r.keys["ruleset"], fmt.Appendf(nil, "differ by %d or more", rule.Values[0])) {
			r.Puzzle.Notes.AddUnread(fmt.Sprintf("the gap of a lockout line (taken as %d)", rule.Values[0]))
		}
	default:
	}
	return rule
}

func (r *fReader) readGlobals() {
	for _, key := range globalKeys {
		if take[bool](r, key.name) {
			r.Puzzle.Add(grid.Rule{Kind: key.kind})
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(take[[]string](r, "negative")))) {
		if i := slices.IndexFunc(negativeKeys, func(key fKey) bool { return key.name == name }); i >= 0 {
			r.Puzzle.Add(grid.Rule{Kind: negativeKeys[i].kind})
		} else if name == "foglight" {
			r.keep(negativeKey, []string{name})
		} else {
			r.check("negative", fmt.Errorf("%.40q is not a known rule", name))
		}
	}
}

func (r *fReader) readSolution() {
	data := take[json.RawMessage](r, "solution")
	if !isSet(data) {
		return
	}
	text := strings.Map(func(c rune) rune {
		if strings.ContainsRune("[]\"\n", c) {
			return ' '
		}
		return c
	}, string(data))
	var err error
	if r.Puzzle.Notes.Solution, _, err = (gridText{text: text}).values(r.Puzzle.Shape); err != nil {
		r.warn("the stored solution does not fit the grid, and is ignored")
	} else if r.Puzzle.Notes.Solution.Filled() == 0 {
		r.Puzzle.Notes.Solution = nil
	}
}
