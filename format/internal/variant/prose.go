package variant

import (
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// SetProse keeps a setter's wording of the rules, and notes it as unread unless
// it can hold no further rule. The puzzle must have its rules by now.
func SetProse(p *grid.Puzzle, prose string) {
	if prose = strings.TrimSpace(prose); prose != "" {
		p.Notes.Prose = prose
		p.Notes.AddUnread("prose")
	}
}
