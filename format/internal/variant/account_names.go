package variant

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridsat/gridsat/grid"
)

// This file is the vocabulary by which [Account] knows what a name stands for.

// Label is the name of a [Part], and what that name says about it.
type Label struct {
	// Place is the sort of thing that has the name, such as "column" or "key".
	Place, Name string

	role role
	// rule is set for the role asSwitch.
	rule grid.Kind
}

// role is what a part's name says that its value is. The order matters: those from asRecord
// to asSize are records, and those from asBox on may change the answer.
type role int

const (
	// asData has an unknown name, so its value is judged by its form.
	asData role = iota
	// asText is a line of words that has no name. It is judged by its form too.
	asText
	// asTranslated is named like a rule in another language.
	asTranslated
	// asRemark is a comment or a name, and harmless unless it speaks of a rule.
	asRemark
	// asRecord, such as an id or a rating, and asProgress are harmless in any form. Only
	// a sentence about a rule, or an inner key that names one, is not.
	asRecord
	asProgress
	asSolution
	asTitle
	asAuthor
	// asSize must agree with the grid.
	asSize
	// asHeight and asWidth must agree with the grid or with its boxes.
	asHeight
	asWidth
	asBox
	asDigits
	asBoxRows
	asBoxColumns
	// asAreas may be a map of regions or plain data. asRegions must be a map.
	asAreas
	asRegions
	// asSwitch turns one whole-grid rule on.
	asSwitch
	// asGenre may name rules, and asRules is there to do so.
	asGenre
	asRules
	// asPlacedRule is a rule on some cells. It cannot be read, as each program spells it differently.
	asPlacedRule
	// asMarking picks out some cells, unless it is a mere flag or count.
	asMarking
	// asLatin says that there are no boxes.
	asLatin
	// asCandidates may be a setter's limits or a player's notes.
	asCandidates
	// asCaption is a title or a sentence that speaks of a rule.
	asCaption
)

// wholeNames gives the role of a name whose words are joined, less any fillers.
var wholeNames = index(map[role]string{
	asTitle:      "title",
	asAuthor:     "author setter",
	asSolution:   "solution solutions answer answers solved",
	asSize:       "size side gridsize boardsize dimension dimensions dim dims",
	asHeight:     "height rows numrows nrows rowcount gridheight boardheight",
	asWidth:      "width cols columns numcols numcolumns ncols colcount columncount gridwidth boardwidth",
	asBox:        "box boxsize blocksize boxshape blockshape boxdimensions subgridsize",
	asBoxRows:    "boxheight boxh boxrows blockheight blockh blockrows regionheight subgridheight subheight subgridrows",
	asBoxColumns: "boxwidth boxw boxcols boxcolumns blockwidth blockw blockcols blockcolumns regionwidth subgridwidth subwidth subgridcols",
	asAreas:      "region area areas zone zones group groups block blocks boxes shape shapes layout map regionid boxmap blockmap areamap groupmap",
	asRegions:    "regions regionmap regionids regionlayout jigsaw jigmap jigsawmap jigsawregions irregular squiggly nonomino nonominoes",
	asDigits:     "digits maxdigit maxvalue",
	asGenre:      "type kind mode flags category game gametype style genre",
	asRules:      "rule rules ruleset constraint constraints variant variants variation extrarules specialrules extraconstraints",
	asPlacedRule: "even evens odd odds sums rowsums colsums columnsums dots shaded circles greater less negative windows",
	asMarking:    "sum marked fixed locked editable readonly",
	asLatin:      "latin latinsquare noboxes",
	asCandidates: "candidates pencilmarks marks domains allowed",
})

// ruleWords make a rule of any name that has one of them, or its plural.
var ruleWords = wordSet(`anti antidiagonal antiking antiknight antiqueen argyle  arrow asterisk betweenline cage
	calcudoku centerdot centredot clone consecutive constraint diagonal disjoint entropic entropy evenodd extraregion
	futoshiki girandola greaterthan hyper inequalities inequality irregular jigsaw kakuro kenken killer killercage
	knight kropki littlekiller lockout magicsquare mask nonconsecutive oddeven palindrome parity quadruple regions renban samurai
	sandwich skyscraper sudokux thermo thermometer toroidal whisper windoku xsudoku xv zipper`)

// rulesWords make a list of rules of a name that has one, unless it only points to them.
var (
	rulesWords   = wordSet("rule rules ruleset variant variants")
	addressWords = wordSet("link source url")
)

