package spelling

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEscapeFormula(t *testing.T) {
	for field, want := range map[string]string{"": "", "a=b": "a=b", "-1.5": "-1.5", "'tis": "'tis", "=A1": "'=A1", " @x": "' @x", "-1+2": "'-1+2", "'=A1": "''=A1"} {
		assert.Equal(t, want, EscapeFormula(field))
		assert.Equal(t, field, UnescapeFormula(want))
	}
}

func TestList(t *testing.T) {
	assert.Empty(t, List(nil, "or"))
	assert.Equal(t, "a", List([]string{"a"}, "or"))
	assert.Equal(t, "a, b and c", List([]string{"a", "b", "c"}, "and"))
}
