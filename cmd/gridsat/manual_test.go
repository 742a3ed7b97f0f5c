package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")

// TestManual runs the console blocks of the README and docs, so that they cannot
// drift. What follows a command is its standard output and then its standard
// error. A line of "..." stands for any lines.
func TestManual(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	scripts := t.TempDir()
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		if script := scriptOf(string(text)); script != "" {
			require.NoError(t, os.WriteFile(filepath.Join(scripts, filepath.Base(page)+".txtar"), []byte(script), 0o600))
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: scripts, Setup: setUpScript, Condition: condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"prints": prints},
	})
}

func scriptOf(page string) string {
	var commands, files strings.Builder
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
			command, output, _ := strings.Cut(example, "\n")
			name := fmt.Sprintf("output%d", commands.Len())
			if program := strings.Fields(command)[0]; program != "gridsat" {
				fmt.Fprintf(&commands, "[missing:%s] stop\n", program)
			}
			fmt.Fprintf(&commands, "prints %s %s\n", name, command)
			fmt.Fprintf(&files, "-- %s --\n%s\n", name, output)
		}
	}
	return commands.String() + files.String()
}

// prints runs a command, and compares what it prints with a file.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	_ = ts.Exec(args[1], args[2:]...) // the manual shows no exit codes
	got := strings.TrimSpace(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
	want := strings.TrimSpace(ts.ReadFile(args[0]))
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`).ReplaceAllString(regexp.QuoteMeta(want), "(?s:.*)")
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		ts.Fatalf("the manual shows:\n%s", want)
	}
}
