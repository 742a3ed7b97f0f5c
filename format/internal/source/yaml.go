package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// The limits of one YAML document, with its aliases written out. The parser takes
// some 200 bytes for each value.
const (
	maxYAMLValues = 1 << 20
	maxYAMLText   = 32 << 20
)

// YAML walks one document. It keeps the first fault and returns zero values after
// it, so that its callers need not check each step. A nil node is a key that was
// left out. Scalars are taken as they are written, so NO and 09:00 stay names.
type YAML struct {
	// Root holds no aliases: each has been replaced by what it stands for.
	Root *yaml.Node
	// Keyword brings the spellings of a key to one. The default is [spelling.Fold].
	Keyword func(string) string

	ctx  context.Context
	file string
	err  error
}

// Fields holds the values of a mapping, by key.
type Fields map[string]*yaml.Node

// Documents yields each document of a text that is not empty. An error ends it.
func Documents(ctx context.Context, text []byte, file string) iter.Seq2[*YAML, error] {
	return func(yield func(*YAML, error) bool) {
		text := withPlainSpaces(Unfence(text))
		if line := crowdedLine(text); line > 0 {
			yield(nil, &grid.InputError{Source: grid.Source{File: file, Line: line}, Err: errManyValues})
			return
		}
		decoder := yaml.NewDecoder(Until(ctx, bytes.NewReader(text)))
		for {
			var document yaml.Node
			err := decoder.Decode(&document)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(nil, cmp.Or(ctx.Err(), syntaxError(file, err)))
				return
			}
			y := &YAML{Root: document.Content[0], Keyword: spelling.Fold, ctx: ctx, file: file}
			y.expand(y.Root, map[*yaml.Node]extent{})
			if y.err != nil {
				yield(nil, y.err)
				return
			}
			if !IsNull(y.Root) && !yield(y, nil) {
				return
			}
		}
	}
}

// pastedSpace matches a non-breaking space where YAML needs a plain one.
var pastedSpace = spelling.Pattern(`(?m)(^|^ *-|(^|\{|^ *- )[\w-]+:)\x{a0}|^ [ \x{a0}]*\x{a0} ?- `)

// withPlainSpaces mends YAML that was pasted from a web page.
func withPlainSpaces(text []byte) []byte {
	const space = "\u00a0"
	if !bytes.Contains(text, []byte(space)) || !pastedSpace().Match(text) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(space), []byte(" "))
}

var errManyValues = fmt.Errorf("the document is past the limit of %d values", maxYAMLValues)

// crowdedLine returns the line at which a document passes the limit, or 0. It counts
// the marks that start a value, so that the parser need not build the tree first.
func crowdedLine(text []byte) int {
	number, values := 0, 0
	for line := range bytes.Lines(text) {
		number++
		if bytes.HasPrefix(line, []byte("---")) {
			values = 0
		}
		for _, mark := range []string{",", ":", "[", "{", "?", "- ", "-\t", "-\r", "-\n"} {
			values += bytes.Count(line, []byte(mark))
		}
		if values > maxYAMLValues {
			return number
		}
	}
	return 0
}

var yamlFault = spelling.Pattern(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func syntaxError(file string, err error) error {
	match := yamlFault().FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1])
	cause := fmt.Errorf("this is not valid YAML (%s): check the brackets, and indent with spaces", match[2])
	return &grid.InputError{Source: grid.Source{File: file, Line: line}, Err: cause}
}

// extent is the size of a node with its aliases written out.
type extent struct{ values, text int }

