package prove

// mostClearings is how many times a tour goes back for a thing with one of its guards gone.
const mostClearings = 8

// GoBack tries again for each thing that is left, from where an enemy near it has been taken. A tour is
// content to visit a place once, and the only jump at the thing may be one that the enemy is in the way of.
func (t *Tour) GoBack(effort Effort) {
	ranOut := t.ranOut
	clearings := 0
	for thing := range t.things(t.root.Targets, t.root.Items) {
		around := thing.Grown(t.oneJump.Rise() + t.body.Height)
		for guard := range each(t.root.Targets.Near(around.X0, around.X1)) {
			after := t.takenBy[guard.Shape]
			if !t.wants(thing.Shape) || after == nil || !guard.Harmful || !guard.Meets(around) || clearings == mostClearings {
				continue
			}
			clearings++
			// With a history of its own, all that it gets to is new.
			cleared := *after
			cleared.gainsHash += hashOf(guard.Shape) + hashOf(thing.Shape)
			t.sought = thing
			t.tasks = agenda{}
			t.explore(&cleared)
			more := effort
			more.Work += t.work
			t.Run(more)
		}
	}
	t.ranOut = ranOut
}

// isBesideThePoint reports whether the tour has gone back for a thing, and has it already or would take another at an aim.
func (t *Tour) isBesideThePoint(to *aim) bool {
	return t.sought != nil && (!t.wants(t.sought.Shape) || to.takes() && to.index != t.sought.Shape)
}
