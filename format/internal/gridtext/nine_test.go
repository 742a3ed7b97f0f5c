package gridtext

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func TestBareNineTakesOnlyDigitsAndDots(t *testing.T) {
	for _, blank := range []byte(".0") {
		for at := range nineCells {
			for character := range 256 {
				line := bytes.Repeat([]byte{blank}, nineCells)
				line[at] = byte(character)
				var got, want grid.Digits
				isDigit := character > '0' && character <= '9'
				if isDigit {
					want[at] = uint8(character - '0')
				}
				// A lone 0 among dots may be a value.
				plain := isDigit || character == '.' || line[at] == blank
				if bareNine(line, &got) != plain || plain && got != want {
					require.Failf(t, "misread", "%q", line)
				}
			}
		}
	}
}
