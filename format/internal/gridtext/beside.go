package gridtext

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file finds the lines that stand beside grids, and decides which puzzle
// each belongs to. What they mean is for [variant.Account] to say.

// maxParts limits the lines that wait for their puzzle. Only a list of rules has so many.
const maxParts = 64

// maxCaptions limits the sentences that are kept from a long text about the rules.
const maxCaptions = 24

// besides is what a reader knows of the parts around the current puzzle.
type besides struct {
	// standing holds for every later puzzle, as a header does.
	standing []variant.Part
	// loose came after the last puzzle, and may belong to that or to the next.
	loose []loosePart
	// above belongs to the next puzzle alone.
	above []variant.Part
	// held is the last puzzle while more of it may follow. Else its Puzzle is nil.
	held variant.Entry
	// last is the last typed puzzle, held or not.
	last *grid.Puzzle
	// heading names what the next grid is, if that is no puzzle.
	heading variant.Label
	// leadingMap waits for its puzzle. Once one has led, they all do.
	leadingMap []variant.Part
	mapsLead   bool
	// list stands at the top of the input, and may hold the rules of any grid below it.
	list *variant.Part
}

type loosePart struct {
	variant.Part
	// heads says that the part is written as a header, and so looks forward.
	heads bool
}

// emit hands over the next puzzle or, in its place, what is wrong with it.
func (r *reader) emit(entry variant.Entry, err error) {
	r.admit(&entry)
	r.deliver(entry, err)
}

func (r *reader) deliver(entry variant.Entry, err error) {
	if !r.stopped {
		r.stopped = !r.yield(entry, err)
	}
}

// hold is emit for a typed grid, which a map, a rule or its solution may follow.
func (r *reader) hold(entry variant.Entry, err error) {
	b := &r.beside
	switch {
	case b.heading.Name != "" && r.continuesLast(entry, err):
		b.heading = variant.Label{}
	case err != nil || r.Like != nil:
		r.emit(entry, err)
	default:
		r.admit(&entry)
		b.held, b.last = entry, entry.Puzzle
	}
}

// continuesLast takes a grid under a heading such as "[State]" or "Solution:".
func (r *reader) continuesLast(entry variant.Entry, err error) bool {
	b := &r.beside
	switch {
	case b.last == nil:
		return false
	case err != nil:
		return b.heading.IsProgress()
	case entry.Puzzle.Rows != b.last.Rows:
		return false
	}
	cells, givens := b.last.Rows*b.last.Columns, entry.Puzzle.Givens
	if b.heading.IsProgress() {
		return !slices.ContainsFunc(givens.Differences(b.last.Givens), func(c grid.Cell) bool { return b.last.Givens.At(c) != 0 })
	}
	if !b.heading.IsSolution() || givens.Filled() < cells || b.last.Givens.Filled() == cells {
		return false
	}
	if b.held.Puzzle != nil && slices.Equal(b.held.Symbols, entry.Symbols) {
		b.held.Puzzle.Notes.Solution = givens
	}
	return true
}

// admit counts a new puzzle, and gives it the parts that stand above it.
func (r *reader) admit(entry *variant.Entry) {
	b := &r.beside
	if b.list != nil && entry.Puzzle != nil {
		r.refuseHeld(*b.list, "stands above a grid, "+mayBeItsRules)
	}
	var fresh []variant.Part
	earlier := b.standing
	for _, loose := range b.loose {
		if loose.Place == "header" {
			b.above = append(b.above, loose.Part) // it is applied already, and only has to fit
			continue
		}
		replaced := func(part variant.Part) bool { return strings.EqualFold(part.Name, loose.Name) }
		switch {
		case slices.ContainsFunc(earlier, replaced):
			b.standing = slices.DeleteFunc(slices.Clone(b.standing), replaced)
		case r.index > 0 && !loose.heads && loose.Matters():
			r.refuseHeld(loose.Part, `stands after a puzzle and before more, and could belong to either: give each puzzle a file of its own, or put a header such as "# rules: diagonal" above it`)
		}
		fresh = append(fresh, loose.Part)
	}
	b.standing = append(b.standing, fresh...)
	r.release()
	r.index++
	if b.standing != nil || b.leadingMap != nil || b.above != nil {
		entry.Beside = slices.Concat(entry.Beside, b.leadingMap, b.standing, b.above)
	}
	b.loose, b.above, b.leadingMap, b.heading = nil, nil, nil, variant.Label{}
}

