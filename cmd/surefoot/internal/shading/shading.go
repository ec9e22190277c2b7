// Package shading turns what is known about a level into marks on its picture.
package shading

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Of returns the shading of the ground, and the marks and arcs of the findings.
func Of(f *cert.File, r *certify.Result) (picture.Options, error) {
	var o picture.Options
	wins := r.Verdict == cert.Proven || r.Verdict == cert.Tight
	for _, finding := range r.Findings {
		// Items come by the dozen, and their names would hide the level.
		label := string(finding.Kind)
		if finding.Kind == certify.Unreachable || finding.Kind == certify.Doubt && wins {
			label = ""
		}
		if finding.Kind != certify.NoGoal {
			o.Marks = append(o.Marks, picture.Mark{At: level.Point{X: finding.X, Y: finding.Y}, Label: label})
		}
		if len(finding.Path) > 1 {
			o.Arcs = append(o.Arcs, finding.Path)
		}
	}
	if r.Certificate == nil || r.Certificate.Closed == nil {
		return o, nil
	}
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return o, err
	}
	// Each kind takes its ground from what the kinds before it have left.
	var softlocked []level.Rect
	for _, s := range r.Certificate.Softlocks {
		softlocked = append(softlocked, s.Ground...)
	}
	for _, end := range r.Certificate.DeadEnds {
		// With something missed, the ground is a dead end only for a player who has missed it.
		if end.Misses == "" {
			softlocked = append(softlocked, end.Ground...)
		}
	}
	inside := physics.FixedRect(level.Rect{X1: f.Level.Width, Y1: f.Level.Height})
	left := w.GroundIn(nil, inside)
	// A run ends as it touches a goal, so no one stands in one.
	for i := 0; i < len(w.Goals) && len(w.Required) == 0; i++ {
		_, left = split(w, left, w.Body.Touching(w.Goals[i].Rect))
	}
	for _, kind := range []struct {
		reach picture.Reach
		rects []level.Rect
	}{
		{picture.Softlocked, softlocked}, {picture.Reachable, r.Reached},
		{picture.Undecided, r.Certificate.Closed}, {beyondTheSweep(f), []level.Rect{inside.Pixels()}},
	} {
		for _, rect := range kind.rects {
			var taken []physics.Span
			taken, left = split(w, left, physics.FixedRect(rect))
			for _, span := range taken {
				// Slivers are the rounding between one kind's rectangles and the next's.
				if span.X1-span.X0 > (2+int64(r.Margin))*2*physics.Pixel || kind.reach == picture.Reachable {
					c := w.On(span).Corners()
					o.Ground = append(o.Ground, picture.Stretch{Reach: kind.reach, Points: []level.Point{pointOf(c[0]), pointOf(c[1])}})
				}
			}
		}
	}
	return o, nil
}

// beyondTheSweep returns what is known of the ground that the sweep does not reach.
func beyondTheSweep(f *cert.File) picture.Reach {
	l := &f.Level
	mayHelp := slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp })
	if mayHelp || len(f.Player.MissingMoves())+len(l.Alternatives)+len(l.Barring(level.BarsRefutation)) > 0 {
		return picture.Undecided
	}
	return picture.Unreachable
}

func split(w *physics.World, spans []physics.Span, r physics.Rect) (in, out []physics.Span) {
	for i, span := range spans {
		part := w.On(span).Within(r)
		if part.Empty() {
			continue
		}
		in = append(in, physics.Span{Piece: span.Piece, X0: part.X0, X1: part.X1})
		spans[i].X1 = part.X0 - 1
		spans = append(spans, physics.Span{Piece: span.Piece, X0: part.X1 + 1, X1: span.X1})
	}
	return in, slices.DeleteFunc(spans, func(s physics.Span) bool { return s.X0 > s.X1 })
}

func pointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}
