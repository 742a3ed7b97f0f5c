package masks

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/sat"
)

// model is an outline as a search reads it: variables, each with a domain, and rules on them.
//
// The variables are numbered in this order: the cells; one that stands for the constant
// [sat.True]; the formula's helper variables; and the choice of each [oneSet].
type model struct {
	outline *encode.Outline
	cells   int
	// initial has the domain of each variable before the search.
	initial []mask
	// A search guesses at the open cells, and then at the helpers.
	open, helpers []int32
	// peers lists, for each variable, the cells that must differ from it. peerSets has
	// the same for each cell as a bit set, which takes setWords words.
	peers    [][]int32
	peerSets []uint64
	setWords int

	// rules has the cheapest first.
	rules []entry
	// readers has, for each variable, the rules to run again when it changes.
	readers [][]ruleWord
}

// entry is a rule, and what the search needs to know of it.
type entry struct {
	rule
	// scope has the variables that the rule reads, and cost is the work of one run.
	scope []int32
	cost  int64
	// implied is set if the rule follows from the others.
	implied bool
}

// loader turns the parts of an outline into rules.
type loader struct{ *model }

// takes reports whether a constraint has a rule, and so needs no clauses.
func (l *loader) takes(c sat.Constraint) bool {
	switch primitive := c.Primitive.(type) {
	case sat.Group:
		return true
	case sat.Table:
		return (!primitive.Forbidden || len(primitive.Ints) == 2) && l.areVariables(primitive.Ints)
	case sat.Automaton:
		return l.areVariables(primitive.Ints)
	}
	return false
}

// areVariables reports whether the options of each number are values of one variable.
func (l *loader) areVariables(numbers []sat.Int) bool {
	for _, n := range numbers {
		if len(n) == 0 || slices.ContainsFunc(n, func(o sat.Option) bool { return l.literal(o.Lit).v != l.variableOf(n) }) {
			return false
		}
	}
	return true
}

func newModel(ctx context.Context, outline *encode.Outline) (*model, error) {
	l := loader{model: &model{outline: outline, cells: len(outline.Candidates)}}
	formula, err := outline.Formula.FlattenExcept(ctx, l.takes)
	if err != nil {
		return nil, err
	}
	for _, values := range outline.Candidates {
		l.initial = append(l.initial, mask(values))
	}
	l.initial = append(l.initial, yes)
	l.initial = append(l.initial, slices.Repeat([]mask{no | yes}, formula.Vars-len(outline.Map.Candidates))...)
	for v, domain := range l.initial {
		if v > l.cells {
			l.helpers = append(l.helpers, int32(v))
		} else if !domain.single() {
			l.open = append(l.open, int32(v))
		}
	}
	l.addHouses()
	for _, s := range outline.Sums {
		l.addSum(s)
	}
	for _, o := range outline.Sets {
		l.addSets(o.Cells, masksOf(o.Sets), o.If, false)
	}
	for _, p := range outline.Patterns {
		o := &onePattern{p.Cells, masksOf(slices.Concat(p.Patterns...)), make([]mask, len(p.Cells)), make([]mask, len(p.Cells))}
		l.add(o, p.Cells, len(o.patterns)/4, p.If)
	}
	for _, clause := range formula.Clauses {
		l.addClause(clause)
	}
	for _, g := range formula.Groups {
		l.addGroup(g, nil)
	}
	for _, c := range formula.Constraints {
		if err := l.addConstraint(ctx, c); err != nil {
			return nil, err
		}
	}
	l.finish()
	return l.model, nil
}

func masksOf(sets []uint32) []mask {
	masks := make([]mask, len(sets))
	for i, set := range sets {
		masks[i] = mask(set)
	}
	return masks
}

// addHouses makes peers of the cells that differ. A set of them that must use all its
// values also gets a rule.
func (l *loader) addHouses() {
	l.setWords = (l.cells + 63) / 64
	l.peers, l.peerSets = make([][]int32, len(l.initial)), make([]uint64, l.cells*l.setWords)
	var houses []house
	for _, cells := range l.outline.Distinct {
		var values mask
		for _, cell := range cells {
			values |= l.initial[cell]
			for _, other := range cells {
				word, bit := &l.peerSets[int(cell)*l.setWords+int(other>>6)], uint64(1)<<(other&63)
				if other != cell && *word&bit == 0 && l.initial[cell]&l.initial[other] != 0 {
					*word |= bit
					l.peers[cell] = append(l.peers[cell], other)
				}
			}
		}
		if values.size() <= len(cells) {
			l.add(&house{cells, values}, cells, 0, nil)
			houses = append(houses, house{cells, values})
		}
	}
	l.addCrossings(houses[:min(len(houses), maxCrossed)])
}

