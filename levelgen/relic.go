package levelgen

import "github.com/surefoot-pcg/surefoot/internal/fit"

// relic hangs a required item at the top of a jump over a danger.
func (b *builder) relic(nth int) bool {
	dangers := []fit.Obstacle{fit.Spikes, fit.Pit, fit.SpikedPit, fit.PillarPit}
	site, ok := b.fitLevel(fit.Plan{Obstacle: dangers[b.random.IntN(min(2+2*nth, 4))], Size: b.between(0, 60)})
	if !ok {
		return false
	}
	place, ok := b.Prize(&site.Site, b.Share(13))
	if !ok {
		return false
	}
	b.commit(&site.Site, &site.plan)
	relic := b.addThing(fit.Item("relic", place))
	relic.Required = true
	segment := &b.segments[len(b.segments)-1]
	segment.Name, segment.Takes = "relic over "+segment.Name, append(segment.Takes, relic.ID)
	return true
}
