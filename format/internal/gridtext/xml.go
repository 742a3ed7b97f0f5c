package gridtext

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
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
			depth++
			if depth > maxDepth {
				r.abandon(line, errDepth)
			} else if r.readElement(decoder, element, line) {
				depth--
			}
		}
	}
}

// readElement reads a game, or notes what another element says about the rules. It
// reports whether it has read up to the element's end.
func (r *reader) readElement(decoder *xml.Decoder, element xml.StartElement, line int) bool {
	name := element.Name.Local
	switch label, foreign := variant.NewLabel("element", name), variant.WhatIs("<"+name); {
	case foreign != nil && r.index == 0:
		r.abandon(line, foreign)
	case name == "game":
		r.hold(r.game(element, line))
	case label.BearsOnRules():
		var text string
		err := decoder.DecodeElement(&text, &element)
		r.note(label, cmp.Or(strings.TrimSpace(text), variant.Below), line, false)
		return err == nil
	case slices.Contains([]string{"name", "description", "comment"}, name):
		var text string
		err := decoder.DecodeElement(&text, &element)
		if variant.MentionsRule(text) {
			r.note(variant.Caption(name), strings.TrimSpace(text), line, true)
		} else if name == "description" {
			r.skipText(strings.TrimSpace(text), line)
		}
		return err == nil
	default:
		for _, attribute := range element.Attr {
			if label := variant.NewLabel("attribute", attribute.Name.Local); r.part(label, attribute.Value, line).Matters() {
				r.note(label, attribute.Value, line, true)
			}
		}
	}
	return false
}

func (r *reader) game(element xml.StartElement, line int) (variant.Entry, error) {
	at := slices.IndexFunc(element.Attr, func(attribute xml.Attr) bool { return attribute.Name.Local == "data" })
	if at < 0 {
		return variant.Entry{}, r.faultf(line, "this game has no data")
	}
	entry, err := r.single(element.Attr[at].Value, line)
	if err != nil {
		return entry, err
	}
	for _, attribute := range slices.Delete(element.Attr, at, at+1) {
		entry.Beside = append(entry.Beside, r.part(variant.NewLabel("attribute", attribute.Name.Local), attribute.Value, line))
	}
	return entry, r.follow(&entry, line)
}
