package sat

import (
	"context"
	"fmt"
	"slices"
)

// MaxLiterals limits the clauses that a formula's constraints may become. It
// keeps them to under a gigabyte.
const MaxLiterals = 1 << 24

// ErrTooLarge is the error for constraints whose clauses would pass [MaxLiterals].
var ErrTooLarge = fmt.Errorf("the rules are too large to encode: they pass the limit of %d literals", MaxLiterals)

// IsFlat reports whether the formula has only groups and clauses.
func (f *Formula) IsFlat() bool { return len(f.Constraints) == 0 }

// Flatten returns a formula that has only groups and clauses, which is f itself if
// that is flat already. Helper variables follow the formula's own, and but for them the
// two have the same models. It fails with [ErrTooLarge] or the error of ctx.
func (f *Formula) Flatten(ctx context.Context) (*Formula, error) {
	return f.FlattenExcept(ctx, func(Constraint) bool { return false })
}

// FlattenExcept does as [Formula.Flatten], but keeps the constraints that an engine
// takes as they are.
func (f *Formula) FlattenExcept(ctx context.Context, keep func(Constraint) bool) (*Formula, error) {
	if !slices.ContainsFunc(f.Constraints, func(c Constraint) bool { return !keep(c) }) {
		return f, nil
	}
	flat := f.Clone()
	flat.Constraints = nil
	w := &flattener{ctx: ctx, budget: MaxLiterals, newVar: flat.NewVar, ordered: map[Lit][]orderedInt{}}
	w.emit = func(clause []Lit) { flat.Clauses = append(flat.Clauses, slices.Clone(clause)) }
	w.emitGroup = func(g Group) { flat.Groups = append(flat.Groups, g) }
	for _, c := range f.Constraints {
		if keep(c) {
			flat.Constraints = append(flat.Constraints, c)
			continue
		}
		w.on = w.allOf(c.If)
		c.Primitive.flatten(w)
		if !w.spend(1) {
			return nil, w.err
		}
	}
	return flat, nil
}

// flattener writes primitives as groups and clauses.
//
// Most of what it writes only defines helper variables, and so can be met whether
// or not the primitive is enforced. That lets propagation find out early that a
// primitive cannot hold, and switch it off.
type flattener struct {
	ctx       context.Context
	newVar    func() Var
	emit      func(clause []Lit)
	emitGroup func(Group)
	// on is the literal under which the current primitive must hold.
	on Lit
	// budget is the work that may still be done, in literals.
	budget int
	// err is set once the budget or the time has run out. The output is then void.
	err error
	// ordered has the numbers that are in the order encoding, by their first literal.
	ordered map[Lit][]orderedInt
	scratch []Lit
}

// spend reports whether that much more work may be done.
func (w *flattener) spend(literals int) bool {
	w.budget -= literals
	if w.err == nil && w.budget < 0 {
		w.err = ErrTooLarge
	}
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	return w.err == nil
}

func (w *flattener) newLit() Lit { return w.newVar().Lit() }

// define writes a clause that holds whatever is enforced. Its literals may
// repeat, or be constants.
func (w *flattener) define(lits ...Lit) {
	if slices.Contains(lits, True) || w.budget < 0 {
		return
	}
	clause := append(w.scratch[:0], lits...)
	w.scratch = clause
	slices.Sort(clause)
	clause = slices.Compact(clause)
	if len(clause) > 0 && clause[0] == False {
		clause = clause[1:]
	}
	for i := 1; i < len(clause); i++ {
		if clause[i] == clause[i-1].Not() {
			return
		}
	}
	w.budget -= len(clause)
	w.emit(clause)
}

// require writes a clause that holds when the current primitive is enforced.
func (w *flattener) require(lits ...Lit) { w.define(append(slices.Clip(lits), w.on.Not())...) }

// defineAny makes a literal hold exactly when one of the parts does.
func (w *flattener) defineAny(whole Lit, parts []Lit) {
	w.define(append(slices.Clip(parts), whole.Not())...)
	for _, part := range parts {
		w.define(part.Not(), whole)
	}
}

// anyOf returns a literal that holds exactly when one of the parts does.
func (w *flattener) anyOf(parts ...Lit) Lit {
	parts = slices.DeleteFunc(slices.Clone(parts), func(lit Lit) bool { return lit == False })
	switch {
	case len(parts) == 0:
		return False
	case slices.Contains(parts, True):
		return True
	case len(parts) == 1:
		return parts[0]
	}
	whole := w.newLit()
	w.defineAny(whole, parts)
	return whole
}

func (w *flattener) allOf(parts []Lit) Lit { return w.anyOf(Negated(parts)...).Not() }

// choice returns literals of which exactly one holds when the current primitive
// is enforced, and otherwise none.
func (w *flattener) choice(count int) []Lit {
	if count == 1 {
		return []Lit{w.on}
	}
	lits := make([]Lit, count)
	for i := range lits {
		lits[i] = w.newLit()
	}
	if w.on == True {
		w.emitGroup(Group{Lits: lits, Min: 1, Max: 1})
		return lits
	}
	w.emitGroup(Group{Lits: lits, Max: 1})
	w.defineAny(w.on, lits)
	return lits
}

// smallGroup is the largest enforced group whose "at most one" is written pair by pair.
const smallGroup = 16

func (g Group) flatten(w *flattener) {
	g = g.withoutConstants()
	if g.Min == 1 {
		w.require(g.Lits...)
		g.Min = 0
	}
	if g.Max == 1 && len(g.Lits) <= smallGroup {
		for i, lit := range g.Lits {
			for _, other := range g.Lits[:i] {
				w.require(lit.Not(), other.Not())
			}
		}
		g.Max = Unbounded
		if g.Min > 1 {
			w.require()
		}
	}
	g.Sum().flatten(w)
}

// flatten grows the area from its first node, one step at a time, and requires that
// the last step has reached every node that holds.
func (c Connected) flatten(w *flattener) {
	steps := len(c.Nodes) - 1
	if c.Max > 0 && c.Max < len(c.Nodes) {
		steps = c.Max - 1
		Sum{Terms: Group{Lits: c.Nodes}.Sum().Terms, Max: c.Max}.flatten(w)
	}
	reached, earlier := make([]Lit, len(c.Nodes)), False
	for i, node := range c.Nodes {
		reached[i] = w.allOf([]Lit{node, earlier.Not()})
		earlier = w.anyOf(earlier, node)
	}
	neighbours := c.Neighbours()
	for step := 0; step < steps && w.spend(len(c.Nodes)); step++ {
		next := make([]Lit, len(c.Nodes))
		for i, node := range c.Nodes {
			sources := []Lit{reached[i]}
			for _, other := range neighbours[i] {
				sources = append(sources, reached[other])
			}
			next[i] = w.reachedFrom(node, sources)
		}
		reached = next
	}
	for i, node := range c.Nodes {
		w.require(node.Not(), reached[i])
	}
}

// reachedFrom returns a literal for "the node holds, and so does one of the sources".
func (w *flattener) reachedFrom(node Lit, sources []Lit) Lit {
	if node == False || !slices.ContainsFunc(sources, func(lit Lit) bool { return lit != False }) {
		return False
	}
	reached := w.newLit()
	w.define(reached.Not(), node)
	w.define(append(sources, reached.Not())...)
	for _, source := range sources {
		w.define(node.Not(), source.Not(), reached)
	}
	return reached
}
