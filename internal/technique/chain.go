package technique

// The chains that never branch. An X-chain keeps to one value, a Y-chain passes
// through cells of two candidates, and the others mix the two sorts of link.
var (
	xCycle       = chainKind{"X-cycle", 65, 2}
	yCycle       = chainKind{"Y-cycle", 65, 3}
	mixedCycle   = chainKind{"cycle", 70, 4}
	xChain       = chainKind{"X-chain", 66, 2}
	forcingChain = chainKind{"forcing chain", 70, 4}
)

// simpleChain returns the easiest cycle or forcing chain.
func (g *graph) simpleChain() *step {
	g.build()
	var c easiestChain
	g.forcingChains(&c, xChain, inHouses)
	g.forcingChains(&c, forcingChain, inHouses|inCells)
	// Whatever a cycle removes, a forcing chain that goes round it removes too.
	if c.best != nil {
		g.cycles(&c, xCycle, inHouses)
		g.cycles(&c, yCycle, inCells)
		g.cycles(&c, mixedCycle, inHouses|inCells)
	}
	return c.best
}

// forcingChains finds the literals that lead, link by link, to their own opposite.
func (g *graph) forcingChains(c *easiestChain, k chainKind, allowed links) {
	longest := c.longestUseful(k)
	for index := int32(0); int(index) < len(g.nodes) && longest > 0 && g.ctx.Err() == nil; index++ {
		t := g.follow(g.falsehood(index), allowed, longest)
		if t.clash != noClash && int(t.causes[t.clash].depth) <= longest {
			c.record(k, int(t.causes[t.clash].depth), g.refute(t))
			longest = c.longestUseful(k)
		}
	}
}
