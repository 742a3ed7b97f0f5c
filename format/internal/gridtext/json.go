package gridtext

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/internal/spelling"
)

// jsonObject is one object of the input, with its keys as fieldName spells them.
type jsonObject struct {
	text   []byte
	fields map[string]json.RawMessage
	// names has each key as it was written.
	names map[string]string
	line  int
	depth int
}

var jsonPattern = spelling.Pattern(`^\[?\s*\{\s*("\w[^"]*"\s*:|$)`)

// StartsJSON recognises objects. Bare lists are text, as Python's and C's are.
func StartsJSON(line string) bool {
	return line == "[" || strings.ContainsAny(line[:min(len(line), 1)], "[{") && jsonPattern().MatchString(line)
}

// JSON reads one value after another.
func JSON(lines *source.Lines, o Options) Puzzles {
	return reading(lines, o, anyLayout, (*reader).readJSON)
}

func (r *reader) readJSON() {
	if !r.holdsObjects() {
		r.readText()
		return
	}
	r.readJSONLines()
	text := r.lines.Rest()
	decoder := json.NewDecoder(text)
	for !r.stopped {
		if r.beside.loose == nil {
			r.release() // the decoder may wait long for its next value
		}
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			r.abandon(r.lines.Number, fmt.Errorf("the JSON cannot be read: %w", err))
			return
		}
		r.readValue(value, text.LineAt(decoder.InputOffset()-int64(len(value))), 0)
	}
}

// readJSONLines takes objects of one line each, so that a bad one costs no more
// than its line. It stops at a value that may go on over several.
func (r *reader) readJSONLines() {
	for !r.stopped {
		text, ok := r.nextLine()
		if !ok {
			return
		}
		line := bytes.TrimSpace(text)
		if len(line) == 0 {
			continue
		}
		if source.IsComment(string(line[:min(len(line), len(source.Fence))])) {
			r.takeAside(string(line), r.lines.Number)
			continue
		}
		var value json.RawMessage
		err := json.Unmarshal(line, &value)
		if err == nil && source.IsText(line) {
			r.readValue(value, r.lines.Number, 0)
			continue
		}
		// The line is a bad object, and not the start of a long one, if another object follows it.
		unread := string(text)
		mayBeWhole := line[0] == '{' && !strings.HasSuffix(unread, "[")
		if !mayBeWhole || !strings.HasPrefix(r.lines.LookPast(func(string) bool { return false }), `{"`) {
			r.lines.Unread(unread)
			return
		}
		r.fail(r.lines.Number, fmt.Errorf("the JSON cannot be read: %w", cmp.Or(err, source.ErrNotUTF8)))
	}
}

// holdsObjects looks past lines of bare brackets for a key.
func (r *reader) holdsObjects() bool {
	braces := false
	first := r.lines.LookPast(func(line string) bool {
		braces = braces || !source.IsComment(line) && strings.Contains(line, "{")
		return source.IsComment(line) || strings.Trim(line, "[{ \t") == ""
	})
	return braces && strings.HasPrefix(strings.TrimLeft(first, "[{ \t"), `"`) && strings.Contains(first, ":")
}

func (r *reader) readValue(value json.RawMessage, line, depth int) {
	switch {
	case depth > maxDepth:
		r.fail(line, errDepth)
	case len(value) > maxJSONParts && count(string(value), func(c rune) bool { return c == '[' || c == '{' || c == ':' }) > maxJSONParts:
		r.fail(line, errJSONParts)
	case value[0] == '{':
		r.readObject(jsonObject{text: value, line: line, depth: depth})
	case isListOfObjects(value):
		decoder := json.NewDecoder(bytes.NewReader(value))
		_, _ = decoder.Token() // the value is valid, and this is its bracket
		for counted := 0; decoder.More() && !r.stopped; {
			var element json.RawMessage
			_ = decoder.Decode(&element)
			start := int(decoder.InputOffset()) - len(element)
			line, counted = line+bytes.Count(value[counted:start], []byte("\n")), start
			r.readValue(element, line, depth+1)
		}
	default:
		before := r.index
		for entry, err := range r.within(variant.TextOf(value), line) {
			if err == nil && value[0] == '"' {
				err = r.follow(&entry, line)
			}
			if err == nil && entry.Puzzle.Notes.Solution == nil {
				entry.Puzzle.Notes.Solution = solutionIn(&entry, r.claimed)
			}
			if r.hold(entry, err); r.stopped {
				return
			}
		}
		if r.index == before {
			r.emit(variant.Entry{}, r.faultf(line, "%s is not a puzzle", quote(variant.TextOf(value))))
		}
	}
}

func isListOfObjects(value json.RawMessage) bool {
	return value[0] == '[' && bytes.TrimSpace(value[1:])[0] == '{'
}

