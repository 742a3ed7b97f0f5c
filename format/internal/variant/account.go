package variant

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Part is something that an input holds beside a grid: a column, a key, a
// header, a link's parameter, a line or a word.
type Part struct {
	Label
	// Value is text, or the JSON of anything else.
	Value  string
	Source grid.Source
}

// Account is the one rule of reading. Each part beside the puzzle is applied,
// or known to be harmless, or noted as unread; any other gives a
// [*grid.InputError] that names it. Readers only collect the parts.
func Account(f *Entry) error {
	if len(f.Beside) == 0 {
		return nil
	}
	a := account{Entry: *f}
	a.Beside = nil
	defer func() { *f = a.Entry }()
	for _, part := range f.Beside {
		if err := a.take(part, 0); err != nil {
			return err
		}
	}
	if err := a.setBox(); err != nil {
		return err
	}
	for _, part := range a.extents {
		if err := a.checkExtent(part); err != nil {
			return err
		}
	}
	a.hadUnread = a.Puzzle.Notes.Unread != nil
	for _, part := range a.claims {
		if err := a.judgeClaim(part); err != nil {
			return err
		}
	}
	a.noteSuspects()
	if !a.changed {
		return nil
	}
	return f.Puzzle.Validate()
}

// account is the state of one call of Account.
type account struct {
	Entry
	box grid.Box
	// claims name a variant without stating it. They are judged last, as another
	// part may state it.
	claims []Part
	// suspects may be rules, and may as well be remarks or plain data.
	suspects []Part
	// extents are heights and widths. They wait for the box, which they may measure.
	extents []Part
	changed bool
	// hadUnread says that the rule behind a claim may be among the unread parts.
	hadUnread bool
}

// maxNesting limits the objects within objects that are searched for rules.
const maxNesting = 8

func (a *account) take(part Part, depth int) error {
	if part.deniesBoxes() {
		a.dropBoxes()
	}
	if !isOn(part.Value) {
		return nil
	}
	notes := &a.Puzzle.Notes
	switch part.role {
	case asSolution:
	case asRecord, asProgress:
		a.takeRecord(part, depth)
	case asTranslated:
		a.suspects = append(a.suspects, part)
	case asHeight, asWidth:
		if !isPlace(part.Value) {
			return a.takeData(part, depth)
		}
		a.extents = append(a.extents, part)
	case asSize:
		if part.Value[0] == '{' {
			return a.takeData(part, depth)
		}
		if !a.fitsSize(part.Value) {
			return part.fault("gives the size as %.20s, and the grid is %dx%d: correct the one that is wrong", part.Value, a.Puzzle.Rows, a.Puzzle.Columns)
		}
	case asText, asRemark:
		a.takeText(part)
	case asTitle:
		notes.Title = cmp.Or(notes.Title, part.Value)
		a.takeText(part)
	case asAuthor:
		notes.Author = cmp.Or(notes.Author, part.Value)
	case asDigits:
		if a.widensDigits(part.Value) {
			return part.refusal()
		}
	case asBox:
		return a.takeBox(part)
	case asBoxRows:
		return part.number(&a.box.Rows)
	case asBoxColumns:
		return part.number(&a.box.Columns)
	case asAreas, asRegions:
		return a.takeRegions(part, depth)
	case asSwitch:
		if !isYes(part.Value) {
			return part.refusal()
		}
		a.addGlobal(part.rule, part.Source)
	case asGenre, asRules:
		return a.takeNames(part)
	case asCandidates:
		if a.isShaped(part.Value) {
			notes.AddUnread(part.String())
		}
	case asCaption:
		a.takeCaption(part)
	case asLatin:
		if isYes(part.Value) {
			a.dropBoxes()
		}
	case asMarking, asPlacedRule:
		return a.takePlaced(part)
	case asData:
		if strings.EqualFold(part.Name, "x") && part.Value == "true" {
			a.addGlobal(grid.Diagonals, part.Source)
		}
		return a.takeData(part, depth)
	}
	return nil
}

// fitsSize is false for a number, or a pair such as "9x9", that measures neither the
// grid nor its boxes, and counts neither its cells nor its clues.
func (a *account) fitsSize(value string) bool {
	p := a.Puzzle
	if pair := sizePattern().FindStringSubmatch(value); pair != nil {
		return a.isSize(pair[1], pair[2])
	}
	size, err := strconv.Atoi(strings.TrimSuffix(value, ".0"))
	return err != nil || size > grid.MaxSide || size*size == p.Values ||
		slices.Contains([]int{p.Values, p.Rows, p.Columns, p.Rows * p.Columns, p.Givens.Filled()}, size)
}

