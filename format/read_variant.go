package format

import (
	"errors"
	"io"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// emitFile hands over a puzzle from one of the formats that hold rules.
func (r *reader) emitFile(f variant.File, err error) {
	if err != nil {
		r.emit(Entry{}, err)
		return
	}
	entry := Entry{Puzzle: f.Puzzle, Solution: f.Puzzle.Notes.Solution, Warnings: f.Warnings}
	for _, column := range []Column{{titleColumn, f.Puzzle.Notes.Title}, {authorColumn, f.Puzzle.Notes.Author}} {
		if column.Value != "" {
			entry.Columns = append(entry.Columns, column)
		}
	}
	if r.Box != nil {
		f.Puzzle.Box = *r.Box
		err = f.Puzzle.Validate()
	}
	if f.Puzzle.ValidateSolution() != nil {
		f.Puzzle.Notes.Solution = nil
		entry.Solution, entry.Warnings = nil, append(entry.Warnings, "the stored solution holds values that the puzzle cannot, and is ignored")
	}
	r.emit(entry, err)
}

const (
	titleColumn  = "title"
	authorColumn = "author"
)

// ruledLine reads a link or a killer string.
func (r *reader) ruledLine(line string, number int) func() {
	switch line = strings.Trim(line, " \t\",;"); {
	case variant.IsLink(line):
		return func() { r.emitFile(variant.ReadLink(line, r.source(number))) }
	case variant.IsKiller(line):
		return func() { r.emitFile(variant.ReadKiller(line, r.source(number))) }
	}
	return nil
}

var fPuzzlesGrid = lazyPattern(`^\[\s*\[\s*\{`)

// readFPuzzles reads an object whose grid is made of objects, or that holds a link.
func (r *reader) readFPuzzles(o jsonObject) bool {
	if fPuzzlesGrid().Match(o.fields["grid"]) {
		r.emitFile(variant.ReadFPuzzles(o.text, r.source(o.line)))
		return true
	}
	link := textOf(o.fields["link"])
	if o.fields[puzzleNames[0]] != nil || o.fields["grid"] != nil || !variant.IsLink(link) {
		return false
	}
	r.emitFile(variant.ReadLink(link, r.source(o.line)))
	return true
}

var (
	yamlLine = lazyPattern(`^(---\s*$|\s|- |[\w"'-]+\s*:(\s|$))`)
	// Keys that no header of a plain grid has.
	yamlKey = lazyPattern(`(?i)^(\{\s*)?["']?(gridsat|cages|sums|regions|subgrids)["']?\s*:|^(rules|grid)\s*:\s*(\||\[\s*[a-z])`)
	// Keys that such a header may have too.
	sharedKey = lazyPattern(`(?i)^(size|box|shape|rules|grid)\s*:`)
	yamlName  = lazyPattern(`(?i)\.ya?ml$`)
)

var errNoVersion = errors.New(`no puzzle was found: if this is a YAML puzzle file, start it with the line "gridsat: 1"`)

// readGuessed reads text that is neither JSON nor XML.
func (r *reader) readGuessed() {
	next, shared := r.lookPastKeys()
	if yamlKey().MatchString(next) || shared && yamlName().MatchString(r.File) {
		r.readYAML()
		return
	}
	shape, _ := grid.ParseShape(r.Variant.Shape)
	if r.Like != nil && r.Like.Puzzle != nil && r.Like.Puzzle.Subgrids != nil {
		shape = r.Like.Puzzle.Shape
	}
	if shape.Subgrids != nil {
		r.readShaped(shape)
	} else if !r.refuseOblong() {
		r.readText()
	}
	if shared && r.index == 0 && r.lines.err == nil {
		r.fail(0, errNoVersion)
	}
}

// lookPastKeys returns the first line that is a key of ours, or is not YAML,
// and whether it met a [sharedKey] on the way.
func (r *reader) lookPastKeys() (next string, shared bool) {
	keyed := false
	next = r.lines.lookPast(func(line string) bool {
		if strings.TrimSpace(line) == "" || isComment(line) {
			return true
		}
		shared = shared || strings.Contains(line, ":") && sharedKey().MatchString(line)
		keyed = keyed || !strings.ContainsAny(line[:1], " \t-") || strings.TrimSpace(line) == "---"
		return keyed && strings.ContainsAny(line, ":- \t") && !yamlKey().MatchString(line) && yamlLine().MatchString(line)
	})
	return next, shared
}

func (r *reader) readYAML() {
	text, err := io.ReadAll(r.lines.rest())
	if err != nil {
		r.abandon(r.lines.read, err)
		return
	}
	for f, err := range variant.ReadYAML(text, r.File) {
		if r.emitFile(f, err); r.stopped {
			return
		}
	}
}

// readRegionMaps reads a letter map from each line, or from as many lines as each is long.
func (r *reader) readRegionMaps() {
	var rows []string
	first := 0
	for line, number := range r.contentLines {
		if line = strings.ReplaceAll(line, `"`, ""); strings.Trim(line, ",;\t ") == "" {
			continue
		}
		if rows == nil {
			first = number
		}
		if rows = append(rows, line); variant.WholeMap(rows) {
			r.emitFile(variant.ReadRegions(strings.Join(rows, "\n"), r.source(first)))
			rows = nil
		}
	}
	if rows != nil {
		r.fail(first, errors.New("this is not a whole map: it needs a letter for each cell of a square"))
	}
}
