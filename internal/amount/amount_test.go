package amount

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridsat/gridsat/grid"
)

func TestStanding(t *testing.T) {
	assert.Equal(t, "profit 90, bound 99, gap 9 (10.00%)", Standing(&grid.Objective{}, 90, 99))
	assert.Equal(t, "cost 2.00, bound -0.05, gap 2.05 (102.50%)", Standing(&grid.Objective{Cost: true, Decimals: 2}, -200, 5))
	assert.Equal(t, "profit 1000000, bound 1000001, gap 1 (0.01%)", Standing(&grid.Objective{}, 1e6, 1e6+1))
	assert.Equal(t, "profit 0, bound 3, gap 3", Standing(&grid.Objective{}, 0, 3))
}
