package variant

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// This file has what the readers of other programs' JSON share.

// scalar is a JSON number, truth value or string, as text. Formats that
// JavaScript writes use one for another freely.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

func (s scalar) trimmed() string { return strings.TrimSpace(string(s)) }

// maxScalar is past any clue, and keeps sums and products in range.
const maxScalar = 1 << 24

// number reports false for anything but a whole number from 0 to maxScalar.
func (s scalar) number() (int, bool) {
	number, err := strconv.Atoi(s.trimmed())
	return number, err == nil && number >= 0 && number <= maxScalar
}

// decodeJSON is [json.Unmarshal] with errors in the file's terms.
func decodeJSON(data []byte, into any) error { return withoutGoTypes(json.Unmarshal(data, into)) }

func withoutGoTypes(err error) error {
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		field := strings.TrimPrefix(wrong.Field, "Document.") // embedded in [Stored]
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(field, "it"), wrong.Value)
	}
	return err
}

// otherKeys lists the keys of a JSON object that say something and are not among the known ones.
func otherKeys(object []byte, known ...string) []string {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(object, &fields) // what is no object has no keys
	maps.DeleteFunc(fields, func(key string, data json.RawMessage) bool { return slices.Contains(known, key) || !isSet(data) })
	return slices.Sorted(maps.Keys(fields))
}

// isSet is false for what says nothing.
func isSet(data json.RawMessage) bool {
	return !slices.Contains([]string{"", "null", "false", `""`, "[]", "{}"}, strings.Join(strings.Fields(string(data)), ""))
}

// TextOf unquotes a JSON string, and leaves any other value as it is.
func TextOf(value json.RawMessage) string {
	if len(value) < 2 || value[0] != '"' {
		return string(value)
	}
	if !slices.Contains(value, '\\') {
		return string(value[1 : len(value)-1])
	}
	var text string
	_ = json.Unmarshal(value, &text) // a raw message is valid
	return text
}
