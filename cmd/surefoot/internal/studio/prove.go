package studio

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/shading"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/route"
	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A proof is what is known about a document.
type proof struct {
	// result is nil if the report has a fault.
	result *certify.Result
	report report
}

// A report is a proof as the page shows it.
type report struct {
	Revision int `json:"revision"`
	// Verdict is "error" for a malformed level and "conflict" for a plan that gives none, and Fault then says why.
	Verdict cert.Verdict `json:"verdict"`
	Fault   *notice      `json:"fault,omitempty"`
	// Provisional says that a longer search is under way, which may better a verdict of tight or unknown. Its report will follow.
	Provisional bool `json:"provisional"`
	// Settled says that repairs, softlocks, dead ends and items have been looked for too.
	Settled bool     `json:"settled"`
	Slack   int      `json:"slack"`
	Margin  float64  `json:"margin"`
	Ticks   int      `json:"ticks"`
	Claims  []string `json:"claims"`
	Assumes []string `json:"assumes"`
	// Alone says that the verdict is about a file's encounters, and not the rooms around them.
	Alone bool `json:"alone"`
	// Milliseconds is how long the verdict took.
	Milliseconds float64           `json:"milliseconds"`
	Legs         []route.Leg       `json:"legs"`
	Envelope     []route.Line      `json:"envelope"`
	Ground       []stretch         `json:"ground"`
	Findings     []finding         `json:"findings"`
	Skips        []skip            `json:"skips"`
	Limits       challenges.Limits `json:"limits"`
}

type stretch struct {
	Reach  picture.Reach `json:"reach"`
	Points []level.Point `json:"points"`
}

type finding struct {
	certify.Finding
	Arc []level.Point `json:"arc"`
}

// pause is how long a document must last before the slower checks begin, so that a drag does not start them at every step.
const pause = 120 * time.Millisecond

// prove reports the verdict as soon as it is known, and the rest after it.
func (s *Studio) prove(ctx context.Context, d *document, revision int) {
	publish := func(p *proof) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if p != nil && revision == s.revision {
			s.tell(p.message(revision))
		}
	}
	first := d.decideAloud(ctx, publish)
	publish(first)
	if first == nil || first.report.Settled {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(pause):
		publish(d.settle(ctx))
	}
}

func (p *proof) message(revision int) message {
	r := p.report
	r.Revision = revision
	return message{Report: &r}
}

// alone reports whether only encounters are asked about, as they are until the rooms around them are edited.
func (d *draft) alone() bool {
	if d.sheet == nil {
		return false
	}
	rooms := d.file.Level
	rooms.Encounters = d.base.file.Level.Encounters
	return reflect.DeepEqual(&rooms, &d.base.file.Level)
}

func (d *draft) question() certify.Options {
	o := certify.Options{Slack: d.slack, Margin: d.margin, NameObstacle: true, Windows: d.widest == nil, WhosePlayer: d.whosePlayer}
	if d.whosePlayer != "" && !reflect.DeepEqual(&d.file.Player, &d.base.file.Player) {
		o.WhosePlayer = "one that was tuned in the studio"
	}
	if d.alone() {
		o.Paddle = d.sheet.Paddle
	}
	return o
}

func (d *draft) verdict(ctx context.Context, o certify.Options) (*certify.Result, error) {
	// A mended route would be that of one reading, and the checker accepts none without the others.
	if d.alone() || len(d.file.Level.Alternatives) > 0 {
		return d.certify(ctx, d.file, o)
	}
	return contained(func() (*certify.Result, error) { return route.Certify(ctx, d.file, d.origin, o) })
}

// certify answers as the command does.
func (d *draft) certify(ctx context.Context, f cert.File, o certify.Options) (*certify.Result, error) {
	result, err := contained(func() (*certify.Result, error) { return certify.Certify(ctx, &f, o) })
	if err == nil && d.alone() {
		levelfile.JudgeAlone(result, &f.Level, &o)
	}
	return result, err
}

// contained keeps a fault in a search or a run from ending the studio, and the unsaved edits with it.
func contained[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = &level.Error{Cause: fmt.Sprintf("the work on this level failed: %v", fault), Hint: "this is a fault in Surefoot; undo the last change"}
		}
	}()
	return work()
}

// decide returns the document's verdict, or nil if the context ends first.
func (d *document) decide(ctx context.Context) *proof {
	return d.decideAloud(ctx, func(*proof) {})
}

