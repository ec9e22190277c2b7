package certify

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Trip is what [Passage] is to look for.
type Trip struct {
	// From is ground on which the player may be at rest anywhere. Nil is the level's start.
	From *level.Rect
	// To is level ground on which the player is to come to rest, with the level's goal a little past it. With nil, the passage wins.
	To *level.Rect
	// Slack is in ticks and Margin in pixels.
	Slack  int
	Margin float64
	// Hasty keeps the search short.
	Hasty bool
	// Hint is tried before any search. It may be the passage through a level that is much the same.
	Hint []cert.Segment
}

// passing is the effort of a search for a passage, of which a set of rooms needs many.
var passing = prove.Effort{Tries: 1500, Work: 3_000_000, Patience: 500_000}

// Passage searches for a straight chain of segments that takes all that is required. They have no approaches and no
// forks, so their phases can be played one after another. It returns nil if it finds none, which shows nothing.
//
// The checker has played each segment, but a passage is no certificate: it is a part of a draft for [Complete].
func Passage(ctx context.Context, f *cert.File, t Trip) ([]cert.Segment, error) {
	asked := cert.File{Player: f.Player, Level: f.Level, Certificate: &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Slack: t.Slack, Margin: t.Margin}}
	if err := asked.Validate(); err != nil {
		return nil, err
	}
	if len(f.Level.Goals) == 0 {
		return nil, &level.Error{Key: "level.goals", Cause: "the level has no goal to lead the search for a passage", Hint: "put one just past where the passage ends"}
	}
	w, err := physics.NewWorld(&asked.Level, &asked.Player)
	if err != nil {
		return nil, err
	}
	search := prove.New(ctx, w, t.Slack, physics.Fixed(t.Margin), witness.Winning).SearchPassage(fixedOrNil(t.From), fixedOrNil(t.To))
	segments := slices.Clone(t.Hint)
	if len(segments) == 0 || !search.Holds(segments) {
		s := session{ctx: ctx, w: w, asked: Options{Hasty: t.Hasty}}
		segments = search.Run(s.scaled(passing))
	}
	for i := range segments {
		segments[i].From, segments[i].To, segments[i].Rank = i, []int{i + 1}, len(segments)-i
	}
	if len(segments) > 0 && t.To == nil {
		segments[len(segments)-1].To = []int{}
	}
	return segments, ctx.Err()
}

func fixedOrNil(r *level.Rect) *physics.Rect {
	if r == nil {
		return nil
	}
	return new(physics.FixedRect(*r))
}
