package technique

import (
	"fmt"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// caseSearch finds arguments by cases: one of a few literals must hold, and each
// leads to the same result.
type caseSearch struct {
	*graph
	easiestChain
	allowed links
	// byCell and byHouse are the kinds whose cases are the candidates of a cell, and
	// the places of a value in a house.
	byCell, byHouse chainKind
	common          bitset
	cases           []*trace
}

func (g *graph) newCaseSearch(allowed links, base grid.Rating, prefix string) *caseSearch {
	for i := range g.traces {
		g.traces[i].current = false
	}
	return &caseSearch{
		graph: g, allowed: allowed, common: newBitset(len(g.traces)),
		byCell:  chainKind{prefix + "cell forcing chains", base, 5},
		byHouse: chainKind{prefix + "region forcing chains", base, 6},
	}
}

// multipleChains returns the easiest argument whose cases are chains that never branch.
func (g *graph) multipleChains() *step {
	s := g.newCaseSearch(inCells|inHouses, 80, "")
	for index := int32(0); int(index) < len(g.nodes) && g.ctx.Err() == nil; index++ {
		// Sudoku Explainer starts only from cells of three candidates or more, and
		// ratings that start from the others too fall below its own.
		if g.nodes[index].sameCell > 1 {
			s.choicesOf(index)
		}
	}
	return s.best
}

// traceOf follows a literal, once in a search.
func (s *caseSearch) traceOf(source literal) *trace {
	if t := &s.traces[source]; t.current {
		return t
	}
	return s.follow(source, s.allowed, s.longestUseful(chainKind{base: s.byCell.base}))
}

// choicesOf is called for every candidate, and so tries each choice once: a house's choice
// when it meets the first member, and a cell's when it meets the last.
func (s *caseSearch) choicesOf(index int32) {
	choices := s.nodes[index].choices
	for _, c := range choices[1:] {
		if s.members[c][0] == index {
			s.tryChoice(s.byHouse, c)
		}
	}
	if members := s.members[choices[0]]; members[len(members)-1] == index {
		s.tryChoice(s.byCell, choices[0])
	}
}

func (s *caseSearch) tryChoice(k chainKind, c choice) {
	s.cases = s.cases[:0]
	for _, member := range s.members[c] {
		s.cases = append(s.cases, s.traceOf(on(member)))
	}
	s.compare(k, func(w *words) string {
		if h, value := s.houseOf(c); h >= 0 {
			return fmt.Sprintf("In %s, %s can go only in %s.", w.house(h), w.value(value), w.anyOf(s.cellsAt(h, s.placesIn(h)[value])...))
		}
		return fmt.Sprintf("%s is %s.", w.cell(int(c)), w.anyValue(s.marks[c]))
	})
}

// compare records the proof of each literal that all the cases reach.
func (s *caseSearch) compare(k chainKind, premise func(w *words) string) {
	copy(s.common, s.cases[0].reached)
	for _, t := range s.cases[1:] {
		if s.common.intersect(s.common, t.reached) == 0 {
			return
		}
	}
	longest := s.longestUseful(k)
	for result := range s.common.all() {
		if size := s.sizeWithin(literal(result), longest); size <= longest {
			s.record(k, size, s.byCases(literal(result), premise))
			longest = s.longestUseful(k)
		}
	}
}

// sizeWithin adds up the proofs of a result in each case. It stops once they are known
// to take more than longest.
func (s *caseSearch) sizeWithin(result literal, longest int) (size int) {
	for _, t := range s.cases {
		size += int(t.causes[result].depth)
	}
	for i := 0; i < len(s.cases) && size <= longest && s.allowed&dynamic != 0; i++ {
		size += len(s.prove(s.cases[i], result)) - int(s.cases[i].causes[result].depth)
	}
	return size
}

func (s *caseSearch) byCases(result literal, premise func(w *words) string) *step {
	branches := make([]branch, len(s.cases))
	for i, t := range s.cases {
		branches[i] = s.branchTo(t, result)
	}
	return s.argue(result, branches, func(w *words) string {
		sentences := []string{premise(w)}
		for _, b := range branches {
			if len(b) > 1 { // a case that is the result itself needs no words
				sentences = append(sentences, s.wordBranch(w, b)+".")
			}
		}
		return strings.Join(sentences, " ")
	})
}