// checkExtent refuses a height or a width that is neither the grid's nor its boxes'. One
// that is more than all the cells measures something else, such as a picture.
func (a *account) checkExtent(part Part) error {
	p := a.Puzzle
	fitting := []int{p.Rows, p.Box.Rows}
	if part.role == asWidth {
		fitting = []int{p.Columns, p.Box.Columns}
	}
	if extent, _ := strconv.Atoi(part.Value); extent > p.Rows*p.Columns || slices.Contains(fitting, extent) {
		return nil
	}
	return part.fault("is %s, and the grid is %dx%d with the box %v: correct the one that is wrong", part.Value, p.Rows, p.Columns, p.Box)
}

// isSize reports whether two numbers are the sides of the grid or of a box, in either order.
func (a *account) isSize(first, second string) bool {
	p := a.Puzzle
	height, _ := strconv.Atoi(first)
	width, _ := strconv.Atoi(second)
	return height*width == p.Values || height*width == p.Rows*p.Columns && (height == p.Rows || width == p.Rows)
}

// widensDigits reports "digits: 9" beside a 6x6, unless that counts its clues or its cells.
func (a *account) widensDigits(value string) bool {
	p := a.Puzzle
	count, err := strconv.Atoi(value)
	return err == nil && count > p.Values && count != p.Rows*p.Columns && count != p.Givens.Filled()
}

// deniesBoxes reports "box: none" and "hasBoxes: false".
func (p Part) deniesBoxes() bool {
	namesBoxes := p.role == asBox || p.role == asAreas && essence(p.Name) == "boxes" && !strings.EqualFold(nameWords(p.Name)[0], "no")
	return namesBoxes && (strings.EqualFold(p.Value, "none") || strings.EqualFold(p.Value, "false"))
}

// takePlaced refuses a rule on some cells, unless it only says which cells are given.
func (a *account) takePlaced(part Part) error {
	p := a.Puzzle
	_, notNumber := strconv.Atoi(part.Value)
	labels := mapLabels(part.Value, p.Rows*p.Columns)
	switch {
	case labels != nil && outlinesGivens(labels, p.Givens):
	case part.role == asMarking && (isYes(part.Value) || notNumber == nil && len(part.Value) < shortestShaped):
	case isYes(part.Value):
		a.claims = append(a.claims, part)
	default:
		return part.refusal()
	}
	return nil
}

// takeText judges words and short values: by the vocabulary of rules first, and then
// by their form.
func (a *account) takeText(part Part) {
	switch {
	case MentionsRule(part.Value):
		a.takeCaption(part)
	case part.MayBeRule() && !a.statesSize(part.Value):
		a.suspects = append(a.suspects, part)
	case a.Skipped == nil && a.WantsSkipped && !isPlain(part.Value):
		a.Skipped = new(part)
	}
}

// statesSize reports a list such as [9, 9], which is the grid's size and no cell.
func (a *account) statesSize(value string) bool {
	numbers := words(strings.Trim(value, "[]()"))
	return len(numbers) == 2 && a.isSize(numbers[0], numbers[1])
}

// noteSuspects notes the suspects as unread, unless the puzzle has rules on cells. Its
// format can then state any rule, so a sentence or a list beside it is a remark.
func (a *account) noteSuspects() {
	if a.suspects == nil || a.hasPlacedRules() {
		return
	}
	notes := &a.Puzzle.Notes
	a.UnreadIsGuess = notes.Unread == nil && notes.Drawings == nil
	for _, part := range a.suspects {
		notes.AddUnread(part.String())
	}
}

func (a *account) takeCaption(part Part) {
	part.Label = Caption(cmp.Or(part.Name, part.Place))
	if isLatin(part.Value) {
		a.dropBoxes()
	} else {
		a.claims = append(a.claims, part)
	}
}

// Below is the value of a heading whose content stands on the lines that follow.
const Below = "(below)"

// Matters reports whether a part could change the answer to a plain 9x9.
func (p Part) Matters() bool {
	plain := grid.Puzzle{Shape: grid.Square(classicSide), Givens: grid.NewGrid(classicSide, classicSide)}
	err := Account(&Entry{Puzzle: &plain, Beside: []Part{p}, BoxAssumed: true})
	return err != nil || !plain.Plain() || plain.Box != grid.DefaultBox(classicSide) || plain.Statements != nil || plain.Notes.Unread != nil
}

// String names a part for the user: `the column "cages"`.
func (p Part) String() string {
	if p.Name == "" && p.role == asRegions {
		return "the " + p.Place
	}
	return fmt.Sprintf("the %s %.40q", p.Place, cmp.Or(p.Name, p.Value))
}

