// Package claim names what a certificate can claim, and says why a claim does not hold.
package claim

import (
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// The claims, as a rejection and a valid certificate name them.
const (
	Reach       = "reach"
	Clearance   = "clearance"
	Headroom    = "headroom"
	Window      = "window"
	Ticks       = "ticks"
	Chain       = "chain"
	Assumptions = "assumptions"
	Time        = "time"
	Health      = "health"
	Work        = "work"

	Closed       = "closed"
	Impossible   = "impossible without what is unmodelled"
	Items        = "items"
	Gate         = "gates"
	Softlock     = "softlock"
	SoftlockFree = "softlock-free"
	DeadEnd      = "dead-end"
	DeadEndFree  = "dead-end-free"

	// Argument is what a faulty argument is rejected as, and the next three are what a sound one shows.
	Argument    = "argument"
	LeastTime   = "least-time"
	LeastDamage = "least-damage"
	NoOrder     = "no-order"
	Skips       = "skips"

	Camera    = "camera"
	Encounter = "encounter"
	Apron     = "apron"
	Join      = "join"
	Director  = "director"

	// EveryReading says that the other claims hold however the level's file is read.
	EveryReading = "every reading"
)

// NoSegment is the Segment of a rejection that is about the whole certificate.
const NoSegment = -1

// A Rejection says which claim does not hold, where, and why.
type Rejection struct {
	// Segment is the index of the segment at fault, or -1 if the fault is in none.
	Segment int
	// Claim names what does not hold, such as "reach", "window" or "headroom".
	Claim  string
	Place  level.Point
	Reason string
}

func (r *Rejection) Error() string {
	text := fmt.Sprintf("the %s claim fails at x %.0f, y %.0f: %s", r.Claim, r.Place.X, r.Place.Y, r.Reason)
	if r.Segment == NoSegment {
		return text
	}
	return fmt.Sprintf("segment %d: %s", r.Segment, text)
}

// Reject returns a [*Rejection] at the middle of a place.
func Reject(claim string, place physics.Rect, format string, args ...any) error {
	middle := level.Point{X: physics.Pixels((place.X0 + place.X1) / 2), Y: physics.Pixels((place.Y0 + place.Y1) / 2)}
	return &Rejection{Segment: NoSegment, Claim: claim, Place: middle, Reason: fmt.Sprintf(format, args...)}
}

// Unbacked returns a [*Rejection] that is about no place.
func Unbacked(claim, format string, args ...any) error {
	return Reject(claim, physics.Rect{}, format, args...)
}

// InSegment blames a rejection on a segment. Any other error is left as it is.
func InSegment(index int, err error) error {
	if r, ok := errors.AsType[*Rejection](err); ok {
		r.Segment = index
	}
	return err
}

// InList makes a rejection name the list that its segment is in, when that is not the route.
func InList(noun string, err error) error {
	if r, ok := errors.AsType[*Rejection](err); ok && r.Segment != NoSegment {
		r.Reason = fmt.Sprintf("%s %d: %s", noun, r.Segment, r.Reason)
		r.Segment = NoSegment
	}
	return err
}

// InPart makes a rejection name the chunk or the alternative that it is about.
func InPart(noun string, index int, err error) error {
	if r, ok := errors.AsType[*Rejection](err); ok {
		r.Reason = fmt.Sprintf("in %s %d, %s", noun, index, r.Reason)
	}
	return err
}

// NeedsBounds refuses a claim about all that a player can do, if one of their moves has no bound.
func NeedsBounds(w *physics.World, claim string) error {
	if move := w.Body.Unbounded(); move != "" {
		return Reject(claim, w.Start.Box().Bounds(), "nothing bounds where the move %q can take the player", move)
	}
	return nil
}
