package levelgen

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/level"
)

// relic offers a required item.
func (b *builder) relic(nth int) bool {
	relic, ok := b.dangle("relic", nth)
	if ok {
		relic.Required, b.owes = true, true
	}
	return ok
}

// dangle hangs an item at the top of a jump over a danger, which is a plain one the first time.
func (b *builder) dangle(look string, nth int) (*level.Shape, bool) {
	dangers := []challenges.Obstacle{challenges.Spikes, challenges.Pit, challenges.SpikedPit, challenges.PillarPit}
	site, ok := b.fitLevel(challenges.Spec{Obstacle: dangers[b.random.IntN(min(2+2*nth, 4))], Size: b.between(0, 60)})
	if !ok {
		return nil, false
	}
	place, ok := b.Prize(&site.Site, b.FixedShare(13))
	b.commit(&site.Site, &site.spec)
	item, segment := b.addThing(challenges.Item(look, place)), b.lastSegment()
	segment.Name, segment.Takes = look+" over "+segment.Name, append(segment.Takes, item.ID)
	return item, ok
}
