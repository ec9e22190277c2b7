package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Result is what is known about a level.
type Result struct {
	// Established is what the checker confirmed. For the verdict unknown that may be nothing.
	Established
	// Certificate backs it, and is nil if nothing was shown.
	Certificate *cert.Certificate
	Findings    []Finding
	// Reached bounds each stretch of ground that a way was found to.
	Reached []level.Rect
	// Windows are in the order of the route. See [Options.Windows].
	Windows []Window
	// CameraSpeed is the least top speed, in px/s, that is proven for the camera's view. It is 0 with no camera, or a view that is too small.
	CameraSpeed float64
	// Budget, if not 0, is what [Verify] needs from [WithBudget] to check the certificate.
	Budget int
	// Chunks, for a pack that is proven, are its chunks with the certificates that go with Certificate.
	Chunks []cert.Chunk

	// skippable holds the things that [Result.Skips] tells of.
	skippable []Skip
}

// A Finding is something about a level that its designer should know.
type Finding struct {
	Kind FindingKind `json:"kind"`
	// Message names places as the level's editor does.
	Message string  `json:"message"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	// Rule is the line of a rules file that would settle a doubt.
	Rule string `json:"rule,omitempty"`
	// Repairs lists changes, each of which was tried and proven to work.
	Repairs []string `json:"repairs,omitempty"`
	// Repaired holds the player and the level that each of Repairs makes, without a certificate.
	Repaired []cert.File `json:"-"`
	// LosingPlay is a refutation of an encounter with the slack that was asked for, which the checker has confirmed.
	LosingPlay *cert.EncounterProof `json:"losing_play,omitempty"`
	// Path is that of the feet: the best try at a jump that fails, or a way into a softlock.
	Path []level.Point `json:"-"`

	// inTheWay marks a doubt about something that every win that was found passes through.
	inTheWay bool
}

// A FindingKind sorts findings.
type FindingKind string

// The kinds of finding.
const (
	Blocked         FindingKind = "blocked"     // progress stops here
	TightJump       FindingKind = "tight"       // this jump limits the slack
	Softlock        FindingKind = "softlock"    // a player can be stuck here alive
	DeadEnd         FindingKind = "dead-end"    // a player can get here alive, and can then only die
	Doubt           FindingKind = "doubt"       // something hangs on a guess, or on what is not modelled
	Unreachable     FindingKind = "unreachable" // no input takes this item or target
	LowCeiling      FindingKind = "headroom"    // a jump from here meets the ceiling
	SlowCamera      FindingKind = "camera"      // the player may leave the view
	NoGoal          FindingKind = "no-goal"     // there is nothing to prove
	UnfairEncounter FindingKind = "encounter"   // this encounter is not proven with the slack asked for
	Undecided       FindingKind = "undecided"   // neither this nor its opposite was shown
)

// saysImpossible reports whether a finding of this kind claims that no input does something.
func (k FindingKind) saysImpossible() bool { return k == Softlock || k == DeadEnd || k == Unreachable }
