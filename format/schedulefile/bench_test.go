package schedulefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkLongTable(b *testing.B) {
	const periods, stations = 20, 100
	var text strings.Builder
	text.WriteString("period,from,to,profit,km\n")
	for i := range periods * stations * stations {
		fmt.Fprintf(&text, "p%d,S%d,S%d,%d,%d\n", i/stations/stations, i/stations%stations, i%stations, i*7919%997, i%200)
	}
	b.ReportAllocs()
	for b.Loop() {
		_, _, err := Read(strings.NewReader(text.String()), Options{})
		require.NoError(b, err)
	}
}
