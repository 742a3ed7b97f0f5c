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

// widensDigits reports "digits: 9" beside a 6x6, unless that counts its clues or its cells.
func (a *account) widensDigits(value string) bool {
	p := a.Puzzle
	count, err := strconv.Atoi(value)
	return err == nil && count > p.Values && count != p.Rows*p.Columns && count != p.Givens.Filled()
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

// isOn is false for the ways of saying nothing, or no.
func isOn(value string) bool {
	const longest = 8
	return len(value) > longest || !slices.Contains(offWords, strings.ToLower(strings.Join(strings.Fields(value), "")))
}

var offWords = []string{"", "0", "0.0", "false", "no", "n", "off", "null", "none", "nan", "n/a", "-", "[]", "{}", "default"}

func isYes(value string) bool {
	return slices.Contains([]string{"1", "1.0", "true", "yes", "y", "on", "x", "both"}, strings.ToLower(value))
}

func (a *account) addGlobal(kind grid.Kind, source grid.Source) {
	p := a.Puzzle
	if RulesOf(p, kind) == nil {
		rule := p.Sparing(grid.Rule{Kind: kind})
		p.Statements = append(p.Statements, grid.Statement{Text: rule.String(), Source: source, Rules: []grid.Rule{rule}})
		a.changed = true
	}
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