// These words give their role to any other name that has one of them.
var (
	remarkWords = wordSet("comment comments name note notes remark remarks tags")
	recordWords = wordSet(`blanks canonical counts date difficulty digits empty explanation hash hint id level
		link minlex rating reason seed solution solutions solve solver source stats status steps
		technique techniques url uuid values`)
	progressWords = wordSet("attempt current entered entries history moves player progress saved state undo user")
)

// effortWords make a solver's statistic of a name such as "num_constraints".
var effortWords = wordSet("count num propagation steps")

// switches has the names of the whole-grid rules, less any fillers.
var switches = index(map[grid.Kind]string{
	grid.Diagonals:      "diagonal diagonals diag x sudokux xsudoku",
	grid.Windoku:        "windoku hyper hypersudoku",
	grid.Disjoint:       "disjoint disjointgroups",
	grid.AntiKnight:     "antiknight antiknights knight knightsmove",
	grid.AntiKing:       "antiking antikings king kingsmove",
	grid.NonConsecutive: "nonconsecutive",
})

// fillers say nothing that an ordinary sudoku does not.
var fillers = wordSet(`and applies apply classic constraint default enable enabled false flag has is no none normal null
	ordinary plain puzzle puzzles regular rule rules standard sudoku sudokus the use usual vanilla with`)

func index[K comparable](lists map[K]string) map[string]K {
	keys := map[string]K{}
	for key, list := range lists {
		for _, name := range strings.Fields(list) {
			keys[name] = key
		}
	}
	return keys
}

// NewLabel judges a name, in any letter case and with any marks between its words.
func NewLabel(place, name string) Label {
	label := Label{Place: place, Name: name, rule: switchNamed(name)}
	label.role = label.roleByName()
	return label
}

func (l Label) roleByName() role {
	if len(l.Name) == 1 {
		return asData // x is more likely a coordinate or a grid than the diagonals
	}
	words := nameWords(l.Name)
	joined := strings.Join(words, "")
	if role, known := wholeNames[joined]; known {
		return role
	}
	if role, known := wholeNames[essence(l.Name)]; known {
		return role
	}
	switch {
	case l.rule != "":
		return asSwitch
	case isAboutSymmetry(l.Name), hasAny(words, effortWords) && !slices.ContainsFunc(words, isVariantWord):
		return asRecord
	case slices.ContainsFunc(words, isRuleWord), isRuleWord(joined):
		return asPlacedRule
	case mentionsTranslatedRule(l.Name):
		return asTranslated
	case hasAny(words, rulesWords) && !hasAny(words, addressWords):
		return asRules
	case len(words) > 0 && wholeNames[words[len(words)-1]] == asGenre:
		return asGenre
	case hasAny(words, progressWords):
		return asProgress
	case hasAny(words, recordWords):
		return asRecord
	case hasAny(words, remarkWords):
		return asRemark
	}
	return asData
}

// Caption labels a title or a word that has no name of its own.
func Caption(place string) Label { return Label{Place: place, role: asCaption} }

// Data labels a word or a text that has no name of its own.
func Data(place string) Label { return Label{Place: place} }

// Text labels a line of words or numbers that is no part of a grid.
func Text() Label { return Label{Place: "text", role: asText} }

// Comment labels a line that its writer marked as a comment.
func Comment() Label { return Label{Place: "comment", role: asRemark} }

// Rule labels something that is known to be a rule in a form that cannot be read.
func Rule(place, name string) Label { return Label{Place: place, Name: name, role: asPlacedRule} }

// Page labels a step of a web address, if that names a variant: "jigsaw.aspx".
func Page(step string) (label Label, namesVariant bool) {
	name, _, _ := strings.Cut(strings.ToLower(step), ".")
	if !strings.Contains(name, "sudokux") && name != "x" {
		name = strings.NewReplacer("sudoku", " ", "solver", " ").Replace(name)
	}
	return NewLabel("page", strings.TrimSpace(name)), name != "x" && NamesVariant(name+" sudoku")
}

// Map labels a map of regions that has no name of its own.
func Map() Label { return Label{Place: "map", role: asRegions} }

// BearsOnRules reports whether the name alone says that the part may change the answer.
func (l Label) BearsOnRules() bool { return l.role >= asBox && l.role != asAreas }

// IsHarmless reports a value that [Account] would pass without effect, so that a
// reader of long tables need not collect it.
func (l Label) IsHarmless(value string) bool {
	switch l.role {
	case asSolution:
		return true
	case asRecord, asProgress:
		return !strings.HasPrefix(value, "{") && !statesRule(value)
	case asRemark:
		return !MentionsRule(value) && !mentionsTranslatedRule(value)
	case asData:
		return len(value) < shortestShaped && strings.Trim(strings.TrimPrefix(value, "-"), "0123456789.") == ""
	}
	return false
}

