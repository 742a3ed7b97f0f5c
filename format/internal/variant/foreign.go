package variant

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file names the forms that cannot be read, so that no part of one is taken
// for a grid, and the message sends nobody the wrong way.

const (
	copyTheGrid     = "copy the grid as text, a row a line"
	solveTheFormula = "give it to a SAT solver, and its answer to gridsat decode"

	soloSize = `^\d+(x\d+[a-z]*\d*|j)[a-z]*`
	soloID   = "a game ID of Solo, from Simon Tatham's collection"
	puzzLink = "a puzzle in the format of puzz.link"
	dimacs   = "a DIMACS formula"
)

// foreignForms has the start of each text form, what it is, and what to do instead.
var foreignForms = []struct {
	// mark is in every text that start matches. It spares other texts the pattern.
	mark       string
	start      func() *regexp.Regexp
	what, cure string
}{
	{"#", spelling.Pattern(soloSize + `#\d+$`), soloID, copyTheGrid},
	{":", spelling.Pattern(soloSize + `:[a-z\d_,]*[a-z_][a-z\d_,]*$`), soloID, copyTheGrid},
	{"<", spelling.Pattern(`(?i)^<(!doctype )?ksudoku`), "a game saved by KSudoku", copyTheGrid},
	{"<", spelling.Pattern(`(?i)^<(!doctype html|html|head|body|table|tbody|tr|div|meta)\b`), "an HTML page", "copy the grid from the browser, or through a spreadsheet"},
	{"<", spelling.Pattern(`(?i)^<svg\b`), "an SVG picture", copyTheGrid},
	{`\rtf`, spelling.Pattern(`^\{\\rtf`), "an RTF document", "save it as plain text"},
	{"://", spelling.Pattern(`(?i)^<?https?://\S*(penpa|[#?]m=(edit|solve)&p=)`), "a Penpa+ link, which holds a drawing and no rules", "state the puzzle in a puzzle file (YAML)"},
	{"://", spelling.Pattern(`(?i)^<?https?://(puzz\.link|pzv\.jp|pzprxs\.\S+)/p\S*\?`), puzzLink, copyTheGrid},
	{"pzprv3", spelling.Pattern(`^pzprv3`), puzzLink, copyTheGrid},
	{"S9B", spelling.Pattern(`^S9B[\da-z]{162}|[?&]bd=S9B`), "a packed string of SudokuWiki's", "export the 81 cells from there"},
	{"cnf ", spelling.Pattern(`^p w?cnf \d+ \d+`), dimacs, solveTheFormula},
	{"gridsat-formula", spelling.Pattern(`^c gridsat-formula `), dimacs, solveTheFormula},
}

// IsForeign reports a text that is known to be in a form that cannot be read.
func IsForeign(text string) bool { return WhatIs(text) != nil }

// RefuseForeign is the reader of what [IsForeign] claims.
func RefuseForeign(text string, source grid.Source) (Entry, error) {
	return Entry{}, located(source, WhatIs(text))
}

// WhatIs returns an error that names the foreign form with which a text starts, or nil.
func WhatIs(text string) error {
	text = text[:min(len(text), 10*longestName)]
	for _, form := range foreignForms {
		if strings.Contains(text, form.mark) && form.start().MatchString(text) {
			return fmt.Errorf("this is %s, and cannot be read: %s", form.what, form.cure)
		}
	}
	return nil
}

// MagicLength is how many bytes [WhatStarts] needs.
const MagicLength = 4

// WhatStarts is [WhatIs] for the first bytes of a file that is not text.
func WhatStarts(start []byte) error {
	for magic, what := range map[string]string{
		"%PDF": "a PDF document", "\x89PNG": "a PNG picture", "\xff\xd8\xff": "a JPEG picture", "GIF8": "a GIF picture",
	} {
		if bytes.HasPrefix(start, []byte(magic)) {
			return fmt.Errorf("this is %s, and cannot be read: %s", what, copyTheGrid)
		}
	}
	if bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		return errors.New("this is a gzip archive: unpack it first")
	}
	return nil
}
