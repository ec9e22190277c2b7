// Package pipeline takes a level through the generator's stages: plan, route, terrain, closing and furnishing, and then to the checker.
package pipeline

import (
	"context"
	"errors"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/carve"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/furnish"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/route"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// Generate makes one level for a valid config, and has the checker accept it.
func Generate(ctx context.Context, cfg *settings.Config, seed uint64) (*cert.File, error) {
	roomy := *cfg
	roomy.Level.Length, roomy.Level.Height, roomy.Level.Rooms = 0, 0, 1
	if cfg.Level.TileSize == 0 {
		// Free polygons are laid on a grid too, of a size that suits the player.
		roomy.Level.TileSize = min(max(int(physics.Pixels(space.Measure(cfg).Share(38))), 1), level.MaxTileSize)
	}
	s, err := space.New(&roomy)
	if err != nil {
		return nil, err
	}
	p, err := plan.Draw(s, &cfg.Level, seed)
	if err != nil {
		return nil, err
	}
	draws := make([]int, len(p.Rooms))
	for redraws := 0; ; redraws++ {
		d, unclosed, err := lay(ctx, p, draws)
		if err != nil {
			return nil, err
		}
		if unclosed >= 0 && redraws < 20 {
			draws[unclosed]++
			continue
		}
		f := file(cfg, d, seed)
		err = build.Complete(ctx, f, &cfg.Camera)
		r, isRejected := errors.AsType[*certify.Rejection](err)
		if !isRejected || r.Segment < 0 || redraws > 20 {
			return f, err
		}
		draws[d.Steps[r.Segment].Room]++
	}
}

// lay takes a plan through the stages. It also returns a room in which a stray player may be stuck, or -1.
func lay(ctx context.Context, p *plan.Plan, draws []int) (d *draft.Draft, unclosed int, err error) {
	if d, err = route.Fly(ctx, p, draws); err != nil {
		return nil, -1, err
	}
	terrain := carve.Open(p, d)
	terrain.AddDangers()
	unclosed, isClosed := terrain.Close()
	if isClosed {
		unclosed = -1
	}
	terrain.Finish()
	furnish.Coins(p, d)
	return d, unclosed, nil
}

func file(cfg *settings.Config, d *draft.Draft, seed uint64) *cert.File {
	segments := d.Segments()
	if d.Drawn == nil {
		segments[0].Entry.Rect = physics.Rect{X0: d.Start.X, Y0: d.Start.Y, X1: d.Start.X, Y1: d.Start.Y}.Pixels()
	}
	return &cert.File{
		Format: cert.Format,
		Player: cfg.Player,
		Level: level.Level{
			Name: cfg.Level.Name + "-" + strconv.FormatUint(seed, 10), Seed: strconv.FormatUint(seed, 10),
			Width: physics.Pixels(d.Width), Height: physics.Pixels(d.Height),
			Start: build.PointOf(d.Start), Goals: []level.Rect{d.Goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"},
			TileSize: cfg.Level.TileSize, Shapes: d.Shapes, Encounters: d.Encounters,
		},
		Certificate: &cert.Certificate{
			Verdict: cert.Proven, Model: cert.Model, Slack: settings.Slack(cfg), Margin: cfg.Proof.Margin,
			Segments: segments, Gates: d.Gates, Encounters: d.Proofs,
		},
	}
}
