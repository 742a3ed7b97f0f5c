package sat

import (
	"bufio"
	"bytes"
	"io"
)

// Extent is the size of a file, by which additions to it are known.
type Extent struct {
	// Vars is the highest variable. In LP only helpers have numbers, and count.
	Vars int
	// Rows counts the clauses, soft ones too, or the inequalities.
	Rows int
}

// Extent is what [Measure] finds in the file as it is written.
func (f *File) Extent() Extent {
	extent := Extent{f.Vars, f.Rows}
	if format := f.options.Format; format == WCNF || format == LegacyWCNF {
		extent.Rows += len(f.formula.Profits)
	}
	return extent
}

// Measure reads a file to its end, and takes each line for at most one row.
func Measure(r io.Reader, format Format) (Extent, error) {
	var extent Extent
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxModelText)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 || line[0] == '*' || line[0] == '\\' || line[0] == 'c' && format != LP {
			continue
		}
		switch {
		case format.linear():
			if bytes.ContainsAny(line, "<=>") {
				extent.Rows++
			}
		case line[0] == 'p':
			if header := bytes.Fields(line); len(header) > 2 {
				extent.Vars = max(extent.Vars, highest(header[2], 0))
			}
			continue
		case format == CNF:
			extent.Rows++
		default:
			extent.Rows++
			_, line, _ = bytes.Cut(line, []byte(" ")) // the weight
		}
		extent.Vars = max(extent.Vars, highest(line, variableLetters[format]))
	}
	return extent, lines.Err()
}

var variableLetters = map[Format]byte{OPB: 'x', LP: 'y'}

// highest is the largest number that follows the letter, or anything if that is 0.
func highest(line []byte, letter byte) (most int) {
	number, counts := 0, letter == 0
	for _, c := range line {
		if c < '0' || c > '9' {
			number, counts = 0, letter == 0 || c == letter
		} else if counts {
			number = min(10*number+int(c-'0'), MaxClauses)
			most = max(most, number)
		}
	}
	return most
}
