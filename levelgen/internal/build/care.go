package build

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
)

// Care says how a builder treats what is not right by construction. A course flies only the extreme runs
// of its hops, so the checker rejects one now and then.
type Care uint8

// The degrees of care.
const (
	Trusting Care = iota // leaves it all to the check of the whole level
	Checking             // has each course checked by itself, and draws one that is rejected again
	Plain                // lays no course, and nothing that a player can be under
)

// After returns the care to take once the checker has rejected a level that was laid with this much, or false if there is no more.
func (c Care) After(r *certify.Rejection) (Care, bool) {
	if c == Trusting && r.Claim != "work" && r.Claim != "gate" {
		return Checking, true
	}
	return Plain, c != Plain
}

// holds reports whether the checker accepts a stretch of a level by itself. The player begins at rest in the first segment's entry.
func (b *Builder) holds(shapes []level.Shape, segments []cert.Segment, end level.Rect) bool {
	alone := Builder{Segments: slices.Clone(segments)}
	alone.AddSegment(cert.Move, "", cert.Phase{Hold: "R", Until: cert.Goal})
	draft.Link(alone.Segments)
	for i := range alone.Segments {
		alone.Segments[i].Safety.Headroom = nil
	}
	entry := segments[0].Entry
	f := &cert.File{
		Format: cert.Format, Player: b.playerNumbers(),
		Level: level.Level{
			Width: end.X1, Height: b.Config.Level.Height, Start: level.Point{X: entry.X0, Y: entry.Y0}, Goals: []level.Rect{end},
			Edges: level.DefaultEdges(), Shapes: shapes,
		},
		Certificate: &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: int(b.Slack), Margin: b.Config.Proof.Margin, Segments: alone.Segments},
	}
	_, err := certify.Complete(context.Background(), f)
	return err == nil
}

// playerNumbers returns the player as power-ups have left them.
func (b *Builder) playerNumbers() level.Player {
	p := b.Config.Player
	p.RunSpeed, p.JumpSpeed, p.AirJumps = b.Body.PixelsPerSecond(b.Body.Run), b.Body.PixelsPerSecond(b.Body.Jump), int(b.Body.AirJumps)
	return p
}
