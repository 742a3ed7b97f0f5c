package masks

import "cmp"

// house holds each value once. Its cells are peers, which keeps them apart, so the rule
// has only to find hidden singles.
type house struct {
	cells  []int32
	values mask
}

func (h *house) narrow(s *state) bool { return s.place(h.cells, h.values) }

func isHouse(r rule) bool {
	_, is := r.(*house)
	return is
}

// crossing is two houses that share cells, such as a row and a box. It has the cells that
// are in only one, and those in only the other. Both must hold the same values.
type crossing struct{ one, other []int32 }

func (c *crossing) narrow(s *state) bool {
	var one, other mask
	for i, cell := range c.one {
		one |= s.domains[cell]
		other |= s.domains[c.other[i]]
	}
	return one == other || s.restrict(c.one, other, 0) && s.restrict(c.other, one, 0)
}

// literal says that a variable has one of some values.
type literal struct {
	v      int32
	values mask
}

// group requires from least to most of its literals.
type group struct {
	literals    []literal
	least, most int
}

func (g *group) narrow(s *state) bool {
	certain, possible := 0, 0
	for _, l := range g.literals {
		if domain := s.domains[l.v]; domain&l.values != 0 {
			possible++
			if domain&^l.values == 0 {
				certain++
			}
		}
	}
	if certain > g.most || possible < g.least {
		return false
	}
	if certain == possible || certain < g.most && possible > g.least {
		return true
	}
	for _, l := range g.literals {
		domain := s.domains[l.v]
		switch {
		case domain&l.values == 0 || domain&^l.values == 0:
		case possible == g.least:
			s.keep(l.v, l.values)
		default:
			s.keep(l.v, ^l.values)
		}
	}
	return true
}

// pair relates two variables. supports has the values of y that go with each of x.
type pair struct {
	x, y     int32
	supports []mask
}

func (p *pair) narrow(s *state) bool {
	var xs, ys mask
	other := s.domains[p.y]
	for rest := s.domains[p.x]; rest != 0; rest &= rest - 1 {
		if partners := p.supports[rest.least()-1] & other; partners != 0 {
			xs |= rest.lowest()
			ys |= partners
		}
	}
	return s.keep(p.x, xs) && s.keep(p.y, ys)
}

// edge leads from one state to another by some values of a step's variable.
type edge struct {
	from, to int32
	values   mask
}

// step has the edges that one variable can take.
type step struct {
	v     int32
	edges []edge
}

// path is an automaton, with a step for each variable that it reads. Their values must
// lead from state 0 to the last state.
type path struct {
	steps []step
	// reached and leading tell which states lie on a path from the first, and to the last.
	reached, leading []bool
	// live lists the edges that can be reached, and ends has their number after each step.
	live []edge
	ends []int
}

func (p *path) narrow(s *state) bool {
	clear(p.reached)
	clear(p.leading)
	reached, leading, live := p.reached, p.leading, p.live[:0]
	reached[0], leading[len(leading)-1] = true, true
	for i, step := range p.steps {
		domain := s.domains[step.v]
		for _, e := range step.edges {
			if reached[e.from] && e.values&domain != 0 {
				reached[e.to] = true
				live = append(live, e)
			}
		}
		p.ends[i+1] = len(live)
	}
	p.live = live
	for i := len(p.steps) - 1; i >= 0; i-- {
		var used mask
		for _, e := range live[p.ends[i]:p.ends[i+1]] {
			if leading[e.to] {
				leading[e.from] = true
				used |= e.values
			}
		}
		if !s.keep(p.steps[i].v, used) {
			return false
		}
	}
	return true
}

// oneSet requires that distinct cells hold one of some sets of values. Its choice is
// a variable with a value for each set. It is never guessed at, and only remembers
// which sets are ruled out.
type oneSet struct {
	cells  []int32
	sets   []mask
	choice int32
	// During a run, current has each cell's domain, and kept the values that some set supports.
	current, kept []mask
}

