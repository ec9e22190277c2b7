package director

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// The random numbers are Park and Miller's, whose products fit every port's integers.
const multiplier, modulus = 48271, 1<<31 - 1

// A Director is the state of one playthrough.
type Director struct {
	easiest, hardest, rate int64
	difficulties           []int64
	aim, random            int64
	last                   int
}

// New returns a director that has picked nothing. The seed chooses between chunks that are equally near.
func New(d *cert.Director, difficulties []int64, seed int32) *Director {
	random := (int64(seed)%(modulus-1)+modulus-1)%(modulus-1) + 1
	return &Director{
		easiest:      Units(d.Easiest),
		hardest:      Units(d.Hardest),
		rate:         Units(d.Rate),
		difficulties: difficulties,
		random:       random,
		last:         -1,
	}
}

// Pick returns the index of the next chunk. The first aim is the first estimate.
func (d *Director) Pick(estimate int64) int {
	estimate = min(max(estimate, d.easiest), d.hardest)
	if d.last < 0 {
		d.aim = estimate
	}
	d.aim += min(max(estimate-d.aim, -d.rate), d.rate)
	var nearest []int
	least := distance(d.aim, d.difficulties)
	for i, difficulty := range d.difficulties {
		if i != d.last && max(difficulty-d.aim, d.aim-difficulty) == least {
			nearest = append(nearest, i)
		}
	}
	// A chunk comes twice running only if no other is as near.
	d.random = d.random * multiplier % modulus
	if len(nearest) > 0 {
		d.last = nearest[d.random%int64(len(nearest))]
	}
	return d.last
}

// Aim returns the difficulty that the last pick was the nearest to.
func (d *Director) Aim() int64 { return d.aim }
