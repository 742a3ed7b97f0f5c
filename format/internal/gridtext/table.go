package gridtext

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/internal/spelling"
)

// The names that tables and JSON objects use, likeliest first, as fieldName spells them.
var (
	puzzleNames = []string{"puzzle", "quiz", "quizzes", "quizstring", "question", "givens", "clues", "initial", "initialgrid", "initialboard",
		"original", "originalgrid", "originalboard", "start", "puzzles", "grid", "board", "sudoku", "problem", "mission"}
	solutionNames = []string{"solution", "solutions", "answer", "solved"}
)

func fieldName(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) }), ""))
}

// table is a header row and what it says: one puzzle a row, among other columns.
type table struct {
	delimiter string
	names     []string
	labels    []variant.Label
	// puzzle and solution are columns. solution may be -1.
	puzzle, solution int
}

var scientificPattern = spelling.Pattern(`^\d[.,]?\d*[eE]\+[1-9]\d+$`)

// startsTable queues the reading of a table if the line is its header.
func (r *reader) startsTable(line string) bool {
	if count(line, isWordLetter) < 2 || len(line) > maxHeader {
		return false
	}
	var t table
	_, found := source.Sniff(func(separator rune) bool {
		delimiter := string(separator)
		names := splitRecord(line, delimiter)
		if !areColumnNames(names) {
			return false
		}
		t = newTable(names, splitRecord(r.nextRecord(), delimiter))
		t.delimiter = delimiter
		return t.puzzle >= 0
	})
	if found {
		r.later(func() { r.readTable(t) })
	}
	return found
}

// areColumnNames reports two or more fields, with a word and no puzzle among them.
func areColumnNames(fields []string) bool {
	isWord := func(field string) bool { return count(field, isWordLetter) > 1 && !isBlankWord(field) }
	filled := countFunc(fields, func(field string) bool { return field != "" })
	return filled > 1 && slices.ContainsFunc(fields, isWord) && !slices.ContainsFunc(fields, holdsPuzzle)
}

// nextRecord looks at the next row of a table, whose quoted fields may hold newlines.
// There is none past the foot of a frame: what stood above that was a grid's last row.
func (r *reader) nextRecord() string {
	var record string
	framed := false
	r.lines.LookPast(func(line string) bool {
		if record == "" && isTableFiller(line) {
			if framed {
				return false
			}
			framed = strings.HasPrefix(strings.TrimSpace(line), "+-")
			return true
		}
		record += line + "\n"
		return strings.Count(record, `"`)%2 == 1 && len(record) < maxHeader && !slices.ContainsFunc(splitWords(line, isSeparator), isLong)
	})
	return strings.TrimSuffix(record[:min(len(record), 2*maxCellLine)], "\n")
}

func isTableFiller(line string) bool {
	return source.IsComment(line) || all(line, func(c rune) bool { return c == '-' || isSeparator(c) })
}

// holdsPuzzle reports a field that is meant as a puzzle, even if it is damaged or a
// spreadsheet has rounded it to a number.
func holdsPuzzle(field string) bool {
	switch {
	case len(field) > maxCellLine, isLong(field), isRounded(field):
		return true
	case len(field) < shortestLine:
		return false
	}
	cells, ok := tokenise(normalise(field))
	return ok && cells.isSure() && cells.others == nil && len(cells.cells) >= shortestLine
}

// isRounded reports a number such as 5.3E+80.
func isRounded(field string) bool {
	return strings.Contains(field, "+") && scientificPattern().MatchString(field)
}

// newTable finds the puzzle's column by its name or by the first row. It is -1
// if the two rows are no table.
func newTable(names, first []string) table {
	t := table{names: names, puzzle: -1}
	t.solution = slices.IndexFunc(names, func(name string) bool { return slices.Contains(solutionNames, fieldName(name)) })
	if len(first) < 2 || max(len(first)-len(names), len(names)-len(first)) > 1 {
		return t
	}
	for _, name := range names {
		t.labels = append(t.labels, variant.NewLabel("column", name))
	}
	best := 0
	for column := range min(len(names), len(first)) {
		if score := t.score(column, first); column != t.solution && score > best {
			best, t.puzzle = score, column
		}
	}
	if t.puzzle < 0 && t.solution >= 0 && t.solution < len(first) && holdsPuzzle(first[t.solution]) {
		t.puzzle = t.solution // a table of solutions alone
	}
	return t
}

