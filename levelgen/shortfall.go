package levelgen

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/level"
)

// layOut builds a level with its set pieces. If it cannot, it returns the fault, and the act that is to blame for it.
func layOut(s *stage, seed uint64) (*builder, fault, *act) {
	acts := drawProgramme(&s.cfg.Pieces, seed)
	rehearsal, failed := s.rehearse(acts)
	if failed != nil {
		return nil, noPieceFits, failed
	}
	ablest := rehearsal.ablest()
	if len(rehearsal.gates) > 0 && s.cfg.Level.Style == DoublySloped {
		// A gate's sweep jumps a little too high. See [builder.keepRoofOff].
		ablest.Jump += ablest.Jump / 10
	}
	s.makeRoom(rehearsal.Jumper, ablest)
	for i := range acts {
		if s.highestFloor(&acts[i]) < s.low {
			return nil, tooLow, &acts[i]
		}
	}
	// Presets of one style would otherwise play the same groups for the same seed.
	for i := range acts {
		seed ^= acts[i].seed
	}
	b := newBuilder(s, seed)
	if !b.build(acts) {
		return nil, tooShort, nil
	}
	return b, noFault, nil
}

// explainPieces refuses a config whose set pieces do not fit. They differ from seed to seed, so the value that it offers suits many.
func explainPieces(cfg *Config, seed uint64, bad fault, blamed *act) error {
	cures := func(trial *Config) bool {
		for other := range uint64(8) {
			s := measure(trial)
			if s.fault() != noFault {
				return false
			}
			if _, got, _ := layOut(s, seed+other); got == bad {
				return false
			}
		}
		return true
	}
	trial := *cfg
	// grown raises a setting until it cures the fault, and then by a quarter, for the seeds that were not tried.
	grown := func(value *float64, most float64) bool {
		for *value < most {
			if *value = min(math.Ceil(*value*1.15), most); cures(&trial) {
				*value = min(math.Ceil(*value*1.25), most)
				return true
			}
		}
		return false
	}
	switch {
	case bad == tooShort && grown(&trial.Level.Length, level.MaxSize):
		return refuse("level.length", fmt.Sprintf("%.10g is too short for the set pieces", cfg.Level.Length),
			fmt.Sprintf("set level.length to %.0f or more, or ask for fewer in [pieces]", trial.Level.Length))
	case bad == tooShort:
		return refuse("level.length", fmt.Sprintf("cannot be over %d, which is too short for the set pieces", level.MaxSize), "ask for fewer in [pieces]")
	case bad == tooLow && grown(&trial.Level.Height, tallest):
		return refuse("level.height", fmt.Sprintf("%.10g leaves no room for the set pieces, and for the jumps that their power-ups allow", cfg.Level.Height),
			fmt.Sprintf("set level.height to %.0f or more, or ask for fewer in [pieces]", trial.Level.Height))
	}
	key := "pieces." + blamed.key
	trial = *cfg
	for slack := cfg.slack() * 3 / 4; slack < cfg.slack() && bad == noPieceFits; slack = slack * 3 / 4 {
		if trial.Proof.Slack = &slack; cures(&trial) {
			return refuse(key, fmt.Sprintf("cannot be built for this player at a slack of %d", cfg.slack()),
				fmt.Sprintf("set proof.slack to %d or less, or %s to 0", slack, key))
		}
		if slack == 0 {
			break
		}
	}
	return refuse(key, "cannot be built for this player", "set "+key+" to 0")
}

// explainWork refuses set pieces that are more than the checker will follow. Gates cost it a sweep of the level
// so far, and routes cost it each way of being late.
func explainWork(ctx context.Context, cfg *Config, seed uint64, r *certify.Rejection) error {
	trial := *cfg
	for slack := cfg.slack(); slack > 0 && r.Segment >= 0; {
		slack /= 3
		trial.Proof.Slack = &slack
		if _, err := generateLevel(ctx, &trial, seed); err == nil {
			return refuse("proof.slack", fmt.Sprintf("%d makes the set pieces too much work to prove for this player", cfg.slack()),
				fmt.Sprintf("set proof.slack to %d or less, or ask for fewer in [pieces]", slack))
		}
	}
	for _, a := range slices.Backward(drawProgramme(&cfg.Pieces, seed)) {
		if key := "pieces." + a.key; a.isGate() {
			return refuse(key, "asks for a gate that is too much work to prove for this player, this far into a level",
				"set "+key+" to 0, or use a shorter level or the flat style")
		}
	}
	return refuse("level.length", fmt.Sprintf("%.10g holds more set pieces than the checker will follow", cfg.Level.Length), "shorten the level, and ask for fewer in [pieces]")
}

// explainRejection refuses a config whose level the checker has not accepted, if it has no such
// trouble with a smaller margin or slack. Otherwise the rejection stands.
func explainRejection(ctx context.Context, cfg *Config, seed uint64, r *certify.Rejection) error {
	works := func(trial *Config) bool {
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
		if trial.Proof.Margin = math.Floor(trial.Proof.Margin / 2); works(&trial) {
			return refuse("proof.margin", fmt.Sprintf(cause, cfg.Proof.Margin, r.Reason), fmt.Sprintf("set proof.margin to %.0f", trial.Proof.Margin))
		}
	}
	trial = *cfg
	for trial.slack() > 0 {
		if trial.Proof.Slack = new(trial.slack() / 2); works(&trial) {
			return refuse("proof.slack", fmt.Sprintf(cause, float64(cfg.slack()), r.Reason), fmt.Sprintf("set proof.slack to %d", trial.slack()))
		}
	}
	return r
}
