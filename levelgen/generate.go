// Package levelgen turns a config and a seed into a level with a certificate.
//
// Levels are right by construction. Each jump's take-off window is chosen first
// and the obstacles are fitted to it, so the witness is known before the level
// is. The checker still has the last word: Generate returns nothing that it has
// not accepted.
//
// The same config and seed give the same level on every machine.
package levelgen

import (
	"context"
	"errors"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Generate makes one level, or a pack for endless play. The error is a [*level.Error] if the config is not
// valid or cannot be met, and a [*certify.Rejection] if the checker refuses the
// level with any smaller margin or slack too, which is a fault in Surefoot.
func Generate(ctx context.Context, cfg Config, seed uint64) (*cert.File, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	f, err := generate(ctx, &cfg, seed)
	r, rejected := errors.AsType[*certify.Rejection](err)
	switch {
	case !rejected:
		return f, err
	case r.Claim == "work" && cfg.Endless.Grades > 0:
		return nil, refuse("endless.grades", "asks for a pack that is more than the checker will follow: "+r.Reason, "use fewer grades, variants or moving pieces, or a lower proof.slack")
	case r.Claim == "work" && cfg.Pieces != (Pieces{}):
		return nil, explainWork(ctx, &cfg, seed, r)
	}
	return nil, explainRejection(ctx, &cfg, seed, r)
}

func generate(ctx context.Context, cfg *Config, seed uint64) (*cert.File, error) {
	if cfg.Endless.Grades > 0 {
		return generatePack(ctx, cfg, seed)
	}
	return generateLevel(ctx, cfg, seed)
}

func generateLevel(ctx context.Context, cfg *Config, seed uint64) (*cert.File, error) {
	if cfg.Pieces.Fires > 0 && cfg.Limits.Health < 2 {
		return nil, refuse("pieces.fires", "asks for flames to run through, which the player has no health to survive", "set limits.health to 2 or more, or pieces.fires to 0")
	}
	stage, err := newStage(cfg)
	if err != nil {
		return nil, err
	}
	b, fault, blamed := layOut(stage, seed)
	if fault != noFault {
		return nil, explainPieces(cfg, seed, fault, blamed)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f := b.file(seed)
	f.Certificate.Gates = b.gates
	if b.addCounters(&f.Level); cfg.Limits.hurries() {
		if err := b.hurry(ctx, f); err != nil {
			return nil, err
		}
	}
	if err := complete(ctx, f, &cfg.Camera); err != nil {
		return nil, err
	}
	return f, nil
}

// file drafts the level that has been laid out, and its route.
func (b *builder) file(seed uint64) *cert.File {
	cfg := b.cfg
	return &cert.File{
		Format: cert.Format,
		Player: cfg.Player,
		Level: level.Level{
			Name: cfg.Level.Name + "-" + strconv.FormatUint(seed, 10), Seed: strconv.FormatUint(seed, 10),
			Width: physics.Pixels(b.length), Height: physics.Pixels(b.height),
			Start: pointOf(b.start), Goals: []level.Rect{b.goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"},
			Shapes: append(b.terrainShapes(), b.shapes...), Encounters: b.encounters,
		},
		Certificate: &cert.Certificate{
			Verdict: cert.Proven, Model: cert.Model, Slack: cfg.slack(), Margin: cfg.Proof.Margin,
			Segments: b.segments, Encounters: b.proofs,
		},
	}
}

func pointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}
