package variant

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestANonBreakingSpaceIsNamed(t *testing.T) {
	var last error
	for _, err := range ReadYAML([]byte("gridsat:\u00a01\nsize: 4\n"), "pasted.yaml") {
		last = err
	}
	require.ErrorContains(t, last, "line 1 has a non-breaking space")
}
