package gridtext

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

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
	var open []string
	for !r.stopped {
		line := text.LineAt(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			r.abandon(r.lines.Number, fmt.Errorf("the XML cannot be read: %w", err))
		}
		switch token := token.(type) {
		case xml.StartElement:
			r.readElement(decoder, token, &open, line)
		case xml.CharData:
			if content := strings.TrimSpace(string(token)); content != "" && len(open) > 0 {
				r.noteXML(r.part(variant.NewLabel("element", open[len(open)-1]), content, line), open)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}

const gameElement = "game"

// readElement reads a game, or notes what another element says. It adds the element to
// those that are open, unless it has read up to its end.
func (r *reader) readElement(decoder *xml.Decoder, element xml.StartElement, open *[]string, line int) {
	name := element.Name.Local
	switch label, foreign := variant.NewLabel("element", name), variant.WhatIs("<"+name); {
	case len(*open) == maxDepth:
		r.abandon(line, errDepth)
	case foreign != nil && r.index == 0:
		r.abandon(line, foreign)
	case name == gameElement:
		r.hold(r.game(element, line))
	case label.BearsOnRules():
		var text string
		if err := decoder.DecodeElement(&text, &element); err == nil {
			r.noteXML(r.part(label, cmp.Or(strings.TrimSpace(text), variant.Below), line), *open)
			return
		}
	default:
		var values []string
		for _, attribute := range element.Attr {
			r.noteXML(r.part(variant.NewLabel("attribute", attribute.Name.Local), attribute.Value, line), *open)
			values = append(values, attribute.Value)
		}
		if joined := strings.Join(values, " "); len(values) > 1 && !strings.ContainsFunc(joined, unicode.IsLetter) {
			r.noteXML(r.part(label, joined, line), *open) // together they may be cells
		}
	}
	*open = append(*open, name)
}

// noteXML gives a part to the game that it is in, or else to those that follow.
func (r *reader) noteXML(part variant.Part, open []string) {
	switch held := &r.beside.held; {
	case slices.Contains(open, gameElement):
		if len(held.Beside) < maxParts && (part.BearsOnRules() || part.Matters()) {
			held.Beside = append(held.Beside, part)
		}
	case part.Place == "element" && part.BearsOnRules():
		r.note(part.Label, part.Value, part.Source.Line, false)
	case part.Matters():
		r.note(part.Label, part.Value, part.Source.Line, true)
	}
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
