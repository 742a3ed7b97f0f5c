package oracle

import (
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/sat"
)

// Formula draws a formula of up to 10 variables, with groups and clauses.
func Formula() *rapid.Generator[*sat.Formula] {
	return rapid.Custom(func(t *rapid.T) *sat.Formula {
		f := &sat.Formula{Vars: rapid.IntRange(1, 10).Draw(t, "vars")}
		f.Clauses = rapid.SliceOfN(Lits(f.Vars, 4), 0, 12).Draw(t, "clauses")
		for _, lits := range rapid.SliceOfN(Lits(f.Vars, 8), 0, 4).Draw(t, "groups") {
			bounds := rapid.SampledFrom([][2]int{{1, 1}, {0, 1}, {1, 2}, {2, 2}, {0, 3}, {2, 8}, {0, 0}, {3, 4}}).Draw(t, "bounds")
			f.Groups = append(f.Groups, sat.Group{Lits: lits, Min: bounds[0], Max: bounds[1]})
		}
		return f
	})
}

// Lits draws from one to most literals over distinct variables.
func Lits(vars, most int) *rapid.Generator[[]sat.Lit] {
	lit := rapid.Map(rapid.IntRange(0, 2*vars-1), func(n int) sat.Lit { return sat.Lit(n) })
	return rapid.SliceOfNDistinct(lit, 1, most, sat.Lit.Var)
}

// Models returns every model of a small formula in which the literals hold.
func Models(f *sat.Formula, assume ...sat.Lit) []sat.Model {
	var models []sat.Model
	for bits := range 1 << f.Vars {
		model := make(sat.Model, f.Vars)
		for v := range model {
			model[v] = bits>>v&1 == 1
		}
		holds := f.SatisfiedBy(model)
		for _, lit := range assume {
			holds = holds && model.Holds(lit)
		}
		if holds {
			models = append(models, model)
		}
	}
	return models
}

// Pigeons says that each pigeon has a hole to itself. With one hole too few,
// clause learning takes exponential time.
func Pigeons(pigeons, holes int) *sat.Formula {
	f := &sat.Formula{Groups: make([]sat.Group, pigeons+holes)}
	for i := range pigeons * holes {
		lit, pigeon, hole := f.NewVar().Lit(), &f.Groups[i/holes], &f.Groups[pigeons+i%holes]
		*pigeon = sat.Group{Lits: append(pigeon.Lits, lit), Min: 1, Max: 1}
		*hole = sat.Group{Lits: append(hole.Lits, lit), Max: 1}
	}
	return f
}

// ExactlyOne returns a formula that is one group.
func ExactlyOne(size int) *sat.Formula {
	f := &sat.Formula{Groups: []sat.Group{{Min: 1, Max: 1}}}
	for range size {
		f.Groups[0].Lits = append(f.Groups[0].Lits, f.NewVar().Lit())
	}
	return f
}
