package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/headroom"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Options says what [Certify] is to prove. The zero value asks only whether a
// player with perfect timing can win.
type Options struct {
	// Slack is in ticks and Margin in pixels. See [cert.DefaultSlack] and [cert.DefaultMargin].
	Slack  int
	Margin float64
	// Softlocks, Items and Headroom ask for those checks too. Items also asks which power-ups, keys and zones are needed.
	Softlocks, Items, Headroom bool
	// DeadEnds asks where a player can get alive, and can then only die.
	DeadEnds bool
	// Diagnose asks where a level that cannot be won is broken, and what would mend it.
	Diagnose bool
	// Paddle is the controller to prove rallies for. The default is the only one that a route can count on, [cert.FixedSpeed].
	Paddle cert.Controller
	// Camera asks whether the player stays in its view. Figures that are zero are filled in, the speed
	// with the least that will do. With nil, the camera of the file's own certificate is asked about.
	Camera *cert.Camera
	// WhosePlayer says where the player's numbers came from, for the list of what the verdict assumes.
	WhosePlayer string
}

// The efforts of a search: a first look, which settles most levels, and a full one.
var (
	glance   = prove.Effort{Tries: 60, Work: 100_000}
	thorough = prove.Effort{Tries: 1200, Work: 8_000_000}
)

// traceBudget is the most states that the search for an exact run may keep.
const traceBudget = 2_000_000

// A session is one call of Certify.
type session struct {
	ctx   context.Context //nolint:containedctx // a session lives for one call
	w     *physics.World
	f     *cert.File
	asked Options
	Result
	search *prove.Search
	// closure is the sweep from the start at the certificate's margin, once it has been made.
	closure *sweep.Closure
}

// Certify searches for a proof that the file's player can win its level, or that
// no input can. It reuses the file's certificate if that still holds. The error
// is a [*level.Error] for a malformed file or options, or the context's.
//
// Budgets count work and not time, so a verdict is the same on every machine.
func Certify(ctx context.Context, f *cert.File, o Options) (*Result, error) {
	if err := validateCamera(o.Camera); err != nil {
		return nil, err
	}
	if len(f.Chunks) > 0 {
		return certifyPack(ctx, f, &o)
	}
	result, err := certifyEveryReading(ctx, f, o)
	if err != nil {
		return nil, err
	}
	result.Assumes = assumes(f, &o, result)
	if result.Certificate != nil {
		result.Certificate.Assumes = result.Assumes
	}
	return result, nil
}

// certifyReading certifies a level that has no alternatives.
func certifyReading(ctx context.Context, f *cert.File, o Options) (*Result, error) {
	asked := cert.File{Player: f.Player, Level: f.Level, Certificate: &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Slack: o.Slack, Margin: o.Margin}}
	if err := asked.Validate(); err != nil {
		return nil, err
	}
	w, err := physics.NewWorld(&asked.Level, &asked.Player)
	if err != nil {
		return nil, err
	}
	if result := barred(&f.Level); result != nil {
		return result, nil
	}
	s := &session{ctx: ctx, w: w, f: f, asked: o}
	s.Certificate = asked.Certificate
	if s.decideWithEncounters() {
		s.checkHeadroom()
		s.findGates()
		s.survey()
		s.withdrawImpossibilities()
	}
	s.checkCamera()
	if err := s.confirm(); err != nil {
		return nil, err
	}
	return &s.Result, nil
}

// decide drafts the certificate's verdict and what backs it.
func (s *session) decide() {
	c := s.Certificate
	if len(s.w.Goals) == 0 {
		s.find(NoGoal, s.w.Level.Start, "the level has no goal (choose one with --goal right, top, items or X,Y)")
		for _, d := range s.w.Level.Barring(level.BarsVerdict) {
			s.Findings = append(s.Findings, findingOf(d))
		}
		s.sweep()
		return
	}
	c.Segments = s.reuse()
	if c.Segments != nil {
		c.Verdict = cert.Proven
		return
	}
	s.search = prove.New(s.ctx, s.w, c.Slack, physics.Fixed(c.Margin), witness.Winning).Search()
	c.Segments = s.search.Run(s.scaled(glance))
	if c.Segments == nil && s.hopeless() {
		s.refute()
		return
	}
	if c.Segments == nil && s.walledOff() {
		s.giveUp(s.search.Reached())
		return
	}
	if c.Segments == nil {
		c.Segments = s.search.Run(s.scaled(thorough))
	}
	c.Verdict = cert.Proven
	if c.Segments == nil {
		s.settleForLess()
	}
}

// scaled gives a level with more ground more work, so that its size alone does not leave it undecided.
func (s *session) scaled(e prove.Effort) prove.Effort {
	e.Work += e.Work / 1000 * min(len(s.w.Pieces)+len(s.w.Required)*20, 100_000)
	return e
}

// reuse returns the file's own route if it holds with what was asked.
func (s *session) reuse() []cert.Segment {
	old := s.f.Certificate
	if old == nil || len(old.Segments) == 0 || s.f.Validate() != nil {
		return nil
	}
	draft := *s.Certificate
	draft.Verdict = cert.Proven
	draft.Segments = slices.Clone(old.Segments)
	for i := range draft.Segments {
		// The strategy is kept and its figures are measured again, since the player may have changed.
		segment := &draft.Segments[i]
		segment.Safety.Headroom = nil
		if i > 0 && segment.Entry == old.Segments[i-1].Exit {
			segment.Entry = cert.Footing{}
		}
	}
	if _, err := drafting.Complete(s.ctx, s.fileWith(&draft)); err != nil {
		return nil
	}
	return draft.Segments
}