func (o *oneSet) narrow(s *state) bool {
	var union, placed, choices mask
	current, kept := o.current, o.kept[:len(o.current)]
	for i, cell := range o.cells {
		current[i], kept[i] = s.domains[cell], 0
		union |= current[i]
		if current[i].single() {
			placed |= current[i]
		}
	}
	required := union
	for rest := s.domains[o.choice]; rest != 0; rest &= rest - 1 {
		set := o.sets[rest.least()-1]
		if set&^union == 0 && placed&^set == 0 && o.support(set) {
			choices |= rest.lowest()
			required &= set
		}
	}
	if !s.keep(o.choice, choices) {
		return false
	}
	for i, cell := range o.cells {
		if !s.keep(cell, kept[i]) {
			return false
		}
	}
	return required == placed || s.claim(o.cells, required&^placed)
}

// support supposes that the cells hold one set, and looks for naked and hidden singles.
// If the set survives, it adds the values that each cell has left to kept, and reports true.
func (o *oneSet) support(set mask) bool {
	var once, twice, taken mask
	for _, domain := range o.current {
		domain &= set
		if domain.single() {
			if domain&^taken == 0 {
				return false
			}
			taken |= domain
		}
		twice |= once & domain
		once |= domain
	}
	for i, domain := range o.current {
		domain &= set
		if hidden := domain &^ twice; hidden != 0 {
			domain = hidden
		} else if !domain.single() {
			domain &^= taken
		}
		o.kept[i] |= domain
	}
	return true
}

// onePattern requires that the cells of a house all keep to one of some patterns.
type onePattern struct {
	cells []int32
	// patterns has a mask for each cell, one pattern after another.
	patterns []mask
	// These are as in [oneSet].
	current, kept []mask
}

func (o *onePattern) narrow(s *state) bool {
	current, kept := o.current, o.kept[:len(o.current)]
	for i, cell := range o.cells {
		current[i], kept[i] = s.domains[cell], 0
	}
patterns:
	for rest := o.patterns; len(rest) > 0; rest = rest[len(current):] {
		pattern := rest[:len(current)]
		var once, twice mask
		for i, domain := range current {
			if domain &= pattern[i]; domain == 0 {
				continue patterns
			}
			twice |= once & domain
			once |= domain
		}
		if once.size() < len(current) {
			continue
		}
		for i, domain := range current {
			domain &= pattern[i]
			kept[i] |= cmp.Or(domain&^twice, domain)
		}
	}
	for i, cell := range o.cells {
		if !s.keep(cell, kept[i]) {
			return false
		}
	}
	return true
}

// meets reports whether each of the cells can take one of the values.
func (s *state) meets(cells []int32, values mask) bool {
	for _, cell := range cells {
		if s.domains[cell]&values == 0 {
			return false
		}
	}
	return true
}

// restrict keeps distinct cells to the allowed values, and claims the required ones.
func (s *state) restrict(cells []int32, allowed, required mask) bool {
	for _, cell := range cells {
		if !s.keep(cell, allowed) {
			return false
		}
	}
	return required == 0 || s.claim(cells, required)
}

// enforced is a rule that must hold only when all of some literals do.
type enforced struct {
	rule
	when []literal
	// scope has the rule's variables, and saved their domains during a test.
	scope []int32
	saved []mask
}

// narrow runs the rule if all the literals hold. If just one is still open, it tries the
// rule and undoes the changes. Should the rule fail, that literal must be false.
func (e *enforced) narrow(s *state) bool {
	var lacking *literal
	for i, l := range e.when {
		switch domain := s.domains[l.v]; {
		case domain&^l.values == 0:
		case domain&l.values == 0 || lacking != nil:
			return true
		default:
			lacking = &e.when[i]
		}
	}
	if lacking == nil {
		return e.rule.narrow(s)
	}
	for i, v := range e.scope {
		e.saved[i] = s.domains[v]
	}
	s.trying = true
	s.keep(lacking.v, lacking.values)
	possible := e.rule.narrow(s)
	s.trying = false
	for i, v := range e.scope {
		s.domains[v] = e.saved[i]
	}
	return possible || s.keep(lacking.v, ^lacking.values)
}
