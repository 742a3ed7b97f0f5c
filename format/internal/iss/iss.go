// Package iss reads and writes the text of Interactive Sudoku Solver.
//
// A text is a list of constraints, each a dot, a type and its arguments:
//
//	.Shape~6x6.Cage~7~R1C1~R1C2.Thermo~R2C1~R2C2.~R3C3_4
//
// Reading takes these steps:
//
//	syntax.go, short.go   cut the text into constraints
//	replace.go            drops those that a later one replaces
//	board.go              finds the shape, and the names of its cells
//	read.go               turns each constraint into rules, by the table in types.go
//
// The files whose names start with write go the other way. [Append] refuses a
// puzzle that ISS cannot hold, and never drops a rule.
package iss

import (
	"cmp"
	"errors"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Separator stands on a line between two puzzles of one file. ISS itself would
// add their constraints up.
const Separator = "---"

var (
	linkStart = spelling.Pattern(`(?i)^<?(https?://)?[\w.:-]+/Interactive-Sudoku-Solver/?(index\.html)?\?`)
	// A given, an X or a V is known by the cell that follows.
	shortStart = spelling.Pattern(`^\.+[XV]?~(?:[Rr]\w[Cc]\w|(?:V[A-Z]+|CC|DG[A-Z])\d*[_~]\w)`)
	namedStart = spelling.Pattern(`^\.+([A-Za-z]{2,})([~.\s]|$)`)
	wordStart  = spelling.Pattern(`^[A-Z][a-z]{3}`)
)

// startsConstraint reports whether a line starts as ISS's text does. A row of
// a grid may start with a dot too, and may have any letters for its values.
func startsConstraint(line string) bool {
	if line = strings.TrimSpace(line); !strings.HasPrefix(line, ".") {
		return false
	}
	match := namedStart().FindStringSubmatch(line)
	if match == nil {
		return shortStart().MatchString(line)
	}
	// A name that is misspelt is claimed too, so that the error can say so.
	name, hasArguments := match[1], match[2] == "~"
	return knownType(name) == name || hasArguments && (len(name) > 3 && knownType(name) != "" || wordStart().MatchString(name))
}

func isLink(text string) bool { return strings.Contains(text, "?") && linkStart().MatchString(text) }

// Claims reports whether a line or a field holds one puzzle of ISS's: as a link,
// as constraints, or in a short form that no other format reads.
func Claims(text string) bool {
	if strings.HasPrefix(text, "{") {
		return false
	}
	for line := range strings.Lines(text) {
		if startsConstraint(line) {
			return true
		}
	}
	return isLink(text) || isOwnShortForm(text)
}

// Starts reports whether a file is ISS's text as a whole. Constraints may follow
// a grid, so it looks through the lines that have arrived.
func Starts(lines *source.Lines) bool {
	var start []string
	found := false
	lines.LookPast(func(line string) bool {
		found = startsConstraint(line)
		if len(start) < killerSide && strings.TrimSpace(line) != "" && !source.IsComment(line) {
			start = append(start, line)
		}
		return !found && (start == nil || lines.Ready())
	})
	// A short form on one line is one of many, perhaps, and is left to [Claims].
	return found || len(start) > 1 && (isOwnKiller(withoutSpace(strings.Join(start, ""))) || startsGridRows(start[0]))
}

// startsGridRows recognises the first row of a grid that is marked with =.
func startsGridRows(line string) bool {
	row, marked := strings.CutPrefix(withoutSpace(line), "=")
	return marked && row != "" && len(row) < maxSide && strings.Trim(row, "0123456789.") == ""
}

// ReadAll reads the puzzles of a file: those between separators, or one from
// each line if every line is a link or a whole puzzle in a short form.
func ReadAll(text, file string) iter.Seq2[variant.Entry, error] {
	return func(yield func(variant.Entry, error) bool) {
		isSeparator := func(l textLine) bool { return strings.TrimSpace(l.text) == Separator }
		for _, lines := range splitAt(numberLines(text, 1), isSeparator) {
			for _, puzzle := range puzzlesIn(lines) {
				if !yield(readLines(puzzle, file)) {
					return
				}
			}
		}
	}
}

func puzzlesIn(lines []textLine) [][]textLine {
	content := slices.DeleteFunc(slices.Clone(lines), func(l textLine) bool { return l.isBlank() || l.isComment() })
	every := func(test func(line string) bool) bool {
		return !slices.ContainsFunc(content, func(l textLine) bool { return !test(strings.TrimSpace(l.text)) })
	}
	if every(isLink) || every(isWholeShortForm) && isList(lines, content) {
		return slices.Collect(slices.Chunk(content, 1))
	}
	return [][]textLine{lines}
}

// isWholeShortForm takes a line that is shorter than a 9x9 for a row.
func isWholeShortForm(line string) bool {
	_, short, _ := parseShort([]textLine{{text: line}})
	return short && len(line) >= killerSide*killerSide
}

// isList reports whether short forms are a puzzle each. They are not if ISS reads
// them as one: as sections, as a grid and its layout, or as rows of pencil marks.
func isList(lines, content []textLine) bool {
	isContent := func(l textLine) bool { return !l.isComment() }
	sections := slices.DeleteFunc(splitAt(lines, textLine.isBlank), func(section []textLine) bool { return !slices.ContainsFunc(section, isContent) })
	_, whole, err := parseShort(content)
	startsWithLayout := layout(withoutSpace(content[0].text)) != nil
	return len(sections) == 1 && (!whole || err != nil || startsWithLayout)
}

// Read reads one puzzle from a text or a link. It fetches nothing, and runs nothing.
func Read(text string, source grid.Source) (variant.Entry, error) {
	lines := numberLines(text, source.Line)
	// A field stands on one line of its file, however many it holds.
	for i := range lines {
		lines[i].number = source.Line
	}
	return readLines(lines, source.File)
}

func readLines(lines []textLine, file string) (variant.Entry, error) {
	source := grid.Source{File: file}
	if i := slices.IndexFunc(lines, func(l textLine) bool { return !l.isBlank() && !l.isComment() }); i >= 0 {
		source.Line = lines[i].number
	}
	f, err := readPuzzle(lines, source)
	if err == nil {
		return f, nil
	}
	if placed, ok := errors.AsType[*grid.InputError](err); ok {
		source.Line, err = cmp.Or(placed.Source.Line, source.Line), placed.Err
	}
	return variant.Entry{}, &grid.InputError{Source: source, Err: err}
}

func readPuzzle(lines []textLine, source grid.Source) (f variant.Entry, err error) {
	if len(lines) == 1 && isLink(strings.TrimSpace(lines[0].text)) {
		text, err := linkText(lines[0].text)
		if err != nil {
			return f, err
		}
		return Read(text, source)
	}
	top := constraint{name: "Container"}
	if top.children, err = parse(lines); err != nil {
		return f, err
	}
	if len(top.children) == 0 {
		return f, errors.New("the text holds no constraint")
	}
	f.OwnDigits = true
	if shapes := slices.DeleteFunc(slices.Clone(lines), func(l textLine) bool { return !strings.HasPrefix(l.text, ".Shape~") }); len(shapes) > 1 {
		f.Warnings = append(f.Warnings, "several lines start with a Shape, and all are read as one puzzle, as in ISS: put a line "+Separator+" between two puzzles")
	}
	top = dropReplaced(top, func(warning string) { f.Warnings = append(f.Warnings, warning) })
	if f.Puzzle, err = translate(top.children, source); err != nil {
		return f, err
	}
	return f, readNotes(f.Puzzle, lines)
}

// linkText undoes the escapes of a link once, as labels carry their own.
func linkText(link string) (string, error) {
	_, query, _ := strings.Cut(strings.Trim(link, "<> \t\r\n"), "?")
	query, _, _ = strings.Cut(query, "#")
	for parameter := range strings.SplitSeq(query, "&") {
		escaped, found := strings.CutPrefix(parameter, "q=")
		if !found {
			continue
		}
		text, err := url.QueryUnescape(escaped)
		if err != nil || isLink(strings.TrimSpace(text)) {
			return "", errors.New("the link is damaged or cut short: copy all of it again")
		}
		return text, nil
	}
	return "", errors.New("this link holds no puzzle under q=: if it holds a script, which gridsat never runs, run that in ISS and copy the text that it makes")
}

// Append adds a puzzle's notes as comments, and then its constraints on one line.
func Append(text []byte, f variant.Entry) ([]byte, error) {
	constraints, err := spellPuzzle(f.Puzzle)
	if err != nil {
		err = grid.OptionErrorf("ISS's text cannot hold %v: use %v", err, grid.Option{Name: "to", Value: "yaml"})
		return nil, &grid.InputError{Source: f.Puzzle.Source, Err: err}
	}
	text = appendNotes(text, f.Puzzle)
	for _, c := range constraints {
		text = append(text, c.String()...)
	}
	return append(text, '\n'), nil
}
