package draft

import (
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// File writes a draft down, with a certificate for the checker to complete.
func (d *Draft) File(cfg *settings.Config, seed uint64) *cert.File {
	segments := make([]cert.Segment, len(d.Steps))
	for i := range segments {
		segments[i] = d.Steps[i].Segment
	}
	Link(segments)
	start := physics.Rect{X0: d.Start.X, Y0: d.Start.Y, X1: d.Start.X, Y1: d.Start.Y}.Pixels()
	if len(segments) > 0 && segments[0].Entry == (cert.Footing{}) {
		segments[0].Entry.Rect = start
	}
	number := strconv.FormatUint(seed, 10)
	f := &cert.File{
		Format: cert.Format,
		Player: cfg.Player,
		Level: level.Level{
			Name: cfg.Level.Name + "-" + number, Seed: number, Width: physics.Pixels(d.Width), Height: physics.Pixels(d.Height),
			Start: level.Point{X: start.X0, Y: start.Y0}, Goals: []level.Rect{d.Goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"},
			TileSize: cfg.Level.TileSize, Shapes: d.Shapes, Encounters: d.Encounters,
		},
		Certificate: &cert.Certificate{
			Verdict: cert.Proven, Model: cert.Model, Slack: settings.Slack(cfg), Margin: cfg.Proof.Margin,
			Segments: segments, Gates: d.Gates, Encounters: d.Proofs,
		},
	}
	if drawn := d.Drawn; drawn != nil {
		f.Level.TileSize, f.Level.Source.Rooms, f.Level.Unmodelled, f.Level.Doubts = drawn.TileSize, drawn.Rooms, drawn.Unmodelled, drawn.Doubts
	}
	return f
}

// Link leads each segment to the next, and the last to the goal.
func Link(segments []cert.Segment) {
	for i := range segments {
		s := &segments[i]
		s.From, s.To, s.Rank = i, []int{i + 1}, len(segments)-i
		if i+1 == len(segments) {
			s.To = []int{}
		}
	}
}
