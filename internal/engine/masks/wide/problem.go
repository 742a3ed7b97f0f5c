package wide

import "slices"

// Lit is a variable, or its negation.
type Lit int32

// The constants are the two literals of variable 0.
const (
	False Lit = 0
	True  Lit = 1
)

// Not returns the negation.
func (l Lit) Not() Lit { return l ^ 1 }

const (
	// maxLits keeps a batch within the processor's cache, and a deep stack within some
	// tens of megabytes.
	maxLits = 1 << 13
	// maxSize is the most members of groups and arcs of diagrams, all of which each sweep reads.
	maxSize = 1 << 16
	// maxMoves is the most moves before states are merged. They take a tenth of a second.
	maxMoves = 1 << 18
)

// Problem is the rules that a search must meet. The zero value has none.
//
// Only choices are guessed at. So once each has its literal, the groups and diagrams
// must decide every other variable by propagation.
type Problem struct {
	variables int
	// groups has each exactly-one group as its size, and then its literals.
	groups     []Lit
	groupCount int
	choices    [][]Lit
	diagrams   []diagram

	arcs, moves, mostStates int
}

// NewLit returns a new variable.
func (p *Problem) NewLit() Lit {
	p.variables++
	return Lit(2 * p.variables)
}

func (p *Problem) lits() int { return 2 * (p.variables + 1) }
func (p *Problem) size() int { return len(p.groups) + p.arcs }

// TooLarge reports whether the problem has outgrown the limits. It may then lack rules,
// and must not be searched.
func (p *Problem) TooLarge() bool {
	return p.lits() > maxLits || p.size() > maxSize || p.moves > maxMoves || p.mostStates > maxStates
}

// AddGroup requires exactly one of some literals, no two of which have the same variable.
func (p *Problem) AddGroup(lits []Lit) {
	lits = withoutFalse(lits)
	switch {
	case len(lits) == 0:
		lits = []Lit{False}
	case len(lits) == 1 && lits[0] == True:
		return
	}
	p.groups = append(append(p.groups, Lit(len(lits))), lits...)
	p.groupCount++
}

// AddChoice adds a group at which the search may guess.
func (p *Problem) AddChoice(lits []Lit) {
	p.AddGroup(lits)
	if !slices.Contains(lits, True) {
		p.choices = append(p.choices, withoutFalse(lits))
	}
}

func withoutFalse(lits []Lit) []Lit {
	return slices.DeleteFunc(slices.Clone(lits), func(lit Lit) bool { return lit == False })
}

// Transition returns the state to which a layer's literal leads, by its index there,
// and reports whether that move is allowed.
type Transition func(layer, state, index int) (next int, allowed bool)

// AddAutomaton does as [Problem.AddDiagram], for all the moves that can be made from state 0.
func (p *Problem) AddAutomaton(layers [][]Lit, step Transition, blamed []Lit) {
	moves, states, count := make([][]Move, len(layers)), []int{0}, 0
	for layer, lits := range layers {
		var reached []int
		for _, state := range states {
			if p.moves+count+len(reached) > maxMoves {
				break
			}
			for index, lit := range lits {
				if lit == False {
					continue
				}
				if next, allowed := step(layer, state, index); allowed {
					moves[layer] = append(moves[layer], Move{state, next, lit})
					reached = append(reached, next)
				}
			}
		}
		count += len(reached)
		slices.Sort(reached)
		states = slices.Compact(reached)
	}
	p.AddDiagram(layers, moves, blamed)
}

// AddDiagram requires a path of one move from each layer, and changes moves. There must be
// at least one layer, and only one of a layer's literals can hold. Those that lie on no
// path are false. When the rule fails, the search turns to choices of the blamed literals.
func (p *Problem) AddDiagram(layers [][]Lit, moves [][]Move, blamed []Lit) {
	for _, layer := range moves {
		p.moves += len(layer)
	}
	if p.TooLarge() {
		return
	}
	d, ok := newDiagram(moves)
	if !ok {
		p.AddGroup(nil)
		return
	}
	for layer, lits := range layers {
		for _, lit := range lits {
			if !slices.ContainsFunc(moves[layer], func(m Move) bool { return m.Lit == lit }) {
				p.AddGroup([]Lit{lit.Not()})
			}
		}
	}
	d.blamed = slices.DeleteFunc(withoutFalse(blamed), func(lit Lit) bool { return lit == True })
	p.diagrams = append(p.diagrams, d)
	p.arcs += len(d.arcs)
	p.mostStates = max(p.mostStates, d.states)
}