// isRecord reports a name such as "rating" or "author", whose value is never a rule.
func (l Label) isRecord() bool { return l.role >= asRecord && l.role <= asSize }

// namesVariant reports a name that only a variant has, such as "cages" or "diagonal".
func (l Label) namesVariant() bool {
	return l.role == asSwitch || l.role == asRegions || l.role == asPlacedRule && slices.ContainsFunc(nameWords(l.Name), isVariantWord)
}

// IsCaption reports a title or a sentence, which can only be noted as unread.
func (l Label) IsCaption() bool { return l.role == asCaption }

// IsProgress reports a part that holds a player's work.
func (l Label) IsProgress() bool { return l.role == asProgress || l.role == asCandidates }

// IsSolution reports a part that holds the answer.
func (l Label) IsSolution() bool { return l.role == asSolution }

// IsAside reports a name such as "id" or "remarks", which says that its value is no part of the puzzle.
func (l Label) IsAside() bool { return l.role == asRecord || l.role == asRemark }

// IsRegions reports a part that holds a map of regions.
func (l Label) IsRegions() bool { return l.role == asRegions }

// longestName is more than any name or list of rule names takes.
const longestName = 200

// nameWords cuts "isAnti_Knight" into "is", "anti" and "knight".
func nameWords(name string) []string { return wordsOf(name[:min(len(name), longestName)]) }

// wordsOf returns the runs of letters in a text, in small letters. A capital after a small
// letter starts a new word, and an apostrophe is left out.
func wordsOf(text string) []string {
	if strings.ContainsAny(text, "'’") {
		text = apostrophes.Replace(text)
	}
	words := make([]string, 0, min(len(text)/4+1, longestName))
	start, previous := -1, ' '
	for at, c := range text {
		if start >= 0 && (!unicode.IsLetter(c) || unicode.IsUpper(c) && unicode.IsLower(previous)) {
			words, start = append(words, strings.ToLower(text[start:at])), -1
		}
		if start < 0 && unicode.IsLetter(c) {
			start = at
		}
		previous = c
	}
	if start >= 0 {
		words = append(words, strings.ToLower(text[start:]))
	}
	return words
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// essence joins the words of a name that are no fillers.
func essence(name string) string {
	words := wordsOf(withoutSizes(name[:min(len(name), longestName)]))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return fillers[word] }), "")
}

// withoutSizes drops "9x9", whose x would pass for the diagonals.
func withoutSizes(text string) string {
	if !strings.ContainsAny(text, "0123456789") || !strings.ContainsAny(text, "xX×") {
		return text
	}
	return sizePattern().ReplaceAllString(text, " ")
}

// isVariantWord leaves out "constraint", which every sudoku has.
func isVariantWord(word string) bool {
	return isRuleWord(word) && !strings.HasPrefix(word, "constraint")
}

func isRuleWord(word string) bool {
	return ruleWords[word] || ruleWords[strings.TrimSuffix(word, "s")]
}

// switchNamed returns the whole-grid rule that has this name, or "".
func switchNamed(name string) grid.Kind {
	plain := essence(name)
	if globalNames()[plain] { // a failed parse is slow, as it lists the choices
		if rule, err := grid.ParseGlobalRule(name); err == nil {
			return rule.Kind
		}
	}
	return switches[plain]
}

// globalNames has the essence of each whole-grid rule's own name.
var globalNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, kind := range grid.GlobalRules() {
		names[essence(string(kind))] = true
	}
	return names
})

// isLatin reports "Latin square" and "No boxes". "Latin" alone may be a language.
func isLatin(name string) bool {
	return essence(name) == "latinsquare" || strings.Join(nameWords(name), "") == "noboxes"
}

// NamesVariant reports a title that is nothing but the name of a variant, such
// as "Sudoku X" or "Killer sudoku 12". "Killer" alone may be a difficulty.
func NamesVariant(title string) bool {
	if len(title) > longestName {
		return false
	}
	switch name := essence(title); {
	case name == "latinsquare", name == "boxes", name == "noboxes":
		return isLatin(title)
	case switches[name] == "" && !isRuleWord(name):
		return false
	case strings.Contains(strings.ToLower(title), "doku"):
		return true
	default:
		return switches[name] != "" && len(name) > len("diag") && name != "knight"
	}
}
