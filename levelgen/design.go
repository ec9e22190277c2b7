package levelgen

import (
	"context"
	"io"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/backward"
)

// Design builds a level around a plan, working back from its goal. The seed chooses what fills the rest.
//
// A plan that cannot be built is no error: the blueprint has its conflicts and their mends. The
// errors are those of [Generate]. The level ends just after the goal, whatever the config's length.
func Design(ctx context.Context, plan Plan, seed uint64) (*Blueprint, error) {
	return backward.Design(ctx, plan, seed)
}

// ReadPlan reads a TOML plan, as [ReadConfig] reads a config.
func ReadPlan(r io.Reader, name string) (Plan, error) { return backward.ReadPlan(r, name) }

// IsPlan reports whether a TOML text is a plan, and not just a config.
func IsPlan(text []byte) bool { return backward.IsPlan(text) }

// A Plan is a config with a goal, and the things that its designer cares about.
// docs/design.md describes each key.
type Plan = backward.Plan

// A Thing is something that a plan fixes. Lengths are pixels, and a size that is zero is fitted to the player.
type Thing = backward.Thing

// A ThingKind is a word such as "pit" or "power-up". docs/design.md lists them.
type ThingKind = backward.ThingKind

// A Boost is a way to make the player abler.
type Boost = backward.Boost

// A Blueprint is what came of a plan. Its lists run back from the goal.
type Blueprint = backward.Blueprint

// A Buffer is the room that a thing's proof needs: the run-up, every flight, and the landing of a player who is late.
type Buffer = backward.Buffer

// A Reward is the effect that was worked out for a power-up or a zone.
type Reward = backward.Reward

// A Need says that a thing's proof rests on a power-up, a key or a zone.
type Need = backward.Need

// A Conflict is a reason why a plan has no proof.
type Conflict = backward.Conflict

// A ConflictKind sorts conflicts.
type ConflictKind = backward.ConflictKind

// The kinds of conflict.
const (
	Overlap = backward.Overlap // two buffer zones share ground, or one leaves no room to start
	Gap     = backward.Gap     // the player, as they are there, has no jump that passes a thing
	Locked  = backward.Locked  // a door comes before its key
	Cramped = backward.Cramped // the level is not high enough
)

// A Mend is a change to one table of a plan.
type Mend = backward.Mend
