package certify

// Progress is how far [Certify] has got.
type Progress struct {
	// Step says what is being done, such as "looking for dead ends".
	Step string
	// Spent is the percentage of its budget that the step's search has used, or 0. Most searches need only a little of theirs.
	Spent int
}

// begin tells the caller that a step has begun.
func (s *session) begin(step string) {
	s.step = step
	s.reportWork(0)
}

func (s *session) reportWork(percent int) {
	if s.asked.Progress != nil {
		s.asked.Progress(Progress{Step: s.step, Spent: percent})
	}
}
