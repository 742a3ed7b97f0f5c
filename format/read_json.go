package format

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
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// storedEntry is what convert writes as JSON.
type storedEntry struct {
	grid.Document
	Symbols  []string        `json:"symbols,omitempty"`
	Columns  []Column        `json:"columns,omitempty"`
	Schedule *schedule.Names `json:"schedule,omitempty"`
}

// jsonObject is one object of the input, with its keys as fieldName spells them.
type jsonObject struct {
	text   []byte
	fields map[string]json.RawMessage
	line   int
	depth  int
}

// objectFormats has a row for each kind of JSON object. Each reads the object
// and returns true, if it is of its kind.
func objectFormats() []func(*reader, jsonObject) bool {
	return []func(*reader, jsonObject) bool{
		(*reader).readStored,
		(*reader).readMade,
		(*reader).readFPuzzles,
		(*reader).readGrid,
	}
}

var jsonPattern = lazyPattern(`^\[?\s*\{\s*("\w[^"]*"\s*:|$)`)

// startsJSON recognises objects. Bare lists are text, as Python's and C's are.
func startsJSON(line string) bool {
	return line == "[" || strings.ContainsAny(line[:min(len(line), 1)], "[{") && jsonPattern().MatchString(line)
}

// readJSON reads one value after another.
func (r *reader) readJSON() {
	if !r.holdsObjects() {
		r.readText()
		return
	}
	r.readJSONLines()
	text := r.lines.rest()
	decoder := json.NewDecoder(text)
	for !r.stopped {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			r.abandon(r.lines.read, fmt.Errorf("the JSON cannot be read: %w", err))
			return
		}
		r.readValue(value, text.lineAt(decoder.InputOffset()-int64(len(value))), 0)
	}
}

// readJSONLines takes objects of one line each, so that a bad one costs no more
// than its line. It stops at a value that may go on over several.
func (r *reader) readJSONLines() {
	for !r.stopped {
		text, ok := r.lines.next()
		if !ok {
			return
		}
		line := bytes.TrimSpace(text)
		if len(line) == 0 || isComment(string(line[:min(len(line), len(fence))])) {
			continue
		}
		var value json.RawMessage
		err := json.Unmarshal(line, &value)
		if err == nil && source.IsText(line) {
			r.readValue(value, r.lines.read, 0)
			continue
		}
		unread := string(text)
		if line[0] != '{' || !strings.HasPrefix(r.lines.lookPast(func(string) bool { return false }), `{"`) || strings.HasSuffix(unread, "[") {
			r.lines.unread(unread)
			return
		}
		r.fail(r.lines.read, fmt.Errorf("the JSON cannot be read: %w", cmp.Or(err, source.ErrNotUTF8)))
	}
}

// holdsObjects looks past lines of bare brackets for a key. It drops leading comments.
func (r *reader) holdsObjects() bool {
	braces := false
	first := r.lines.lookPast(func(line string) bool {
		braces = braces || !isComment(line) && strings.Contains(line, "{")
		return isComment(line) || strings.Trim(line, "[{ \t") == ""
	})
	if !braces || !strings.HasPrefix(strings.TrimLeft(first, "[{ \t"), `"`) || !strings.Contains(first, ":") {
		return false
	}
	for {
		if line, _ := r.lines.next(); !isComment(string(line)) && len(bytes.TrimSpace(line)) > 0 {
			r.lines.unread(string(line))
			return true
		}
	}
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
		for entry, err := range r.within(textOf(value), line) {
			if err == nil && value[0] == '"' {
				r.follow(&entry, line)
			}
			if r.emit(entry, err); r.stopped {
				return
			}
		}
		if r.index == before {
			r.emit(Entry{}, r.faultf(line, "%s is not a puzzle", quote(textOf(value))))
		}
	}
}

func isListOfObjects(value json.RawMessage) bool {
	return value[0] == '[' && bytes.TrimSpace(value[1:])[0] == '{'
}

// textOf unquotes a string, and leaves any other value as it is.
func textOf(value json.RawMessage) string {
	var text string
	if len(value) == 0 || value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func (r *reader) readObject(o jsonObject) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(o.text, &fields) // the text is a valid object
	o.fields = make(map[string]json.RawMessage, len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key := fieldName(name)
		if _, taken := o.fields[key]; taken {
			key = name
		}
		o.fields[key] = fields[name]
	}
	for _, read := range objectFormats() {
		if read(r, o) {
			return
		}
	}
	r.emit(Entry{}, r.faultf(o.line, `this object holds no puzzle: put it under the key "puzzle"`))
}

