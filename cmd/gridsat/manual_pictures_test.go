package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// If this fails, draw the pictures again with the same commands.
func TestManualShowsThePicturesThatAreDrawn(t *testing.T) {
	const script = `! exec gridsat check examples/two-solutions.txt --jobs 1 --engine cdcl --to svg
cmp stdout $DOCS/two-solutions.svg
exec gridsat schedule examples/coast-line.yaml --jobs 1 --to svg
cmp stdout $DOCS/timetable.svg
`
	docs, err := filepath.Abs("../../docs")
	scripts := t.TempDir()
	require.NoError(t, errors.Join(err, os.WriteFile(filepath.Join(scripts, "pictures.txtar"), []byte(script), 0o600)))
	testscript.Run(t, testscript.Params{Dir: scripts, Setup: func(env *testscript.Env) error {
		env.Setenv("DOCS", docs)
		return setUpScript(env)
	}})
}
