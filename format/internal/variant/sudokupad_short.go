package variant

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// SudokuPad shortens its JSON before it compresses it. Keys lose their quotes
// and most of their letters, strings take single quotes, and an empty object
// in a list is left out.

var padLongKeys = map[string]string{
	"ce": "cells", "v": "value", "re": "regions", "ca": "cages", "l": "lines", "a": "arrows", "o": "overlays",
	"u": "underlays", "wp": "wayPoints", "ct": "center", "w": "width", "h": "height", "r": "rounded", "te": "text",
	"c": "color", "c1": "borderColor", "c2": "backgroundColor", "th": "thickness", "hl": "headLength",
	"fs": "fontSize", "cs": "cellSize", "t": "title", "vd": "videos", "d": "duration", "d2": "d",
}

var padLongValues = map[string]string{"t": "true", "f": "false", "#0": `"#000000"`, "#F": `"#FFFFFF"`}

var (
	// A token is a string in either quotes, a bare word, or a single sign.
	padToken  = spelling.Pattern(`(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^\s"'\[\]{},:]+|\S`)
	padEscape = spelling.Pattern(`(?s)\\.|"`)
	padColour = spelling.Pattern(`^[0-9A-Fa-f]{6}$`)
)

// lengthen returns the JSON that a shortened text stands for. JSON is returned as it is.
func lengthen(text string) []byte {
	if json.Valid([]byte(text)) {
		return []byte(text)
	}
	var long []byte
	previous := ""
	for text = strings.TrimSpace(text); text != ""; {
		token := padToken().FindString(text)
		text = strings.TrimLeft(text[len(token):], " \t\r\n\f")
		if token == "," && (previous == "[" || previous == ",") || token == "]" && previous == "," {
			long = append(long, "{}"...)
		}
		long = append(long, lengthenToken(token, previous == ":", strings.HasPrefix(text, ":"))...)
		previous = token
	}
	return long
}

func lengthenToken(token string, isValue, isKey bool) string {
	switch {
	case token[0] == '\'' && len(token) > 1:
		return `"` + padEscape().ReplaceAllStringFunc(token[1:len(token)-1], requote) + `"`
	case strings.ContainsAny(token[:1], `"'[]{},:`):
		return token
	case isKey:
		return `"` + cmp.Or(padLongKeys[token], token) + `"`
	case isValue && padLongValues[token] != "":
		return padLongValues[token]
	case isValue && padColour().MatchString(token):
		return `"#` + token + `"`
	case json.Valid([]byte(token)):
		return token
	}
	// Digits that start with a 0 are no JSON number.
	return `"` + token + `"`
}

// requote turns an escape or a double quote of a string in single quotes into JSON's.
func requote(escape string) string {
	switch escape {
	case `\'`:
		return `'`
	case `"`:
		return `\"`
	}
	return escape
}
