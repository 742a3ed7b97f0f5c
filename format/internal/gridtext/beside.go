package gridtext

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file decides which puzzle each line beside a grid belongs to. What the line means
// is for [variant.Account] to say. A typed grid is held back until the next one starts,
// since its map, its rules or its solution may follow it.

// maxParts limits the lines that wait for their puzzle. Only a list of rules has so many.
const maxParts = 64

// maxCaptions limits the sentences that are kept from a long text about the rules.
const maxCaptions = 24

// surroundings is what a reader knows of the parts around the current puzzle.
type surroundings struct {
	// standing holds for every later puzzle, as a header does.
	standing []variant.Part
	// loose came after the last puzzle, and may belong to that or to the next.
	loose []loosePart
	// above belongs to the next puzzle alone.
	above []variant.Part
	// held is the puzzle that is being held back. Its Puzzle is nil if there is none.
	held variant.Entry
	// last is the last typed puzzle, held or not.
	last *grid.Puzzle
	// heading is a line such as "Solution:", which says that the next grid is no puzzle.
	heading variant.Label
	// leadingMap is a map that waits for the puzzle below it. mapsLead says that the first
	// map stood above its puzzle, and so all later ones are taken to.
	leadingMap []variant.Part
	mapsLead   bool
	// list stands at the top of the input, and may hold the rules of any grid below it.
	list *variant.Part
}

type loosePart struct {
	variant.Part
	// isHeader says that the part is written as a header, and so is for the puzzles below it.
	isHeader bool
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
	r.placeLoose()
	r.release()
	r.index++
	if b.standing != nil || b.leadingMap != nil || b.above != nil {
		entry.Beside = slices.Concat(entry.Beside, b.leadingMap, b.standing, b.above)
	}
	b.above, b.leadingMap, b.heading = nil, nil, variant.Label{}
}

// placeLoose gives the parts between two puzzles to those below. A part replaces an earlier
// one of the same name. A rule that could as well be for the puzzle above is an error.
func (r *reader) placeLoose() {
	b := &r.beside
	var fresh []variant.Part
	earlier := b.standing
	for _, loose := range b.loose {
		if loose.Place == headerPlace {
			b.above = append(b.above, loose.Part) // it is applied already, and only has to fit
			continue
		}
		sameName := func(part variant.Part) bool { return strings.EqualFold(part.Name, loose.Name) }
		if slices.ContainsFunc(earlier, sameName) {
			b.standing = slices.DeleteFunc(slices.Clone(b.standing), sameName)
		} else if r.index > 0 && !loose.isHeader && loose.Matters() {
			r.refuseHeld(loose.Part, "stands after a puzzle and before more, and could belong to either: "+
				`give each puzzle a file of its own, or put a header such as "# rules: diagonal" above it`)
		}
		fresh = append(fresh, loose.Part)
	}
	b.standing, b.loose = append(b.standing, fresh...), nil
}

// release hands over the puzzle that is being held back.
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

// note keeps a named part until it is clear which puzzle that belongs to.
func (r *reader) note(label variant.Label, value string, line int, isHeader bool) {
	b := &r.beside
	if r.Like != nil {
		return // a solution is judged by its puzzle's rules
	}
	if label.IsCaption() && len(b.loose) >= maxCaptions {
		return
	}
	b.loose = append(b.loose, loosePart{r.part(label, value, line), isHeader})
	if len(b.loose)+len(b.standing) > maxParts {
		r.refuseHeld(b.loose[0].Part, "and many more look like rules that cannot be read in this form: state them in a puzzle file (YAML)")
	}
}

// maxTexts limits the skipped lines that go with one puzzle. One that may be a rule has
// the same effect as many.
const maxTexts = 16

// skipText hands on a line that is no part of any grid. If it may be a rule, it goes to
// all puzzles when it is above the first, and otherwise to the two on either side of it.
// Any other line only serves for a hint, which the first puzzle alone gets.
func (r *reader) skipText(text string, line int) {
	if text == "" || r.Like != nil {
		return
	}
	b, label := &r.beside, variant.Text()
	if source.IsComment(text) {
		label = variant.Comment()
	}
	text = bareText(text)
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
	isWide := func(c rune) bool { return c > unicode.MaxLatin1 && unicode.IsLetter(c) } // a word may have only two
	if count(text, isLetter) >= fewestLetters || strings.ContainsFunc(text, isWide) {
		e.Beside = append(e.Beside, r.part(variant.Data("note"), text, line))
	}
}
