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

// Certify is [certify.Certify] for a file that is a later version of an origin, which has a route, or is nil. It keeps as much
// of that route as it can: it times a broken jump anew, or else puts in the prover's way past it. So the names and windows
// of the other jumps stay, and an edit changes the proof only nearby.
//
// The result does not depend on the versions in between, with one exception: the file's
// own certificate, which may be the last of theirs, is used if it holds and no other is found.
func Certify(ctx context.Context, f cert.File, origin *cert.File, o certify.Options) (*certify.Result, error) {
	m, ok := newMender(ctx, f, o)
	if !ok || origin == nil {
		return certify.Certify(ctx, &f, o)
	}
	var fresh *certify.Result
	segments, broken := m.check(m.touched(origin))
	for broken < len(segments) {
		if better, at := m.retime(segments, broken); at > broken {
			segments, broken = better, at
			continue
		}
		if fresh == nil {
			var err error
			fresh, err = m.certify(m.withLessSlack(segments, broken))
			if err != nil || fresh.Verdict != cert.Proven {
				return m.orOwn(f.Certificate, fresh, err)
			}
		}
		segments, broken = m.bridge(segments, broken, relative(fresh.Certificate.Segments))
		if segments == nil {
			return fresh, ctx.Err()
		}
	}
	return m.certify(segments)
}

func newMender(ctx context.Context, f cert.File, o certify.Options) (*mender, bool) {
	f.Certificate = nil
	if f.Validate() != nil {
		return nil, false
	}
	world, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return nil, false
	}
	m := &mender{ctx: ctx, world: world, file: f, options: o}
	for i := range f.Level.Encounters {
		proof, err := encounter.Prove(&f.Level.Encounters[i], encounter.Question{Slack: o.Slack})
		if err != nil {
			return nil, false
		}
		m.games = append(m.games, proof)
	}
	return m, true
}

// certify certifies the file with some segments for its route.
func (m *mender) certify(segments []cert.Segment) (*certify.Result, error) {
	f := m.file
	f.Certificate = m.draft(linked(segments))
	return certify.Certify(m.ctx, &f, m.options)
}

// orOwn returns the result of a certificate if its route holds, and otherwise that of a search.
func (m *mender) orOwn(own *cert.Certificate, searched *certify.Result, err error) (*certify.Result, error) {
	if err != nil || searched.Verdict == cert.Refuted || own == nil || len(own.Segments) == 0 {
		return searched, err
	}
	m.drafts = 0
	if segments, broken := m.check(relative(own.Segments)); broken == len(segments) {
		return m.certify(segments)
	}
	return searched, nil
}

// withLessSlack returns a broken route as it holds with the most slack, or else as it is. It is what is left if no search finds a route.
func (m *mender) withLessSlack(segments []cert.Segment, broken int) []cert.Segment {
	less := *m
	less.drafts = 0
	for less.options.Slack > 0 && less.drafts < mostDrafts {
		less.options.Slack--
		if retimed, at := less.retime(segments, broken); at == len(segments) {
			return retimed
		}
	}
	return segments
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

// check has the checker fill in the figures of a copy of the segments. It returns
// the copy and the index of the first that fails, which is their number if none does.
func (m *mender) check(segments []cert.Segment) ([]cert.Segment, int) {
	m.drafts++
	if m.drafts > mostDrafts {
		return segments, 0
	}
	draft := linked(segments)
	isChained := chained(segments)
	for i := range draft {
		s := &draft[i]
		s.Safety.Headroom = nil
		s.Takes = slices.DeleteFunc(slices.Clone(s.Takes), func(id string) bool {
			return !slices.ContainsFunc(m.file.Level.Shapes, func(shape level.Shape) bool { return shape.ID == id })
		})
		if isChained[i] {
			s.Entry = cert.Footing{}
		}
		if isStale(s) {
			s.Window = cert.Window{}
		}
	}
	f := m.file
	f.Certificate = m.draft(draft)
	_, err := certify.Complete(m.ctx, &f)
	checked := relative(draft)
	for i := range checked {
		before, after := &segments[i], &checked[i]
		if after.Entry == (cert.Footing{}) {
			after.Entry = before.Entry
		}
		if isStale(before) || after.Exit != before.Exit || after.Safety.Clearance != before.Safety.Clearance {
			after.Window = stale(before.Window)
		}
	}
	if rejection, ok := errors.AsType[*certify.Rejection](err); ok {
		return checked, max(rejection.Segment, 0)
	}
	if err != nil {
		return checked, 0
	}
	return checked, len(checked)
}

// retime moves a running jump to the middle of the ground that it now works from. It returns what check does.
func (m *mender) retime(segments []cert.Segment, index int) ([]cert.Segment, int) {
	r := Route{World: m.world, Segments: linked(segments), Slack: m.options.Slack}
	s := &r.Segments[index]
	runs := r.takeOffs(index, 1)
	jump := firstJump(s)
	if len(runs) <= m.options.Slack || jump < 1 {
		return nil, 0
	}
	way := heading(s)
	first := physics.Pixels(r.furthest(runs[0], s, -way))
	last := physics.Pixels(r.furthest(runs[len(runs)-1], s, way))
	perTick := (last - first) / float64(len(runs))
	retimed := slices.Clone(segments)
	retimed[index].Phases = slices.Clone(s.Phases)
	retimed[index].Phases[jump-1].At = math.Round(16*(first+last-perTick*float64(m.options.Slack+1))/2) / 16
	retimed[index].Window = stale(s.Window)
	if better, at := m.check(retimed); at > index {
		return better, at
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
		all = append(all, cert.Segment{Kind: cert.Move, Name: "stop", Exit: cert.Footing{Rect: stop}, Phases: []cert.Phase{{Until: cert.Rest}}, To: []int{1}})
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
