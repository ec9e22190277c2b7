package prove

// Thrift keeps a search from settling for a move that is far dearer to check than most, until it has tried
// a little for a cheaper one. A few such moves would otherwise be most of the cost of a long route, and of its check.
type thrift struct {
	// try counts the tries before the one in hand, at its aim.
	try int
	// moves counts those that have held, and steps adds up what the checker spent on them.
	moves, steps int
}

// allowance returns the most steps that the checker may spend on the move in hand.
func (t *thrift) allowance() int {
	const thriftyTries, least, timesTheMean = 6, 10_000, 8
	if t.try >= earlyTries {
		// Each change of buttons in the air multiplies the runs, and there may be no way with fewer.
		return 4 * workPerMove
	}
	if t.try >= thriftyTries || t.moves == 0 {
		return workPerMove
	}
	return min(max(timesTheMean*t.steps/t.moves, least), workPerMove)
}

func (t *thrift) noteMove(steps int) {
	t.moves++
	t.steps += steps
}
