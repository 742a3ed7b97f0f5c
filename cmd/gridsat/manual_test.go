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
// error. A line of "..." stands for any lines. The exit code must be the one that
// the shown status implies, or the one that a following "echo $?" shows.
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
		examples := strings.Split("\n"+block[1], "\n$ ")[1:]
		for i, example := range examples {
			command, output, _ := strings.Cut(example, "\n")
			if command == showCode {
				continue
			}
			code := impliedCode(command, output)
			if i+1 < len(examples) {
				if shown, found := strings.CutPrefix(examples[i+1], showCode); found {
					code = strings.TrimSpace(shown)
				}
			}
			name := fmt.Sprintf("output%d", commands.Len())
			if program := strings.Fields(command)[0]; program != "gridsat" {
				fmt.Fprintf(&commands, "[missing:%s] stop\n", program)
			}
			fmt.Fprintf(&commands, "prints %s %s %s\n", name, code, command)
			fmt.Fprintf(&files, "-- %s --\n%s\n", name, output)
		}
	}
	return commands.String() + files.String()
}

const showCode = "echo $?"

// impliedCodes has the most severe first, as a batch exits with that.
var impliedCodes = []struct {
	code   string
	status *regexp.Regexp
}{
	{"2", regexp.MustCompile(`(?m)^(gridsat|error): |"status":"error"`)},
	{"3", statusWord("unknown")},
	{"1", statusWord("none|multiple|invalid")},
}

// statusWord finds a status as a grid's heading, a line or JSON gives it.
func statusWord(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^(# )?(Puzzle .*: )?|^[0-9.]+ |"status":")(` + words + `)(:|"| [0-9]|$)`)
}

func impliedCode(command, output string) string {
	if !strings.HasPrefix(command, "gridsat ") {
		return "any" // solvers have codes of their own
	}
	for _, implied := range impliedCodes {
		if implied.status.MatchString(output) {
			return implied.code
		}
	}
	return "0"
}

// prints runs a command, and compares what it prints with a file, and how it exits with a code.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	if args[1] == "any" {
		_ = ts.Exec(args[2], args[3:]...)
	} else {
		exits(ts, false, args[1:])
	}
	got := strings.TrimSpace(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
	want := strings.TrimSpace(ts.ReadFile(args[0]))
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`).ReplaceAllString(regexp.QuoteMeta(want), "(?s:.*)")
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		ts.Fatalf("the manual shows:\n%s", want)
	}
}

var goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)^```$")

// The Go in the library's page is cut from examples that run as tests.
func TestLibraryPageQuotesRunnableExamples(t *testing.T) {
	flat := func(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }
	var examples string
	for _, pattern := range []string{"../../*/example*_test.go", "../../*/*/example*_test.go"} {
		files, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			examples += flat(text)
		}
	}
	page, err := os.ReadFile("../../docs/library.md")
	require.NoError(t, err)
	blocks := goBlock.FindAllSubmatch(page, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		require.True(t, strings.Contains(examples, flat(block[1])), "no example has:\n%s", block[1])
	}
}
