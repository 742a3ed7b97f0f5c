package variant

import (
	"errors"
	"fmt"
	"math/bits"
	"net/url"
	"strings"
	"unicode/utf16"
)

// lz-string is LZW over UTF-16 code units, with a dictionary that starts empty.
// Each character of a payload gives six bits, highest first, and integers are
// assembled from those lowest bit first.
const (
	lzAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	lzCharBits = 6
)

// The reserved codes, and the first entry of the dictionary.
const (
	lzByte = iota
	lzUnit
	lzEnd
	lzFirstEntry
)

var errDamagedLink = errors.New("the link is damaged or cut short: copy all of it again")

type bitReader struct {
	text     string
	position int
	failed   bool
}

func (r *bitReader) read(width int) (value int) {
	for i := range width {
		sextet := -1
		if index := r.position / lzCharBits; index < len(r.text) {
			sextet = strings.IndexByte(lzAlphabet, r.text[index])
		}
		r.failed = r.failed || sextet < 0
		value |= sextet >> (lzCharBits - 1 - r.position%lzCharBits) & 1 << i
		r.position++
	}
	return value
}

// decompress keeps each entry as a span of the output, so that its memory is
// bounded by that of the output.
func decompress(payload string) (string, error) {
	type span struct{ start, end int }
	var out []uint16
	var previous span
	reader, entries := bitReader{text: payload}, make([]span, lzFirstEntry)
	for {
		code, start := reader.read(bits.Len(uint(len(entries)))), len(out)
		switch {
		case reader.failed || code > len(entries) || start == 0 && code > lzEnd:
			return "", errDamagedLink
		case code == lzEnd:
			return string(utf16.Decode(out)), nil
		case code < lzEnd:
			out, entries = append(out, uint16(reader.read(8<<code))), append(entries, span{start, start + 1})
		case code == len(entries):
			out = append(append(out, out[previous.start:previous.end]...), out[previous.start])
		default:
			out = append(out, out[entries[code].start:entries[code].end]...)
		}
		if len(out) > MaxBytes {
			return "", fmt.Errorf("the link unpacks to more than the limit of %d MiB", MaxBytes>>20)
		}
		if start > 0 {
			entries = append(entries, span{previous.start, start + 1})
		}
		previous = span{start, len(out)}
	}
}

type bitWriter struct {
	sextets []byte
	count   int
}

func (w *bitWriter) write(value, width int) {
	for i := range width {
		if w.count%lzCharBits == 0 {
			w.sextets = append(w.sextets, 0)
		}
		w.sextets[len(w.sextets)-1] |= byte(value >> i & 1 << (lzCharBits - 1 - w.count%lzCharBits))
		w.count++
	}
}

func compress(text string) string {
	// An entry is an earlier entry, or 0 for none, and one more unit.
	type entry struct {
		prefix int
		unit   uint16
	}
	var out bitWriter
	units, codes := utf16.Encode([]rune(text)), map[entry]int{}
	// next is the decoder's first unused entry, which sets the width of a code.
	next, previous := lzFirstEntry, 0
	for len(units) > 0 {
		unit, width := units[0], bits.Len(uint(next))
		code, known := codes[entry{0, unit}]
		if !known {
			flag := min(int(unit>>8), lzUnit)
			out.write(flag, width)
			out.write(int(unit), 8<<flag)
			code, codes[entry{0, unit}], next = next, next, next+1
		}
		if previous != 0 {
			codes[entry{previous, unit}], next = next, next+1
		}
		for units = units[1:]; known && len(units) > 0 && codes[entry{code, units[0]}] != 0; units = units[1:] {
			code = codes[entry{code, units[0]}]
		}
		if known {
			out.write(code, width)
		}
		previous = code
	}
	out.write(lzEnd, bits.Len(uint(next)))
	out.write(0, lzCharBits) // readers in use look one character ahead
	for i, sextet := range out.sextets {
		out.sextets[i] = lzAlphabet[sextet]
	}
	return string(out.sextets) + strings.Repeat("=", -len(out.sextets)&3)
}

// unpack returns the text inside the payload of a link, in either of lz-string's alphabets.
func unpack(payload string) (string, error) {
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return "", errDamagedLink
	}
	return decompress(strings.NewReplacer(" ", "+", "-", "/").Replace(payload))
}
