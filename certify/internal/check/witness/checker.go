// Package witness replays what a certificate says that a player can do. It steps
// sets of states, so it covers every run that the slack and the margin allow.
package witness

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Purpose is what segments are played for.
type Purpose uint8

// The purposes.
const (
	// Winning: every run stays alive.
	Winning Purpose = iota
	// Visiting: every run also keeps off the goals, which might end it.
	Visiting
	// Escaping: a run may as well die as win, and any target may be there or gone.
	Escaping
)

// A Checker plays segments in one setting, at one slack.
type Checker struct {
	*setting.Setting
	Purpose Purpose
	// Before is what the runs have used up when the next segment is played.
	Before Counters

	slack         int
	run           run
	neighbourhood neighbourhood
	// was is the box whose tick is in hand, and drift the most that the margin and a platform shift it in that tick.
	was   tracked
	drift int64
	// The rest is scratch space, kept to spare the allocator.
	pools               [3]pool
	motions             []physics.Motion
	carried             []physics.Motion
	platforms           []passing
	spans               []physics.Span
	boxes               []physics.Box
	latecomers          []latecomer
	flocks, movedFlocks []flock
	// flockOf holds the index of the flock of each box of a pool.
	flockOf []int
	lifts   []physics.Lift
}

// New returns a checker with a full budget of its own. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64) *Checker {
	return In(setting.New(w, margin, work.New(ctx, w)), slack)
}

// In returns a checker that shares a setting, and so its budget.
func In(s *setting.Setting, slack int) *Checker { return &Checker{Setting: s, slack: slack} }
