package format

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestYAMLWithoutItsVersionIsToldSo(t *testing.T) {
	const (
		rules = "size: 4\nrules:\n  - diagonal\n"
		line  = "size: 4\ngrid: \"1...............\"\n"
		rows  = "size: 4\ngrid:\n  - 1...\n  - ....\n  - ....\n  - ....\n"
	)
	for file, texts := range map[string][]string{"a.yaml": {rules, line, rows}, "B.YML": {rows}, "stdin": {rules, line}} {
		for _, text := range texts {
			var errs []error
			for _, err := range Read(strings.NewReader(text), ReadOptions{File: file}) {
				errs = append(errs, err)
			}
			if assert.Len(t, errs, 1, text) {
				assert.ErrorContains(t, errs[0], `"gridsat: 2"`, text)
			}
		}
	}
	plain := readOne(t, "size: 4\n1...\n....\n....\n....\n", ReadOptions{File: "a.txt"})
	assert.Equal(t, 4, plain.Puzzle.Values)
}
