package schedulefile

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file finds the direction of the amounts: profits are maximised, and costs minimised.
//
// The setting, a heading or a caption may state the direction. Words that hint at costs and
// do not state them are an error. If nothing is understood, the amounts are profits, and a
// warning says so: no list of words covers every language.

// direction is what the input has said so far about its amounts.
type direction struct {
	// kind is "profit" or "cost", once source has stated which.
	kind   string
	source grid.Source
	// suggestsProfit is set by a title, or the name of a sheet, file or key. That spares the
	// warning, but a heading or a setting may still state costs.
	suggestsProfit bool
}

// state records that the amounts are profits, or costs.
func (d *direction) state(kind string, at grid.Source) error {
	switch {
	case d.kind == "":
		d.kind, d.source = kind, at
	case d.kind == kind:
	case d.source == grid.Source{}:
		return fault(at, "this gives %ss, against %v", kind, setting("amounts", d.kind))
	default:
		return fault(at, "this gives %ss, and %v gives %ss", kind, d.source, d.kind)
	}
	return nil
}

// warnOfAssumedProfit speaks up if nothing has said which way the amounts are better.
func (d *draft) warnOfAssumedProfit() error {
	priced := slices.IndexFunc(d.Prices, func(p schedule.Price) bool { return !p.Closed })
	if priced >= 0 && d.direction.kind == "" && !d.direction.suggestsProfit {
		d.warn(grid.Source{File: d.Prices[priced].Source.File}, "the amounts are taken for profits and maximised, as no word for profit or cost was recognised: "+
			"set amounts to cost to minimise them, or to profit to confirm")
	}
	return nil
}

// readMatrixDirection looks at the corner and the name of the sheet, then at the captions,
// and last at the name of the file.
func (d *draft) readMatrixDirection(m matrix, captions []caption) error {
	at, corner := m.source(m.headings), m.headings.at(m.side)
	switch {
	case keyword(corner) == "cost" || keyword(m.sheet) == "cost":
		return d.direction.state("cost", at)
	case keyword(corner) == "profit":
		d.direction.suggestsProfit = true
		return nil
	case keyword(m.sheet) == "profit": // a caption may still say costs: the template's sheet holds either
		d.direction.suggestsProfit = true
	default:
		captions = append(captions, caption{m.sheet, at})
	}
	if m.side > 0 && m.period != m.side-1 {
		captions = append(captions, caption{m.headings.at(m.side - 1), at})
	}
	known, err := d.readCaptions(append(captions, caption{corner, at}))
	if err != nil || known || m.sheet != "" {
		return err
	}
	return d.readFileName(m.file)
}

// readLongDirection goes by the role of the column of amounts, and otherwise by the captions.
func (d *draft) readLongDirection(l *longTable, role string, captions []caption) error {
	at, name := l.source(l.headings()), l.headings().at(l.amounts[0].place)
	switch {
	case reverses(name, role) && d.given["amounts"]:
		return nil
	case reverses(name, role):
		return caption{name, at}.unclear()
	case role == "profit" || role == "revenue":
		return d.direction.state("profit", at)
	case role == "cost":
		return d.direction.state("cost", at)
	}
	known, err := d.readCaptions(append(captions, caption{l.sheet, at}))
	if err == nil && role != "" && !known {
		return askForDirection(at, "there is no column called profit or cost, only "+name)
	}
	return err
}

// reverses reports a heading such as "cost savings" or "preference rank", whose other
// word turns its role around.
func reverses(heading, role string) bool {
	if role == "cost" {
		return hasPhrase(saving, heading)
	}
	return role != "" && hasWord(heading, []string{"lost", "rank", "ranking", "penalty"})
}

