package cdcl

import (
	"slices"
	"sync"

	"github.com/gridsat/gridsat/sat"
)

// maxSharedGlue is the most glue in a shared clause. More shares more of the
// work, and slows every solver's propagation.
const maxSharedGlue = 5

// poolSize is the number of clauses kept. A solver that falls further
// behind misses some, which is harmless.
const poolSize = 4096

// Pool passes learnt clauses between solvers. The zero value is ready.
type Pool struct {
	mutex sync.Mutex
	ring  [poolSize]sharedClause
	count int
}

type sharedClause struct {
	from *Solver
	lits []sat.Lit
	glue int
}

// isShared reports whether other solvers may hold a learnt clause. A proof must then keep it.
func (s *Solver) isShared(glue int) bool { return s.options.Pool != nil && glue <= maxSharedGlue }

func (s *Solver) export(lits []sat.Lit, glue int) {
	if !s.isShared(glue) {
		return
	}
	pool := s.options.Pool
	shared := sharedClause{s, slices.Clone(lits), glue}
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	pool.ring[pool.count%poolSize] = shared
	pool.count++
}

// importShared must be called at the root.
func (s *Solver) importShared() {
	pool := s.options.Pool
	if pool == nil {
		return
	}
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	for s.imported = max(s.imported, pool.count-poolSize); s.imported < pool.count; s.imported++ {
		if shared := &pool.ring[s.imported%poolSize]; shared.from != s {
			s.addAtRoot(shared.lits, shared.glue)
		}
	}
}
