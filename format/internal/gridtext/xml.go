package gridtext

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
)

// StartsXML recognises the first line of an XML file.
func StartsXML(line string) bool {
	return strings.HasPrefix(line, "<?xml") || strings.HasPrefix(line, "<opensudoku")
}

// XML reads the games of an OpenSudoku file.
func XML(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, anyLayout, (*reader).readXML)
}

func (r *reader) readXML() {
	text := r.lines.Rest()
	decoder := xml.NewDecoder(text)
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for depth := 0; !r.stopped; {
		line := text.LineAt(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			r.abandon(r.lines.Number, fmt.Errorf("the XML cannot be read: %w", err))
		}
		switch element := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if depth++; depth > maxDepth {
				r.abandon(line, errDepth)
			} else if element.Name.Local == "game" {
				r.emit(r.game(element, line))
			}
		}
	}
}

func (r *reader) game(element xml.StartElement, line int) (variant.File, error) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "data" {
			entry, err := r.single(attribute.Value, line)
			if err == nil {
				r.follow(&entry, line)
			}
			return entry, err
		}
	}
	return variant.File{}, r.faultf(line, "this game has no data")
}
