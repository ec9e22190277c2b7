package certify

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/tally"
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
	// NameObstacle asks only where it is broken, which takes about as long as refuting it.
	NameObstacle bool
	// Windows asks for the widest take-off window of each jump for which the route claims one.
	Windows bool
	// Hasty keeps every search short, for a first answer while someone waits. The verdicts proven
	// and refuted are then those that it would give anyway. Tight and unknown may be bettered without it.
	Hasty bool
	// Paddle is the controller to prove rallies for. The default is the only one that a route can count on, [cert.FixedSpeed].
	Paddle cert.Controller
	// Camera asks whether the player stays in its view. Figures that are zero are filled in, the speed
	// with the least that will do. With nil, the camera of the file's own certificate is asked about.
	Camera *cert.Camera
	// WhosePlayer says where the player's numbers came from, for the list of what the verdict assumes.
	WhosePlayer string
	// Budget multiplies the work that the searches and the checker may do, up to [MaxBudget]. With 0 it is 1, or what [WithBudget] has set.
	Budget int
	// Progress, if not nil, is called on the caller's goroutine as each step begins, and now and then during a search.
	Progress func(Progress)
}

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
	// cannotSweep says that it was tried in vain.
	cannotSweep bool
	// tour is nil until it is needed.
	tour *prove.Tour
	// holdings is what a player might hold at once, if an argument has shown that no order of taking things wins.
	holdings []tally.Holding
	// sweepRanOut says that the sweep from the start has run out of budget.
	sweepRanOut bool
	// isOnlyLate says that the level is undecided, and has a route but for its time limit.
	isOnlyLate bool
	// step is what the caller was last told is being done.
	step string
}

// Certify searches for a proof that the file's player can win its level, or that
// no input can. It reuses the file's certificate if that still holds. The error
// is a [*level.Error] for a malformed file or options, or the context's.
//
// Budgets count work and not time, so a verdict is the same on every machine.
func Certify(ctx context.Context, f *cert.File, o Options) (*Result, error) {
	if err := cmp.Or(validateCamera(o.Camera), validateBudget(o.Budget)); err != nil {
		return nil, err
	}
	if o.Budget > 0 {
		ctx = WithBudget(ctx, o.Budget)
	}
	result, err := certifyFile(ctx, f, o)
	if err == nil {
		err = noteBudgetToVerify(ctx, f, result)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

func certifyFile(ctx context.Context, f *cert.File, o Options) (*Result, error) {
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
	s.begin("looking for a way to win")
	if s.decideWithEncounters() {
		s.inheritNames()
		s.measureWindows()
		s.blameBudget()
		s.checkHeadroom()
		s.findGates()
		s.findSkips()
		s.survey()
		s.withdrawImpossibilities()
	}
	s.checkCamera()
	if err := s.confirm(); err != nil {
		return nil, err
	}
	return &s.Result, nil
}

// confirm has the checker verify the whole certificate. If it will not, nothing is claimed.
func (s *session) confirm() error {
	c := s.Certificate
	if c.Closed == nil && c.Camera == nil && len(c.Segments)+len(c.Trace)+len(c.Encounters) == 0 {
		s.Established = Established{Verdict: cert.Unknown}
		s.Certificate = nil
		return s.ctx.Err()
	}
	s.begin("checking the certificate")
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
