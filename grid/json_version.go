package grid

import "slices"

// versionOneKinds lists the kinds that version 1 of the stored formats has.
var versionOneKinds = []Kind{
	Allow, Forbid, Count, Balance, Distinct, Diagonals, RisingDiagonal, FallingDiagonal, Windoku, Disjoint, AntiKnight, AntiKing,
	NonConsecutive, AntiRatio, AntiXV, Cage, Sum, Odd, Even, Minimum, Maximum, Difference, Ratio, XV, Quadruple, Clone,
	ColumnIndexer, RowIndexer, BoxIndexer, Thermometer, SlowThermometer, Palindrome, Between, Lockout, Arrow, DoubleArrow,
	Zipper, RegionSum, Renban, Nabner, Whispers, Entropic, Modular, Sandwich, XSum, Skyscraper,
}

// FormatVersion is the oldest version of the stored formats that can hold the
// puzzle. Writers use it, so that a puzzle's file and digest stay as they were.
func (p *Puzzle) FormatVersion() int {
	smallBox := p.Box != Box{} && p.Box.Rows*p.Box.Columns != p.Values
	if p.Offset != 0 || p.Free || p.Layered() || smallBox || p.Objective.Soft() {
		return 2
	}
	for _, statement := range p.Statements {
		for _, r := range statement.Rules {
			if !slices.Contains(versionOneKinds, r.Kind) || r.Weights != nil || r.Compare != Equal || p.bansAMark(r) {
				return 2
			}
		}
	}
	return 1
}

// spareBannedMarks settles a doubt in version 1, which wrote no cells for a negative
// rule that spares no edge. If the rule would then forbid one of the puzzle's own
// marks outright, it means what it does in a puzzle file.
func (p *Puzzle) spareBannedMarks() {
	for _, statement := range p.Statements {
		for i, r := range statement.Rules {
			if p.bansAMark(r) {
				statement.Rules[i] = p.Sparing(Rule{Kind: r.Kind, Values: r.Values})
			}
		}
	}
}

// bansAMark reports a negative rule that spares no edge, not even one with a mark
// that asks for just what the rule forbids.
func (p *Puzzle) bansAMark(ban Rule) bool {
	if len(ban.Cells) > 0 || !ban.Kind.Takes(PartExceptions) {
		return false
	}
	banned := map[Kind]Rule{
		NonConsecutive: {Kind: Difference, Values: []int{1}},
		AntiRatio:      {Kind: Ratio, Values: ban.Values},
		AntiXV:         {Kind: XV, Values: []int{5, 10}},
	}[ban.Kind]
	return slices.ContainsFunc(p.Statements, func(s Statement) bool {
		return slices.ContainsFunc(s.Rules, func(mark Rule) bool {
			if mark.Kind != banned.Kind || len(mark.Cells) != 2 || len(mark.Values) != 1 {
				return false
			}
			down, across := mark.Cells[0].Row-mark.Cells[1].Row, mark.Cells[0].Column-mark.Cells[1].Column
			return down*down+across*across == 1 && slices.Contains(banned.Values, mark.Values[0])
		})
	})
}
