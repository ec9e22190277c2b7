package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// RunTo returns the phase that runs right to x.
func RunTo(x int64) cert.Phase {
	return cert.Phase{Hold: "R", Until: cert.XAtLeast, At: physics.Pixels(x)}
}

// AddSegment drafts a segment. The checker fills in its entry, exit and figures.
func (b *Builder) AddSegment(kind cert.SegmentKind, name string, phases ...cert.Phase) *cert.Segment {
	b.Segments = append(b.Segments, cert.Segment{Kind: kind, Name: name, Phases: phases, Safety: cert.Safety{Headroom: new(float64)}})
	return &b.Segments[len(b.Segments)-1]
}

// LastSegment returns the segment that was added last.
func (b *Builder) LastSegment() *cert.Segment { return &b.Segments[len(b.Segments)-1] }

// RunToGoal adds the last segment.
func (b *Builder) RunToGoal() {
	b.AddSegment(cert.Move, "finish", cert.Phase{Hold: "R", Until: cert.Goal})
}

// joinSegments makes one segment of those from first up to end.
func (b *Builder) joinSegments(first, end int, kind cert.SegmentKind, name string) *cert.Segment {
	joined := cert.Segment{Kind: kind, Name: name, Safety: b.Segments[first].Safety}
	for _, part := range b.Segments[first:end] {
		joined.Phases = append(joined.Phases, part.Phases...)
		joined.Takes = append(joined.Takes, part.Takes...)
	}
	b.Segments = slices.Replace(b.Segments, first, end, joined)
	return &b.Segments[first]
}

// runOn adds a segment that ends by running to x, and lays level ground for it to end on.
func (b *Builder) runOn(kind cert.SegmentKind, name string, x int64, phases ...cert.Phase) *cert.Segment {
	return b.AddSegment(kind, name, append(phases, b.runOut(x))...)
}

// runOut returns a phase that runs to x, which no run may be past as it begins, and lays level ground for it to end on.
func (b *Builder) runOut(x int64) cert.Phase {
	b.LayFlatTo(b.RoundUp(x) + b.Overrun() + b.Body.HalfWidth)
	return RunTo(b.RoundUp(x))
}
