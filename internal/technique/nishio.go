package technique

var nishio = chainKind{"nishio", 75, 0}

// nishio finds a candidate whose value, followed alone through the houses, runs into
// a contradiction.
func (g *graph) nishio() *step {
	var c easiestChain
	for index := int32(0); int(index) < len(g.nodes) && g.ctx.Err() == nil; index++ {
		g.contradiction(&c, nishio, g.follow(g.falsehood(index), inHouses|dynamic, c.longestUseful(nishio)))
	}
	return c.best
}

// contradiction records the clash of a dynamic trace, if it has one. The proofs of its
// two sides count in full, whatever they share.
func (g *graph) contradiction(c *easiestChain, k chainKind, t *trace) {
	if t.clash == noClash {
		return
	}
	if size := len(g.prove(t, t.clash)) + len(g.prove(t, t.clash.not())); size <= c.longestUseful(k) {
		c.record(k, size, g.refute(t))
	}
}
