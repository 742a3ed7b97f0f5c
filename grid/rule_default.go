package grid

import (
	"cmp"
	"slices"
)

// Add states a rule as setters mean it, in the words of [Shape.Describe]. A dot, a
// whisper or a lockout line may leave out its clue, and a count with a Min may
// leave out its Max. A negative rule with nil Cells spares the edges that have a
// mark, whether that is added before it or after.
func (p *Puzzle) Add(rule Rule) {
	before := *p
	rule = rule.rewritten(func(r Rule) Rule {
		if r.Values == nil {
			r.Values = p.DefaultClue(r.Kind)
		}
		if r.Kind.Takes(PartRange) && r.Max == 0 && r.Min > 0 {
			r.Max = len(r.Cells)
		}
		p.sparesMarks = p.sparesMarks || r.Kind.Takes(PartExceptions) && r.Cells == nil
		return p.Sparing(r)
	})
	p.Statements = append(p.Statements, Statement{Text: p.Describe(rule), Source: p.Source, Rules: []Rule{rule}})
	if p.sparesMarks && (rule.Kind == Difference || rule.Kind == Ratio || rule.Kind == XV) {
		p.spareNewMark(&before)
	}
}

// rewritten returns the rule after a change to it and to all the rules inside it.
func (r Rule) rewritten(change func(Rule) Rule) Rule {
	r.Rules = each(r.Rules, func(member Rule) Rule { return member.rewritten(change) })
	return change(r)
}

// Finish completes the statements of a puzzle that is being read, once all are
// there. Negative rules are filled in by [Puzzle.Sparing], and a statement with no
// Text is worded by [Shape.Describe].
func (p *Puzzle) Finish() {
	usual := map[Kind]Rule{}
	spare := func(r Rule) Rule {
		if !r.Kind.Takes(PartExceptions) {
			return r
		}
		if _, known := usual[r.Kind]; !known {
			usual[r.Kind] = p.Sparing(Rule{Kind: r.Kind})
		}
		if r = r.sparing(usual[r.Kind]); len(r.Cells) == 0 {
			r.Cells = nil
		}
		return r
	}
	for i := range p.Statements {
		statement := &p.Statements[i]
		statement.Rules = each(statement.Rules, func(r Rule) Rule { return r.rewritten(spare) })
		if statement.Text == "" {
			statement.Text = p.Describe(statement.Rules...)
		}
	}
}

// spareNewMark updates the negative rules that spared just the marks of before.
func (p *Puzzle) spareNewMark(before *Puzzle) {
	for i, statement := range p.Statements {
		if len(statement.Rules) != 1 || !statement.Rules[0].Kind.Takes(PartExceptions) {
			continue
		}
		rule := statement.Rules[0]
		usual := before.Sparing(Rule{Kind: rule.Kind})
		if (rule.Cells == nil) != (usual.Cells == nil) || !slices.Equal(rule.Edges(), usual.Edges()) {
			continue
		}
		if slices.Equal(rule.Values, usual.Values) {
			rule.Values = nil
		}
		rule = p.Sparing(Rule{Kind: rule.Kind, Values: rule.Values})
		p.Statements[i] = Statement{Text: p.Describe(rule), Source: statement.Source, Rules: []Rule{rule}}
	}
}

// DefaultClue is the Values of a rule whose setter gives none.
func (s Shape) DefaultClue(kind Kind) []int {
	switch kind {
	case Difference:
		return []int{1}
	case Ratio:
		return []int{2}
	case Whispers:
		return []int{(s.Values + 1) / 2}
	case Lockout:
		return []int{s.Values / 2}
	default:
		return nil
	}
}

// liftedBy has the marks that lift each negative rule from their edge.
var liftedBy = map[Kind][]Kind{
	NonConsecutive: {Difference, Ratio},
	AntiRatio:      {Difference, Ratio},
	AntiXV:         {XV},
}

// Sparing fills in a negative rule from the puzzle's marks. With nil Cells it
// spares the marked edges, and an [AntiRatio] with nil Values bans the ratios of
// the dots. Any other rule is returned as it is.
func (p *Puzzle) Sparing(rule Rule) Rule {
	if liftedBy[rule.Kind] == nil {
		return rule
	}
	var cells, others []Cell
	var ratios []int
	for _, statement := range p.Statements {
		for _, mark := range statement.Rules {
			if !slices.Contains(liftedBy[rule.Kind], mark.Kind) || len(mark.Cells) != 2 || !every(mark.Cells, p.Has) {
				continue
			}
			cells, others = append(cells, mark.Cells[0]), append(others, mark.Cells[1])
			if mark.Kind == Ratio {
				ratios = append(ratios, mark.Values...)
			}
		}
	}
	usual := Rule{Cells: cells, Others: others}
	if rule.Kind == AntiRatio {
		if usual.Values = unique(ratios); ratios == nil {
			usual.Values = p.DefaultClue(Ratio)
		}
	}
	return rule.sparing(usual)
}

func (r Rule) sparing(usual Rule) Rule {
	if r.Cells == nil && r.Others == nil {
		r.Cells, r.Others = usual.Cells, usual.Others
	}
	if r.Values == nil {
		r.Values = usual.Values
	}
	return r
}

// Edges lists the edges that a negative rule spares, each once and in reading order.
func (r Rule) Edges() [][2]Cell {
	byPlace := func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column)) }
	edges := make([][2]Cell, min(len(r.Cells), len(r.Others)))
	for i := range edges {
		edges[i] = [2]Cell{r.Cells[i], r.Others[i]}
		slices.SortFunc(edges[i][:], byPlace)
	}
	slices.SortFunc(edges, func(a, b [2]Cell) int { return slices.CompareFunc(a[:], b[:], byPlace) })
	return slices.Compact(edges)
}