// maxCrossed limits the houses that are compared, as every two of them are.
const maxCrossed = 400

func (l *loader) addCrossings(houses []house) {
	for i, h := range houses {
		for _, other := range houses[:i] {
			c := &crossing{without(h.cells, other.cells), without(other.cells, h.cells)}
			if h.values == other.values && len(h.cells) == len(other.cells) && len(h.cells)-len(c.one) > 1 {
				l.add(c, slices.Concat(c.one, c.other), len(c.one)+len(c.other), nil)
				l.rules[len(l.rules)-1].implied = true
			}
		}
	}
}

func without(cells, others []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(cells), func(cell int32) bool { return slices.Contains(others, cell) })
}

// addSets adds a [oneSet]. Its choice has a value for each set, so there may be 32 at most.
func (l *loader) addSets(cells []int32, sets []mask, when []sat.Lit, implied bool) {
	if len(sets) == 0 {
		l.addImpossible(when)
		return
	}
	o := &oneSet{cells: cells, sets: sets, choice: int32(len(l.initial)), current: make([]mask, len(cells)), kept: make([]mask, len(cells))}
	l.initial, l.peers = append(l.initial, upTo(len(sets))), append(l.peers, nil)
	l.add(o, append(slices.Clip(cells), o.choice), 2*len(cells), when)
	l.rules[len(l.rules)-1].implied = implied
}

// addSum lists the combinations of a cage, which says more than its bounds would.
func (l *loader) addSum(s encode.CellSum) {
	if len(s.Parts) == 1 && s.Parts[0].Weight == 1 && s.Min == s.Max {
		cells, values := s.Parts[0].Cells, mask(0)
		for _, cell := range cells {
			values |= l.initial[cell]
		}
		if values.most() <= listedValues {
			l.addSets(cells, setsOf(len(cells), s.Min), s.If, s.Implied)
			return
		}
	}
	c := &sum{least: s.Min, most: s.Max}
	var scope []int32
	for _, p := range s.Parts {
		c.parts = append(c.parts, part{cells: p.Cells, weight: p.Weight, open: make([]int32, 0, len(p.Cells))})
		scope = append(scope, p.Cells...)
	}
	l.add(c, scope, 3*len(scope), s.If)
	l.rules[len(l.rules)-1].implied = s.Implied
}

// literal restates a literal of the formula as some values of a variable.
func (l *loader) literal(lit sat.Lit) literal {
	candidates := l.outline.Map.Candidates
	positive := literal{int32(l.cells), yes}
	switch v := int(lit.Var()); {
	case lit.Constant():
	case v < len(candidates):
		positive = literal{l.outline.Index(candidates[v].Cell()), only(int(candidates[v].Value))}
	default:
		positive.v = int32(l.cells + 1 + v - len(candidates))
	}
	if lit.Negative() {
		positive.values = ^positive.values
	}
	return positive
}

// addClause merges neighbouring literals of one variable, such as "a is 1 or a is 2".
// The variable can then be narrowed to them as soon as the other literals are false.
func (l *loader) addClause(clause []sat.Lit) {
	g := &group{least: 1, most: len(clause)}
	for _, lit := range clause {
		next := l.literal(lit)
		if last := len(g.literals) - 1; last >= 0 && g.literals[last].v == next.v {
			g.literals[last].values |= next.values
		} else {
			g.literals = append(g.literals, next)
		}
	}
	l.add(g, scopeOf(g.literals), len(g.literals), nil)
}

// addGroup merges neighbouring literals of one variable too, but only where they cannot
// both hold, so that the count stays the same.
func (l *loader) addGroup(counted sat.Group, when []sat.Lit) {
	g := &group{least: counted.Min, most: counted.Max}
	for _, lit := range counted.Lits {
		next := l.literal(lit)
		if last := len(g.literals) - 1; last >= 0 && g.literals[last].v == next.v && g.literals[last].values&next.values == 0 {
			g.literals[last].values |= next.values
		} else {
			g.literals = append(g.literals, next)
		}
	}
	l.add(g, scopeOf(g.literals), len(g.literals), when)
}

