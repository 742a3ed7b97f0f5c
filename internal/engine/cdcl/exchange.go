package cdcl

import (
	"slices"
	"sync"

	"github.com/gridsat/gridsat/sat"
)

// maxSharedGlue is the most glue in a shared clause. More shares more of the
// work, and slows every solver's propagation.
const maxSharedGlue = 5

// exchangeSize is the number of clauses kept. A solver that falls further
// behind misses some, which is harmless.
const exchangeSize = 4096

// Exchange passes learnt clauses between solvers. The zero value is ready.
type Exchange struct {
	mutex sync.Mutex
	ring  [exchangeSize]sharedClause
	count int
}

type sharedClause struct {
	from *Solver
	lits []sat.Lit
	glue int
}

// isShared reports whether other solvers may hold a learnt clause. A proof must then keep it.
func (s *Solver) isShared(glue int) bool { return s.options.Exchange != nil && glue <= maxSharedGlue }

func (s *Solver) export(lits []sat.Lit, glue int) {
	if !s.isShared(glue) {
		return
	}
	e := s.options.Exchange
	shared := sharedClause{s, slices.Clone(lits), glue}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.ring[e.count%exchangeSize] = shared
	e.count++
}

// importShared must be called at the root.
func (s *Solver) importShared() {
	e := s.options.Exchange
	if e == nil {
		return
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for s.imported = max(s.imported, e.count-exchangeSize); s.imported < e.count; s.imported++ {
		if shared := &e.ring[s.imported%exchangeSize]; shared.from != s {
			s.addAtRoot(shared.lits, shared.glue)
		}
	}
}
