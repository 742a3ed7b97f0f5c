package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func startsXML(line string) bool {
	return strings.HasPrefix(line, "<?xml") || strings.HasPrefix(line, "<opensudoku")
}

// readXML reads the games of an OpenSudoku file.
func (r *reader) readXML() {
	text := r.lines.rest()
	decoder := xml.NewDecoder(text)
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for depth := 0; !r.stopped; {
		line := text.lineAt(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			r.abandon(r.lines.read, fmt.Errorf("the XML cannot be read: %w", err))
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

func (r *reader) game(element xml.StartElement, line int) (Entry, error) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "data" {
			entry, err := r.single(attribute.Value, line)
			if err == nil {
				r.follow(&entry, line)
			}
			return entry, err
		}
	}
	return Entry{}, r.faultf(line, "this game has no data")
}
