package drawn

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Inside is, in place of a door, the start that a way begins at or the goal that it ends at.
const Inside = -1

// A Way leads from one door of a room to another, while some are open. One that leads back to the same door fetches the prize.
type Way struct {
	From, To int
	Open     Doors
}

// Between returns the way for which no doors are open but its own.
func Between(from, to int) Way { return Way{from, to, Doors(0).With(from).With(to)} }

// A Verdict is what is known of a passage.
type Verdict string

// The verdicts.
const (
	Proven     Verdict = "proven"     // it holds at the slack and the margin, and a player who strays from it can still get there
	Impossible Verdict = "impossible" // no input gets there
	Strands    Verdict = "strands"    // it holds, but a player who strays from it may never get there
	NotProven  Verdict = "not proven" // none of those was shown
)

// A Passage is what has come of trying to prove a way.
type Passage struct {
	Verdict Verdict
	// Why is empty if it is proven. Rules are the lines of a rules file that would settle what it hangs on.
	Why   string
	Rules []string
	// Segments are in the room's coordinates. They have no approaches and no forks.
	Segments []cert.Segment
	// Spends says that it takes a key or a target, so that the room is not the same the next time.
	Spends bool
}

// A memo holds what has been worked out once. An error is not kept, since it may be one caller's cancellation.
type memo[T any] struct {
	mu    sync.Mutex
	known bool
	value T
}

func (m *memo[T]) get(work func() (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var err error
	if !m.known {
		m.value, err = work()
		m.known = err == nil
	}
	return m.value, err
}

// Passage proves a way, unless that has been tried before. The only error is the context's.
func (r *Room) Passage(ctx context.Context, way Way) (*Passage, error) {
	r.mu.Lock()
	if r.passages == nil {
		r.passages = map[Way]*memo[*Passage]{}
	}
	if r.passages[way] == nil {
		r.passages[way] = new(memo[*Passage])
	}
	known := r.passages[way]
	r.mu.Unlock()
	return known.get(func() (*Passage, error) {
		p, err := r.prove(ctx, way)
		if fault, ok := errors.AsType[*level.Error](err); ok {
			return &Passage{Verdict: NotProven, Why: fault.Cause}, ctx.Err()
		}
		return p, errors.Join(err, ctx.Err())
	})
}

// has reports whether some spots have all that a way needs.
func (s *Spots) has(way Way) bool {
	return (way.From != Inside || s.Start != nil) && (way.To != Inside || s.Goal != nil) && (way.From != way.To || s.Prize != nil)
}

func (r *Room) prove(ctx context.Context, way Way) (*Passage, error) {
	spots, err := r.Spots(ctx)
	switch {
	case err != nil:
		return nil, err
	case !spots.has(way):
		return &Passage{Verdict: NotProven, Why: "the room has no free place on a floor for it"}, nil
	case r.crowded(way.Open):
		return &Passage{Verdict: NotProven, Why: "the doors are too close together for each to have a corridor"}, nil
	}
	like, err := r.likeliest(ctx, way)
	if err != nil || like.Verdict != Proven {
		return like, err
	}
	s := r.stage(way, spots)
	segments, err := s.search(ctx, true, like.Segments)
	if segments == nil && r.IsSpare {
		return &Passage{Verdict: NotProven}, err
	}
	if segments == nil && err == nil {
		var failed *Passage
		if segments, failed, err = s.searchHarder(ctx); failed != nil {
			return failed, err
		}
	}
	if err != nil {
		return nil, err
	}
	p := &Passage{Verdict: Proven, Segments: segments, Spends: r.spends(segments)}
	if r.IsMirrored {
		return p, nil
	}
	return p, s.lookForTraps(ctx, p)
}

// likeliest returns the passage that a way's own is likely to be: the mirror's, or that with no other door open.
// What fails there is not tried here. If there is no such passage, it returns one that is proven and empty.
func (r *Room) likeliest(ctx context.Context, way Way) (*Passage, error) {
	if r.IsMirrored {
		original, err := r.Mirror.Passage(ctx, way)
		if err != nil {
			return nil, err
		}
		return &Passage{Verdict: original.Verdict, Why: original.Why, Segments: each(original.Segments, r.mirror().Segment)}, nil
	}
	if alone := Between(way.From, way.To); alone != way {
		return r.Passage(ctx, alone)
	}
	return &Passage{Verdict: Proven}, nil
}

func (r *Room) spends(segments []cert.Segment) bool {
	return slices.ContainsFunc(segments, func(s cert.Segment) bool {
		return slices.ContainsFunc(s.Takes, func(id string) bool { return id != PrizeID })
	})
}

// searchHarder returns a passage that a first look has missed, or else why there is none.
func (s *stage) searchHarder(ctx context.Context) ([]cert.Segment, *Passage, error) {
	lib := s.room.lib
	failed := &Passage{Verdict: NotProven, Why: "it can be done, but was proven only for a player who taps into place or picks a way after landing: wider ledges would settle it"}
	for _, leg := range s.legs() {
		result, err := certify.Certify(ctx, leg, certify.Options{Slack: lib.Slack, Margin: lib.Margin, NameObstacle: true, Hasty: true})
		if err != nil {
			return nil, nil, err
		}
		if result.Verdict == cert.Proven {
			continue
		}
		failed.blame(result.Findings)
		if result.Verdict == cert.Refuted {
			failed.Verdict, failed.Why = Impossible, strings.TrimPrefix(failed.Why, "no input wins: ")
		}
		if slices.ContainsFunc(result.Findings, func(f certify.Finding) bool { return f.Kind == certify.Blocked }) {
			return nil, failed, nil
		}
		break
	}
	if segments, err := s.search(ctx, false, nil); segments != nil || err != nil {
		return segments, nil, err
	}
	return nil, failed, nil
}

// blame gives a passage the first of some findings as its cause, and all their rules.
func (p *Passage) blame(findings []certify.Finding) {
	p.Why = "no way was found"
	if len(findings) > 0 {
		p.Why = findings[0].Message
	}
	// These remedies are for the flags of a whole level.
	for _, remedy := range []string{": an easier way there would settle it", "; the search ran out", " (--budget"} {
		p.Why, _, _ = strings.Cut(p.Why, remedy)
	}
	for _, f := range findings {
		if f.Rule != "" && !slices.Contains(p.Rules, f.Rule) {
			p.Rules = append(p.Rules, f.Rule)
		}
	}
}

// lookForTraps takes a passage's verdict away, unless the checker confirms that its end can be got to from wherever a player may stray.
func (s *stage) lookForTraps(ctx context.Context, p *Passage) error {
	lib := s.room.lib
	result, err := certify.Certify(ctx, &cert.File{Player: lib.Player, Level: s.level}, certify.Options{Margin: lib.Margin, DeadEnds: true})
	if err != nil || slices.Contains(result.Claims, "dead-end-free") {
		return err
	}
	isTrap := func(f certify.Finding) bool { return f.Kind == certify.Softlock || f.Kind == certify.DeadEnd }
	if at := slices.IndexFunc(result.Findings, isTrap); at >= 0 {
		p.Verdict = Strands
		p.blame(result.Findings[at:])
		return nil
	}
	p.blame(result.Findings)
	p.Verdict, p.Why = NotProven, "the way holds, but "+p.Why
	for _, u := range s.room.Unmodelled {
		if u.Rule != "" && len(u.Fills) > 0 && !slices.Contains(p.Rules, u.Rule) {
			p.Rules = append(p.Rules, u.Rule)
		}
	}
	return nil
}
