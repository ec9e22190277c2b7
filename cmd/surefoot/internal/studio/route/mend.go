package route

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// mostDrafts bounds how often the checker is asked about one edit.
const mostDrafts = 48

// A mender adapts the route of an earlier version of a level.
type mender struct {
	ctx     context.Context //nolint:containedctx // a mender lives for one call
	world   *physics.World
	file    cert.File
	options certify.Options
	// games are the proofs of the level's encounters, without which the checker accepts no route.
	games  []cert.EncounterProof
	drafts int
}

// Certify is [certify.Certify] for a file whose certificate is that of an earlier
// version of the level. It keeps as much of that route as it can: it times a
// broken jump anew, or else puts in the prover's way past it. So the names and
// windows of the other jumps stay, and an edit changes the proof only nearby.
//
// Before a search, which may be long, it tells fails what has become of the earlier route.
func Certify(ctx context.Context, f cert.File, o certify.Options, fails func(Doubt)) (*certify.Result, error) {
	old := f.Certificate
	f.Certificate = nil
	if !mendable(old) || f.Validate() != nil {
		f.Certificate = old
		return certify.Certify(ctx, &f, o)
	}
	world, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return nil, err
	}
	m := mender{ctx: ctx, world: world, file: f, options: o}
	for i := range f.Level.Encounters {
		proof, err := encounter.Prove(&f.Level.Encounters[i], encounter.Question{Slack: o.Slack})
		if err != nil {
			return certify.Certify(ctx, &f, o)
		}
		m.games = append(m.games, proof)
	}
	var fresh *certify.Result
	segments, broken := m.check(old.Segments)
	for broken < len(segments) {
		if better, at := m.retime(segments, broken); at > broken {
			segments, broken = better, at
			continue
		}
		if fresh == nil {
			fails(Doubt{takeOff(&segments[broken]), m.slackLeft(segments, broken)})
			fresh, err = certify.Certify(ctx, &f, o)
			if err != nil || fresh.Verdict != cert.Proven {
				return fresh, err
			}
		}
		segments, broken = m.bridge(segments, broken, fresh.Certificate.Segments)
		if segments == nil {
			return fresh, ctx.Err()
		}
	}
	f.Certificate = m.draft(segments)
	return certify.Certify(ctx, &f, o)
}

// A Doubt says where an earlier route no longer holds. It is no verdict, since another route may.
type Doubt struct {
	At level.Point `json:"at"`
	// Slack is the most with which the checker still accepts that route, or -1.
	Slack int `json:"slack"`
}

func (m *mender) slackLeft(segments []cert.Segment, broken int) int {
	less := *m
	less.drafts = 0
	for less.options.Slack > 0 && less.drafts < mostDrafts {
		less.options.Slack--
		if _, at := less.retime(segments, broken); at == len(segments) {
			return less.options.Slack
		}
	}
	return -1
}

func takeOff(s *cert.Segment) level.Point {
	if firstJump(s) > 0 && isPosition(s.Phases[0].Until) {
		return level.Point{X: s.Phases[0].At, Y: s.Entry.Y1}
	}
	return level.Point{X: s.Entry.X1, Y: s.Entry.Y1}
}

// mendable reports whether a certificate has a route, and one that never branches.
func mendable(c *cert.Certificate) bool {
	if c == nil || len(c.Segments) == 0 {
		return false
	}
	return !slices.ContainsFunc(c.Segments, func(s cert.Segment) bool { return len(s.To) > 1 })
}

func (m *mender) draft(segments []cert.Segment) *cert.Certificate {
	return &cert.Certificate{
		Verdict:    cert.Proven,
		Model:      cert.Model,
		Slack:      m.options.Slack,
		Margin:     m.options.Margin,
		Segments:   segments,
		Encounters: m.games,
	}
}

// check links a copy of the segments in a chain and has the checker fill in their
// figures. It returns the copy and the index of the first that fails, which is their number if none does.
func (m *mender) check(segments []cert.Segment) ([]cert.Segment, int) {
	m.drafts++
	if m.drafts > mostDrafts {
		return segments, 0
	}
	linked := slices.Clone(segments)
	for i := range linked {
		s := &linked[i]
		s.From = i
		s.To = []int{i + 1}
		s.Rank = len(linked) - i
		s.Safety.Headroom = nil
		s.Takes = slices.DeleteFunc(slices.Clone(s.Takes), func(id string) bool {
			return !slices.ContainsFunc(m.file.Level.Shapes, func(shape level.Shape) bool { return shape.ID == id })
		})
		if i > 0 && s.Approach == (level.Rect{}) {
			s.Entry = cert.Footing{}
		}
	}
	linked[len(linked)-1].To = []int{}
	f := m.file
	f.Certificate = m.draft(linked)
	_, err := certify.Complete(m.ctx, &f)
	for i := range linked {
		if linked[i].Entry == (cert.Footing{}) {
			linked[i].Entry = segments[i].Entry
		}
	}
	if rejection, ok := errors.AsType[*certify.Rejection](err); ok {
		return linked, max(rejection.Segment, 0)
	}
	if err != nil {
		return linked, 0
	}
	return linked, len(linked)
}

