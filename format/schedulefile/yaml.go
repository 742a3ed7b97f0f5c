package schedulefile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

const (
	// maxYAMLBytes holds 20,000 rows in place. Its tree can take 100 times that.
	maxYAMLBytes = 1 << 20
	// maxYAMLValues stops aliases from multiplying a small file.
	maxYAMLValues = 1 << 20
)

var yamlStart = regexp.MustCompile(`(?im)\A\s*\{|^ *["']?(stations|periods|profits|costs)["']? *:`)

func (doc *document) isYAML() bool {
	switch strings.ToLower(filepath.Ext(doc.file)) {
	case ".yaml", ".yml", ".json":
		return true
	case ".csv", ".tsv":
		return false
	}
	return yamlStart.Match(doc.text[:min(len(doc.text), maxYAMLBytes)])
}

// yamlReader walks the tree of one file. Every scalar is taken as it is written,
// so that NO and 09:00 stay names.
type yamlReader struct {
	*draft
	values int
}

var yamlFault = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

func (d *draft) readYAML(text []byte) error {
	if len(text) > maxYAMLBytes {
		return fault(d.Source, "the file is past the limit of %d MiB for YAML: move the profits to a CSV file", maxYAMLBytes>>20)
	}
	y := &yamlReader{draft: d}
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")))) // as pasted from a web page
	var root, next yaml.Node
	err := decoder.Decode(&root)
	if err == nil {
		err = decoder.Decode(&next)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return y.syntaxFault(err)
	case len(root.Content) == 0:
		return fault(d.Source, "the file is empty")
	case len(next.Content) > 0 && !isNull(next.Content[0]):
		return fault(y.at(&next), "a second document starts here: a file holds one schedule")
	}
	keys := slices.Concat(settingNames, []string{"profits", "costs", "require", "forbid", "frequency"})
	return y.eachKey(root.Content[0], keys, y.readKey)
}

func (y *yamlReader) syntaxFault(err error) error {
	source, cause := y.Source, err.Error()
	if parts := yamlFault.FindStringSubmatch(cause); parts != nil {
		source.Line, _ = strconv.Atoi(parts[1])
		cause = parts[2]
	}
	return fault(source, "this is not valid YAML (%s): check the brackets, and indent with spaces", cause)
}

func (y *yamlReader) at(n *yaml.Node) grid.Source {
	return grid.Source{File: y.Source.File, Line: n.Line}
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Tag == "!!null" && !slices.Contains([]string{"Null", "NULL"}, n.Value)
}