func (p Part) fault(layout string, args ...any) error {
	return &grid.InputError{Source: p.Source, Err: fmt.Errorf("%v %s", p, fmt.Sprintf(layout, args...))}
}

const refusalCure = "and any answer without it could be wrong: state it in a puzzle file (YAML), or remove it"

func (p Part) refusal() error {
	return p.fault("looks like a rule that cannot be read in this form, %s", refusalCure)
}

func (p Part) number(into *int) (err error) {
	if *into, err = strconv.Atoi(p.Value); err != nil || *into < 1 || *into > grid.MaxSide {
		return p.fault("must be a number of cells, not %.20q", p.Value)
	}
	return nil
}

// isOn is false for the ways of saying nothing, or no.
func isOn(value string) bool {
	const longest = 8
	return len(value) > longest || !slices.Contains(offWords, strings.ToLower(strings.Join(strings.Fields(value), "")))
}

var offWords = []string{"", "0", "0.0", "false", "no", "n", "off", "null", "none", "nan", "n/a", "-", "[]", "{}", "default"}

func isYes(value string) bool {
	return slices.Contains([]string{"1", "1.0", "true", "yes", "y", "on", "x", "both"}, strings.ToLower(value))
}

// takeBox reads "2x3", "[2, 3]", the side of a square box, or the number of its cells.
func (a *account) takeBox(part Part) error {
	values := a.Puzzle.Values
	if size := sizePattern().FindStringSubmatch(part.Value); size != nil {
		a.box, _ = grid.ParseBox(size[1] + "x" + size[2])
		return nil
	}
	switch side, _ := strconv.Atoi(part.Value); {
	case side < 1, side > values: // no number, or not one of cells
	case side*side == values:
		a.box = grid.Box{Rows: side, Columns: side}
	case values%side != 0:
		return part.fault("is %d, and no box of a grid with %d values has that size: correct the one that is wrong", side, values)
	}
	return nil
}

// setBox takes a box's height, its width, or both.
func (a *account) setBox() error {
	p := a.Puzzle
	if a.box == (grid.Box{}) || !a.BoxAssumed {
		return nil
	}
	p.Box.Rows = cmp.Or(a.box.Rows, p.Values/max(a.box.Columns, 1))
	p.Box.Columns = cmp.Or(a.box.Columns, p.Values/max(a.box.Rows, 1))
	a.BoxAssumed = false
	return p.Validate()
}

func (a *account) dropBoxes() {
	if a.BoxAssumed {
		a.Puzzle.Box, a.BoxAssumed = grid.Box{}, false
	}
}

func (a *account) addGlobal(kind grid.Kind, source grid.Source) {
	p := a.Puzzle
	if RulesOf(p, kind) == nil {
		rule := p.Sparing(grid.Rule{Kind: kind})
		p.Statements = append(p.Statements, grid.Statement{Text: rule.String(), Source: source, Rules: []grid.Rule{rule}})
		a.changed = true
	}
}

func (a *account) takeRegions(part Part, depth int) error {
	p := a.Puzzle
	regions := regionsIn(mapLabels(part.Value, p.Rows*p.Columns), p.Values)
	switch {
	case regions != nil && p.Subgrids == nil && p.Rows == p.Values && p.Columns == p.Values:
	case part.role == asAreas:
		if NamesVariant(part.Value + " sudoku") {
			return a.takeNames(part)
		}
		return a.takeData(part, depth)
	case isYes(part.Value):
		a.claims = append(a.claims, part)
		return nil
	default:
		return part.fault("is not a map of %d regions with %[1]d cells each, %s", p.Values, refusalCure)
	}
	if p.Regions != nil && !p.Regions.Equal(regions) {
		return part.fault("gives regions to a puzzle that has others")
	}
	shape := shapeOf(regions)
	p.Box, p.Regions = shape.Box, shape.Regions
	a.BoxAssumed, a.changed = false, true
	return nil
}

var (
	nameSeparators = spelling.Pattern(`(?i)[,;&/|\[\]"]|\s\+\s|\sand\s`)
	sizePattern    = spelling.Pattern(`(?i)(\d+)\s*[x×*,]\s*(\d+)`)
)

