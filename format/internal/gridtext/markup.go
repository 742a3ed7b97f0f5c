package gridtext

import (
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file removes what forums, mail and consoles put around a pasted grid.

var (
	// framePattern matches quoting marks, forum tags and the start of a long Python string.
	framePattern = spelling.Pattern(`^(?:\s*>)+|(?i:\[/?(?:code|pre|quote)\])|^\s*\w+\s*=\s*(?:"""|''')`)
	// boldRowPattern matches a Markdown row whose cells are short, or short and bold.
	boldRowPattern = spelling.Pattern(`^\s*\|(?:\s*(?:\*\*\w\w?\*\*|[\w.-]{0,2})\s*\|){4,}\s*$`)
	scalarPattern  = spelling.Pattern(`\bnp\.(?:u?int|float)\d+\(([\w.-]+)\)`)
	// promptPattern matches the mark with which a Python console goes on to another line.
	promptPattern = spelling.Pattern(`^\s*\.\.\.:?\s+([\[\]()])`)
)

func withoutMarkup(line string) string {
	if strings.ContainsAny(line, ">[=") {
		line = framePattern().ReplaceAllString(line, "")
	}
	if strings.Contains(line, "**") && boldRowPattern().MatchString(line) {
		line = strings.ReplaceAll(line, "**", "")
	}
	return withoutScalarTypes(withPlainBars(line))
}

// withPlainBars turns the ! that parts the boxes of a row into |.
func withPlainBars(line string) string {
	if !strings.Contains(line, "!") || count(line, isWordLetter) > 0 {
		return line
	}
	groups := strings.Split(strings.Trim(strings.ReplaceAll(line, " ", ""), "!"), "!")
	if len(groups) < 2 || len(groups[0]) > widestCompact/len(groups) || !sameLength(groups) {
		return line
	}
	return strings.ReplaceAll(line, "!", "|")
}

// withoutScalarTypes turns "np.int64(5)", as NumPy 2 shows a number in a list, into "5".
func withoutScalarTypes(line string) string {
	if !strings.Contains(line, "np.") {
		return line
	}
	return scalarPattern().ReplaceAllString(line, "$1")
}

// listLine cleans a later line of a nested list.
func listLine(line string) string {
	if head := line[:min(len(line), longestName)]; strings.Contains(head, "...") {
		line = promptPattern().ReplaceAllString(head, "$1") + line[len(head):]
	}
	return withoutScalarTypes(strings.TrimLeft(line, "> "))
}
