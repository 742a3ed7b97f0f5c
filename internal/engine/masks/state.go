package masks

import "math/bits"

// mask is a set of values. Value v has bit v-1. A helper variable has the values
// no and yes.
type mask uint32

const (
	no  mask = 1
	yes mask = 2
)

// single reports whether a mask has no more than one value.
func (m mask) single() bool { return m&(m-1) == 0 }
func (m mask) size() int    { return bits.OnesCount32(uint32(m)) }
func (m mask) lowest() mask { return m & -m }

// least and most return the lowest and the highest value of a mask that is not empty.
func (m mask) least() int { return bits.TrailingZeros32(uint32(m)) + 1 }
func (m mask) most() int  { return bits.Len32(uint32(m)) }

func only(value int) mask { return 1 << (value - 1) }

func (m mask) has(value int) bool { return m&only(value) != 0 }

func (m mask) total() (total int) {
	for ; m != 0; m &= m - 1 {
		total += m.least()
	}
	return total
}

// upTo has the values from 1 to value, which must not be negative.
func upTo(value int) mask { return 1<<uint(value) - 1 }

// rule is a constraint on some variables. It keeps nothing between calls.
type rule interface {
	// narrow removes values that no solution has, and reports whether the rule can
	// hold. Once its variables are decided, that must be exact.
	narrow(*state) bool
}

// ruleSet has a bit for each rule, by its index.
type ruleSet []uint64

func (r ruleSet) add(id int)      { r[id>>6] |= 1 << (id & 63) }
func (r ruleSet) has(id int) bool { return r[id>>6]>>(id&63)&1 != 0 }

// ruleWord is one word of a ruleSet.
type ruleWord struct {
	word int
	bits uint64
}

// state is the domain of every variable, and the propagation that is still to be done.
type state struct {
	domains []mask
	// decided lists the variables whose value has yet to be cleared from their peers.
	decided []int32
	// pending has a bit for each rule that has not seen a change.
	pending ruleSet
	// resting has a bit for each implied rule that is not worth running.
	resting ruleSet
	// records has what each rule has cost and gained. changes counts the narrowed domains.
	records []effort
	changes int64
	// failed is the rule that could not hold, or -1 if peers clashed.
	failed int
	// trying is set while a rule is only tested. Its changes will be undone, so they wake nothing.
	trying bool
	work   int64

	*model
}

// keep narrows a variable to some values, and reports whether it has any left.
func (s *state) keep(v int32, values mask) bool {
	if s.domains[v]&^values == 0 {
		return true
	}
	return s.set(v, s.domains[v]&values)
}

// set does as keep, for values that are known to be fewer than the variable has.
func (s *state) set(v int32, values mask) bool {
	s.domains[v] = values
	if s.trying {
		return values != 0
	}
	s.changes++
	if values.single() {
		s.decided = append(s.decided, v)
	}
	for _, woken := range s.readers[v] {
		s.pending[woken.word] |= woken.bits
	}
	return values != 0
}

// propagate runs to a fixed point, cheap rules first, and reports whether all can hold.
func (s *state) propagate() bool {
	for s.clearPeers() {
		word := 0
		for s.pending[word]&^s.resting[word] == 0 {
			if word++; word == len(s.pending) {
				return true
			}
		}
		// A word's rules all get a turn before any gets another.
		for round := s.pending[word] &^ s.resting[word]; round != 0 && len(s.decided) == 0; round &= round - 1 {
			s.pending[word] &^= round & -round
			s.failed = word<<6 + bits.TrailingZeros64(round)
			e, record, changes := &s.rules[s.failed], &s.records[s.failed], s.changes
			s.work += e.cost
			record.work += min(e.cost, maxCharge)
			if !e.narrow(s) {
				record.gains += failureGain
				s.dropPending()
				return false
			}
			record.gains += min(s.changes-changes, 1)
		}
	}
	s.dropPending()
	return false
}

func (s *state) dropPending() {
	s.decided = s.decided[:0]
	clear(s.pending)
}

// clearPeers takes the value of each decided cell from its peers, and reports whether
// they all have one left.
func (s *state) clearPeers() bool {
	domains := s.domains
	for len(s.decided) > 0 {
		last := len(s.decided) - 1
		v := s.decided[last]
		s.decided = s.decided[:last]
		value := domains[v]
		for _, peer := range s.peers[v] {
			if domains[peer]&value != 0 && !s.set(peer, domains[peer]&^value) {
				s.failed = -1
				return false
			}
		}
	}
	return true
}

// place requires that some values occur among cells that differ. A value that fits only
// one of the cells is put there: a hidden single.
func (s *state) place(cells []int32, required mask) bool {
	var once, twice, placed mask
	for _, cell := range cells {
		domain := s.domains[cell]
		twice |= once & domain
		once |= domain
		if domain.single() {
			placed |= domain
		}
	}
	if required&^once != 0 {
		return false
	}
	if hidden := required &^ (twice | placed); hidden != 0 {
		for _, cell := range cells {
			if own := s.domains[cell] & hidden; own != 0 && (!own.single() || !s.set(cell, own)) {
				return false
			}
		}
	}
	return true
}

// claim does as place, and also clears each value from the cells that are peers of all
// its places: locked candidates.
func (s *state) claim(cells []int32, required mask) bool {
	if !s.place(cells, required) {
		return false
	}
	for ; required != 0 && !s.trying; required &= required - 1 {
		value := required.lowest()
		for word := range s.setWords {
			seeing, placeable := ^uint64(0), false
			for _, cell := range cells {
				if s.domains[cell]&value != 0 {
					seeing &= s.peerSets[int(cell)*s.setWords+word]
					placeable = true
				}
			}
			if !placeable {
				return false
			}
			for ; seeing != 0; seeing &= seeing - 1 {
				if !s.keep(int32(word<<6+bits.TrailingZeros64(seeing)), ^value) {
					return false
				}
			}
		}
	}
	return true
}
