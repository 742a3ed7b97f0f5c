package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gridsat/gridsat/sat/gophersat"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gridsat": main}) }

// TestScripts runs testdata/script. Beside testscript's own commands, a script has:
//
//	exits CODE COMMAND...   run the command, and require that exit code
//	[race]                  the condition that the race detector is on
//	[missing:PROGRAM]       the condition that it is not installed; an error if CI is true
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:       "../../testdata/script",
		Setup:     setUpScript,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: condition,
	})
}

// setUpScript copies in the examples or, for a script with compat in its name, the frozen files.
func setUpScript(env *testscript.Env) error {
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	if strings.Contains(filepath.Base(env.WorkDir), "compat") {
		return os.CopyFS(env.WorkDir+"/compat", os.DirFS("../../testdata/compat"))
	}
	return os.CopyFS(env.WorkDir+"/examples", os.DirFS("../../examples"))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func condition(name string) (bool, error) {
	if name == "race" {
		return gophersat.RaceDetector, nil
	}
	program, known := strings.CutPrefix(name, "missing:")
	if !known {
		return false, errors.New("unknown condition")
	}
	_, err := exec.LookPath(program)
	if os.Getenv("CI") == "true" {
		return false, err
	}
	return err != nil, nil
}
