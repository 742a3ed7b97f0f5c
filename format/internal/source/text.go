package source

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridsat/gridsat/grid"
)

// ErrNotUTF8 is the fault of a line that fails [IsText].
var ErrNotUTF8 = grid.OptionErrorf("this is not UTF-8 text: name its encoding with %v, such as windows-1252, gbk or utf-16le", charsetOption)

var charsetOption = grid.Option{Name: "charset"}

// Decode decodes r from the charset, or as its byte-order mark says. With
// neither, bytes pass unchanged, and the caller checks them with [IsText].
func Decode(r io.Reader, charset string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if charset != "" {
		encoding, err := htmlindex.Get(charset)
		if err != nil {
			return nil, grid.OptionErrorf("%v %q is not known: try windows-1252, gbk, shift_jis or utf-16le", charsetOption, charset)
		}
		decoder = encoding.NewDecoder()
	}
	return transform.NewReader(r, unicode.BOMOverride(decoder)), nil
}

// IsText reports whether the bytes are UTF-8 text. Text has no NULs.
func IsText(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

// ReadAll decodes a whole file of at most limit bytes. Its errors are
// [*grid.InputError]s.
func ReadAll(r io.Reader, file, charset string, limit int) ([]byte, error) {
	fault := func(line int, err error) error {
		return &grid.InputError{Source: grid.Source{File: file, Line: line}, Err: err}
	}
	decoded, err := Decode(r, charset)
	if err != nil {
		return nil, fault(0, err)
	}
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err != nil {
		return nil, fault(0, err)
	}
	if len(text) > limit {
		return nil, fault(0, fmt.Errorf("the file is past the limit of %d MiB", limit>>20))
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !IsText(line) {
			return nil, fault(number, ErrNotUTF8)
		}
	}
	return text, nil
}
