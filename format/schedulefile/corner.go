package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file finds which way a matrix runs. The origins stand down the side, unless the
// corner or a label says that the destinations do.

// transposing matches a title that puts the destinations down the side, in words of its own.
var transposing = spelling.Pattern(`\brows?\W+((are|is|the)\W+)*(destination|to\b|arriv)|\bcolumns?\W+((are|is|the)\W+)*(origin|from\b|depart)`)

// sideLabel is the role of a word such as From that stands beside the names down the side,
// in the column where periods would. It is "" if there is no such word.
func (m matrix) sideLabel(body []row) string {
	if m.period < 0 || m.headings.at(m.period) != "" {
		return ""
	}
	label := body[0].at(m.period)
	if slices.ContainsFunc(body, func(r row) bool { return r.at(m.period) != "" && r.at(m.period) != label }) {
		return ""
	}
	return sideRole(label)
}

// isTransposed reports whether the destinations stand down the side. A label beside the
// names says so, or the corner, or the word From above the header.
func (m matrix) isTransposed(body []row) (bool, error) {
	if side := cmp.Or(m.sideLabel(body), sideRole(m.headings.at(m.side))); side != "" {
		return side == "to", nil
	}
	for _, r := range m.rows[:m.header] {
		if r.lone() && r.margin() > m.side && keyword(r.first()) == "from" {
			return true, nil
		}
		if transposing().MatchString(spelling.Fold(strings.Join(r.cells, " "))) {
			return false, fault(m.source(r), `this seems to put the destinations down the side: write to\from in the matrix's corner if so, and from\to if not`)
		}
	}
	return false, nil
}

const (
	downArrows  = "↓⬇▼"
	rightArrows = "→➡▶>"
)

// cornerParts cuts a corner into its words and arrows.
var cornerParts = spelling.Pattern(`\pL+|[` + downArrows + rightArrows + `]`)

// sideRole tells what a matrix's corner says of the names down the side: "from", "to"
// or "". In to\from the side comes first, unless arrows say otherwise.
func sideRole(corner string) string {
	var roles []string
	down := -1 // the place in roles that a downward arrow belongs to
	parts := cornerParts().FindAllString(spelling.Fold(corner), -1)
	for i, part := range parts {
		role := cmp.Or(wordRole(part), cornerWords[part])
		switch {
		case role == "from" || role == "to":
			roles = slices.Compact(append(roles, role))
		case !strings.Contains(downArrows, part):
		case i == 0 || strings.Contains(rightArrows, parts[0]): // arrows stand before their words
			down = len(roles)
		default:
			down = len(roles) - 1
		}
	}
	side, _, split := strings.Cut(corner, `\`)
	switch {
	case 0 <= down && down < len(roles):
		return roles[down]
	case len(roles) == 1 && (strings.ContainsAny(corner, rightArrows) || split && sideRole(side) == ""): // the word is about the top
		return map[string]string{"from": "to", "to": "from"}[roles[0]]
	case len(roles) == 1 && len(parts) > 2: // a phrase, such as "cost to run"
		return ""
	case len(roles) > 0:
		return roles[0]
	}
	return ""
}
