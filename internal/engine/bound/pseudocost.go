package bound

import (
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// minChange is the least that a decision is taken to change a share by.
const minChange = 0.05

// decision sets one variable, in a node where it had that share and level.
type decision struct {
	variable     int32
	value        dual.Value
	share, level float64
}

// mean is a running mean.
type mean struct{ sum, count float64 }

// falls has what making a variable false and true has taken off the level, for
// each unit of share that it changed. They are known as pseudo-costs.
type falls struct{ down, up mean }

// pseudoCosts learns which variables are worth splitting on.
type pseudoCosts struct {
	each []falls
	all  falls
}

func newPseudoCosts(vars int) pseudoCosts {
	return pseudoCosts{each: make([]falls, vars), all: falls{mean{1, 1}, mean{1, 1}}}
}

// note learns from the level, the estimate of the linear program's value, that a decision led to.
func (p *pseudoCosts) note(d decision, level float64) {
	if d.value == dual.Open {
		return
	}
	for _, f := range []*falls{&p.each[d.variable], &p.all} {
		side, change := &f.down, d.share
		if d.value == dual.True {
			side, change = &f.up, 1-d.share
		}
		side.sum += max(d.level-level, 0) / max(change, minChange)
		side.count++
	}
}

// choose returns the open variable that is expected to lower both parts most.
// It leans to large shares, so that the part searched first has good models.
func (p *pseudoCosts) choose(node *dual.Node, exact bool) int32 {
	// The mean over all variables counts as one observation of each.
	down, up := p.all.down.sum/p.all.down.count, p.all.up.sum/p.all.up.count
	chosen, best := node.OpenVars[0], -1.0
	for _, v := range node.OpenVars {
		if exact && !fractional(node.Share[v]) {
			continue
		}
		f, share := &p.each[v], min(node.Share[v], 1-minChange)
		score := (f.down.sum + down) / (f.down.count + 1) * share *
			(f.up.sum + up) / (f.up.count + 1) * (1 - share) * math.Sqrt(share)
		// Slack comes last: ruling one unit of it out only moves its share to the next.
		if !node.IsChoice(v) {
			score = -1 / (2 + score)
		}
		if score > best {
			chosen, best = v, score
		}
	}
	return chosen
}
