package schedulefile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file accounts for what stands around a table: titles, footers and the corner.

// caption is a text that may tell what the amounts are.
type caption struct {
	text   string
	source grid.Source
}

// captions returns the titles and footers of the table under a header, and the
// comments above it. It refuses those that hold prices, a setting or a rule.
func (t *table) captions(header int, priced func(row) bool) ([]caption, error) {
	var captions []caption
	for _, r := range slices.Concat(t.rows[:header], t.footer(header)) {
		if priced(r) {
			return nil, fault(t.source(r), "this row has amounts, and stands above the header on line %d: give it a header, or start it with #", t.rows[header].line)
		}
		text := strings.Join(r.filled(), " ")
		if name := statedKey(text); name != "" {
			return nil, fault(t.source(r), "a table of amounts cannot set %s: move it to YAML or to a Settings or Rules sheet, or start the row with #", name)
		}
		captions = append(captions, caption{text, t.source(r)})
	}
	for _, r := range t.comments {
		if r.lone() && r.line < t.rows[header].line {
			captions = append(captions, caption{r.first(), t.source(r)})
		}
	}
	return captions, nil
}

var statement = regexp.MustCompile(`^(\pL+)\s*([:= ])\s*(\S.*)`)

// statedKey returns the setting or kind of rule that a line such as "balance: none" gives.
func statedKey(text string) string {
	match := statement.FindStringSubmatch(spelling.Fold(text))
	if match == nil {
		return ""
	}
	name, value := match[1], match[3]
	_, boxErr := grid.ParseBox(value)
	switch {
	case name == "amounts": // a title like any other
	case slices.Contains(choices[name], value), name == "box" && boxErr == nil, name == "missing" && isNumber(value),
		name == "forbid", name == "require", match[2] != " " && slices.Contains([]string{"follow", "headcount", closedWord}, name):
		return name
	}
	return ""
}

var (
	// netOfCosts matches the profits that mention costs: "Profit after costs".
	netOfCosts = regexp.MustCompile(`\b(after|before|net|less|minus|excluding|including)\b| - |扣除|减`)
	// costPhrase matches a cost that is the subject, and not the cost of "cost centre".
	costPhrase = regexp.MustCompile(`(costs|expenses|kosten|coûts|costes|costi)\b|\b(costos|custos|koszty)\b|затраты|расходы|コスト|비용|成本|[费費]用|运费|運費|` +
		`(cost|expense|coût|coste|costo)($|\s*[^\pL\s]|\s+(of|per|in|by|for|to|from|de|matrix|table|sheet)\b)`)
)

// mentionsRole reports a word of a role in a text. Chinese and German join their words.
func mentionsRole(text string, roles ...string) bool {
	for _, word := range words(text) {
		if slices.Contains(roles, wordRoles[keyword(word)]) {
			return true
		}
		for _, role := range roles {
			if slices.ContainsFunc(roleWords[role], func(part string) bool {
				return (part[0] >= 0x80 || part == "kosten") && strings.Contains(word, part)
			}) {
				return true
			}
		}
	}
	return false
}

// readCaptions takes the amounts for costs if a caption says so, and nothing else has
// said what they are. It reports whether their kind is known.
func (d *draft) readCaptions(captions []caption) (known bool, err error) {
	if d.given["amounts"] {
		return true, nil
	}
	var costly, vague *caption
	for i, c := range captions {
		text := spelling.Fold(c.text)
		costs, profits := mentionsRole(text, "cost"), mentionsRole(text, "profit", "revenue")
		switch {
		case profits && (!costs || netOfCosts.MatchString(text)):
			known = true
		case costs && !profits && costPhrase.MatchString(text) && !mentionsAny(saving, text):
			costly = &captions[i]
		case costs, mentionsAny(burden, text):
			vague = &captions[i]
		}
	}
	switch {
	case costly != nil && known && d.amounts == "":
		return false, doubtfulAmounts(costly.source, "this speaks of costs, and another title of profits")
	case costly != nil:
		return true, d.setAmounts("cost", costly.source)
	case vague != nil && !known && d.amounts == "":
		return false, vague.doubt()
	}
	return known || d.amounts != "", nil
}

