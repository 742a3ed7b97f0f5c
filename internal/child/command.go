// Package child runs other programs: with no shell, and never past their context.
package child

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Split cuts a command into words. Single or double quotes keep spaces in a
// word. No other character is special.
func Split(command string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command %q has a quote that is not closed", command)
	}
	return words, nil
}

// The places in a command where the names of its files go.
const (
	Input  = "{input}"
	Output = "{output}"
)

// Template is a command whose words may hold placeholders.
type Template []string

// Parse splits a command, and puts [Input] at its end unless it has one.
func Parse(command string) (Template, error) {
	words, err := Split(command)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	if !Template(words).Has(Input) {
		words = append(words, Input)
	}
	return words, nil
}

// Has reports whether any word holds the placeholder.
func (t Template) Has(placeholder string) bool {
	return strings.Contains(strings.Join(t, " "), placeholder)
}

// Fill replaces placeholders, which are given in pairs with their values.
func (t Template) Fill(pairs ...string) []string {
	replacer := strings.NewReplacer(pairs...)
	words := make([]string, len(t))
	for i, word := range t {
		words[i] = replacer.Replace(word)
	}
	return words
}
