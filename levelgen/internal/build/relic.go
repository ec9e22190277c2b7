package build

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/level"
)

// relic offers a required item.
func (b *Builder) relic(nth int) bool {
	relic, ok := b.hangOverDanger("relic", nth)
	if ok {
		relic.Required = true
		b.NeedsWayBack = true
	}
	return ok
}

// hangOverDanger hangs an item at the top of a jump over a danger, which is a plain one the first time.
func (b *Builder) hangOverDanger(look string, nth int) (*level.Shape, bool) {
	dangers := []challenges.Obstacle{challenges.Spikes, challenges.Pit, challenges.SpikedPit, challenges.PillarPit}
	danger := dangers[b.Rand.IntN(min(2+2*nth, len(dangers)))]
	site, ok := b.fitOnFlat(challenges.Spec{Obstacle: danger, Size: b.Between(0, 60)})
	if !ok {
		return nil, false
	}
	place, ok := b.Prize(&site.Site, b.FixedShare(13))
	b.AddSite(&site.Site, &site.spec)
	item := b.AddFitted(challenges.Item(look, place))
	segment := b.LastSegment()
	segment.Name = look + " over " + segment.Name
	segment.Takes = append(segment.Takes, item.ID)
	return item, ok
}
