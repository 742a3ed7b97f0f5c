package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// The limits on input. Each is above what the largest grid needs, and keeps a
// refusal under a second and 256 MiB.
const (
	// maxLine limits a line, and one JSON value or XML tag.
	maxLine = 16 << 20
	// maxCellLine limits a line of bare cells, which takes more work a byte.
	maxCellLine = 2 << 20
	// maxJSONParts limits the lists, objects and keys in one JSON value.
	maxJSONParts = 1 << 20
	// maxCells limits the cells on a line, with room for a label and a note.
	maxCells = grid.MaxSide*grid.MaxSide + grid.MaxSide
	// maxBlock limits the cells that are held while looking for the end of a grid.
	maxBlock = 2 * maxCells
	// maxDepth limits nested brackets. A list of grids needs three.
	maxDepth = 16
	// maxLookahead limits the lines skipped in search of one that tells the format.
	maxLookahead = 1000

	// longestName is how far into a line a list or another format must show itself.
	longestName = 200

	readSize = 64 << 10
)

var (
	errLongLine  = fmt.Errorf("this is past the limit of %d MiB for one line or puzzle", maxLine>>20)
	errLongCells = fmt.Errorf("this is past the limit of %d MiB for a line of cells", maxCellLine>>20)
	errJSONParts = fmt.Errorf("this is past the limit of %d lists, objects and keys in one JSON value", maxJSONParts)
	errSide      = fmt.Errorf("this grid is past the limit of %d cells a side", grid.MaxSide)
	errDepth     = fmt.Errorf("brackets are nested past the limit of %d", maxDepth)
)

// lines splits text at LF, CRLF or CR. It never waits for more than a line.
type lines struct {
	scanner *bufio.Scanner
	// read is the number of the line that next returned last.
	read int
	// ahead holds lines that were looked at, and that next has yet to return.
	ahead          []string
	afterCR, ended bool
	// searched is how much of an unfinished line is known to hold no line end.
	searched int
	// err is why the lines ended early.
	err error
}

func newLines(text io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(text)}
	l.scanner.Buffer(nil, maxLine)
	l.scanner.Split(l.split)
	return l
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, l.searched)
	end := bytes.IndexByte(data[from:], '\n')
	if end < 0 {
		end = len(data) - from
	}
	if cr := bytes.IndexByte(data[from:from+end], '\r'); cr >= 0 {
		end = cr
	}
	if end += from; end == len(data) && (!atEOF || end == start) {
		l.searched = end
		return 0, nil, nil
	}
	l.searched, l.afterCR = 0, end < len(data) && data[end] == '\r'
	return min(end+1, len(data)), data[start:end], nil
}

// next returns a line that is valid until the following call.
func (l *lines) next() ([]byte, bool) {
	if len(l.ahead) > 0 {
		line := l.ahead[0]
		l.ahead = l.ahead[1:]
		l.read++
		return []byte(line), true
	}
	if l.ended {
		return nil, false
	}
	if l.ended = !l.scanner.Scan(); l.ended {
		if l.err = l.scanner.Err(); errors.Is(l.err, bufio.ErrTooLong) {
			l.err = errLongLine
		}
		return nil, false
	}
	l.read++
	return l.scanner.Bytes(), true
}

// unread puts back the lines that were read last.
func (l *lines) unread(lines ...string) {
	l.ahead = slices.Concat(lines, l.ahead)
	l.read -= len(lines)
}

// lookPast returns the first line that is not to be skipped, and uses up none.
func (l *lines) lookPast(skip func(string) bool) string {
	var seen []string
	defer func() { l.unread(seen...) }()
	for size := 0; len(seen) < maxLookahead && size < maxLine; {
		text, ok := l.next()
		if !ok {
			break
		}
		line := string(text)
		seen, size = append(seen, line), size+len(line)
		if len(line) > 2*maxCellLine {
			return line[:longestName] // enough to tell a format, and cheap to look at
		}
		if !skip(line) {
			return line
		}
	}
	return ""
}

// rest is the remaining text, for a parser that does not go by lines.
type rest struct {
	lines   *lines
	pending []byte
	// room is what the parser may still read before it must finish a value.
	room int
	// starts has the offset of each line that lineAt has not passed; line is
	// the number of the last that it has.
	starts []int64
	line   int
	offset int64
}

func (l *lines) rest() *rest { return &rest{lines: l, line: l.read, room: maxLine} }

func (r *rest) Read(into []byte) (int, error) {
	if len(r.pending) == 0 {
		line, ok := r.lines.next()
		if !ok {
			err := r.lines.err
			r.lines.err = nil // the parser reports it
			return 0, cmp.Or(err, io.EOF)
		}
		if !source.IsText(line) {
			return 0, source.ErrNotUTF8
		}
		if bytes.HasPrefix(line, []byte(fence)) {
			line = nil
		}
		if r.room -= len(line) + lineCost; r.room < -lineCost {
			return 0, errLongLine
		}
		r.pending = append(append(r.pending, line...), '\n')
		r.starts = append(r.starts, r.offset)
		r.offset += int64(len(r.pending))
	}
	count := copy(into, r.pending)
	r.pending = r.pending[count:]
	return count, nil
}

// lineCost is the memory that noting the start of a line takes.
const lineCost = 8

// lineAt returns the line of an offset, and renews the room. Offsets must not decrease.
func (r *rest) lineAt(offset int64) int {
	for len(r.starts) > 0 && r.starts[0] <= offset {
		r.starts = r.starts[1:]
		r.line++
	}
	r.room = maxLine
	return r.line
}