// score says how likely a column is to hold the puzzles, or is 0 if it does not. A usual
// name counts most, then the length of the first field, and last whether that has empty cells.
func (t table) score(column int, first []string) int {
	field, label := first[column], t.labels[column]
	rank := slices.Index(puzzleNames, fieldName(t.names[column]))
	if !holdsPuzzle(field) {
		if rank == 0 && t.lacksFirstPuzzle(column, first) {
			return 1
		}
		return 0
	}
	score := len(field)
	if label.BearsOnRules() || label.IsProgress() {
		score = 1
	}
	if rank >= 0 {
		return score + source.MaxLine*(len(puzzleNames)-rank)
	}
	if !isFull(field) {
		score++
	}
	return score
}

// lacksFirstPuzzle tells a column named "puzzle", whose first field is bad, from the title
// "Puzzle 1" above a row of a grid.
func (t table) lacksFirstPuzzle(column int, first []string) bool {
	if strings.ContainsFunc(t.names[column], isDigit) || len(first) != len(t.names) {
		return false
	}
	isEmptyCell := func(field string) bool { return field == "0" || len(field) == 1 && isBlank(field) }
	return t.solution >= 0 || !slices.ContainsFunc(first, isEmptyCell)
}

func splitRecord(record, delimiter string) []string {
	return source.SplitRecord(record, rune(delimiter[0]), maxCells)
}

// readTable reads rows until the text ends or another table starts.
func (r *reader) readTable(t table) {
	for !r.stopped {
		bytes, ok := r.nextLine()
		if !ok {
			return
		}
		switch number, line := r.lines.Number, string(bytes); {
		case !source.IsText(bytes):
			r.notText(number)
		case len(line) > 2*maxCellLine: // room for a puzzle and its solution
			r.fail(number, errLongCells)
		case t.isComment(line):
			r.takeAside(line, number)
		case !r.readRecord(t, line, number):
			return
		}
	}
}

// isComment tells a comment from a row whose first field starts with #.
func (t table) isComment(line string) bool {
	return strings.HasPrefix(line, "# ") || source.IsComment(line) && len(splitRecord(line, t.delimiter)) < len(t.names)
}

// readRecord reads one row of a table. It reports false for the header of another.
func (r *reader) readRecord(t table, line string, number int) bool {
	fields := splitRecord(r.wholeRecord(line, t.delimiter), t.delimiter)
	isPuzzleName := func(field string) bool { return slices.Contains(puzzleNames, fieldName(field)) }
	switch {
	case t.puzzle < len(fields) && isLong(fields[t.puzzle]):
	case isTableFiller(line) && !slices.ContainsFunc(fields, isLong), len(fields) == 1 && isBorder(line), t.isFooter(fields):
		r.takeAside(line, number)
		return true
	case slices.ContainsFunc(fields, isPuzzleName) && r.startsTable(line):
		return false
	case len(fields) > len(t.names) && allFunc(fields, isShortNumber):
		r.failAsList(row{line: number, text: line}, r.faultf(number, "this line has %d numbers, and no puzzle", len(fields)))
		return true
	}
	r.hold(r.tableRow(t, fields, number))
	return true
}

func isShortNumber(field string) bool { return len(field) <= widestStray && all(field, isDigit) }

// wholeRecord adds the lines that a quoted field goes on over. A quote that is
// never closed swallows nothing.
func (r *reader) wholeRecord(line, delimiter string) string {
	if strings.Count(line, `"`)%2 == 0 || !strings.Contains(delimiter+line, delimiter+`"`) {
		return line
	}
	var more []string
	for size := 0; len(more) < source.MaxLookahead && size < maxHeader; {
		next, ok := r.lines.Next()
		if !ok {
			break
		}
		more, size = append(more, string(next)), size+len(next)
		if strings.Count(string(next), `"`)%2 == 1 {
			return line + "\n" + strings.Join(more, "\n")
		}
		if startsRecord(string(next), delimiter) {
			break
		}
	}
	r.lines.Unread(more...)
	return line
}

