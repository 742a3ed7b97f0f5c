package source

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
)

// readSize is the most that is read between two looks at the context.
const readSize = 64 << 10

// Input is a file whose format is not known yet. Once Lines has been called,
// Bytes must not be used.
type Input struct {
	// Name is that of the file, if it has one.
	Name  string
	Bytes *bufio.Reader

	charset string
	lines   *Lines
}

// NewInput returns an input that ends when ctx does. It fails only for an unknown charset.
func NewInput(ctx context.Context, r io.Reader, charset string) (*Input, error) {
	if _, err := Decode(nil, charset); err != nil {
		return nil, err
	}
	size := readSize
	if inMemory, is := r.(interface{ Len() int }); is {
		size = min(size, inMemory.Len())
	}
	return &Input{Bytes: bufio.NewReaderSize(Until(ctx, r), size), charset: charset}, nil
}

// Lines returns the input as text.
func (in *Input) Lines() *Lines {
	if in.lines == nil {
		text, _ := Decode(in.Bytes, in.charset) // NewInput has tried the charset
		in.lines = NewLines(text)
	}
	return in.lines
}

// FirstLine returns the first line that is neither empty nor a comment, trimmed.
func (in *Input) FirstLine() string {
	return strings.TrimSpace(in.Lines().LookPast(func(line string) bool {
		return strings.TrimSpace(line) == "" || IsComment(line)
	}))
}

// Until returns a reader that fails with the context's error once that has ended.
// A parser that takes its text from it stops soon afterwards.
func Until(ctx context.Context, r io.Reader) io.Reader { return watched{ctx, r} }

type watched struct {
	ctx context.Context
	io.Reader
}

func (w watched) Read(into []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Reader.Read(into[:min(len(into), readSize)])
}

// Fence frames code in Markdown, as chats and forums paste it.
const Fence = "```"

// Unfence empties the lines of a fence, so that the others keep their numbers.
func Unfence(text []byte) []byte {
	if !bytes.Contains(text, []byte(Fence)) {
		return text
	}
	kept := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte(Fence)) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}

// IsComment recognises the comments of puzzle files, and a fence.
func IsComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && !StartsWithCellError(line) ||
		strings.HasPrefix(line, "%") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, Fence)
}

var cellErrors = []string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}

// StartsWithCellError recognises what a spreadsheet shows in place of a value.
func StartsWithCellError(line string) bool {
	return slices.ContainsFunc(cellErrors, func(name string) bool { return strings.HasPrefix(line, name) })
}
