// Package cert holds the types of a certificate, and the file that carries one
// together with its player and level. Nothing here decides whether a
// certificate is true: see package certify.
package cert

import "github.com/surefoot-pcg/surefoot/level"

// Model numbers the rules of movement that certificates are about. A change
// that alters any run is a new model.
const Model = 1

// A Verdict is what is known about whether a level can be won.
type Verdict string

// The verdicts.
const (
	// Proven: a strategy wins for every delay up to the slack and every displacement up to the margin.
	Proven Verdict = "proven"
	// Refuted: no input at all wins.
	Refuted Verdict = "refuted"
	// Tight: the level can be won, but that was shown only with less slack or margin than was asked for.
	Tight Verdict = "tight"
	// Unknown: neither was shown.
	Unknown Verdict = "unknown"
)

// A Certificate is a set of claims about a level, with the witnesses that let
// the checker confirm them without searching. Every figure in it is a bound.
type Certificate struct {
	Verdict Verdict `json:"verdict"`
	Model   int     `json:"model"`
	// Slack is how many ticks late each change of input may be.
	Slack int `json:"slack"`
	// Margin is how many pixels the body may be displaced at each take-off.
	// Hazards grow and targets shrink by as much.
	Margin      float64     `json:"margin"`
	Assumptions Assumptions `json:"assumptions,omitzero"`
	// Assumes says in words what the verdict takes for granted about the game. No rule reads it.
	Assumes []string `json:"assumes,omitempty"`
	// Camera, if given, claims that the player never leaves its view.
	Camera *Camera `json:"camera,omitempty"`
	// Endless is given in a pack, and only there.
	Endless *Endless `json:"endless,omitempty"`
	// Segments lead from the start, which the first one takes up, to the goal.
	Segments []Segment `json:"segments"`
	// Par, if given, claims that no run of the segments takes more ticks than this.
	Par int `json:"par,omitzero"`
	// Health, if given, claims that no run of them is ever left with less.
	Health int    `json:"health,omitzero"`
	Gates  []Gate `json:"gates,omitempty"`
	// Encounters must prove every encounter of a level that any run is claimed about.
	Encounters []EncounterProof `json:"encounters,omitempty"`
	// Trace, in place of Segments, is one exact run that wins. Its guards are all [Ticks].
	Trace []Phase `json:"trace,omitempty"`

	// Closed, if given, claims that the player can stand nowhere outside these
	// rectangles, by any input. A refutation, Unreachable and Escapes all rest on it.
	Closed []level.Rect `json:"closed,omitzero"`
	// RunUps says that Closed, and all that rests on it, holds because speed takes a run-up.
	RunUps bool `json:"run_ups,omitzero"`
	// Argument, if given, is why no input wins, where the closed ground alone does not show it.
	Argument *Argument `json:"argument,omitzero"`
	// Unreachable lists the ids of targets and items that no input takes.
	Unreachable []string `json:"unreachable,omitempty"`
	// Ways is a tree of segments that grows from node 0, the start. It shows that
	// what they take, and the softlocks, can be reached. Ways and Escapes claim no slack or margin.
	Ways      []Segment  `json:"ways,omitempty"`
	Softlocks []Softlock `json:"softlocks,omitempty"`
	// Escapes, if given, claim that no player can be stuck alive: from all the
	// ground in Closed they lead to death, the goal or [Home].
	Escapes  []Segment `json:"escapes,omitempty"`
	DeadEnds []DeadEnd `json:"dead_ends,omitempty"`
	// Recoveries, if given, claim that the level can still be won from all the ground that can be reached,
	// whatever has been taken or skipped, by a player who has time and health to spare. They claim no slack or margin.
	Recoveries []Segment `json:"recoveries,omitempty"`

	// Needed lists keys and power-ups that every win takes. Those of Gates need not be listed again.
	Needed []Need `json:"needed,omitempty"`
	// ForcedDamage, if given, claims that no win is unhurt.
	ForcedDamage *Need `json:"forced_damage,omitzero"`
	// Bypasses are more routes that win. Each shows that what it does not take can be done without.
	Bypasses []Bypass `json:"bypasses,omitempty"`

	// Alternatives holds a certificate for each of the level's, with a verdict that is at least this one's.
	Alternatives []Certificate `json:"alternatives,omitempty"`
}

// PlayerIs begins the line of Assumes that says where the player's numbers came from.
const PlayerIs = "the player is "

// A Gate claims that a challenge is not trivial: the route passes it with a
// power-up, key or zone, and without that no input passes it or wins.
type Gate struct {
	// Needs is the id of the shape.
	Needs string `json:"needs"`
	// Node is the one that the gated segment leaves.
	Node int `json:"node"`
	// Closed holds all the ground that the player can stand on without the shape.
	Closed []level.Rect `json:"closed"`
	// Retry claims that a player who has skipped the shape can walk back for it: the
	// segment that takes it has an approach, which holds the ground of the gated segment's entry.
	Retry bool `json:"retry,omitzero"`
}

// Home is the node that an escape names to go back to the first of the certificate's Segments.
const Home = -1

// A Softlock claims that a player who follows the ways to Node can then neither
// win nor die, and can stand only inside Ground.
type Softlock struct {
	Node   int          `json:"node"`
	Ground []level.Rect `json:"ground"`
}

// A DeadEnd claims that a player who follows Way from the start is then
// alive, can no longer win, and can stand only inside Ground. A Way that does not
// begin at node 0 goes on from a node of the ways before it, back to the last that did.
type DeadEnd struct {
	// Misses is the id of a required thing that Way keeps off, and that cannot
	// be got back to. Without it, the claim is that no goal can be touched.
	Misses string       `json:"misses,omitempty"`
	Way    []Segment    `json:"way"`
	Ground []level.Rect `json:"ground"`
}

