package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A sample is one run from a strand: where among its runs it begins, and which changes of buttons are late.
// A shot that works for the pilot seldom works for all, and a few samples find that out at a tenth of the checker's price.
type sample struct {
	// set picks among the strand's sets of runs, and eighths says how far along that to begin.
	set, eighths int
	// late has a bit for each phase.
	late uint
}

// samples begins with the earliest and the latest, which are the likeliest to be lost.
var samples = [...]sample{
	{1, 0, 0b00000000}, {2, 8, 0b11111111},
	{2, 8, 0b01010101}, {1, 0, 0b10101010},
	{3, 2, 0b00110011}, {4, 6, 0b11001100},
	{2, 7, 0b00000000}, {1, 1, 0b11111111},
}

// survivesSamples reports whether each sample of a shot from a strand ends as a move may.
func (im *improviser) survivesSamples(base *strand, shot []cert.Phase, found *move) bool {
	if im.slack == 0 {
		// The checker then has little more to play than one sample.
		return true
	}
	for _, s := range samples {
		runs := &base.runs[s.set%len(base.runs)]
		pilot := im.putPilotIn(runs, runs.X0+(runs.X1-runs.X0)*int64(s.eighths)/8)
		im.late = s.late
		pilot.Delay = im.delayOfSample
		if !pilot.Play(shot) && pilot.Outcome == physics.Playing || !im.pilotEndsAs(im.from, found, true) {
			return false
		}
	}
	return true
}
