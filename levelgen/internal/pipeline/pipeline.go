// Package pipeline takes a level through the generator's stages: plan, route, terrain, closing and furnishing, and then to the checker.
package pipeline

import (
	"cmp"
	"context"
	"errors"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/carve"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/furnish"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/route"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// mostPlans is how many are drawn for one seed, if a room of each is stuck.
const mostPlans = 6

// Generate makes one level for a valid config, and has the checker accept it. Besides a refusal or
// a rejection, the error may be [route.Stuck].
func Generate(ctx context.Context, cfg *settings.Config, seed uint64) (f *cert.File, err error) {
	s, err := spaceFor(cfg)
	if err != nil {
		return nil, err
	}
	for plans := range uint64(mostPlans) {
		// No two plans of small seeds are alike.
		p, refusal := plan.Draw(cfg, s, seed^plans<<56)
		if refusal != nil {
			return nil, refusal
		}
		f, err = carryOut(ctx, p, seed)
		r, isRejected := errors.AsType[*certify.Rejection](err)
		if !errors.As(err, new(route.Stuck)) && (!isRejected || cfg.Level.IsRun()) {
			break
		}
		isTooMuch, hasWalls := isRejected && r.Claim == "work", p.HasWalls()
		if isTooMuch && !hasWalls {
			break
		}
		if hasWalls && (isTooMuch || plans == mostPlans/2-1) {
			cfg = withDoorsForWalls(cfg)
		}
	}
	return f, err
}

// withDoorsForWalls returns a maze's config with the plainest locks, which suit any player and are little work to prove.
func withDoorsForWalls(cfg *settings.Config) *settings.Config {
	plain := *cfg
	p := &plain.Pieces
	p.KeyGates, p.JumpGates, p.AirJumpGates = p.KeyGates+p.JumpGates+p.AirJumpGates, 0, 0
	return &plain
}

// spaceFor works out what a config allows, and refuses one that its layout cannot meet.
func spaceFor(cfg *settings.Config) (*space.Space, error) {
	if cfg.Pieces.Fires > 0 && cfg.Limits.Health < 2 {
		return nil, settings.Refuse("pieces.fires", "asks for flames to run through, which the player has no health to survive", "set limits.health to 2 or more, or pieces.fires to 0")
	}
	if cfg.Level.IsRun() {
		return space.New(cfg)
	}
	if cfg.Limits.Pursuer > 0 {
		return nil, settings.Refuse("limits.pursuer", "follows the player from left to right, which this layout does not go", `set limits.pursuer to 0, or level.layout to "run"`)
	}
	// The plan sees to the size.
	roomy := *cfg
	roomy.Level.Length, roomy.Level.Height, roomy.Level.Rooms = 0, 0, 1
	if cfg.Level.TileSize == 0 {
		// Free polygons are laid on a grid too, of a size that suits the player.
		roomy.Level.TileSize = min(max(int(physics.Pixels(space.Measure(cfg).Share(38))), 1), level.MaxTileSize)
	}
	return space.New(&roomy)
}

// carryOut lays a plan, and draws a room again whenever the checker rejects it or it cannot be closed.
func carryOut(ctx context.Context, p *plan.Plan, seed uint64) (*cert.File, error) {
	draws := make([]int, len(p.Rooms))
	for redraws := 8 + len(p.Rooms)/8; ; redraws-- {
		d, unclosed, err := lay(ctx, p, draws)
		switch {
		case err != nil:
			return nil, err
		case unclosed >= 0 && redraws == 0:
			return nil, route.Stuck{Room: unclosed}
		case unclosed >= 0:
			draws[unclosed]++
			continue
		}
		f := d.File(p.Asked, seed)
		err = draft.Prove(ctx, p.Space, f)
		if err == nil {
			return f, nil
		}
		r, isRejected := errors.AsType[*certify.Rejection](err)
		if !isRejected || redraws == 0 || !route.Redraw(p, draws, d.Steps[max(r.Segment, 0)].Room, r) {
			return nil, err
		}
	}
}

// lay takes a plan through the stages. It also returns a room in which a stray player may be stuck, or -1.
func lay(ctx context.Context, p *plan.Plan, draws []int) (d *draft.Draft, unclosed int, err error) {
	d, err = route.Fly(ctx, p, draws)
	if err != nil || len(d.Courses) == 0 {
		return d, -1, cmp.Or(err, ctx.Err())
	}
	terrain := carve.Open(p, d)
	terrain.AddDangers()
	if room, isClosed := terrain.Close(); !isClosed {
		return d, room, nil
	}
	terrain.Finish()
	furnish.Coins(p, d)
	return d, -1, nil
}