func (r *reader) release() {
	if held := r.beside.held; held.Puzzle != nil {
		r.beside.held = variant.Entry{}
		r.deliver(held, nil)
	}
}

// replaceHeld reports a part's fault, in place of the last puzzle if that is still held.
func (r *reader) replaceHeld(part variant.Part, why string) {
	r.beside.held = variant.Entry{}
	r.deliver(variant.Entry{}, r.faultf(part.Source.Line, "%v %s", part, why))
}

// refuseHeld does as replaceHeld, and ends the reading.
func (r *reader) refuseHeld(part variant.Part, why string) {
	r.replaceHeld(part, why)
	r.stopped = true
}

// finish places what stands after the last puzzle. It belongs to that if it is the only one.
func (r *reader) finish() {
	b := &r.beside
	for _, loose := range b.loose {
		switch {
		case (r.index == 1 || loose.IsCaption()) && b.held.Puzzle != nil:
			b.held.Beside = append(b.held.Beside, loose.Part)
		case r.index > 0 && loose.Matters() && loose.Name != "":
			r.refuseHeld(loose.Part, "looks like a rule, and no puzzle follows it: put it above the puzzles that it is for")
		}
	}
	r.release()
	r.refuseLeadingMap()
}

func (r *reader) note(label variant.Label, value string, line int, heads bool) {
	b := &r.beside
	if r.Like != nil {
		return // a solution is judged by its puzzle's rules
	}
	if label.IsCaption() && len(b.loose) >= maxCaptions {
		return
	}
	b.loose = append(b.loose, loosePart{r.part(label, value, line), heads})
	if len(b.loose)+len(b.standing) > maxParts {
		r.refuseHeld(b.loose[0].Part, "and many more look like rules that cannot be read in this form: state them in a puzzle file (YAML)")
	}
}

// maxTexts limits the skipped lines that go with one puzzle. One that may be a rule has
// the same effect as many.
const maxTexts = 16

// skipText hands on a line that is no part of any grid. One that may be a rule holds
// for all puzzles if it is above the first, and otherwise for the two on either side.
// Titles and comments come by the million, so only the first puzzle gets those.
func (r *reader) skipText(text string, line int) {
	if text == "" || r.Like != nil {
		return
	}
	b, label := &r.beside, variant.Text()
	if source.IsComment(text) {
		label = variant.Comment()
	}
	text = strings.Trim(text, "#%/\",; \t")
	part := r.part(label, text, line)
	add := func(parts *[]variant.Part, room int) {
		if len(*parts) < room {
			*parts = append(*parts, part)
		}
	}
	switch mayBeRule := part.MayBeRule(); {
	case mayBeRule && r.index == 0:
		add(&b.standing, maxTexts)
	case mayBeRule:
		add(&b.held.Beside, maxTexts+maxTexts)
		add(&b.above, maxTexts)
	case r.index == 0:
		add(&b.above, maxTexts)
	case r.index == 1:
		add(&b.held.Beside, maxTexts)
	}
}

func (r *reader) part(label variant.Label, value string, line int) variant.Part {
	return variant.Part{Label: label, Value: value, Source: r.source(line)}
}

// takeMap takes a square of cells if it is a map, and no puzzle.
func (r *reader) takeMap(rows []row) bool {
	b := &r.beside
	if r.Like != nil || !b.heading.IsRegions() && !isMap(rows) {
		return false
	}
	part := r.part(variant.Map(), strings.Join(allCells(rows), " "), rows[0].line)
	b.heading = variant.Label{}
	switch {
	case r.index == 0 || b.mapsLead:
		r.refuseLeadingMap()
		b.leadingMap, b.mapsLead = []variant.Part{part}, true
	case b.held.Puzzle != nil:
		b.held.Beside = append(b.held.Beside, part)
	default:
		r.fail(part.Source.Line, errors.New("this map of regions follows a puzzle that is bad, or that was answered before it came: put the map above its puzzle"))
	}
	return true
}