func scopeOf(literals []literal) []int32 {
	scope := make([]int32, len(literals))
	for i, l := range literals {
		scope[i] = l.v
	}
	return scope
}

func (l *loader) addConstraint(ctx context.Context, c sat.Constraint) error {
	switch primitive := c.Primitive.(type) {
	case sat.Group:
		l.addGroup(primitive, c.If)
	case sat.Automaton:
		return l.addPath(ctx, primitive, c.If)
	case sat.Table:
		if len(primitive.Ints) != 2 {
			return l.addPath(ctx, primitive.Automaton(), c.If)
		}
		l.addPair(primitive, c.If)
	}
	return nil
}

// variableOf returns the variable that a number's options are values of. For a number
// that is known, it is the constant's.
func (l *loader) variableOf(n sat.Int) int32 { return l.literal(n[0].Lit).v }

// valuesOf returns those values of a number's variable at which the number equals value.
func (l *loader) valuesOf(n sat.Int, value int) mask {
	if lit := n.Is(value); lit != sat.False {
		return l.literal(lit).values & l.initial[l.variableOf(n)]
	}
	return 0
}

func (l *loader) addPair(t sat.Table, when []sat.Lit) {
	p := &pair{x: l.variableOf(t.Ints[0]), y: l.variableOf(t.Ints[1])}
	p.supports = make([]mask, l.initial[p.x].most())
	for _, row := range t.Rows {
		for x := l.valuesOf(t.Ints[0], row[0]); x != 0; x &= x - 1 {
			p.supports[x.least()-1] |= l.valuesOf(t.Ints[1], row[1])
		}
	}
	for i := 0; i < len(p.supports) && t.Forbidden; i++ {
		p.supports[i] = ^p.supports[i]
	}
	l.add(p, []int32{p.x, p.y}, 2, when)
}

// addPath unrolls an automaton along its cells. The states of all layers are numbered
// in one run, and arcs that join the same two states become one edge.
func (l *loader) addPath(ctx context.Context, a sat.Automaton, when []sat.Lit) error {
	layers, accepted, err := a.Layers(ctx)
	if err != nil || !accepted {
		l.addImpossible(when)
		return err
	}
	p := &path{ends: make([]int, len(layers)+1)}
	var scope []int32
	first, next, edges := int32(0), int32(1), 0
	for place, arcs := range layers {
		n := a.Ints[place]
		s, states := step{v: l.variableOf(n)}, int32(0)
		for _, arc := range arcs {
			e := edge{first + arc.From, next + arc.To, l.literal(n[arc.Option].Lit).values}
			if last := len(s.edges) - 1; last >= 0 && s.edges[last].from == e.from && s.edges[last].to == e.to {
				s.edges[last].values |= e.values
			} else {
				s.edges = append(s.edges, e)
			}
			states = max(states, arc.To+1)
		}
		p.steps, scope = append(p.steps, s), append(scope, s.v)
		first, next, edges = next, next+states, edges+len(s.edges)
	}
	p.reached, p.leading = make([]bool, next), make([]bool, next)
	l.add(p, scope, edges/2, when)
	return nil
}

func (l *loader) addImpossible(when []sat.Lit) { l.add(&group{least: 1}, nil, 0, when) }

// callCost is the work of calling any rule, where reading a variable counts as 1.
const callCost = 6

// add adds a rule that must hold whenever all the literals of when do.
func (l *loader) add(r rule, scope []int32, cost int, when []sat.Lit) {
	if len(when) > 0 {
		e := &enforced{rule: r}
		for _, lit := range when {
			e.when = append(e.when, l.literal(lit))
		}
		e.scope = slices.Concat(scope, scopeOf(e.when))
		e.saved = make([]mask, len(e.scope))
		r, scope = e, e.scope
	}
	l.rules = append(l.rules, entry{rule: r, scope: scope, cost: int64(cost + callCost)})
}

// finish sorts the rules by their cost, and then fills readers.
func (l *loader) finish() {
	slices.SortStableFunc(l.rules, func(a, b entry) int { return cmp.Compare(a.cost, b.cost) })
	l.readers = make([][]ruleWord, len(l.initial))
	for id, e := range l.rules {
		for _, v := range e.scope {
			if sets := l.readers[v]; len(sets) == 0 || sets[len(sets)-1].word != id>>6 {
				l.readers[v] = append(sets, ruleWord{word: id >> 6})
			}
			l.readers[v][len(l.readers[v])-1].bits |= 1 << (id & 63)
		}
	}
}