func (o jsonObject) lineOf(value json.RawMessage) int {
	return o.line + bytes.Count(o.text[:max(bytes.Index(o.text, value), 0)], []byte("\n"))
}

func (r *reader) readStored(o jsonObject) bool {
	if textOf(o.fields["format"]) != grid.DocumentFormat {
		return false
	}
	r.emit(r.storedEntry(o))
	return true
}

func (r *reader) storedEntry(o jsonObject) (Entry, error) {
	var stored storedEntry
	if err := grid.DecodeDocument(o.text, &stored); err != nil {
		return Entry{}, r.fault(o.line, err)
	}
	if r.Box != nil {
		stored.Box = r.Box.String()
	}
	puzzle, err := stored.Puzzle(r.source(o.line))
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Puzzle: puzzle, Symbols: stored.Symbols, Solution: stored.Solution, Columns: stored.Columns, Schedule: stored.Schedule}
	if err := entry.Schedule.ValidateFor(puzzle.Shape); err != nil {
		return Entry{}, r.fault(o.line, err)
	}
	if r.chosen != nil {
		entry.Symbols = r.chosen.symbols
	}
	if entry.Symbols != nil {
		symbols, err := parseAlphabet(strings.Join(entry.Symbols, ",") + ",")
		if err != nil || !slices.Equal(symbols.symbols, entry.Symbols) || len(entry.Symbols) != puzzle.Values {
			return Entry{}, r.faultf(o.line, "the puzzle needs %d different symbols, with no spaces or separators in them", puzzle.Values)
		}
	}
	if entry.Solution != nil {
		claimed := grid.Puzzle{Shape: puzzle.Shape, Givens: entry.Solution, Source: puzzle.Source}
		err = claimed.Validate()
	}
	return entry, err
}

// mayHoldGrid leaves out numbers, short strings and short lists, such as a count of clues.
func mayHoldGrid(value json.RawMessage) bool {
	return len(value) >= shortestLine && (value[0] != '"' || holdsPuzzle(textOf(value)) || strings.Count(textOf(value), "\n") >= widestStray) ||
		bytes.HasPrefix(value, []byte("[["))
}

// gridKey returns the key of an object's puzzle: a usual name, or else that of
// its only large value. An answer, as solve writes it, stands for its solution.
func (o jsonObject) gridKey() (key string, found bool) {
	holdsGrid := func(key string) bool { return mayHoldGrid(o.fields[key]) }
	if at := slices.IndexFunc(puzzleNames, holdsGrid); at >= 0 {
		return puzzleNames[at], true
	}
	others := slices.DeleteFunc(slices.Collect(maps.Keys(o.fields)), func(key string) bool {
		return !holdsGrid(key) || slices.Contains(solutionNames, key)
	})
	if len(others) == 1 && (o.fields["status"] == nil || o.fields["solution"] == nil) {
		return others[0], true
	}
	if at := slices.IndexFunc(solutionNames, holdsGrid); at >= 0 && (len(others) == 0 || o.fields["status"] != nil) {
		return solutionNames[at], true
	}
	return "", false
}

// readGrid reads an object from any program that keeps a grid under some key.
func (r *reader) readGrid(o jsonObject) bool {
	key, found := o.gridKey()
	if !found {
		return false
	}
	outer, yield := r.header, r.yield
	defer func() { r.header, r.yield = outer, yield }()
	if err := o.setHeader(&r.header); err != nil {
		r.fail(o.line, err)
		return true
	}
	if claim := o.fields[solutionNames[0]]; claim != nil && key != solutionNames[0] {
		r.yield = func(entry Entry, err error) bool {
			if err == nil && entry.Solution == nil {
				entry.Solution = entry.solutionIn(textOf(claim))
			}
			return yield(entry, err)
		}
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
		text := textOf(value)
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

// readMade reads back an answer that holds a new puzzle, with its shape and rules.
func (r *reader) readMade(o jsonObject) bool {
	document := o.fields[documentKey]
	if o.fields["status"] == nil || document == nil {
		return false
	}
	r.emit(r.storedEntry(jsonObject{text: document, line: o.line}))
	return true
}