// checkFileName refuses a matrix that nothing but the name of its file, such as
// costs.csv, says anything about. A name is too easily changed to decide the matter.
func checkFileName(file string) error {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if mentionsRole(name, "profit", "revenue") || !mentionsRole(name, "cost") && !mentionsAny(burden, name) {
		return nil
	}
	return caption{filepath.Base(file), grid.Source{File: file}}.doubt()
}

func (c caption) doubt() error {
	return doubtfulAmounts(c.source, fmt.Sprintf("%.60q leaves it open whether more is better", c.text))
}

func doubtfulAmounts(at grid.Source, doubt string) error {
	return fault(at, "%s: say what the amounts are, with %v or %v", doubt, setting("amounts", "profit"), setting("amounts", "cost"))
}

// transposing matches a title that puts the destinations down the side, in words of its own.
var transposing = regexp.MustCompile(`\brows?\W+((are|is|the)\W+)*(destination|to\b|arriv)|\bcolumns?\W+((are|is|the)\W+)*(origin|from\b|depart)`)

// direction finds what the side of a matrix holds, "from" or "to": by its corner, by one
// word beside the names, or by one word above the header. A word beside the names stands
// where periods would, and isLabel says so.
func (m matrix) direction(body []row) (side string, isLabel bool, err error) {
	if m.period >= 0 && m.top.at(m.period) == "" {
		label := body[0].at(m.period)
		isLabel = sideRole(label) != "" && !slices.ContainsFunc(body, func(r row) bool { return r.at(m.period) != "" && r.at(m.period) != label })
		if isLabel {
			return sideRole(label), true, nil
		}
	}
	if side = sideRole(m.top.at(m.from)); side != "" {
		return side, false, nil
	}
	for _, r := range m.rows[:m.header] {
		if r.lone() && r.margin() > m.from && keyword(r.first()) == "from" {
			return "to", false, nil
		}
		if transposing.MatchString(spelling.Fold(strings.Join(r.cells, " "))) {
			return "", false, fault(m.source(r), `this seems to put the destinations down the side: write to\from in the matrix's corner if so, and from\to if not`)
		}
	}
	return "from", false, nil
}

// cornerParts cuts a corner into its words and arrows.
var cornerParts = regexp.MustCompile(`\pL+|[↓⬇▼→➡▶>]`)

// sideRole tells what a matrix's corner says of the names down the side: "from", "to"
// or "". In to\from the side comes first, unless arrows say otherwise.
func sideRole(corner string) string {
	var roles []string
	down := -1
	parts := cornerParts.FindAllString(spelling.Fold(corner), -1)
	for i, part := range parts {
		switch role := cmp.Or(wordRoles[keyword(part)], cornerWords[part]); {
		case role == "from" || role == "to":
			if len(roles) == 0 || roles[len(roles)-1] != role {
				roles = append(roles, role)
			}
		case strings.Contains("↓⬇▼", part) && (i == 0 || strings.Contains("→➡▶>", parts[0])):
			down = len(roles) // arrows stand before their words
		case strings.Contains("↓⬇▼", part):
			down = len(roles) - 1
		}
	}
	side, _, split := strings.Cut(corner, `\`)
	switch {
	case 0 <= down && down < len(roles):
		return roles[down]
	case len(roles) == 1 && (strings.ContainsAny(corner, "→➡▶>") || split && sideRole(side) == ""): // the word is about the top
		return map[string]string{"from": "to", "to": "from"}[roles[0]]
	case len(roles) == 1 && len(parts) > 2: // a phrase, such as "cost to run"
		return ""
	case len(roles) > 0:
		return roles[0]
	}
	return ""
}
