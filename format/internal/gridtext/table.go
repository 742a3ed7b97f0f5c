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

var scientificPattern = spelling.Pattern(`^\d[.,]?\d*[eE]\+\d\d+$`)

// startsTable queues the reading of a table if the line is its header.
func (r *reader) startsTable(line string) bool {
	if count(line, isWordLetter) < 2 || len(line) > maxHeader {
		return false
	}
	var t table
	_, found := source.Sniff(func(separator rune) bool {
		delimiter := string(separator)
		names := splitRecord(line, delimiter)
		if countFunc(names, func(name string) bool { return name != "" }) < 2 || slices.ContainsFunc(names, holdsPuzzle) ||
			!slices.ContainsFunc(names, func(name string) bool { return count(name, isWordLetter) > 1 && !isBlankWord(name) }) {
			return false
		}
		t = newTable(names, splitRecord(r.nextRecord(), delimiter))
		t.delimiter = delimiter
		return t.puzzle >= 0
	})
	if found {
		r.push(item{act: func() { r.readTable(t) }})
	}
	return found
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

func holdsPuzzle(field string) bool {
	if len(field) < shortestLine {
		return scientificPattern().MatchString(field)
	}
	if len(field) > maxCellLine {
		return true // to be refused as one
	}
	cells, ok := tokenise(normalise(field))
	return ok && cells.others == nil && len(cells.cells) >= shortestLine && cells.doubt == sure || isLong(field) || scientificPattern().MatchString(field)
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
	for i, name := range names[:min(len(names), len(first))] {
		score := 0
		if holdsPuzzle(first[i]) {
			score = len(first[i])
			if label := t.labels[i]; label.BearsOnRules() || label.IsProgress() {
				score = 1
			}
			if rank := slices.Index(puzzleNames, fieldName(name)); rank >= 0 {
				score += source.MaxLine * (len(puzzleNames) - rank)
			} else if !isFull(first[i]) {
				score++
			}
		} else if fieldName(name) == puzzleNames[0] && !strings.ContainsFunc(name, isDigit) && len(first) == len(names) && (t.solution >= 0 || !slices.ContainsFunc(first, func(f string) bool { return len(f) == 1 && isBlank(f) || f == "0" })) {
			score = 1
		}
		if score > best && (i != t.solution || best == 0) || score > 0 && t.puzzle == t.solution {
			best, t.puzzle = score, i
		}
	}
	return t
}

func splitRecord(record, delimiter string) []string {
	return source.SplitRecord(record, rune(delimiter[0]), maxCells)
}

// actNow deals with the line that was just queued, as a table reads past the queue.
func (r *reader) actNow() {
	act := r.text.queue[len(r.text.queue)-1].act
	r.text.queue = nil
	act()
}

// readTable reads rows until the text ends or another table starts.
func (r *reader) readTable(t table) {
	for !r.stopped {
		bytes, ok := r.lines.Next()
		if !ok {
			return
		}
		number, line := r.lines.Number, string(bytes)
		if !source.IsText(bytes) {
			r.notText(number)
			continue
		}
		if len(line) > 2*maxCellLine { // room for a puzzle and its solution
			r.fail(number, errLongCells)
			continue
		}
		if source.IsComment(line) && len(splitRecord(line, t.delimiter)) < len(t.names) || strings.HasPrefix(line, "# ") {
			if act := r.headerLine(line, number); act != nil {
				act()
			} else if r.scanNamed(line, number) || r.scanRemark(line, number) {
				r.actNow()
			}
			continue
		}
		fields := splitRecord(r.wholeRecord(line, t.delimiter), t.delimiter)
		if t.puzzle >= len(fields) || len(fields[t.puzzle]) < shortestLine || !isLong(fields[t.puzzle]) {
			if isTableFiller(line) && !slices.ContainsFunc(fields, isLong) || len(fields) == 1 && isBorder(line) || t.isFooter(fields) {
				if r.scanNamed(line, number) || r.scanCellList(line, number) || r.scanRemark(line, number) {
					r.actNow()
				} else {
					r.skipText(line, number)
				}
				continue
			}
			if slices.ContainsFunc(fields, func(f string) bool { return slices.Contains(puzzleNames, fieldName(f)) }) && r.startsTable(line) {
				return
			}
		}
		r.emit(r.tableRow(t, fields, number))
	}
}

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
		if quotes := strings.Count(string(next), `"`); quotes%2 == 1 {
			return line + "\n" + strings.Join(more, "\n")
		} else if quotes > 0 && !strings.Contains(string(next), `""`) || slices.ContainsFunc(strings.Split(string(next), delimiter)[1:], isLong) {
			break
		}
	}
	r.lines.Unread(more...)
	return line
}

// isFooter recognises a row with nothing but a remark or a total.
func (t table) isFooter(fields []string) bool {
	filled := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
	if len(filled) == 0 {
		return true
	}
	remark := len(filled) == 1 && count(filled[0], isWordLetter) > 2 && (len(fields) == 1 || strings.ContainsAny(filled[0], " :"))
	return remark || strings.HasPrefix(fieldName(filled[0]), "total") && (t.puzzle == 0 || t.puzzle >= len(fields) || len(fields[t.puzzle]) < shortestLine)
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
	case strings.Contains(puzzle, "+") && scientificPattern().MatchString(puzzle):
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
	if e.Puzzle.Notes.Solution = solutionIn(e, field); e.Puzzle.Notes.Solution != nil || len(field) < shortestLine && !scientificPattern().MatchString(field) {
		return
	}
	if e.Puzzle.Notes.Solution = solutionIn(e, normalise(field)); e.Puzzle.Notes.Solution == nil {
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