func (r *reader) refuseLeadingMap() {
	if maps := r.beside.leadingMap; maps != nil {
		r.emit(variant.Entry{}, r.faultf(maps[0].Source.Line,
			"this is a map of regions or cages, with no puzzle beside it: for an empty jigsaw, pass %v", option("from", "regions")))
	}
}

func isMap(rows []row) bool {
	if !slices.ContainsFunc(rows, row.hasTwins) || markedGrid(rows) != nil {
		return false
	}
	return variant.IsMap(allCells(withoutProgress(rows)), len(rows))
}

// hasTwins reports two equal neighbours that are no blanks, as maps have and puzzles do not.
func (r row) hasTwins() bool {
	for i := 1; i < len(r.cells); i++ {
		if cell := r.cells[i]; cell == r.cells[i-1] && cell != "0" && !isBlank(cell) {
			return true
		}
	}
	return false
}

// lettersOfMap keeps a line that passes for a word, as it has both capitals and small
// letters, if it may be a row of a map of cages.
func lettersOfMap(line string) (row, bool) {
	line = strings.TrimSpace(line)
	letters := row{cells: characters(line), compact: true, doubt: maybeWords}
	capitalised := len(line) > 1 && !strings.ContainsFunc(line[1:], unicode.IsUpper)
	return letters, len(line) <= widestCompact && all(line, isLetter) && !capitalised && letters.hasTwins()
}

func allCells(rows []row) []string {
	var cells []string
	for _, r := range rows {
		cells = append(cells, r.cells...)
	}
	return cells
}

// findMap returns the first rows that make a map, as their start and end, or two zeros.
func findMap(rows []row) (start, end int) {
	const tries = 8 // a map starts at its first row with twins, or just after a title
	for tried := 0; start < len(rows) && tried < tries; start++ {
		side := len(rows[start].cells)
		if start+side > len(rows) || !rows[start].hasTwins() {
			continue
		}
		tried++
		square := rows[start : start+side]
		if !slices.ContainsFunc(square, func(r row) bool { return len(r.cells) != side }) && isMap(square) {
			return start, start + side
		}
	}
	return 0, 0
}

// namedPattern matches "[State]", "Solution", "# rules: diagonal" and "cages = [".
var namedPattern = spelling.Pattern(`^[#%/"\s]*(?:\[([\pL ]+)\]|(\pL[\pL\d _'-]{0,40}?)\s*(?:([:=])\s*(.*?))?)["\s,;]*$`)

// scanNamed queues a line that names what it holds, or what follows it. It
// reports whether the line has no grid in it.
func (r *reader) scanNamed(line string, number int) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, "#%/\"[ \t"))
	if !isWordLetter(first) && first != 'X' && first != 'x' || len(line) > maxHeader {
		return false
	}
	commented := source.IsComment(line)
	if (commented || !strings.ContainsAny(line, ",;|\t")) && r.scanTitle(line, number) {
		return true
	}
	match := namedPattern().FindStringSubmatch(line)
	if match == nil {
		return false
	}
	name, value := match[1]+match[2], match[4]
	label := variant.NewLabel("line", name)
	opensList := strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{")
	const longestHeader = 2 // words; a longer name starts a sentence
	switch {
	case label.IsSolution() || label.IsProgress() || label.IsRegions() && !commented && (value == "" || opensList):
		if value != "" && (commented || !opensList && len(value) < shortestLine) || len(strings.Fields(name)) > longestHeader && (match[3] != ":" || value != "" || !label.IsProgress()) {
			return false
		}
		r.push(item{act: func() { r.beside.heading = label }})
		return value == ""
	case !commented && !label.BearsOnRules() && isShortList(name, value):
		r.pushText(line, number)
		return true
	case !label.BearsOnRules(), match[1]+match[3] == "", commented && len(strings.Fields(name)) > longestHeader:
		return false
	case !commented && !label.IsRegions() && holdsPuzzle(value) && !isFull(value) && count(value, isWordLetter) == 0:
		return false // the name of a puzzle
	}
	r.push(item{act: func() { r.note(label, cmp.Or(value, variant.Below), number, commented) }})
	return true
}

