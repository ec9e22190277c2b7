package levelgen

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// explainWork refuses set pieces that are more than the checker will follow. Gates cost it a sweep of the level
// so far, and routes cost it each way of being late.
func explainWork(ctx context.Context, cfg *settings.Config, seed uint64, r *certify.Rejection) error {
	trial := *cfg
	for slack := settings.Slack(cfg); slack > 0 && r.Segment >= 0; {
		slack /= 3
		trial.Proof.Slack = &slack
		if _, err := generate(ctx, &trial, seed); err == nil {
			return settings.Refuse("proof.slack", fmt.Sprintf("%d makes the set pieces too much work to prove for this player", settings.Slack(cfg)),
				fmt.Sprintf("set proof.slack to %d or less, or ask for fewer in [pieces]", slack))
		}
	}
	for _, a := range slices.Backward(build.ChoosePieces(&cfg.Pieces, seed)) {
		key := "pieces." + a.Key
		if a.IsGate() {
			return settings.Refuse(key, "asks for a gate that is too much work to prove for this player, this far into a level",
				"set "+key+" to 0, or use a shorter level or the flat style")
		}
	}
	return settings.Refuse("level.length", fmt.Sprintf("%.10g holds more set pieces than the checker will follow", cfg.Level.Length), "shorten the level, and ask for fewer in [pieces]")
}

// explainRejection refuses a config whose level the checker has not accepted, if it has no such
// trouble with a smaller margin or slack. Otherwise the rejection stands.
func explainRejection(ctx context.Context, cfg *settings.Config, seed uint64, r *certify.Rejection) error {
	works := func(trial *settings.Config) bool {
		for other := range uint64(4) {
			if _, err := generate(ctx, trial, seed+other); err != nil {
				return false
			}
		}
		return true
	}
	const cause = "%.10g is more than this player's level can be proven with: %s"
	trial := *cfg
	for trial.Proof.Margin > 0 {
		trial.Proof.Margin = math.Floor(trial.Proof.Margin / 2)
		if works(&trial) {
			return settings.Refuse("proof.margin", fmt.Sprintf(cause, cfg.Proof.Margin, r.Reason), fmt.Sprintf("set proof.margin to %.0f", trial.Proof.Margin))
		}
	}
	trial = *cfg
	for settings.Slack(&trial) > 0 {
		trial.Proof.Slack = new(settings.Slack(&trial) / 2)
		if works(&trial) {
			return settings.Refuse("proof.slack", fmt.Sprintf(cause, float64(settings.Slack(cfg)), r.Reason), fmt.Sprintf("set proof.slack to %d", settings.Slack(&trial)))
		}
	}
	return r
}
