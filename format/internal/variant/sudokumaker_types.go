package variant

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// makerHead is what every constraint of Sudoku Maker has.
type makerHead struct {
	Type          int    `json:"type"`
	Name          string `json:"name"`
	Disabled      bool   `json:"disabled"`
	SolverIgnored bool   `json:"solverIgnored"`
	Definition    struct {
		Name string `json:"name"`
	} `json:"definition"`
}

var makerCommonKeys = []string{"type", "name", "disabled", "solverIgnored", "style"}

// makerConstraint has the keys of all the types that hold logic.
type makerConstraint struct {
	makerHead
	Regions      []int   `json:"regions"`
	Cells        []int   `json:"cells"`
	Lines        [][]int `json:"lines"`
	Thermometers [][]int `json:"thermometers"`
	// Groups is a list of sets of digits or, for clones, of lists of cells.
	Groups json.RawMessage `json:"groups"`
	Clues  []makerClue     `json:"clues"`
	Cages  []makerClue     `json:"cages"`
	Bulbs  []struct {
		Cells  []int   `json:"bulbCells"`
		Arrows [][]int `json:"arrows"`
	} `json:"bulbsWithArrows"`
	Negative            []int `json:"negative"`
	OverrideRatios      bool  `json:"overrideNegativeRatios"`
	OverrideDifferences bool  `json:"overrideNegativeDifferences"`
	Slow                bool  `json:"slow"`
	MinDifference       *int  `json:"minDifference"`
	SingleRegionTotals  bool  `json:"singleRegionTotals"`
}

type makerClue struct {
	Value     scalar `json:"value"`
	Cells     []int  `json:"cells"`
	Edge      int    `json:"edge"`
	Corner    int    `json:"corner"`
	Digits    []int  `json:"digits"`
	OuterCell int    `json:"outerCell"`
	Diagonal  int    `json:"diagonal"`
}

// title names the constraint in messages.
func (c *makerConstraint) title() string { return makerTypes[c.Type].name }

// The types that others look for, or that hold no logic.
const (
	makerGivens         = 0
	makerRegions        = 1
	makerNonConsecutive = 15
	makerDifferences    = 200
	makerRatios         = 201
	makerSums           = 202
	makerSandwiches     = 501
	makerScript         = 1000
	makerFirstDrawing   = 2000
	makerLastDrawing    = 2002
	makerRowsAndColumns = 2003
	makerFog            = 4000
	makerFogTriggers    = 4001
)

type makerRead func(*makerReader, *makerConstraint)

type makerType struct {
	name string
	// keys lists what it may have beside the common keys. Any other key may change its meaning.
	keys string
	read makerRead
}

// makerTypes is filled by init, as its functions name types through it.
var makerTypes map[int]makerType

