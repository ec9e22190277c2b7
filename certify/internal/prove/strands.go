package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A strand is the beginning of a strategy: an entry, and phases that have been safe so far.
type strand struct {
	// opening has the entry and the approach.
	opening *cert.Segment
	// parent is the strand that this one is a phase longer than. It is nil for one that has no phases.
	parent *strand
	phase  cert.Phase
	length int64
	// runs are those in the middle and at the extremes of all that the phases allow.
	runs []witness.Runs
	cost int64
}

func (s *strand) phases() []cert.Phase {
	var phases []cert.Phase
	for ; s.parent != nil; s = s.parent {
		phases = append(phases, s.phase)
	}
	slices.Reverse(phases)
	return phases
}

// mostRuns is how many sets of runs a strand keeps. The checker plays them all only once a strategy is whole.
const mostRuns = 8

// thinned returns the set that is nearest the middle of some runs, and then those that are furthest out.
// They are judged by where they will be a little later, so that speed counts too.
func (p *Prover) thinned(runs []witness.Runs) []witness.Runs {
	lead := int64(p.oneJump.Apex/2 + 1)
	headings := make([]physics.Rect, 0, 64)
	all := setting.Nothing()
	for i := range runs {
		heading := runs[i].Bounds().Moved(physics.Vec{X: lead * runs[i].VX, Y: lead * runs[i].VY})
		headings = append(headings, heading)
		all = all.Union(heading)
	}
	offCentre := func(r physics.Rect) int64 {
		return physics.Abs(middle(r)-middle(all)) + physics.Abs(r.Y0+r.Y1-all.Y0-all.Y1)/2
	}
	chosen := make([]int, 0, mostRuns)
	choose := func(score func(i int) int64) {
		best, least := 0, farAway
		for i := range runs {
			if s := score(i); s < least {
				best, least = i, s
			}
		}
		if !slices.Contains(chosen, best) {
			chosen = append(chosen, best)
		}
	}
	choose(func(i int) int64 { return offCentre(headings[i]) })
	choose(func(i int) int64 { return 4*headings[i].X0 + headings[i].Y0 })
	choose(func(i int) int64 { return -4*headings[i].X1 - headings[i].Y1 })
	choose(func(i int) int64 { return 4*headings[i].Y0 - headings[i].X1 })
	choose(func(i int) int64 { return headings[i].X0 - 4*headings[i].Y1 })
	if p.hurried {
		choose(func(i int) int64 { return -runs[i].Used().Ticks })
	}
	if runs[0].Clock() != runs[len(runs)-1].Clock() {
		choose(func(i int) int64 { return runs[i].Clock() })
		choose(func(i int) int64 { return -runs[i].Clock() })
	}
	kept := make([]witness.Runs, len(chosen))
	for i, index := range chosen {
		kept[i] = runs[index]
	}
	return kept
}

// spreadOf says how far apart some runs would come to a stop.
func (p *Prover) spreadOf(runs []witness.Runs) int64 {
	all := setting.Nothing()
	for i := range runs {
		r := &runs[i]
		coasts := sign(r.VX) * physics.Coast(physics.Abs(r.VX), p.body.AirBraking)
		all = all.Union(r.Bounds().Moved(physics.Vec{X: coasts}))
	}
	return width(all) + (all.Y1-all.Y0)/4
}

// A niche holds the strands whose runs are much alike. Only the one with the least spread is worth going on from.
type niche struct {
	x, y, vx, vy, time int32
	taken              uint32
	held               string
	airJumps           int8
	stands             bool
}

func (p *Prover) nicheOf(s *strand) niche {
	centre := s.runs[0].At((s.runs[0].X0 + s.runs[0].X1) / 2)
	side := max(p.jumpLength/24, px)
	return niche{
		x:        int32(centre.X / side),
		y:        int32(centre.Y / (2 * side)),
		vx:       int32(centre.VX * 6 / p.body.Run),
		vy:       int32(centre.VY * 3 / max(p.body.Jump, px)),
		time:     int32(s.runs[0].Clock() / (2*p.slack + 4)),
		taken:    s.runs[0].Taken(),
		held:     s.phase.Hold,
		airJumps: centre.AirJumps,
		stands:   centre.Stands(),
	}
}