// startsRecord reports a line that cannot be inside a quoted field: it has quotes of its own, or a puzzle.
func startsRecord(line, delimiter string) bool {
	hasOwnQuotes := strings.Contains(line, `"`) && !strings.Contains(line, `""`)
	return hasOwnQuotes || slices.ContainsFunc(strings.Split(line, delimiter)[1:], isLong)
}

// isFooter recognises a row with nothing but a remark or a total.
func (t table) isFooter(fields []string) bool {
	filled := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
	if len(filled) == 0 {
		return true
	}
	if len(filled) == 1 && count(filled[0], isWordLetter) > 2 && (len(fields) == 1 || strings.ContainsAny(filled[0], " :")) {
		return true
	}
	hasPuzzle := t.puzzle > 0 && t.puzzle < len(fields) && len(fields[t.puzzle]) >= shortestLine
	return strings.HasPrefix(fieldName(filled[0]), "total") && !hasPuzzle
}

func (r *reader) tableRow(t table, fields []string, line int) (entry variant.Entry, err error) {
	fields = append(fields, make([]string, max(len(t.names)-len(fields), 0))...)
	for i, field := range fields {
		fields[i] = spelling.UnescapeFormula(field)
	}
	outer := r.header
	defer func() { r.header = outer }()
	settings := t.setHeader(&r.header, fields)
	switch puzzle := fields[t.puzzle]; {
	case puzzle == "":
		err = r.faultf(line, "the column %s is empty", quote(t.names[t.puzzle]))
	case isRounded(puzzle):
		err = r.faultf(line, "a spreadsheet has rounded this puzzle to the number %s: format the column as text, and import it again", puzzle)
	default:
		entry, err = r.single(puzzle, line)
	}
	if err == nil {
		err = r.follow(&entry, line)
	}
	if err == nil && t.solution >= 0 && t.solution != t.puzzle {
		claim(&entry, fields[t.solution])
	}
	for i, name := range t.names {
		if i != t.puzzle && i != t.solution && !slices.Contains(settings, i) && (name != "" || fields[i] != "") {
			entry.Columns = append(slices.Grow(entry.Columns, len(t.names)-i), variant.Column{Name: spelling.UnescapeFormula(name), Value: fields[i]})
			if !t.labels[i].IsHarmless(fields[i]) {
				entry.Beside = append(entry.Beside, r.part(t.labels[i], fields[i], line))
			}
		}
	}
	for _, field := range fields[len(t.names):] {
		entry.Beside = append(entry.Beside, r.part(variant.Data("field"), field, line))
	}
	return entry, err
}

// claim takes a field for the puzzle's solution. A short one that is none may be a
// count or a "yes"; a long one was meant as a grid, and must not pass for checked.
func claim(e *variant.Entry, field string) {
	e.Puzzle.Notes.Solution = solutionIn(e, field)
	if e.Puzzle.Notes.Solution == nil {
		e.Puzzle.Notes.Solution = solutionIn(e, normalise(field))
	}
	if meantAsGrid := len(field) >= shortestLine || isRounded(field); meantAsGrid && e.Puzzle.Notes.Solution == nil {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%v: the solution %s is not a full grid of this puzzle, and is not checked", e.Puzzle.Source, quote(field)))
	}
}

// setHeader applies a row's box and symbols, and returns their columns. A value
// that is neither belongs to a column that merely has the name.
func (t table) setHeader(h *header, fields []string) (columns []int) {
	for i, name := range t.names {
		if name != "box" && name != "symbols" {
			continue
		}
		if changed := *h; fields[i] == "" {
			columns = append(columns, i)
		} else if changed.set(name, fields[i]) == nil {
			*h, columns = changed, append(columns, i)
		}
	}
	return columns
}
