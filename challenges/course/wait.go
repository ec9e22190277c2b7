package course

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// spareTicks are kept in hand at each end of a wait, since an engine may be a tick out of step.
const spareTicks = 2

// wait returns the phase after which some actions miss some things that move with one period. It
// returns false if the right moment is shorter than the window.
func (a *arena) wait(actions []action, movers []*Thing) (cert.Phase, bool) {
	for i := range actions {
		// Waiting is what makes this hop hard, so the take-off gets no more than the slack.
		actions[i].at += a.narrowed(&actions[i])
		actions[i].window = 0
	}
	f, ok := a.fly(actions, true)
	if !ok {
		return cert.Phase{}, false
	}
	period := movers[0].Period
	isHit := make([]bool, period)
	for _, t := range movers {
		track := a.Body.Touching(t.Track()).Grown(a.pad())
		for tick, feet := range f.timed {
			if !feet.Meets(track) {
				continue
			}
			body := a.Body.Covering(feet).Grown(a.pad())
			for clock := range period {
				if body.Meets(t.at(clock)) {
					start := ((clock-int64(tick))%period + period) % period
					isHit[start] = true
				}
			}
		}
	}
	first, length := longestGap(isHit)
	width := length - a.Slack - 2*spareTicks - 1
	if width < max(a.Window-a.Slack, 1) {
		return cert.Phase{}, false
	}
	// A wider guard is no more true of the level, and is more for the checker to follow.
	wanted := min(width, max(a.Window*3/2-a.Slack, 1))
	at := (first + spareTicks + (width-wanted)/2) % period
	return cert.Phase{Until: cert.Clock, At: float64(at), Period: int(period), Width: int(wanted)}, true
}

// narrowed returns how far a take-off's guard moves to be in the middle of its window.
func (a *arena) narrowed(act *action) int64 {
	by := max(act.window-a.Slack-1, 0) * a.Body.Run / 2 &^ (grain - 1)
	if act.until == cert.XAtMost {
		return -by
	}
	return by
}

// longestGap returns the longest stretch of a ring that is all false.
func longestGap(ring []bool) (first, length int64) {
	n := int64(len(ring))
	var run int64
	for i := range 2 * n {
		run++
		if ring[i%n] {
			run = 0
		}
		if run > length && run <= n {
			first, length = (i-run+1)%n, run
		}
	}
	return first, length
}
