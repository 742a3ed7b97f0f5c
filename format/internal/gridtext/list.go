package gridtext

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/internal/spelling"
)

// listScanner turns nested lists, as JSON, Python, NumPy, C and MiniZinc print
// them, into rows: one for each innermost list, however it is spread over lines.
type listScanner struct {
	// rest is what remains of line number line.
	rest string
	line int
	// opened is the line of the outermost bracket, or 0 outside a list.
	opened, depth int
	// nested says that the list being read holds lists or whole rows.
	nested bool
	row    row
}

var (
	// dimensionPattern matches what is in brackets and no list: "[9][9]", "[Puzzle]".
	dimensionPattern = spelling.Pattern(`\[\w*\]`)
	openingPattern   = spelling.Pattern(`(?i)(?:[\[{]|\(\s*\()[\s\[{(|]*(?:$|[-\d_."'%/#]|null|none|nan|nil|[a-z]\s*,)`)
)

func (l *listScanner) open() bool { return l.opened > 0 }

// start begins a list if the line opens one, perhaps after a name.
func (l *listScanner) start(line string, number int) bool {
	if !strings.ContainsAny(line, "[{(") {
		return false
	}
	head := line[:min(len(line), longestName)]
	masked := dimensionPattern().ReplaceAllStringFunc(head, func(match string) string { return strings.Repeat(" ", len(match)) })
	at := openingPattern().FindStringIndex(masked)
	if at == nil {
		return false
	}
	name := strings.TrimSpace(masked[:at[0]])
	if longWord(splitWords(name, isSeparator)) >= 0 || name != "" && !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	*l = listScanner{rest: line[at[0]:], line: number, opened: number}
	return true
}

// scanList goes on until it has queued something or the list has ended.
func (r *reader) scanList() {
	l := &r.text.list
	for l.open() && len(r.text.queue) == 0 {
		l.rest = strings.TrimLeft(l.rest, " \t,")
		if l.rest == "" || source.IsComment(l.rest) {
			r.noteComment(l.rest, l.line)
			r.nextListLine()
			continue
		}
		if strings.HasPrefix(l.rest, "/*") {
			comment, rest, _ := strings.Cut(l.rest, "*/")
			r.noteComment(comment[min(len(comment), len("/*")):], l.line)
			l.rest = rest
			continue
		}
		c, size := l.rest[0], 1
		switch c {
		case '[', '{', '(':
			r.endRow()
			if l.depth, l.nested = l.depth+1, false; l.depth > maxDepth {
				r.failList(l.line, errDepth)
			}
		case ']', '}', ')':
			r.closeList()
		case '|', ';':
			l.nested = r.endRow() || l.nested
		default:
			size = r.listValue()
		}
		l.rest = l.rest[min(size, len(l.rest)):]
	}
}

func (r *reader) nextListLine() {
	l := &r.text.list
	switch line, ok := r.lines.Next(); {
	case !ok:
		r.failList(l.opened, errors.New("this list is never closed: is the file cut short?"))
	case !source.IsText(line):
		r.failList(r.lines.Number, source.ErrNotUTF8)
	default:
		l.rest, l.line = listLine(normalise(string(line))), r.lines.Number
	}
}

// failList ends the reading, with no word on the rows of the unfinished grid.
func (r *reader) failList(line int, err error) {
	r.text.list = listScanner{}
	r.abandon(line, err)
}

func (r *reader) closeList() {
	l := &r.text.list
	if r.endRow(); l.nested {
		r.later(func() {}) // a grid ends with its list
	}
	if l.depth, l.nested = l.depth-1, true; l.depth > 0 {
		return
	}
	// Another list may follow on the line.
	if rest := l.rest[1:]; l.start(strings.TrimLeft(rest, " ,;"), l.line) {
		l.rest = " " + l.rest // the caller steps over the closing bracket
	} else {
		r.noteComment(rest, l.line)
		*l = listScanner{}
	}
}

func (r *reader) endRow() bool {
	l := &r.text.list
	if l.row.cells == nil {
		return false
	}
	// In a title, brackets may hold words.
	isShortAndFlat := l.depth == 1 && !l.nested && len(l.row.cells) < shortestLine/2
	if isShortAndFlat && r.alphabet() == nil && slices.ContainsFunc(l.row.cells, notNumber) {
		l.row.ambiguity = maybeWords
	}
	r.push(item{row: l.row})
	l.row = row{}
	return true
}

// listValue takes a number, a word or a string, and returns its length.
func (r *reader) listValue() int {
	l := &r.text.list
	size := strings.IndexAny(l.rest[1:], " \t,;|[]{}()") + 1
	if size == 0 {
		size = len(l.rest)
	}
	word := l.rest[:size]
	if quote := l.rest[0]; quote == '"' || quote == '\'' {
		word, _, _ = strings.Cut(l.rest[1:], string(quote))
		size = len(word) + 2
		if word = strings.TrimSpace(word); len(word) > widestStray && !isBlankWord(word) && (r.alphabet() == nil || r.alphabet().values[word] == 0) {
			l.nested = true
			r.pushCells(word, l.line)
			return size
		}
	} else if strings.HasSuffix(word, "array") || strings.HasPrefix(word, "dtype") {
		return size
	} else if whole := strings.TrimSuffix(word, "."); whole != "" && !isBlank(whole) {
		word = whole // NumPy prints 5.0 as "5."
	}
	if l.row.cells == nil {
		l.row.line = l.line
	}
	// A clone lets go of the line, which may be far longer than its one cell.
	if l.row.cells = append(l.row.cells, strings.Clone(cmp.Or(plainCell(word), "."))); len(l.row.cells) > maxCells {
		r.failList(l.row.line, errSide)
	}
	return size
}
