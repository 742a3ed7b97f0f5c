package sat_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func written(t *testing.T, f *sat.Formula, options sat.FileOptions) (string, *sat.File) {
	t.Helper()
	file, err := sat.NewFile(t.Context(), f, options)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, file.Write(t.Context(), &text, "note"))
	return text.String(), file
}

func TestFormats(t *testing.T) {
	x1, x2, x3 := sat.FromDimacs(1), sat.FromDimacs(2), sat.FromDimacs(3)
	f := &sat.Formula{
		Vars:       3,
		Groups:     []sat.Group{{Lits: []sat.Lit{x1, x2}, Min: 1, Max: 1}, {Lits: []sat.Lit{x2, x3.Not()}, Max: 1}},
		Clauses:    [][]sat.Lit{{x1.Not(), x3}},
		Profits:    []sat.Weight{{Lit: x1, Amount: 5}, {Lit: x2, Amount: -2}, {Lit: x3.Not(), Amount: 150}},
		BaseProfit: 7,
	}
	for format, want := range map[sat.Format]struct {
		text    string
		ceiling int64
	}{
		sat.CNF:        {"c note\nc p show 1 2 0\np cnf 3 4\n1 2 0\n-1 -2 0\n-2 3 0\n-1 3 0\n", 162},
		sat.WCNF:       {"c note\nh 1 2 0\nh -1 -2 0\nh -2 3 0\nh -1 3 0\n5 1 0\n2 -2 0\n150 -3 0\n", 162},
		sat.LegacyWCNF: {"c note\np wcnf 3 7 158\n158 1 2 0\n158 -1 -2 0\n158 -2 3 0\n158 -1 3 0\n5 1 0\n2 -2 0\n150 -3 0\n", 162},
		sat.OPB: {"* #variable= 3 #constraint= 3\n* note\nmin: -5 x1 +2 x2 +150 x3 ;\n" +
			"+1 x1 +1 x2 = 1 ;\n-1 x2 +1 x3 >= 0 ;\n-1 x1 +1 x3 >= 0 ;\n", 157},
		sat.LP: {"\\ note\nMaximize\n profit: + 1.57 y4 + 0.05 y1 - 0.02 y2 - 1.50 y3\nSubject To\n" +
			" c1: + y1 + y2 = 1\n c2: - y2 + y3 >= 0\n c3: + y4 >= 1\n c4: - y1 + y3 >= 0\nBinary\n y1 y2 y3 y4\nEnd\n", 157},
	} {
		text, file := written(t, f, sat.FileOptions{Format: format, Shown: 2, Decimals: 2})
		assert.Equal(t, want.text, text, format)
		assert.Equal(t, want.ceiling, file.Ceiling, format)
	}
}

func TestSettledFormulasKeepAVariable(t *testing.T) {
	cnf := sat.FileOptions{Format: sat.CNF}
	text, _ := written(t, &sat.Formula{}, cnf)
	assert.Equal(t, "c note\np cnf 1 1\n1 0\n", text)
	text, _ = written(t, &sat.Formula{Clauses: [][]sat.Lit{{}}}, cnf)
	assert.Equal(t, "c note\np cnf 1 2\n1 0\n-1 0\n", text)
	text, _ = written(t, &sat.Formula{Groups: []sat.Group{{Min: 1, Max: 1}}}, cnf)
	assert.Equal(t, "c note\np cnf 1 2\n1 0\n-1 0\n", text)
}

func TestLPLinesAreShort(t *testing.T) {
	f := oracle.ExactlyOne(300)
	for _, lit := range f.Groups[0].Lits {
		f.Profits = append(f.Profits, sat.Weight{Lit: lit, Amount: -1 << 43})
	}
	text, _ := written(t, f, sat.FileOptions{Format: sat.LP, Decimals: 18, Shown: 300, Name: func(sat.Var) string { return "x_512_512_512" }})
	for line := range strings.Lines(text) {
		assert.Less(t, len(line), 510)
	}
}

func TestTooLargeIsRefusedUpFront(t *testing.T) {
	f := oracle.ExactlyOne(100_000)
	_, err := sat.NewFile(t.Context(), f, sat.FileOptions{Format: sat.CNF, Encoding: sat.Pairwise})
	assert.ErrorContains(t, err, "about 4999 million clauses, and the limit is 100 million")
	assert.ErrorContains(t, err, "the product encoding")
}

func TestWritingStops(t *testing.T) {
	file, err := sat.NewFile(t.Context(), oracle.ExactlyOne(20), sat.FileOptions{Format: sat.CNF})
	require.NoError(t, err)

	full := errors.New("the disk is full")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	assert.ErrorIs(t, file.Write(t.Context(), writer), full)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, file.Write(ctx, io.Discard), context.Canceled)
}
