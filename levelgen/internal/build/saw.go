package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
)

// saws either rise from pits or roll along the ground. A level's first two are one of each.
func (b *Builder) saws(nth int) bool {
	rising := (nth+b.current.parity)%2 == 0
	if rising {
		return b.risingSaws(nth)
	}
	return b.rollingSaw(nth)
}

func (b *Builder) risingSaws(nth int) bool {
	ground := slices.Clone(b.Ground)
	segments := len(b.Segments)
	t := b.newTimetable()
	for i := range 1 + min(b.Between(0, int64(nth)+1), 1) {
		spec := challenges.Spec{Obstacle: challenges.Pit}
		if i == 0 {
			spec.Lead = b.RunUp()
		}
		site, ok := b.fitOnFlat(spec)
		if !ok {
			break
		}
		home, shuttle, ok := t.RisingSaw(&site.Site, b.FixedShare(48), b.airTime(70))
		if !ok {
			break
		}
		b.AddSite(&site.Site, &site.spec)
		b.addDisc("saw", home)
		b.addToTimetable(t, shuttle)
	}
	if len(t.moving) == 0 {
		// This player has no pit that holds a saw.
		b.Ground = ground
		b.Segments = b.Segments[:segments]
		return b.rollingSaw(nth)
	}
	b.startTimetable(t, cert.Avoid, plural("rising saw", len(t.moving)))
	return true
}

func (b *Builder) rollingSaw(int) bool {
	t := b.newTimetable()
	overhang := b.Span / 5
	lead := max(b.RunUp(), overhang+2*b.Margin+px)
	site, ok := b.Fit(b.Ground.End(), challenges.Spec{Window: b.NarrowestWindow(), Lead: lead})
	for size := b.Share(b.byDifficulty(36, 52)); ok && size > b.Share(12); size = b.RoundDown(size * 3 / 4) {
		home, shuttle, fits := t.RollingSaw(&site, size, overhang, b.Body.Run*b.byDifficulty(55, 95)/100)
		if fits {
			b.AddSite(&site, &challenges.Spec{})
			b.addDisc("saw", home)
			b.addToTimetable(t, shuttle)
			b.runOn(cert.Move, "", max(home.X1+b.Body.HalfWidth+b.Margin+px, site.Clear))
			b.startTimetable(t, cert.Avoid, "rolling saw")
			return true
		}
	}
	return false
}