// takeNames reads a list of rules by their names. A sentence is prose.
func (a *account) takeNames(part Part) error {
	const longestPhrase = 5
	names := nameSeparators().Split(part.Value, longestName)
	var switched map[string]bool
	switch {
	case json.Unmarshal([]byte(part.Value), &switched) == nil:
		maps.DeleteFunc(switched, func(_ string, on bool) bool { return !on })
		names = slices.Sorted(maps.Keys(switched))
	case part.role != asRules && a.isShaped(part.Value):
		return part.refusal()
	case part.role != asRules:
	case part.Value == Below:
		a.Puzzle.Notes.AddUnread("prose")
		return nil
	case strings.HasPrefix(part.Value, "{") || a.isShaped(part.Value):
		return part.refusal()
	case slices.ContainsFunc(names, func(name string) bool { return len(strings.Fields(name)) > longestPhrase }):
		SetProse(a.Puzzle, part.Value)
		return nil
	}
	for _, name := range names {
		a.takeName(part, strings.TrimSpace(name))
	}
	if part.role != asRules && IsSentence(part.Value) {
		a.takeText(part)
	}
	return nil
}

func (a *account) takeName(part Part, name string) {
	switch kind, plain := switchNamed(name), essence(name); {
	case plain == "":
	case kind != "":
		a.addGlobal(kind, part.Source)
	case wholeNames[plain] == asLatin || isLatin(name):
		a.dropBoxes()
	case part.role == asRules || slices.ContainsFunc(nameWords(name), isRuleWord):
		part.Place, part.Name = fmt.Sprintf("%s %q, with", part.Place, part.Name), name
		a.claims = append(a.claims, part)
	case !IsSentence(part.Value):
		a.takeText(Part{part.Label, name, part.Source})
	}
}

// takeRecord looks into a rating, a saved state or the like for what names a rule.
func (a *account) takeRecord(part Part, depth int) {
	if statesRule(part.Value) {
		a.suspects = append(a.suspects, part)
	}
	if isAboutSymmetry(part.Name) {
		return
	}
	for _, inner := range part.fields(depth) {
		if inner.namesVariant() && isOn(inner.Value) {
			a.suspects = append(a.suspects, inner)
		} else {
			a.takeRecord(inner, depth+1)
		}
	}
}

// fields lists the keys of a part that is a JSON object, and returns nil for any other.
func (p Part) fields(depth int) (parts []Part) {
	var fields map[string]json.RawMessage
	if !strings.HasPrefix(p.Value, "{") || depth == maxNesting || json.Unmarshal([]byte(p.Value), &fields) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, Part{NewLabel(p.Place, name), TextOf(fields[name]), p.Source})
	}
	return parts
}

// takeData lets plain data pass, and looks into an object for more.
func (a *account) takeData(part Part, depth int) error {
	fields := part.fields(depth)
	if fields == nil {
		switch {
		case !a.isShaped(part.Value):
			a.takeText(part)
		case ListsCells(part.Value) && IsSentence(part.Value):
			a.takeCaption(part)
		default:
			return part.fault("is shaped like a grid, a map or a list of cells, %s", refusalCure)
		}
		return nil
	}
	if part.role != asSize && mayNameCells(part.Value) {
		a.suspects = append(a.suspects, part)
	}
	for _, inner := range fields {
		if ListsCells(inner.Name + " " + inner.Name) { // the key is a cell
			return part.refusal()
		}
		if err := a.take(inner, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// judgeClaim checks that the input states the variant which a part names. If it does
// not, a key or a header is an error. A title or a sentence is only noted as unread.
func (a *account) judgeClaim(part Part) error {
	if part.role != asCaption {
		if !a.states(cmp.Or(part.Name, part.Value)) {
			return part.fault("names a rule that the input does not state, %s", refusalCure)
		}
		return nil
	}
	names := mentions(part.Value)
	if a.hasPlacedRules() || names != nil && !slices.ContainsFunc(names, func(name string) bool { return !a.states(name) }) {
		return nil
	}
	notes := &a.Puzzle.Notes
	notes.AddUnread(part.String())
	if IsSentence(part.Value) {
		notes.Prose = strings.TrimSpace(notes.Prose + "\n" + part.Value)
	}
	return nil
}

// states reports whether the puzzle has the rule of this name.
func (a *account) states(name string) bool {
	p := a.Puzzle
	switch kind := switchNamed(name); {
	case kind != "":
		return RulesOf(p, kind) != nil || kind == grid.Diagonals && RulesOf(p, grid.RisingDiagonal) != nil
	case wholeNames[essence(name)] == asRegions:
		return p.Regions != nil
	}
	return a.hasPlacedRules() || a.hadUnread
}

// hasPlacedRules reports a puzzle from a format that can state its own rules.
func (a *account) hasPlacedRules() bool {
	return a.Puzzle.Subgrids != nil || slices.ContainsFunc(RulesOf(a.Puzzle), isOnCells)
}

// isOnCells leaves out whole-grid rules and pencil marks, which a typed grid can have.
func isOnCells(rule grid.Rule) bool {
	return rule.Kind != grid.Allow && !slices.Contains(grid.GlobalRules(), rule.Kind)
}
