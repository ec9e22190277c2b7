// Package levelgen turns a config and a seed into a level with a certificate.
//
// A plan of rooms comes first, then a route that is flown through them, and then
// the terrain round it, so the witness is known before the level is. The checker still has the last word: Generate returns nothing that it has
// not accepted.
//
// The same config and seed give the same level on every machine.
package levelgen

import (
	"context"
	"errors"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/endless"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/pipeline"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/route"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// Generate makes one level, or a pack for endless play. The error is a [*level.Error] if the config is not
// valid or cannot be met, and a [*certify.Rejection] if the checker refuses the
// level with any smaller margin or slack too, which is a fault in Surefoot.
func Generate(ctx context.Context, cfg Config, seed uint64) (*cert.File, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if cfg.Rooms != nil {
		return pipeline.FromRooms(ctx, &cfg, seed)
	}
	f, err := generate(ctx, &cfg, seed)
	r, rejected := errors.AsType[*certify.Rejection](err)
	switch {
	case errors.As(err, new(route.Stuck)):
		return nil, explainLayout(ctx, &cfg, seed, "no route fits its rooms")
	case !rejected:
		return f, err
	case r.Claim == "work" && cfg.Endless.Grades > 0:
		return nil, settings.Refuse("endless.grades", "asks for a pack that is more than the checker will follow: "+r.Reason, "use fewer grades, variants or moving pieces, or a lower proof.slack")
	case !cfg.Level.IsRun():
		return nil, explainLayout(ctx, &cfg, seed, "the checker does not accept it, since "+r.Reason)
	case r.Claim == "work" && cfg.Pieces != (Pieces{}):
		return nil, explainWork(ctx, &cfg, seed, r)
	}
	return nil, explainRejection(ctx, &cfg, seed, r)
}

func generate(ctx context.Context, cfg *Config, seed uint64) (*cert.File, error) {
	if cfg.Endless.Grades > 0 {
		return endless.Generate(ctx, cfg, seed)
	}
	return pipeline.Generate(ctx, cfg, seed)
}
