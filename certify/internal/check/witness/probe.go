package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file lets a search try a segment one phase at a time, on a checker of its own. No claim rests on it.

// Runs are a set of runs between two phases of a segment.
type Runs struct{ tracked }

// Taken has a bit for each of the segment's takes that the runs have taken.
func (r *Runs) Taken() uint32 { return r.taken }

// Clock returns the time modulo the period of the last clock guard, or 0 if there has been none.
func (r *Runs) Clock() int64 { return int64(r.phase) }

// Used returns the most that the runs have used up. The ticks are counted from the segment's entry.
func (r *Runs) Used() Counters {
	return Counters{Ticks: int64(r.ticks), Age: int64(r.age), Wounds: int64(r.wounds)}
}

// Open begins a segment as [Checker.Play] does, and appends the runs of its entry.
func (c *Checker) Open(out []Runs, s *cert.Segment, gone setting.Taken, takes []int) ([]Runs, error) {
	if err := c.open(s, gone, takes); err != nil {
		return out, err
	}
	// A search needs no figure of clearance, and ticks that need not measure one are quicker.
	c.run.Clearance = c.Margin
	return c.appendRuns(out), nil
}

// Advance plays one more phase of the segment that was last opened, and appends the runs that go on.
func (c *Checker) Advance(out, runs []Runs, phase cert.Phase) ([]Runs, error) {
	c.pools[0].reset()
	for i := range runs {
		c.pools[0].add(&runs[i].tracked, c.Work)
	}
	if err := c.playPhase(phase); err != nil {
		return out, err
	}
	return c.appendRuns(out), nil
}

func (c *Checker) appendRuns(out []Runs) []Runs {
	for t := range c.pools[0].all {
		out = append(out, Runs{*t})
	}
	return out
}

// At returns the state of one of the runs that are at some x.
func (r *Runs) At(x int64) physics.State {
	column := r.Between(x, x).Bounds()
	return physics.State{X: x, Y: (column.Y0 + column.Y1) / 2, Mode: r.Mode}
}