func init() {
	inShape := func(*makerReader, *makerConstraint) {}
	makerTypes = map[int]makerType{
		makerGivens:         {"the givens", "", inShape},
		makerRegions:        {"regions", "regions", inShape},
		makerRowsAndColumns: {"the rule on rows and columns", "", inShape},

		10:                  {"a diagonal", "", makerDiagonal(grid.FallingDiagonal)},
		11:                  {"a diagonal", "", makerDiagonal(grid.RisingDiagonal)},
		12:                  {"anti-king", "", makerWholeGrid(grid.AntiKing)},
		13:                  {"anti-knight", "", makerWholeGrid(grid.AntiKnight)},
		14:                  {"disjoint groups", "", (*makerReader).disjoint},
		makerNonConsecutive: {"non-consecutive", "", (*makerReader).nonConsecutive},
		16:                  {"global entropy", "groups", (*makerReader).globalEntropy},

		100: {"even cells", "cells", makerMarks(grid.Even)},
		101: {"odd cells", "cells", makerMarks(grid.Odd)},
		102: {"maximum cells", "cells", makerMarks(grid.Maximum)},
		103: {"minimum cells", "cells", makerMarks(grid.Minimum)},

		makerDifferences: {"difference dots", "clues negative overrideNegativeRatios", (*makerReader).dots},
		makerRatios:      {"ratio dots", "clues negative overrideNegativeDifferences", (*makerReader).dots},
		makerSums:        {"XV marks", "clues negative", (*makerReader).dots},

		300: {"thermometers", "thermometers slow", (*makerReader).thermometers},
		301: {"killer cages", "cages", (*makerReader).killerCages},
		302: {"clones", "groups", (*makerReader).clones},
		303: {"quadruples", "clues", (*makerReader).quadruples},
		304: {"look-and-say cages", "cages", (*makerReader).lookAndSay},
		305: {"an extra region", "cells", makerMarks(grid.Distinct)},

		400: {"renban lines", "lines", (*makerReader).renbans},
		401: {"whispers", "lines minDifference", (*makerReader).whispers},
		402: {"palindromes", "lines", makerLines(grid.Palindrome)},
		403: {"between lines", "lines", makerLines(grid.Between)},
		404: {"region sum lines", "lines singleRegionTotals", (*makerReader).regionSums},
		405: {"sequence lines", "lines", (*makerReader).sequences},
		406: {"entropy lines", "lines groups", (*makerReader).entropyLines},
		407: {"lockout lines", "lines", (*makerReader).lockouts},
		408: {"arrows", "bulbsWithArrows", (*makerReader).arrows},
		409: {"double arrows", "lines", makerLines(grid.DoubleArrow)},

		500:             {"little killers", "clues", makerOutside(makerClued(grid.Sum))},
		makerSandwiches: {"sandwiches", "clues", makerOutside((*makerReader).sandwich)},
		502:             {"X-sums", "clues", makerOutside((*makerReader).xSum)},
		503:             {"skyscrapers", "clues", makerOutside(makerClued(grid.Skyscraper))},
		504:             {"numbered rooms", "clues", makerOutside((*makerReader).numberedRoom)},

		600: {"row indexers", "cells", makerMarks(grid.RowIndexer)},
		601: {"column indexers", "cells", makerMarks(grid.ColumnIndexer)},
	}
}

// add states a rule of one of gridsat's own kinds.
func (r *makerReader) add(kind grid.Kind, cells []grid.Cell, values ...int) {
	r.addRule(grid.Rule{Kind: kind, Cells: cells, Values: values})
}

func (r *makerReader) addRule(rule grid.Rule) {
	if r.err == nil {
		r.Puzzle.Add(rule)
	}
}

// addBuilt states, in the setter's words, something that takes several rules.
func (r *makerReader) addBuilt(text string, cells []grid.Cell, rules []grid.Rule) {
	if cells != nil {
		text += " at " + strings.Trim(fmt.Sprint(cells), "[]")
	}
	if len(rules) > 0 {
		r.Puzzle.Statements = append(r.Puzzle.Statements, grid.Statement{Text: text, Source: r.Puzzle.Source, Rules: rules})
	}
}

func (r *makerReader) addDistinct(sets ...[]grid.Cell) {
	for _, cells := range sets {
		r.add(grid.Distinct, cells)
	}
}

// clue returns the number of a clue. It reports false if there is none, and leaves other text unread.
func (r *makerReader) clue(c *makerConstraint, clue makerClue) (int, bool) {
	number, ok := clue.Value.number()
	if !ok && clue.Value != "" {
		r.leaveUnread("the clue %.20q of %s", clue.Value, c.title())
	}
	return number, ok
}

func makerWholeGrid(kind grid.Kind) makerRead {
	return func(r *makerReader, _ *makerConstraint) { r.add(kind, nil) }
}

func makerDiagonal(kind grid.Kind) makerRead {
	return func(r *makerReader, _ *makerConstraint) {
		if r.shape.Rows != r.shape.Columns {
			r.leaveUnread("a diagonal of a grid that is not square")
			return
		}
		r.add(kind, nil)
	}
}

func (r *makerReader) disjoint(*makerConstraint) {
	if !r.looseRegions {
		r.add(grid.Disjoint, nil)
		return
	}
	for _, cells := range SameRanks(r.regions) {
		r.addDistinct(WithoutRepeats(cells))
	}
}

// digitSets returns the values of each of the constraint's groups.
func (r *makerReader) digitSets(c *makerConstraint) [][]int {
	var sets [][]int
	for _, bits := range makerGroups[int](r, c) {
		sets = append(sets, r.digitSet(bits))
	}
	return sets
}

func makerGroups[T any](r *makerReader, c *makerConstraint) (groups []T) {
	if c.Groups != nil {
		r.err = cmp.Or(r.err, decodeJSON(c.Groups, &groups))
	}
	return groups
}

