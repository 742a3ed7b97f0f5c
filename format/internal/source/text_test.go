package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadAll(t *testing.T) {
	for _, c := range []struct{ bytes, charset string }{
		{"é\n", ""}, {"\xef\xbb\xbfé\n", "gbk"}, {"\xff\xfe\xe9\x00\n\x00", ""}, {"\xfe\xff\x00\xe9\x00\n", ""}, {"\xe9\n", "Windows-1252"},
	} {
		text, err := ReadAll(strings.NewReader(c.bytes), "a", c.charset, 10)
		require.NoError(t, err)
		assert.Equal(t, "é\n", string(text))
	}
	for bytes, want := range map[string]string{"a\n\xe9": "^a:2: .*option .charset", "a\x00": "^a:1: .*option .charset", "12345678901": "past the limit"} {
		_, err := ReadAll(strings.NewReader(bytes), "a", "", 10)
		assert.Regexp(t, want, err)
	}
}