// Anywhere is the node that a recovery names if it takes something, and then ends on any safe ground.
const Anywhere = 0

// Assumptions is what an engine must provide, beyond the player's numbers, for
// the proof to carry over to it.
type Assumptions struct {
	TickRate int `json:"tick_rate"`
	// FloorSnap is how far down, in pixels, the controller must reach for the
	// ground in order to stay on the level's downhill slopes.
	FloorSnap float64 `json:"floor_snap"`
	// FloorAngle is the steepest slope, in degrees, that must count as ground.
	FloorAngle float64 `json:"floor_angle"`
}

// A SegmentKind says what a segment asks of the player.
type SegmentKind string

// The kinds of segment.
const (
	Move   SegmentKind = "move"   // get from here to there
	Avoid  SegmentKind = "avoid"  // jump over something
	Attack SegmentKind = "attack" // land on a target
	// Encounter takes a console, and so plays its game.
	Encounter SegmentKind = "encounter"
)

// A Segment claims that from any state of Entry, playing Phases ends in Exit,
// alive, within Ticks, however the changes of input are delayed.
type Segment struct {
	Kind SegmentKind `json:"kind"`
	// Name says what the challenge is, such as "pit". No rule reads it.
	Name string `json:"name,omitempty"`
	// Controller plays an encounter, while the phases wait.
	Controller Controller `json:"controller,omitempty"`
	// From numbers the node that the segment leaves. To lists the nodes where it
	// may end, and is empty if it ends at the goal.
	From int   `json:"from"`
	To   []int `json:"to"`
	// Rank is greater than the rank of each segment that may follow, so there are no cycles.
	Rank int `json:"rank"`
	// Approach, if given, bounds the stretch of ground around Entry from anywhere
	// on which a player at rest can get to rest in Entry, by running and tapping.
	Approach level.Rect `json:"approach,omitzero"`
	Entry    Footing    `json:"entry"`
	Exit     Footing    `json:"exit"`
	// Window, if given, claims more: the segment's first jump works from anywhere in it.
	Window Window `json:"window,omitzero"`
	// With lists, for an escape or a recovery, the ids of the power-ups and keys that the player has.
	// A recovery also lists the targets that it needs to be gone.
	With []string `json:"with,omitempty"`
	// Rides, for a recovery, is the id of the moving platform that it gets off.
	Rides string `json:"rides,omitempty"`
	// Takes lists the ids of the targets and items that every run takes.
	Takes  []string `json:"takes,omitempty"`
	Ticks  int      `json:"ticks"`
	Safety Safety   `json:"safety"`
	Phases []Phase  `json:"phases"`
}

// A Footing is a set of states: standing anywhere inside the rectangle, at the speed VX in px/s.
type Footing struct {
	level.Rect
	VX float64 `json:"vx"`
	// Timers are the ticks that are left on the timers that moves wind.
	Timers [2]int8 `json:"timers,omitzero"`
}

// A Window is the stretch of ground from which a jump may start.
type Window struct {
	X0 float64 `json:"x0"`
	X1 float64 `json:"x1"`
	// Ticks is at most how long the player takes to cross it.
	Ticks float64 `json:"ticks"`
}

// Safety holds a segment's safety claims.
type Safety struct {
	// Clearance is how many pixels every run keeps from every hazard, across or
	// up, counted up to [ClearanceCap].
	Clearance float64 `json:"clearance"`
	// Headroom, if given, is how many pixels any jump from any standing point
	// of the segment stays under the ceiling and the level's height.
	Headroom *float64 `json:"headroom,omitempty"`
}

// ClearanceCap is the distance in pixels beyond which hazards are not measured,
// unless the margin is larger.
const ClearanceCap = 16

// A Phase holds some buttons until its guard has come true. It lasts at least
// one tick, and the next phase begins 0 to slack ticks later.
type Phase struct {
	// Hold is any of the letters L, R, U, D and J.
	Hold  string  `json:"hold"`
	Until Guard   `json:"until"`
	At    float64 `json:"at"`
	// Period and Width are those of a [Clock] guard, in ticks.
	Period int `json:"period,omitzero"`
	Width  int `json:"width,omitzero"`
	// Of is the id of the adversary that a guard on distance watches.
	Of string `json:"of,omitempty"`
}

// A Guard is a condition that is tested after each tick.
type Guard string

// The guards. Positions are in pixels and speeds in px/s.
const (
	XAtLeast  Guard = "x>="
	XAtMost   Guard = "x<="
	YAtLeast  Guard = "y>="
	YAtMost   Guard = "y<="
	VXAtLeast Guard = "vx>="
	VXAtMost  Guard = "vx<="
	Ticks     Guard = "ticks"    // the phase has lasted At ticks
	Grounded  Guard = "grounded" // the player stands on something
	Rest      Guard = "rest"     // the player stands still
	Goal      Guard = "goal"     // the level is won
	// Clock is true for Width ticks in every Period, from when the ticks played, modulo Period, are At.
	Clock Guard = "clock"
	// The distance is from the player to the middle of an adversary, and is negative if that is to the left.
	DistanceAtLeast Guard = "distance>="
	DistanceAtMost  Guard = "distance<="
)

// Limits on a certificate's tolerances.
const (
	MaxSlack  = 240
	MaxMargin = 64
)

// DefaultMargin is the margin in pixels when none is asked for.
const DefaultMargin = 1

// DefaultSlack returns the number of ticks nearest to 67 ms.
func DefaultSlack(tickRate int) int { return (tickRate*67 + 500) / 1000 }