// sweep makes the start's closure, and reports whether that could be done within the budget.
func (s *session) sweep() bool {
	if s.closure == nil {
		s.closure, _ = sweep.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Sweep([]physics.Box{s.w.Start.Box()}, nil)
	}
	return s.closure != nil
}

// whyUnswept says why a claim about all that a player can do could not be checked.
func (s *session) whyUnswept() string {
	if move := s.w.Body.Unbounded(); move != "" {
		return fmt.Sprintf("nothing bounds the move %q", move)
	}
	return "the level is too large to sweep within the budget"
}

// hopeless reports whether the sweep rules out a win. It stops the sweep as soon as it cannot.
func (s *session) hopeless() bool {
	mayWin := func(c *sweep.Closure) bool { return c.Goal && c.MayWin() }
	closure, err := sweep.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Sweep([]physics.Box{s.w.Start.Box()}, mayWin)
	if err == nil && !mayWin(closure) {
		s.closure = closure
	}
	return s.closure != nil
}

func (s *session) refute() {
	s.Certificate.Verdict = cert.Refuted
	lead := "no input wins"
	if len(s.reservations()) > 0 {
		s.Certificate.Verdict = cert.Unknown
		lead = "impossible " + s.asFarAsKnown()
	}
	s.reached(s.search.Reached())
	s.diagnose(lead)
	s.Findings = append(s.Findings, s.reservations()...)
}

// giveUp reports a level that was neither won nor ruled out.
func (s *session) giveUp(reached []physics.Rect) {
	s.Certificate.Verdict = cert.Unknown
	s.reached(reached)
	at := s.furthest(reached)
	if s.blameObstacles(at) {
		return
	}
	s.find(Undecided, at, "no way on from %s was found, and none was ruled out: an easier way there would settle it, and --start can try the rest", s.at(at))
	s.Findings = append(s.Findings, s.reservations()...)
}

func (s *session) reached(places []physics.Rect) {
	s.Reached = nil
	for _, r := range places {
		s.Reached = append(s.Reached, r.Pixels())
	}
}

// furthest returns the reached point that is nearest to a goal.
func (s *session) furthest(reached []physics.Rect) level.Point {
	best, least := s.w.Level.Start, int64(1<<62)
	for _, r := range reached {
		for i := range s.w.Goals {
			g := &s.w.Goals[i]
			x := min(max(g.X0, r.X0), r.X1)
			if d := max(g.X0-x, x-g.X1, 0) + max(g.Y0-r.Y1, r.Y0-g.Y1, 0); d < least {
				best = level.Point{X: physics.Pixels(x), Y: physics.Pixels(r.Y1)}
				least = d
			}
		}
	}
	return best
}

func (s *session) checkHeadroom() {
	if !s.asked.Headroom {
		return
	}
	room, place, err := headroom.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Between(-level.MaxSize*physics.Pixel, level.MaxSize*physics.Pixel)
	switch at := middleOf(place.Pixels()); {
	case err != nil:
		s.find(Undecided, s.w.Level.Start, "headroom is undecided: %s", s.whyUnswept())
	case room < 0:
		s.find(LowCeiling, at, "a jump from %s goes %.0f px past the ceiling or the top of the level", s.at(at), physics.Pixels(physics.Pixel-1-room))
	default:
		for i := range s.Certificate.Segments {
			s.Certificate.Segments[i].Safety.Headroom = new(float64)
		}
	}
}

// confirm has the checker verify the whole certificate. If it will not, nothing is claimed.
func (s *session) confirm() error {
	c := s.Certificate
	if c.Closed == nil && c.Camera == nil && len(c.Segments)+len(c.Trace)+len(c.Encounters) == 0 {
		s.Established = Established{Verdict: cert.Unknown}
		s.Certificate = nil
		return s.ctx.Err()
	}
	established, err := drafting.Finish(s.ctx, s.fileWith(c))
	s.Established = established
	// The level and the player are well formed, so a fault in the file is one in the certificate.
	if fault, ok := errors.AsType[*level.Error](err); ok {
		err = claim.Reject(claim.Reach, s.w.Start.Box().Bounds(), "%v", fault)
	}
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		s.Result = rejected(rejection)
		return s.ctx.Err()
	}
	return errors.Join(err, s.ctx.Err())
}

// fileWith returns the session's player and level with a certificate.
func (s *session) fileWith(c *cert.Certificate) *cert.File {
	return &cert.File{Player: s.f.Player, Level: s.f.Level, Certificate: c}
}

// rejected returns the result that claims nothing, for a draft that the checker has refused.
func rejected(r *Rejection) Result {
	finding := Finding{Kind: Undecided, Message: "the checker rejected what the search found: " + r.Error(), X: r.Place.X, Y: r.Place.Y}
	return Result{Established: Established{Verdict: cert.Unknown}, Findings: []Finding{finding}}
}

func (s *session) find(kind FindingKind, at level.Point, format string, args ...any) {
	s.Findings = append(s.Findings, Finding{Kind: kind, Message: fmt.Sprintf(format, args...), X: at.X, Y: at.Y})
}

func (s *session) at(p level.Point) string { return s.w.Level.Source.Locate(p) }

func middleOf(r level.Rect) level.Point {
	return level.Point{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
}

func pointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}
