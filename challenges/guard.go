package challenges

// Guard returns the greatest speed that a guard of a size may have, if a jump over it is to work from a window of so many
// ticks whatever it does, and the distance at which to make that jump.
//
// A guard that charges must not be met on the way up, and one that flees must be left behind before the way down,
// even if the runs gain nothing on it for some ticks, the stalls.
func (j *Jumper) Guard(width, height, window, stalls int64) (speed, distance int64, ok bool) {
	b := j.tired()
	arc := j.arc(0, 0, b.Launch(0, 0))
	x0, x1, _, ok := arc.Over(height + j.Margin + pad)
	up := x0/b.Run + spareTicks
	down := x1/b.Run - 1
	room := width/2 + b.HalfWidth + 2*j.Margin + pad
	// before is the ticks from the earliest jump of the window until the latest is up.
	before := up + (window+Tick-1)/Tick
	speed = min(((down-before-stalls)*b.Run-2*room)/max(down+before, 1), b.Run*3/5)
	early := (window/Tick - j.Slack - 1) / 2
	return speed, room + (before-early)*(b.Run+speed), ok && speed >= b.Run/12
}
