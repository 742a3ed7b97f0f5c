package grid

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStanding(t *testing.T) {
	assert.Equal(t, "profit 90, bound 99, gap 9 (10.00%)", (&Objective{}).Standing(90, 99))
	assert.Equal(t, "cost 2.00, bound -0.05, gap 2.05 (102.50%)", (&Objective{Cost: true, Decimals: 2}).Standing(-200, 5))
	assert.Equal(t, "profit 1000000, bound 1000001, gap 1 (0.01%)", (&Objective{}).Standing(1e6, 1e6+1))
	assert.Equal(t, "profit 0, bound 3, gap 3", (&Objective{}).Standing(0, 3))
}
