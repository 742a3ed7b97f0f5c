package source

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// names reads the list under the key "names" of each document.
func names(ctx context.Context, text string) (found []string, err error) {
	for y, err := range Documents(ctx, []byte(text), "f") {
		if err != nil {
			return nil, err
		}
		for _, item := range y.List(y.Mapping(y.Root, "key", "names", "spare")["names"]) {
			found = append(found, y.Text(item))
		}
		if err := y.Err(); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func TestYAMLAsPeopleWriteIt(t *testing.T) {
	for _, text := range []string{
		"names: [NO, 09:00]",
		"NAMES:\u00a0[NO,\u00a009:00]",
		"```yaml\nnames:\n- NO\n- 09:00\n```\n",
		"spare: &both [NO, 09:00]\nnames: *both",
		"---\nnames: NO\n---\n---\nnames: 09:00\n",
	} {
		found, err := names(t.Context(), text)
		require.NoError(t, err, text)
		assert.Equal(t, []string{"NO", "09:00"}, found, text)
	}
}

func TestYAMLFaults(t *testing.T) {
	doubling := "spare:\n- &a0 [x, x]\n"
	for i := range 80 {
		doubling += fmt.Sprintf("- &a%d [*a%d, *a%[2]d]\n", i+1, i)
	}
	longText := "spare: &a " + strings.Repeat("x", 1<<16) + "\nnames: [" + strings.Repeat("*a,", 1<<10) + "]"
	longList := "names: [" + strings.Repeat("1,", 4<<20) + "]"
	for text, want := range map[string]string{
		"\nnmes: A":          `f:2: unknown key "nmes": did you mean "names"?`,
		"{names:A}":          `f:1: unknown key "names:A": put a space`,
		"names: A\nNames: B": `f:2: "names" is given twice`,
		"names: [[A]]":       "f:1: expected text",
		"names: [A\nb: 1":    "this is not valid YAML",
		"names: &a [*a]":     "f:1: *a must stand after the value that it names",
		doubling:             "with its aliases written out",
		longText:             "f:2: with its aliases written out",
		longList:             "f:1: the document is past the limit of 1048576 values",
	} {
		_, err := names(t.Context(), text)
		assert.ErrorContains(t, err, want, "%.60s", text)
	}
}

func TestYAMLEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for y, err := range Documents(ctx, []byte("names: [A]"), "f") {
		require.NoError(t, err)
		cancel()
		assert.Empty(t, y.Mapping(y.Root, "key"))
		assert.ErrorIs(t, y.Err(), context.Canceled)
	}
	_, err := names(ctx, "names: [A]")
	assert.ErrorIs(t, err, context.Canceled)
}