// decideAloud also tells a provisional verdict, if a hasty search does not settle the matter.
func (d *document) decideAloud(ctx context.Context, tell func(*proof)) *proof {
	if known := d.proof.Load(); known != nil {
		return known
	}
	if plan := d.planned(); plan != nil && len(plan.Blueprint.Conflicts) > 0 {
		fault := &notice{Text: "the plan has conflicts, so this is only a sketch", Hint: "mend them, or move its things"}
		d.proof.Store(&proof{report: report{Verdict: "conflict", Fault: fault, Settled: true}})
		return d.proof.Load()
	}
	began := time.Now()
	timed := func(result *certify.Result, err error) *proof {
		took := time.Since(began)
		p := d.describe(result, err)
		p.report.Milliseconds = math.Round(took.Seconds()*1e4) / 10
		return p
	}
	hasty := d.question()
	hasty.Hasty = true
	result, err := d.verdict(ctx, hasty)
	if err == nil && mayBeBettered(result) {
		provisional := timed(result, nil)
		provisional.report.Provisional = true
		d.provisional.Store(provisional)
		tell(provisional)
		result, err = d.verdict(ctx, d.question())
	}
	if ctx.Err() != nil {
		return nil
	}
	p := timed(result, err)
	// A search that has used up its budget would only do so again.
	if err == nil && usedUpBudget(result) {
		p.report.Settled = true
	}
	d.proof.CompareAndSwap(nil, p)
	return d.proof.Load()
}

// mayBeBettered reports whether a longer search could change a verdict. None can where the level has no goal, or is shown to be blocked.
func mayBeBettered(result *certify.Result) bool {
	isFinal := func(f certify.Finding) bool { return f.Kind == certify.NoGoal || f.Kind == certify.Blocked }
	isOpen := result.Verdict == cert.Tight || result.Verdict == cert.Unknown
	return isOpen && !slices.ContainsFunc(result.Findings, isFinal)
}

func usedUpBudget(result *certify.Result) bool {
	undecided := func(f certify.Finding) bool { return f.Kind == certify.Undecided }
	return result.Verdict == cert.Unknown && slices.ContainsFunc(result.Findings, undecided)
}

// settle returns everything that can be said of the document, or nil if the context ends first.
func (d *document) settle(ctx context.Context) *proof {
	first := d.decide(ctx)
	if first == nil || first.report.Settled {
		return first
	}
	f := d.file
	o := d.question()
	f.Certificate = first.result.Certificate
	if d.origin != nil && (f.Certificate == nil || len(f.Certificate.Segments) == 0) {
		// Its route names the challenge at which progress stops.
		f.Certificate = d.origin.Certificate
	}
	o.Camera = d.camera
	o.Diagnose = true
	o.Windows = true
	o.Softlocks = true
	o.DeadEnds = true
	// Past a jump that fails, every item would be a finding.
	if first.result.Verdict != cert.Refuted {
		o.Items = true
		o.Headroom = levelfile.ClaimsHeadroom(&f.Level)
	}
	result, err := d.certify(ctx, f, o)
	if ctx.Err() != nil {
		return nil
	}
	p := d.describe(result, err)
	d.addPlayedWindows(p)
	p.report.Settled = true
	p.report.Milliseconds = first.report.Milliseconds
	d.proof.Store(p)
	return p
}

func (d *document) describe(result *certify.Result, err error) *proof {
	var world *physics.World
	var marks picture.Options
	if err == nil {
		world, err = physics.NewWorld(&d.file.Level, &d.file.Player)
	}
	if err == nil {
		marks, err = shading.Of(&d.file, result)
	}
	if err != nil {
		return &proof{report: report{Verdict: "error", Fault: failure(err), Settled: true}}
	}
	r := report{
		Verdict:  result.Verdict,
		Slack:    result.Slack,
		Margin:   result.Margin,
		Ticks:    result.Ticks,
		Claims:   result.Claims,
		Assumes:  result.Assumes,
		Alone:    d.alone(),
		Skips:    skipsOf(world, result),
		Envelope: route.Ceiling(world),
	}
	if envelope, err := challenges.NewEnvelope(d.file.Player); err == nil {
		r.Limits = envelope.Limits(d.slack, d.margin)
	}
	way := route.Of(world, result.Certificate)
	r.Legs = way.Legs(d.widest.windowsOf(result), r.Limits.RunUp, r.Limits.Buffer)
	for _, ground := range marks.Ground {
		r.Ground = append(r.Ground, stretch(ground))
	}
	for _, f := range result.Findings {
		r.Findings = append(r.Findings, finding{f, f.Path})
	}
	return &proof{result, r}
}
