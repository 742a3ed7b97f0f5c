package source

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	// MaxLine limits a line, and one JSON value or XML tag.
	MaxLine = 16 << 20
	// MaxLookahead limits the lines skipped in search of one that tells the format.
	MaxLookahead = 1000
	// Of a line past longestJudged, only the first glimpse bytes are judged. They
	// are enough to tell a format, and cheap to look at.
	longestJudged = 4 << 20
	glimpse       = 200
)

// ErrLongLine is the fault of a line past [MaxLine].
var ErrLongLine = fmt.Errorf("this is past the limit of %d MiB for one line or puzzle", MaxLine>>20)

// Lines splits text at LF, CRLF or CR. It never waits for more than a line.
type Lines struct {
	// Number is that of the line that Next returned last.
	Number int
	// Err is why the lines ended early.
	Err error

	scanner *bufio.Scanner
	// ahead holds lines that were looked at, and that Next has yet to return.
	ahead          []string
	afterCR, ended bool
	// searched is how much of an unfinished line is known to hold no line end.
	searched int
	// buffered says that a part of the next line has arrived.
	buffered bool
}

// NewLines returns the lines of a decoded text.
func NewLines(text io.Reader) *Lines {
	l := &Lines{scanner: bufio.NewScanner(text)}
	l.scanner.Buffer(nil, MaxLine)
	l.scanner.Split(l.split)
	return l
}

func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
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
	end += from
	if end == len(data) && (!atEOF || end == start) {
		l.searched = end
		return 0, nil, nil
	}
	advance = min(end+1, len(data))
	l.searched = 0
	l.afterCR = end < len(data) && data[end] == '\r'
	rest := data[advance:]
	l.buffered = len(rest) > 1 || len(rest) == 1 && !l.afterCR
	return advance, data[start:end], nil
}

// Next returns a line that is valid until the following call.
func (l *Lines) Next() ([]byte, bool) {
	if len(l.ahead) > 0 {
		line := l.ahead[0]
		l.ahead = l.ahead[1:]
		l.Number++
		return []byte(line), true
	}
	if l.ended {
		return nil, false
	}
	if !l.scanner.Scan() {
		l.ended = true
		l.Err = l.scanner.Err()
		if errors.Is(l.Err, bufio.ErrTooLong) {
			l.Err = ErrLongLine
		}
		return nil, false
	}
	l.Number++
	return l.scanner.Bytes(), true
}

// Ready reports whether the next line, or the end, has begun to arrive. If not,
// whoever writes the input may be waiting for an answer.
func (l *Lines) Ready() bool { return l.buffered || l.ended || len(l.ahead) > 0 }

// Unread puts back the lines that were read last.
func (l *Lines) Unread(lines ...string) {
	if len(lines) > 0 {
		l.ahead = slices.Concat(lines, l.ahead)
		l.Number -= len(lines)
	}
}

// LookPast returns the first line that is not to be skipped, and uses up none.
func (l *Lines) LookPast(skip func(string) bool) string {
	var seen []string
	defer func() { l.Unread(seen...) }()
	for size := 0; len(seen) < MaxLookahead && size < MaxLine; {
		text, ok := l.Next()
		if !ok {
			break
		}
		line := string(text)
		seen = append(seen, line)
		size += len(line)
		if len(line) > longestJudged {
			return line[:glimpse]
		}
		if !skip(line) {
			return line
		}
	}
	return ""
}

// Rest is the remaining text without its fences, for a parser that does not go by lines.
type Rest struct {
	lines   *Lines
	pending []byte
	// room is what the parser may still read before it must finish a value.
	room int
	// starts has the offset of each line that LineAt has not passed; line is
	// the number of the last that it has.
	starts []int64
	line   int
	offset int64
}

// Rest hands the remaining lines over to a parser, which then reports their faults.
func (l *Lines) Rest() *Rest { return &Rest{lines: l, line: l.Number, room: MaxLine} }

// lineCost is the memory that noting the start of a line takes.
const lineCost = 8

func (r *Rest) Read(into []byte) (int, error) {
	if len(r.pending) == 0 {
		if err := r.fill(); err != nil {
			return 0, err
		}
	}
	count := copy(into, r.pending)
	r.pending = r.pending[count:]
	return count, nil
}

func (r *Rest) fill() error {
	line, ok := r.lines.Next()
	if !ok {
		err := r.lines.Err
		r.lines.Err = nil
		return cmp.Or(err, io.EOF)
	}
	if !IsText(line) {
		return ErrNotUTF8
	}
	if bytes.HasPrefix(line, []byte(Fence)) {
		line = nil
	}
	r.room -= len(line) + lineCost
	if r.room < -lineCost {
		return ErrLongLine
	}
	r.pending = append(append(r.pending, line...), '\n')
	r.starts = append(r.starts, r.offset)
	r.offset += int64(len(r.pending))
	return nil
}

// LineAt returns the line of an offset, and renews the room. Offsets must not decrease.
func (r *Rest) LineAt(offset int64) int {
	for len(r.starts) > 0 && r.starts[0] <= offset {
		r.starts = r.starts[1:]
		r.line++
	}
	r.room = MaxLine
	return r.line
}
