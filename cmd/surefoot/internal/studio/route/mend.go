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