func (r *reader) readObject(o jsonObject) {
	if piece := r.piece(string(o.text)); piece != nil {
		r.emit(piece.Read(string(o.text), r.source(o.line)))
		return
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(o.text, &fields) // the text is a valid object
	o.fields = make(map[string]json.RawMessage, len(fields))
	o.names = make(map[string]string, len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key := fieldName(name)
		if _, taken := o.fields[key]; taken {
			key = name
		}
		o.fields[key], o.names[key] = fields[name], name
	}
	if r.readGrid(o) {
		return
	}
	for _, part := range r.partsOf(o) {
		if part.BearsOnRules() && part.Matters() {
			r.emit(variant.Entry{}, r.faultf(o.line, "this object has %v and no grid that can be read: state the puzzle in a puzzle file (YAML)", part))
			return
		}
	}
	r.emit(variant.Entry{}, r.faultf(o.line, `this object holds no puzzle: put it under the key "puzzle"`))
}

func (o jsonObject) label(key string) variant.Label { return variant.NewLabel("key", o.names[key]) }

// partsOf lists the keys of an object, but for those that are in use.
func (r *reader) partsOf(o jsonObject, used ...string) (parts []variant.Part) {
	for _, key := range slices.Sorted(maps.Keys(o.fields)) {
		if slices.Contains(used, key) {
			continue
		}
		if label, value := o.label(key), variant.TextOf(o.fields[key]); !label.IsHarmless(value) {
			parts = append(parts, r.part(label, value, o.line))
		}
	}
	return parts
}

func (o jsonObject) lineOf(value json.RawMessage) int {
	return o.line + bytes.Count(o.text[:max(bytes.Index(o.text, value), 0)], []byte("\n"))
}

// pieceNames are the keys under which collections keep a link or the like.
var pieceNames = []string{"puzzle", "link", "input"}

// mayHoldGrid leaves out numbers, short strings and short lists, such as a count of clues.
func mayHoldGrid(value json.RawMessage) bool {
	if len(value) < shortestLine {
		return bytes.HasPrefix(value, []byte("[["))
	}
	if value[0] != '"' {
		return true
	}
	text := variant.TextOf(value)
	return holdsPuzzle(text) || strings.Count(text, "\n") >= widestStray
}

// gridKey returns the key of an object's puzzle: a usual name, or else that of
// its only large value. An answer, as solve writes it, stands for its solution.
func (r *reader) gridKey(o jsonObject) (key string, found bool) {
	holdsGrid := func(key string) bool { return mayHoldGrid(o.fields[key]) }
	if at := slices.IndexFunc(puzzleNames, holdsGrid); at >= 0 {
		return puzzleNames[at], true
	}
	holdsPiece := func(key string) bool { return holdsGrid(key) || r.piece(variant.TextOf(o.fields[key])) != nil }
	if at := slices.IndexFunc(pieceNames, holdsPiece); at >= 0 {
		return pieceNames[at], true
	}
	others := slices.DeleteFunc(slices.Collect(maps.Keys(o.fields)), func(key string) bool {
		return !holdsGrid(key) || slices.Contains(solutionNames, key) || o.label(key).BearsOnRules()
	})
	if len(others) > 1 {
		others = slices.DeleteFunc(others, func(key string) bool { return o.label(key).IsHarmless(string(o.fields[key])) })
	}
	hasStatus := o.fields["status"] != nil
	if isAnswer := hasStatus && o.fields["solution"] != nil; len(others) == 1 && !isAnswer {
		return others[0], true
	}
	if at := slices.IndexFunc(solutionNames, holdsGrid); at >= 0 && (len(others) == 0 || hasStatus) {
		return solutionNames[at], true
	}
	return "", false
}

// readGrid reads an object from any program that keeps a grid under some key.
func (r *reader) readGrid(o jsonObject) bool {
	key, found := r.gridKey(o)
	if !found {
		return false
	}
	r.placeLoose() // a comment above holds past this object, and its own keys do not
	outer, standing, claimed := r.header, r.beside.standing, r.claimed
	defer func() { r.header, r.beside.standing, r.claimed = outer, standing, claimed }()
	used := []string{key, "box", "symbols"}
	if key == "puzzles" {
		used = append(used, "size") // it may count them
	}
	if isAnswer := o.fields["status"] != nil && key == solutionNames[0]; !isAnswer {
		r.beside.standing = slices.Concat(standing, r.partsOf(o, used...))
	}
	if err := o.setHeader(&r.header); err != nil {
		r.fail(o.line, err)
		return true
	}
	if claim := o.fields[solutionNames[0]]; claim != nil && key != solutionNames[0] {
		r.claimed = variant.TextOf(claim)
	}
	value := o.fields[key]
	r.readValue(value, o.lineOf(value), o.depth+1)
	return true
}

// setHeader takes the box and symbols that an object names.
func (o jsonObject) setHeader(h *header) error {
	for _, name := range []string{"box", "symbols"} {
		value := o.fields[name]
		if value == nil || string(value) == "null" {
			continue
		}
		text := variant.TextOf(value)
		if value[0] == '[' {
			text = strings.Join(splitWords(text, isSeparator), map[string]string{"box": "x", "symbols": ","}[name])
		} else if name == "box" && all(text, isDigit) {
			text += "x" + text
		}
		if err := h.set(name, text); err != nil {
			return err
		}
	}
	return nil
}
