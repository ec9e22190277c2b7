package calibrate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A gap is something that the controller does and the profile does not.
type gap struct {
	// move is the entry for leaves_out, and is empty where the gap is no move. evidence says what was seen.
	move, evidence string
}

func (g gap) String() string {
	if g.move == "" {
		return g.evidence
	}
	return g.move + ": " + g.evidence
}

// leaveOut notes a move that the profile lacks, unless a gap has named it already.
func (f *fitter) leaveOut(move, evidence string) {
	if !slices.ContainsFunc(f.gaps, func(g gap) bool { return strings.HasPrefix(g.move, move) }) {
		f.gaps = append(f.gaps, gap{move, evidence})
	}
}

func (f *fitter) remark(format string, args ...any) {
	f.gaps = append(f.gaps, gap{evidence: fmt.Sprintf(format, args...)})
}

// hover bounds how far Godot's safe margin holds a body off the ground, in pixels.
const hover = 0.1

// judge sorts the tests into those that a margin covers, and those in which the controller does more than the profile.
func (f *fitter) judge() *Profile {
	p := &Profile{Player: f.player}
	var results []comparison
	for _, t := range f.testsWith(func(uses) bool { return true }) {
		results = append(results, f.compare(t))
	}
	p.Runs = len(results)
	// The worst of the trials of a move speaks for them.
	slices.SortStableFunc(results, func(a, b comparison) int { return cmp.Compare(b.stray, a.stray) })
	for _, c := range results {
		uncovered := !f.covers(c)
		if uncovered && !slices.Contains(p.Uncovered, c.move()) {
			p.Uncovered = append(p.Uncovered, c.move())
		}
		// A refutation allows for no more height than the profile has, except under the top of a full jump.
		if uncovered || c.under.further > f.limit() || c.under.higher > sameHeight && !c.uses.cut {
			f.leaveOut(c.move()+" unlike the profile's", f.describe(c))
		}
		miss := c.over.across()
		// A margin past the limit is worth having only if it covers the whole of a move.
		if c.stray <= f.limit() || !slices.Contains(p.Uncovered, c.move()) {
			miss = max(miss, c.stray)
		}
		if miss > p.Error || p.Worst == "" {
			p.Error, p.Worst = miss, c.name
		}
	}
	p.Margin = max(math.Ceil(p.Error+hover), cert.DefaultMargin)
	f.judgeSpeed()
	f.judgeShape(p)
	f.judgeSettings()
	return p
}

// judgeSpeed notes a run that outpaces the profile's. Guards make up for that in a proof, but it could beat a clock.
func (f *fitter) judgeSpeed() {
	fastest := 0.0
	for _, t := range f.tests {
		if t.move() == "running" {
			across, _ := f.speeds(t)
			fastest = max(fastest, slices.Max(across), -slices.Min(across))
		}
	}
	if fastest > f.player.RunSpeed+still {
		f.leaveOut("a faster run", fmt.Sprintf("the controller reaches %g px/s", rounded(fastest, 4)))
	}
}

// judgeShape allows for a body that is not one fixed box.
func (f *fitter) judgeShape(p *Profile) {
	if !f.body.isBox() {
		// A round body at speed leaves a ledge as soon as its middle does, and the box only when all of it has.
		p.Margin = max(p.Margin, math.Ceil(f.player.Width/2))
		f.leaveOut("rounding corners", fmt.Sprintf("the body has %s, and the model is the box around it; the margin is widened for slipping off corners, but a RectangleShape2D is safer", f.body.Form))
	}
	for _, t := range f.tests {
		if t.Width > p.Player.Width+hover {
			p.Player.Width = math.Ceil(t.Width*10) / 10
		}
	}
	if p.Player.Width > f.body.Width+hover || p.Player.Height > f.body.Height+hover {
		// A wider box stands further out on a ledge.
		p.Margin += math.Ceil(p.Player.Width - f.player.Width)
		f.leaveOut("a smaller body", fmt.Sprintf("the shape changes as it moves, from %g by %g, and the profile has the most that it measured", tidy(f.body.Width), tidy(f.body.Height)))
	}
	p.Margin = min(p.Margin, cert.MaxMargin)
}

func (f *fitter) judgeSettings() {
	if f.runLag > 0 {
		f.remark("a run begins after the press; add %d to the slack", f.runLag)
	}
	if f.jumpLag > 0 {
		f.remark("a jump begins after the press; add %d to the slack", f.jumpLag)
	}
	if f.body.FloorSnap < f.snapNeeded() {
		f.remark("floor_snap_length is %g, so jumps are lost on the way downhill; set it to %g or more", tidy(f.body.FloorSnap), f.snapNeeded())
	}
}

// snapNeeded is the floor snap that keeps the body on its steepest ground.
func (f *fitter) snapNeeded() float64 {
	drop := f.player.RunSpeed / float64(f.player.TickRate) * math.Tan(f.player.MaxSlope*math.Pi/180)
	return math.Ceil(drop-hover) + 1
}

// describe says where and how the model differs from the controller.
func (f *fitter) describe(c comparison) string { return "in " + c.name + ", " + f.difference(c) }

func (f *fitter) difference(c comparison) string {
	switch {
	case c.over.higher > sameHeight:
		return fmt.Sprintf("the model goes %.1f px higher than the controller", c.over.higher)
	case c.over.further > f.limit():
		return fmt.Sprintf("the model goes %.1f px further than the controller", c.over.further)
	case c.over.shorter > f.limit():
		return fmt.Sprintf("the model stops %.1f px sooner than the controller", c.over.shorter)
	case c.under.higher > max(sameHeight, c.under.further):
		return fmt.Sprintf("the controller goes %.1f px higher than the model", c.under.higher)
	case c.under.further > f.limit():
		return fmt.Sprintf("the controller goes %.1f px further than the model", c.under.further)
	case c.under.higher > sameHeight && f.covers(c):
		return fmt.Sprintf("the controller goes %.1f px higher than the model", c.under.higher)
	}
	return fmt.Sprintf("the two are up to %.1f px apart", c.stray)
}
