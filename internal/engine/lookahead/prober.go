package lookahead

import (
	"context"
	"slices"
)

const (
	// probedTenths of the candidates get a probe of their own. The rest rule out so little
	// that they seldom fail, and the other probes still rule them out.
	probedTenths = 8
	// Probing stops when a round finds less than one new [link] for this many candidates.
	// Few probes would fail after that, and a cut is cheaper than more rounds.
	candidatesPerLink = 4
	// A unit of [Prober.Work] is setsPerWork steps on sets. A transposed block counts as setsPerBlock.
	setsPerWork, setsPerBlock = 16, 640
)

// Prober examines covers, and has the memory that this takes. One goroutine may use it at a time.
type Prober struct {
	// Work grows by one for some tens of nanoseconds of vector code.
	Work    int64
	kernels kernels
	// forced has, for each candidate, the probes that force it, and linked those among
	// them whose link has been followed.
	forced, linked matrix
	links          []link
	places         []uint16
	scratch        *block
	settler
	narrower
}

// NewProber returns a prober. With vectors, it uses AVX2 if the processor has it.
func NewProber(vectors bool) *Prober {
	p := &Prober{kernels: portable, scratch: new(block), narrower: narrower{gathered: new(block)}}
	if vectors {
		p.kernels = fastest()
	}
	return p
}

// probed is the number of strips, from the first, whose candidates have probes.
func (c *Cover) probed() int {
	return min(c.matrix.strips, max(1, (len(c.vars)*probedTenths/10+setSize/2)/setSize))
}

// Examine rules out the candidates that fail, in a cover that [Prober.Narrow] has just
// made. It reports whether each group still has a member.
//
// A round has three steps, each for all probes.
//
//   - Scan: a probe that allows no member of a group fails. One that allows only x forces x.
//   - Chain: a probe that forces x rules out all that x does.
//   - Mirror: if a rules out b, then b rules out a.
//
// The last runs a long deduction backwards, which unit propagation cannot do. Each
// candidate that a probe loses so starts more propagation, and more probes fail.
func (p *Prober) Examine(ctx context.Context, c *Cover) (consistent bool) {
	for _, m := range []*matrix{&p.forced, &p.linked} {
		m.resize(len(c.vars))
		clear(m.sets[:c.probed()*m.height()])
	}
	p.start(c)
	for {
		p.scan(c)
		if !p.dropFailed(c) {
			return false
		}
		p.findLinks(c)
		if c.Solved() || len(p.links)*candidatesPerLink < len(c.vars) || ctx.Err() != nil {
			return p.settle(c)
		}
		for s := range c.matrix.strips {
			p.kernels.chain(c.matrix.strip(s), p.links)
		}
		p.mirror(c)
		p.charge((len(p.links) + c.probed()*setsPerBlock) * c.matrix.strips)
	}
}

func (p *Prober) scan(c *Cover) {
	for s := range c.probed() {
		p.kernels.scan(c.matrix.strip(s), p.forced.strip(s), c.groups, &c.possible[s])
	}
	p.charge(len(c.groups) * c.probed())
}

func (p *Prober) charge(sets int) { p.Work += int64(1 + sets/setsPerWork) }

// findLinks lists those that have not been followed in this cover.
func (p *Prober) findLinks(c *Cover) {
	p.links, p.places = p.links[:0], resized(p.places, len(c.vars)*setWords)
	for s := range c.probed() {
		forced := p.forced.strip(s)[:len(c.vars)]
		for count := p.kernels.sift(forced, p.linked.strip(s), &c.possible[s], p.places); count > 0; {
			start := len(p.links)
			p.links = slices.Grow(p.links, count)[:start+count]
			count = p.kernels.takeLinks(forced, candidate(s*setSize), p.places[:count], p.links[start:])
		}
	}
}

// mirror copies what the probes' rows have lost into their columns.
func (p *Prober) mirror(c *Cover) {
	for probes := range c.probed() {
		for others := range c.matrix.strips {
			p.kernels.transposed(c.matrix.block(probes, others), c.matrix.block(others, probes), p.scratch)
		}
	}
}
