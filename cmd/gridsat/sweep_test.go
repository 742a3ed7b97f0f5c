package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// mixedCollection has mostly unique 9x9s, and among them every other thing that a line can be.
func mixedCollection() string {
	const solved = "726185934498372615153694827681247593942513768537869241814956372279438156365721489"
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for number := range 1500 {
		line := []byte(solved)
		for _, cell := range random.Perm(81)[:10+random.IntN(35)] {
			line[cell] = ".0"[number/500%2]
		}
		if number == 0 {
			line = []byte(solved) // the first puzzle of a run may go to another engine
		}
		switch random.IntN(120) {
		case 0:
			line[random.IntN(81)] = '5'
		case 1:
			line = line[:80]
		case 2:
			line = append(line, " a note"...)
		case 3:
			text.WriteString("# a comment\n\n")
		case 4:
			line = append(line, '\r')
		}
		if number == 1400 {
			text.WriteString("# rules: diagonal\n")
		}
		fmt.Fprintf(&text, "%s\n", line)
	}
	return text.String()
}

// A named engine takes the usual way, with the same search.
func TestPacksPrintWhatTheUsualWayDoes(t *testing.T) {
	var script strings.Builder
	for _, question := range []string{"solve --to line", "check --to line", "check --only multiple,none --to table", "check --rules windoku --to line"} {
		fmt.Fprintf(&script, "exits 2 gridsat %s --quiet --engine backtrack many.txt -o usual\n", question)
		fmt.Fprintf(&script, "exits 2 gridsat %s --quiet --jobs 3 many.txt -o packed\n", question)
		script.WriteString("cmp packed usual\n")
	}
	folder := t.TempDir()
	script.WriteString("-- many.txt --\n" + mixedCollection())
	require.NoError(t, os.WriteFile(filepath.Join(folder, "packs.txtar"), []byte(script.String()), 0o600))
	testscript.Run(t, testscript.Params{Dir: folder, Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits}})
}
