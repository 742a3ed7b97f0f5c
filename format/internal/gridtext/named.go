package gridtext

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file finds the lines that say something about a puzzle: settings, headings,
// titles, sentences about rules and lists of cells.

// namedPattern matches "[State]", "Solution", "# rules: diagonal" and "cages = [".
var namedPattern = spelling.Pattern(`^[#%/"\s]*(?:\[([\pL ]+)\]|(\pL[\pL\d _'-]{0,40}?)\s*(?:([:=])\s*(.*?))?)["\s,;]*$`)

// longestLabel is the most words in the name of a setting. More start a sentence.
const longestLabel = 2

// namedLine is a line that [namedPattern] matches.
type namedLine struct {
	variant.Label
	value string
	// mark is ":" or "=" after the name, "[" around it, or empty for bare words.
	mark      string
	commented bool
}

func parseNamed(line string) (named namedLine, ok bool) {
	if !strings.ContainsAny(line, ":=[") && wordCount(strings.TrimLeft(line, "#%/\"")) > longestLabel+1 {
		return named, false // most comments need not pay for the pattern
	}
	match := namedPattern().FindStringSubmatch(line)
	if match == nil {
		return named, false
	}
	named = namedLine{variant.NewLabel("line", match[1]+match[2]), match[4], match[3], source.IsComment(line)}
	if match[1] != "" {
		named.mark = "["
	}
	return named, true
}

func wordCount(text string) (words int) {
	for range strings.FieldsSeq(text) {
		words++
	}
	return words
}

func (n namedLine) opensList() bool {
	return strings.HasPrefix(n.value, "[") || strings.HasPrefix(n.value, "{")
}
func (n namedLine) isPhrase() bool { return wordCount(n.Name) > longestLabel }

// namesGrid reports the name of a grid that is no puzzle: a solution, a game in progress or a map.
func (n namedLine) namesGrid() bool {
	return n.IsSolution() || n.IsProgress() || n.IsRegions() && !n.commented && (n.value == "" || n.opensList())
}

// isHeading reports whether that grid follows, on this line or below it.
func (n namedLine) isHeading() bool {
	switch {
	case n.isPhrase(): // "My progress so far:"
		return n.IsProgress() && n.mark == ":" && n.value == ""
	case n.value == "":
		return true
	}
	return !n.commented && (n.opensList() || len(n.value) >= shortestLine)
}

// isSetting reports a line such as "# rules: diagonal" or "cages = [".
func (n namedLine) isSetting() bool {
	switch {
	case !n.BearsOnRules(), n.mark == "":
		return false
	case n.commented:
		return !n.isPhrase()
	}
	namesPuzzle := !n.IsRegions() && holdsPuzzle(n.value) && !isFull(n.value) && count(n.value, isWordLetter) == 0
	return !namesPuzzle
}

var shortListPattern = spelling.Pattern(`^\[\s*\d+(\s*,\s*\d+){0,2}\s*\]$`)

// isShortList reports "line: [0, 1, 2]", which is too short for a row. A name such as
// "row1" says that it is one.
func (n namedLine) isShortList() bool {
	return !n.commented && len(n.Name) > 1 && count(n.Name, isDigit) == 0 && shortListPattern().MatchString(n.value)
}

// scanNamed queues a line that names what it holds, or what follows it. It
// reports whether that is all there is on the line.
func (r *reader) scanNamed(line string, number int) bool {
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, "#%/\"[ \t")); !unicode.IsLetter(first) || len(line) > maxHeader {
		return false
	}
	if (source.IsComment(line) || !strings.ContainsAny(line, ",;|\t")) && r.scanTitle(line, number) {
		return true
	}
	switch named, ok := parseNamed(line); {
	case !ok:
		return false
	case named.namesGrid():
		if !named.isHeading() {
			return false
		}
		r.later(func() { r.beside.heading = named.Label })
		return named.value == ""
	case named.isSetting():
		r.later(func() { r.note(named.Label, cmp.Or(named.value, variant.Below), number, named.commented) })
		return true
	case !named.BearsOnRules() && named.isShortList():
		r.pushText(line, number)
		return true
	}
	return false
}

// bareText strips a line of its comment mark, and of the quotes and padding that a spreadsheet adds.
func bareText(line string) string { return strings.Trim(line, "#%/\",; \t") }

// scanTitle queues a title that is the name of a variant.
func (r *reader) scanTitle(line string, number int) bool {
	title := bareText(line)
	isWords := count(title, isWordLetter) >= len("diag") && count(title, isDigit) < shortestLine && !strings.ContainsAny(title, ":=")
	if !isWords || !variant.NamesVariant(title) {
		return false
	}
	r.later(func() { r.note(variant.Caption("title"), title, number, true) })
	return true
}

// scanRemark queues a comment or a line of prose that speaks of a rule.
func (r *reader) scanRemark(line string, number int) bool {
	text := bareText(line)
	if !variant.MentionsRule(text) {
		// A .sdk file joins a letter to its mark, as in "#CDiagonals count too".
		isTagged := len(line) >= 2 && line[0] == '#' && unicode.IsUpper(rune(line[1]))
		if !isTagged || !variant.MentionsRule(line[2:]) {
			return false
		}
		text = line[2:]
	}
	r.later(func() { r.note(variant.Caption("line"), text, number, true) })
	return true
}

// scanCellList queues a line that lists cells, as rules do. A comment must name a rule too.
func (r *reader) scanCellList(line string, number int) bool {
	if !variant.ListsCells(line) {
		return false
	}
	words := splitWords(line, isSeparator)
	namesColumns := len(words) >= shortestLine && sameLength(words)
	hasPuzzle := longWord(words) >= 0 && holdsPuzzle(words[longWord(words)])
	isRemark := source.IsComment(line) && !variant.NewLabel("", line).BearsOnRules()
	if namesColumns || hasPuzzle || isRemark {
		return false
	}
	text := strings.TrimSpace(line)
	label := variant.Rule("line", text)
	if variant.IsSentence(text) {
		label = variant.Caption("line")
	}
	r.later(func() { r.note(label, text, number, label.IsCaption()) })
	return true
}

// takeAside deals at once with a line that holds no puzzle, for a reader that does not use the queue.
func (r *reader) takeAside(line string, number int) {
	isHeader := source.IsComment(line) && r.scanHeader(line, number)
	if isHeader || r.scanNamed(line, number) || r.scanCellList(line, number) || r.scanRemark(line, number) {
		r.actNow()
	} else {
		r.skipText(line, number)
	}
}

// actNow deals with the line that was just queued.
func (r *reader) actNow() {
	last := r.text.queue[len(r.text.queue)-1]
	r.text.queue = nil
	if last.act != nil {
		last.act()
	}
	r.skipText(last.text, last.row.line)
}

// noteComment keeps a comment that stands within a grid's own lines, if it speaks of a rule.
func (r *reader) noteComment(comment string, number int) {
	if part := r.part(variant.Comment(), bareText(comment), number); !part.IsHarmless(part.Value) {
		r.note(variant.Caption("comment"), part.Value, number, true)
	}
}