// retime moves a running jump to the middle of the ground that it now works from. It returns what check does.
func (m *mender) retime(segments []cert.Segment, index int) ([]cert.Segment, int) {
	r := Route{World: m.world, Segments: segments, Slack: m.options.Slack}
	s := segments[index]
	runs := r.takeOffs(index, 1)
	jump := firstJump(&s)
	if len(runs) <= m.options.Slack || jump < 1 {
		return nil, 0
	}
	way := heading(&s)
	first := physics.Pixels(r.furthest(runs[0], &s, -way))
	last := physics.Pixels(r.furthest(runs[len(runs)-1], &s, way))
	perTick := (last - first) / float64(len(runs))
	s.Phases = slices.Clone(s.Phases)
	s.Phases[jump-1].At = math.Round(16*(first+last-perTick*float64(m.options.Slack+1))/2) / 16
	// The checker is more wary than one run, so the window may need to be narrower, or not claimed at all.
	for _, inset := range [...]float64{2*m.options.Margin + 1, 2*m.options.Margin + 4, -1} {
		s.Window = (cert.Window{})
		if inset >= 0 {
			s.Window = cert.Window{X0: math.Ceil(min(first, last) + inset), X1: math.Floor(max(first, last) - inset)}
		}
		if better, at := m.check(slices.Concat(segments[:index], []cert.Segment{s}, segments[index+1:])); at > index {
			return better, at
		}
	}
	return nil, 0
}

// bridge replaces the segments around a broken one with the part of a fresh route
// that covers the same stretch, widening that until it holds. It is for routes that
// run from left to right, and returns nil if it finds no join.
func (m *mender) bridge(segments []cert.Segment, broken int, fresh []cert.Segment) ([]cert.Segment, int) {
	if !slices.ContainsFunc(segments, func(s cert.Segment) bool { return s.Window != cert.Window{} }) {
		return nil, 0
	}
	before, after := runningJumpsAround(segments, broken)
	// Each widening gives up so many of the running jumps before and after the broken segment.
	widenings := []struct{ before, after int }{{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 2}, {0, len(after)}, {len(before), 0}}
	for _, dropped := range widenings {
		var head, tail []cert.Segment
		from := 0
		to := len(fresh)
		if dropped.before < len(before) {
			lastKept := before[dropped.before]
			head = segments[:lastKept+1]
			from = firstBeyond(fresh, &segments[lastKept])
		}
		if dropped.after < len(after) {
			firstKept := after[dropped.after]
			tail = segments[firstKept:]
			to = firstBeyond(fresh, &segments[firstKept]) - 1
		}
		if from > to || len(head)+len(tail) == 0 {
			continue
		}
		joined, at := m.check(m.join(head, fresh[from:to], tail))
		rejoined := len(joined) - len(tail)
		if at == rejoined && len(tail) > 0 {
			joined, at = m.retime(joined, at)
		}
		if at > rejoined || joined != nil && at == len(joined) {
			return joined, at
		}
	}
	return nil, 0
}

// runningJumpsAround lists the running jumps to the right that lie on each side of a segment, nearest first.
func runningJumpsAround(segments []cert.Segment, index int) (before, after []int) {
	for i := range segments {
		s := &segments[i]
		if firstJump(s) <= 0 || s.Phases[0].Until != cert.XAtLeast {
			continue
		}
		if i < index {
			before = append(before, i)
		} else if i > index {
			after = append(after, i)
		}
	}
	slices.Reverse(before)
	return before, after
}

// firstBeyond finds the first of some segments that begins past what a jump goes over.
func firstBeyond(segments []cert.Segment, jump *cert.Segment) int {
	landing := (jump.Exit.X0 + jump.Exit.X1) / 2
	middle := (jump.Phases[0].At + landing) / 2
	for i := range segments {
		if segments[i].Entry.X0 > middle {
			return i
		}
	}
	return len(segments)
}

// join brings the head to rest, since the prover's segments go from rest to rest, and starts the tail from rest.
func (m *mender) join(head, middle, tail []cert.Segment) []cert.Segment {
	body := &m.world.Body
	all := slices.Clone(head)
	if len(head) > 0 && head[len(head)-1].Exit.VX != 0 {
		stop := head[len(head)-1].Exit.Rect
		stop.X1 += math.Ceil(physics.Pixels(physics.Coast(body.Run, body.Braking)))
		all = append(all, cert.Segment{Kind: cert.Move, Name: "stop", Exit: cert.Footing{Rect: stop}, Phases: []cert.Phase{{Until: cert.Rest}}})
	}
	middleBegins := len(all)
	tailBegins := middleBegins + len(middle)
	all = slices.Concat(all, middle, tail)
	if len(tail) > 0 && tail[0].Entry.VX != 0 {
		entry := &all[tailBegins].Entry
		width := math.Ceil(physics.Pixels(body.Tap(m.options.Slack))) + 1
		*entry = cert.Footing{Rect: level.Rect{X0: entry.X0, Y0: entry.Y0 - width, X1: entry.X0 + width, Y1: entry.Y1 + width}}
	}
	for _, i := range []int{middleBegins, tailBegins} {
		if i >= len(all) {
			continue
		}
		start := m.file.Level.Start
		entry := all[i].Entry
		from := level.Rect{X0: start.X, Y0: start.Y, X1: start.X, Y1: start.Y}
		if i > 0 {
			from = all[i-1].Exit.Rect
		}
		x0 := min(from.X0, entry.X0)
		x1 := max(from.X1, entry.X1)
		// The ground between the two may rise and fall.
		all[i].Approach = level.Rect{X0: x0, Y0: min(from.Y0, entry.Y0) - (x1 - x0), X1: x1, Y1: max(from.Y1, entry.Y1) + (x1 - x0)}
	}
	return all
}
