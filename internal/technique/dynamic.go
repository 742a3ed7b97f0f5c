package technique

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// dynamicChains returns the easiest argument whose chains use all that they have
// removed so far. It is a contradiction, or an argument by cases.
func (g *graph) dynamicChains() *step {
	return g.dynamicSearch(inCells|inHouses|dynamic, 85, "dynamic ")
}

func (g *graph) dynamicSearch(allowed links, base grid.Rating, prefix string) *step {
	s := g.newCaseSearch(allowed, base, prefix)
	contradiction := chainKind{prefix + "contradiction chains", base, 7}
	double := chainKind{prefix + "double forcing chains", base, 1}
	for index := int32(0); int(index) < len(g.nodes) && g.ctx.Err() == nil; index++ {
		g.contradiction(&s.easiestChain, contradiction, s.traceOf(g.falsehood(index)))
		// In a cell of two candidates, these two cases are those of the cell.
		if n := &g.nodes[index]; n.sameCell > 1 {
			s.cases = append(s.cases[:0], s.traceOf(on(index)), s.traceOf(off(index)))
			s.compare(double, func(w *words) string { return fmt.Sprintf("Either %s or it is not.", w.is(n.candidate)) })
		}
		s.choicesOf(index)
	}
	return s.best
}