// readCaptions takes the amounts for costs if a caption says so, unless the setting has
// stated what they are. It reports whether the direction is known.
func (d *draft) readCaptions(captions []caption) (known bool, err error) {
	if d.given["amounts"] {
		return true, nil
	}
	var ofProfits, ofCosts, unclear *caption
	for i, c := range captions {
		text := spelling.Fold(c.text)
		costs, profits := hasRoleWord(text, "cost"), hasRoleWord(text, "profit", "revenue")
		switch {
		case profits && (!costs || netOfCosts().MatchString(text)):
			ofProfits = &captions[i]
		case costs && !profits && costPhrase().MatchString(text) && !hasPhrase(saving, text):
			ofCosts = &captions[i]
		case costs, hasPhrase(lessIsBetter, text):
			unclear = &captions[i]
		}
	}
	stated := d.direction.kind != ""
	switch {
	case ofCosts != nil && ofProfits != nil && !stated:
		return false, askForDirection(ofCosts.source, "this speaks of costs, and another title of profits")
	case ofCosts != nil:
		return true, d.direction.state("cost", ofCosts.source)
	case ofProfits != nil:
		d.direction.suggestsProfit = true
		return true, nil
	case unclear != nil && !stated:
		return false, unclear.unclear()
	}
	return stated, nil
}

// readFileName refuses a matrix whose only hint is a name such as costs.csv. A file is
// renamed too easily for its name to turn the direction around.
func (d *draft) readFileName(file string) error {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	switch {
	case hasRoleWord(name, "profit", "revenue"):
		d.direction.suggestsProfit = true
	case hasRoleWord(name, "cost"), hasPhrase(lessIsBetter, name):
		return caption{filepath.Base(file), grid.Source{File: file}}.unclear()
	}
	return nil
}

func (c caption) unclear() error {
	return askForDirection(c.source, fmt.Sprintf("%.60q leaves it open whether more is better", c.text))
}

func askForDirection(at grid.Source, cause string) error {
	return fault(at, "%s: say what the amounts are, with %v or %v", cause, setting("amounts", "profit"), setting("amounts", "cost"))
}

// hasRoleWord reports whether a text has a word for one of the roles. Chinese and German
// join their words, so those of theirs also count inside a longer one.
func hasRoleWord(text string, roles ...string) bool {
	for _, word := range words(text) {
		isInside := func(part string) bool {
			return (part[0] >= utf8.RuneSelf || part == "kosten") && strings.Contains(word, part)
		}
		for _, role := range roles {
			if wordRole(word) == role || slices.ContainsFunc(roleWords[role], isInside) {
				return true
			}
		}
	}
	return false
}

var (
	// netOfCosts matches the profits that mention costs: "Profit after costs".
	netOfCosts = spelling.Pattern(`\b(after|before|net|less|minus|excluding|including)\b| - |扣除|减`)
	// costPhrase matches a cost that is the subject, and not the cost of "cost centre".
	costPhrase = spelling.Pattern(`(costs|expenses|kosten|coûts|costes|costi)\b|\b(costos|custos|koszty)\b|затраты|расходы|コスト|비용|成本|[费費]用|运费|運費|` +
		`(cost|expense|coût|coste|costo)($|\s*[^\pL\s]|\s+(of|per|in|by|for|to|from|de|matrix|table|sheet)\b)`)
)

// lessIsBetter matches what planners want less of, though they do not call it a cost.
var lessIsBetter = spelling.Pattern(strings.Join([]string{
	`\b(distances?|mileage|km|miles|kilomet(er|re)s|entfernung(en)?|distanz(en)?|distancias?)\b|距离|距離|里程|расстоян`,
	`\b(durations?|delays?|minutes|mins?|fahrzeit(en)?|dauer|tiempos?|temps)\b|耗时|用时|时长|(运行|行驶|旅行|所要)(时间|時間)`,
	// Times and hours count only in such phrases, since Peak hours is a period.
	`\b(travel|journey|trip|running|driving|transit|waiting|processing|setup) (times?|hours)\b|(^|\(|\bin )(times?|hours)($|\s*[()]| (in|per|matrix|taken)\b)`,
	`\b(loss(es)?|lost|penalt(y|ies)|fuel|emissions?|co2|risks?|effort|rank(s|ings?)?|minimi[sz]e|lower is better)\b`,
}, "|"))

// saving matches a cost that is spared, and so is a gain.
var saving = spelling.Pattern(`\b(savings?|saved|avoided|reductions?)\b|节省|节约`)