// eachKey visits a mapping, with each key spelt as it is in known.
func (y *yamlReader) eachKey(n *yaml.Node, known []string, visit func(key string, source grid.Source, value *yaml.Node) error) error {
	if n.Kind != yaml.MappingNode {
		return fault(y.at(n), "expected keys with a colon and a space after each, such as %s: ...", known[0])
	}
	var seen []string
	for pair := range slices.Chunk(n.Content, 2) {
		written, source := resolved(pair[0]).Value, y.at(pair[0])
		place := slices.IndexFunc(known, func(key string) bool { return keyword(key) == keyword(written) })
		switch {
		case place < 0 && strings.Contains(written, ":"):
			return fault(source, "unknown key %q: put a space after the colon", written)
		case place < 0:
			return fault(source, "%w", spelling.Unknown("key", written, known))
		case slices.Contains(seen, known[place]):
			return fault(source, "%s is given twice", known[place])
		}
		seen = append(seen, known[place])
		if err := visit(known[place], source, resolved(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

// items is the members of a list, or else the one thing that stands in its place.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	return n.Content
}

// words reads one value or a list of them. A null is "".
func (y *yamlReader) words(n *yaml.Node) ([]string, error) {
	var words []string
	for _, item := range items(n) {
		if y.values++; y.values > maxYAMLValues {
			return nil, fault(y.at(n), "the file's aliases take it past the limit of %d values", maxYAMLValues)
		}
		switch item = resolved(item); {
		case item.Kind != yaml.ScalarNode:
			return nil, fault(y.at(item), "expected a name or a number: put quotes around one with a colon or brackets")
		case isNull(item):
			words = append(words, "")
		default:
			words = append(words, tidy(item.Value))
		}
	}
	return words, nil
}

// filled is words that must all be there.
func (y *yamlReader) filled(key string, n *yaml.Node) ([]string, error) {
	words, err := y.words(n)
	if err == nil && (len(words) == 0 || slices.Contains(words, "")) {
		err = fault(y.at(n), "%s has an empty value: fill it in, or leave the key out", key)
	}
	return words, err
}

func (y *yamlReader) readKey(key string, source grid.Source, value *yaml.Node) error {
	switch {
	case isNull(value):
		return nil
	case key == "costs":
		return cmp.Or(y.setAmounts("cost", source), y.readProfitsKey(value))
	case key == "profits":
		return y.readProfitsKey(value)
	case slices.Contains(settingNames, key):
		words, err := y.filled(key, value)
		if err != nil {
			return err
		}
		y.keys = append(y.keys, key)
		return y.set(key, words, source)
	}
	for _, item := range items(value) {
		rule := schedule.Rule{Kind: schedule.Kind(key), Source: y.at(item)}
		err := y.eachKey(resolved(item), ruleFields, func(field string, source grid.Source, value *yaml.Node) error {
			words, err := y.filled(field, value)
			return cmp.Or(err, setField(&rule, field, words, source))
		})
		if err != nil {
			return err
		}
		y.Rules = append(y.Rules, rule)
	}
	return nil
}

// readProfitsKey takes a path, a block of CSV, rows as lists, or rows with keys.
func (y *yamlReader) readProfitsKey(n *yaml.Node) error {
	switch {
	case n.Kind == yaml.ScalarNode && strings.Contains(strings.TrimSpace(n.Value), "\n"):
		return y.readTables(&document{file: y.Source.File, text: []byte(strings.Repeat("\n", n.Line) + n.Value)})
	case n.Kind == yaml.ScalarNode:
		return y.readProfitsFile(n)
	case len(n.Content) > 0 && resolved(items(n)[0]).Kind == yaml.SequenceNode:
		return y.readLists(n)
	}
	for _, item := range items(n) {
		if err := y.readPrice(item); err != nil {
			return err
		}
	}
	return nil
}

func (y *yamlReader) readProfitsFile(n *yaml.Node) error {
	path := strings.TrimSpace(n.Value)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(y.Source.File), path)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fault(y.at(n), "%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return fault(y.at(n), "%w", err)
	}
	defer file.Close()
	doc, err := load(file, path, y.options.Charset)
	if err != nil {
		return err
	}
	return y.readTables(doc)
}

func (y *yamlReader) readLists(n *yaml.Node) error {
	t := &table{file: y.Source.File}
	for _, item := range n.Content {
		cells, err := y.words(resolved(item))
		if err != nil {
			return err
		}
		if err := t.add(row{line: item.Line, cells: cells}); err != nil {
			return err
		}
	}
	return y.readProfits(t, "")
}

func (y *yamlReader) readPrice(n *yaml.Node) error {
	fields := map[string][]string{"period": {""}}
	err := y.eachKey(resolved(n), []string{"period", "from", "to", "rest", "profit", "cost"}, func(key string, source grid.Source, value *yaml.Node) (err error) {
		if fields[key], err = y.filled(key, value); err == nil && (key == "profit" || key == "cost") {
			err = y.setAmounts(key, source)
		}
		return err
	})
	if err != nil {
		return err
	}
	from, to := slices.Concat(fields["from"], fields["rest"]), slices.Concat(fields["to"], fields["rest"])
	amount := fields[y.amounts]
	if len(from) != 1 || len(to) != 1 || len(amount) != 1 {
		return fault(y.at(n), "a row needs one from, one to and one profit (or cost)")
	}
	for _, period := range fields["period"] {
		if err := y.addPrice(schedule.Price{Period: period, From: from[0], To: to[0]}, figure{text: amount[0], source: y.at(n), point: '.'}); err != nil {
			return err
		}
	}
	return nil
}
