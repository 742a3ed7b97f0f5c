package variant

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// FuzzCompression takes its input both as a link's payload and as a text to pack.
func FuzzCompression(f *testing.F) {
	f.Add("Zürich 🚂 aaaaaaa")
	f.Add(compress(`{"size":9,"grid":[]}`))
	f.Fuzz(func(t *testing.T, text string) {
		if unpacked, err := decompress(text); err == nil {
			require.True(t, utf8.ValidString(unpacked))
		}
		if utf8.ValidString(text) {
			unpacked, err := decompress(compress(text))
			require.NoError(t, err)
			require.Equal(t, text, unpacked)
		}
	})
}