var shortListPattern = spelling.Pattern(`^\[\s*\d+(\s*,\s*\d+){0,2}\s*\]$`)

// isShortList reports "line: [0, 1, 2]", which is too short for a row. A name such as
// "row1" says that it is one.
func isShortList(name, value string) bool {
	return len(name) > 1 && count(name, isDigit) == 0 && shortListPattern().MatchString(value)
}

// scanTitle queues a title that is the name of a variant.
func (r *reader) scanTitle(line string, number int) bool {
	title := strings.Trim(line, "#%/\",; \t")
	if count(title, isWordLetter) < len("diag") || count(title, isDigit) >= shortestLine || strings.ContainsAny(title, ":=") || !variant.NamesVariant(title) {
		return false
	}
	r.push(item{act: func() { r.note(variant.Caption("title"), title, number, true) }})
	return true
}

// scanRemark queues a comment or a line of prose that speaks of a rule.
func (r *reader) scanRemark(line string, number int) bool {
	text := strings.Trim(line, "#%/\",; \t")
	if !variant.MentionsRule(text) {
		// A .sdk file joins a letter to its mark, as in "#CDiagonals count too".
		if len(line) < 2 || line[0] != '#' || !unicode.IsUpper(rune(line[1])) || !variant.MentionsRule(line[2:]) {
			return false
		}
		text = line[2:]
	}
	r.push(item{act: func() { r.note(variant.Caption("line"), text, number, true) }})
	return true
}

// scanCellList queues a line that lists cells, as rules do. A comment must name a rule too.
func (r *reader) scanCellList(line string, number int) bool {
	if !variant.ListsCells(line) {
		return false
	}
	words := splitWords(line, isSeparator)
	namesColumns := len(words) >= shortestLine && sameLength(words)
	if namesColumns || longWord(words) >= 0 && holdsPuzzle(words[longWord(words)]) || source.IsComment(line) && !variant.NewLabel("", line).BearsOnRules() {
		return false
	}
	text := strings.TrimSpace(line)
	label := variant.Rule("line", text)
	if variant.IsSentence(text) {
		label = variant.Caption("line")
	}
	r.push(item{act: func() { r.note(label, text, number, label.IsCaption()) }})
	return true
}

var errSecondPuzzle = errors.New("this line holds a second puzzle: put each on a line of its own")

// attach keeps the words beside a one-line puzzle: its solution, a map, and a note.
func (r *reader) attach(e *variant.Entry, words []string) error {
	line, notes := e.Puzzle.Source.Line, &e.Puzzle.Notes
	var note []string
	for _, word := range words {
		if len(word) >= shortestLine && root(len(word)) > 0 {
			cells := row{cells: characters(word), compact: true}
			if root(len(cells.cells)) > 0 && isMap(cells.folded()) {
				e.Beside = append(e.Beside, r.part(variant.Map(), word, line))
				continue
			}
			if !isFull(word) && isLong(word) && cells.fitsOneLine() && r.Like == nil {
				return r.fault(line, errSecondPuzzle)
			}
		}
		if notes.Solution == nil {
			if notes.Solution = solutionIn(e, word); notes.Solution != nil {
				continue
			}
		}
		note = append(note, word)
		if name, value, found := strings.Cut(word, "="); found && len(name) > len("ED") {
			e.Beside = append(e.Beside, r.part(variant.NewLabel("word", name), value, line))
		} else if len(word) >= shortestLine {
			e.Beside = append(e.Beside, r.part(variant.Data("word"), word, line))
		}
	}
	if note != nil {
		text := strings.Join(note, " ")
		e.Columns = []variant.Column{{Name: "note", Value: text}}
		r.addRemark(e, text, line)
	}
	return nil
}

// addRemark hands on free text that stands on a puzzle's own lines.
func (r *reader) addRemark(e *variant.Entry, text string, line int) {
	const fewestLetters = 4
	if count(text, isLetter) >= fewestLetters {
		e.Beside = append(e.Beside, r.part(variant.Data("note"), text, line))
	}
}
