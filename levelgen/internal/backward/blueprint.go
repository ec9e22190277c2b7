package backward

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Blueprint is what came of a plan. Its lists run back from the goal.
type Blueprint struct {
	// Verdict is proven if the plan has no conflicts. If it has, the verdict is
	// refuted where the checker shows that no input wins, and otherwise unknown.
	Verdict cert.Verdict `json:"verdict"`
	// File is the certified level or, if there are conflicts, just the plan's things on level ground.
	File *cert.File `json:"-"`
	// Start is the ground from anywhere on which the certificate wins. With conflicts it is only what the first thing leaves, if anything.
	Start     level.Rect `json:"start,omitzero"`
	Zones     []Buffer   `json:"zones"`
	Rewards   []Reward   `json:"rewards"`
	Needs     []Need     `json:"needs"`
	Conflicts []Conflict `json:"conflicts"`
	// Mends are changes that together give the plan Mended, which has been certified. There are none if no such plan was found.
	Mends  []Mend `json:"mends"`
	Mended *Plan  `json:"-"`
}

// A Buffer is the room that a thing's proof needs: the run-up, every flight, and the landing of a player who is late.
type Buffer struct {
	Thing string `json:"thing"`
	level.Rect
}

// A Reward is the effect that was worked out for a power-up or a zone.
type Reward struct {
	Thing  string       `json:"thing"`
	Effect level.Effect `json:"effect"`
	// Gives is the effect in words.
	Gives string `json:"gives"`
}

// A Need says that a thing's proof rests on a power-up, a key or a zone.
type Need struct {
	Thing string `json:"thing"`
	Needs string `json:"needs"`
	// Gate says that the certificate has a [cert.Gate] for it: no input gets past without.
	Gate bool `json:"gate"`
	// Retry says that it also proves that a player who skipped it can walk back.
	Retry bool `json:"retry"`
}

// A Conflict is a reason why a plan has no proof.
type Conflict struct {
	Kind    ConflictKind `json:"kind"`
	Things  []string     `json:"things"`
	Message string       `json:"message"`
	Place   level.Rect   `json:"place"`
}

// A ConflictKind sorts conflicts.
type ConflictKind string

// The kinds of conflict.
const (
	Overlap ConflictKind = "overlap" // two buffer zones share ground, or one leaves no room to start
	Gap     ConflictKind = "gap"     // the player, as they are there, has no jump that passes a thing
	Locked  ConflictKind = "locked"  // a door comes before its key
	Cramped ConflictKind = "cramped" // the level is not high enough
)