// expand replaces the aliases under a node, and measures the result. anchors has
// the anchored nodes that have ended.
func (y *YAML) expand(node *yaml.Node, anchors map[*yaml.Node]extent) extent {
	if node.Kind == yaml.AliasNode {
		size, ended := anchors[node.Alias]
		if !ended {
			y.Fail(node, "*%.40s must stand after the value that it names, and in the same document", node.Value)
		}
		line := node.Line
		*node = *node.Alias
		node.Line = line
		return size
	}
	size := extent{1, len(node.Value)}
	for _, child := range node.Content {
		part := y.expand(child, anchors)
		size = extent{size.values + part.values, size.text + part.text}
		// A key and its value count as one towards the limit.
		if size.values > 2*maxYAMLValues || size.text > maxYAMLText {
			y.Fail(child, "with its aliases written out, the document is past the limit of %d values or %d MiB", maxYAMLValues, maxYAMLText>>20)
		}
		if y.err != nil {
			return extent{}
		}
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size
}

// Err returns the first fault, or the context's error once that has ended.
func (y *YAML) Err() error {
	if y.err == nil {
		y.err = y.ctx.Err()
	}
	return y.err
}

// Source is the place of a node.
func (y *YAML) Source(node *yaml.Node) grid.Source {
	return grid.Source{File: y.file, Line: node.Line}
}

// Check records an error, if there is one. It gets the node's place unless it has its own.
func (y *YAML) Check(node *yaml.Node, err error) {
	if err == nil || y.Err() != nil {
		return
	}
	y.err = err
	if _, placed := errors.AsType[*grid.InputError](err); !placed {
		y.err = &grid.InputError{Source: y.Source(node), Err: err}
	}
}

// Fail records a fault at a node.
func (y *YAML) Fail(node *yaml.Node, layout string, args ...any) {
	y.Check(node, fmt.Errorf(layout, args...))
}

// Is reports whether there is a node to read. One of another kind is a fault.
func (y *YAML) Is(node *yaml.Node, kind yaml.Kind, wanted string) bool {
	if node == nil || y.Err() != nil {
		return false
	}
	if node.Kind != kind {
		y.Fail(node, "expected %s here", wanted)
	}
	return node.Kind == kind
}

// IsNull reports a value that was left out or left empty. Null and NULL may be names.
func IsNull(node *yaml.Node) bool {
	return node == nil || node.Tag == "!!null" && node.Value != "Null" && node.Value != "NULL"
}

// Mapping returns the entries of a node. Given known keys, it spells each key as
// they do and refuses any other, which the message calls a noun.
func (y *YAML) Mapping(node *yaml.Node, noun string, known ...string) Fields {
	fields := Fields{}
	if IsNull(node) || !y.Is(node, yaml.MappingNode, "keys, each with a colon and a space after it,") {
		return fields
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := y.Text(pair[0])
		if known != nil {
			key = y.knownKey(pair[0], noun, known)
		}
		if fields[key] != nil {
			y.Fail(pair[0], "%.40q is given twice", key)
		}
		if y.err != nil {
			break
		}
		fields[key] = pair[1]
	}
	return fields
}

func (y *YAML) knownKey(node *yaml.Node, noun string, known []string) string {
	if slices.Contains(known, node.Value) {
		return node.Value
	}
	word := y.Keyword(node.Value)
	place := slices.IndexFunc(known, func(key string) bool { return y.Keyword(key) == word })
	switch {
	case place >= 0:
		return known[place]
	case strings.Contains(node.Value, ":"):
		y.Fail(node, "unknown %s %.40q: put a space after the colon", noun, node.Value)
	default:
		y.Check(node, spelling.Unknown(noun, node.Value, known))
	}
	return ""
}

// Apart refuses a mapping that has both keys.
func (y *YAML) Apart(fields Fields, one, other string) {
	if fields[one] != nil && fields[other] != nil {
		y.Fail(fields[other], "give either %s or %s, not both", one, other)
	}
}

// List returns the items of a list, or the one item that stands in its place.
func (y *YAML) List(node *yaml.Node) []*yaml.Node {
	switch {
	case IsNull(node) || y.Err() != nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	}
	return []*yaml.Node{node}
}

// Text reads a scalar. A null is "".
func (y *YAML) Text(node *yaml.Node) string {
	if IsNull(node) || !y.Is(node, yaml.ScalarNode, "text, in quotes if it has a colon or brackets,") {
		return ""
	}
	return node.Value
}

// Flag reads true or false.
func (y *YAML) Flag(node *yaml.Node) (on bool) {
	if y.Is(node, yaml.ScalarNode, "true or false") && node.Decode(&on) != nil {
		y.Fail(node, "expected true or false, not %.20q", node.Value)
	}
	return on
}

// Number reads a whole number.
func (y *YAML) Number(node *yaml.Node) int {
	if !y.Is(node, yaml.ScalarNode, "a number") {
		return 0
	}
	return y.ParseNumber(node, node.Value)
}

// ParseNumber reads a whole number that is part of a node's text.
func (y *YAML) ParseNumber(node *yaml.Node, text string) int {
	number, err := strconv.Atoi(text)
	if err != nil {
		y.Fail(node, "expected a whole number, not %.20q", text)
	}
	return number
}