func (r *makerReader) globalEntropy(c *makerConstraint) {
	var rules []grid.Rule
	for _, values := range r.digitSets(c) {
		for _, corner := range r.shape.Cells() {
			if cells := squareAt(corner.Row, corner.Column); r.shape.Has(cells[3]) {
				rules = append(rules, grid.Rule{Kind: grid.Count, Cells: cells, Values: values, Min: 1, Max: len(cells)})
			}
		}
	}
	r.addBuilt(cmp.Or(c.Name, c.title()), nil, rules)
}

func makerMarks(kind grid.Kind) makerRead {
	return func(r *makerReader, c *makerConstraint) {
		if len(c.Cells) > 0 {
			r.add(kind, WithoutRepeats(r.cells(c.Cells)))
		}
	}
}

func (r *makerReader) killerCages(c *makerConstraint) {
	for _, cage := range c.Cages {
		cells := WithoutRepeats(r.cells(cage.Cells))
		switch total, ok := r.clue(c, cage); {
		case len(cells) == 0:
		case ok && total > 0:
			r.add(grid.Cage, cells, total)
		default:
			r.add(grid.Cage, cells)
		}
	}
}

func (r *makerReader) clones(c *makerConstraint) {
	for _, group := range makerGroups[[]int](r, c) {
		if cells := r.cells(group); len(cells) > 1 {
			r.addRule(grid.Rule{Kind: grid.Clone, Cells: cells[:len(cells)-1], Others: cells[1:]})
		}
	}
}

func (r *makerReader) quadruples(c *makerConstraint) {
	for _, clue := range c.Clues {
		var values []int
		for _, digit := range clue.Digits {
			value := r.shape.Value(digit)
			r.require(value >= 1 && value <= r.shape.Values, "a digit", digit)
			values = append(values, value)
		}
		if values != nil {
			r.add(grid.Quadruple, r.corner(clue.Corner), values...)
		}
	}
}

func (r *makerReader) lookAndSay(c *makerConstraint) {
	for _, cage := range c.Cages {
		cells := WithoutRepeats(r.cells(cage.Cells))
		rules, err := LookAndSay(r.shape, string(cage.Value), cells)
		if err != nil && cage.Value != "" {
			r.leaveUnread("the clue %.20q of %s", cage.Value, c.title())
		}
		r.addBuilt("look and say "+string(cage.Value), cells, rules)
	}
}

func (r *makerReader) arrows(c *makerConstraint) {
	for _, bulb := range c.Bulbs {
		if !slices.IsSorted(bulb.Cells) {
			r.warn("the cells of an arrow's bulb are not in reading order: its digits are read as they were drawn")
		}
		// An arrow starts on a cell of its bulb.
		for _, arrow := range r.lines(bulb.Arrows) {
			r.addRule(grid.Rule{Kind: grid.Arrow, Cells: arrow[1:], Others: r.cells(bulb.Cells)})
		}
	}
}

// A makerSight states a clue that looks along cells.
type makerSight func(r *makerReader, cells []grid.Cell, clue int)

func makerOutside(add makerSight) makerRead {
	return func(r *makerReader, c *makerConstraint) {
		for _, clue := range c.Clues {
			number, ok := r.clue(c, clue)
			if blank := number == 0 && r.zeroIsBlank && c.Type != makerSandwiches; ok && !blank {
				add(r, r.sight(clue.OuterCell, clue.Diagonal), number)
			}
		}
	}
}

func makerClued(kind grid.Kind) makerSight {
	return func(r *makerReader, cells []grid.Cell, clue int) { r.add(kind, cells, clue) }
}

func (r *makerReader) sandwich(cells []grid.Cell, clue int) {
	if r.shape.Free {
		r.leaveUnread("sandwiches on lines whose digits may repeat")
		return
	}
	r.add(grid.Sandwich, cells, clue)
}

// xSum lets a first digit of 0 add up no cells.
func (r *makerReader) xSum(cells []grid.Cell, clue int) {
	if clue == 0 && r.shape.Lowest() == 0 {
		r.addBuilt("xsum 0", cells, []grid.Rule{{Kind: grid.Allow, Cells: cells[:1], Values: []int{r.shape.Value(0)}}})
		return
	}
	r.add(grid.XSum, cells, clue)
}

func (r *makerReader) numberedRoom(cells []grid.Cell, clue int) {
	r.addBuilt(fmt.Sprint("numbered room ", clue), cells, Indexed(r.shape, cells[0], cells, clue))
}
