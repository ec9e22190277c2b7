package sketch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A way is one reading of the file: an answer to each question, a start and a goal.
type way struct {
	*draft
	// answers holds the index of the answer to each question.
	answers []int
	start   start
	goal    goal
}

// ways returns the readings that are worth a verdict, the likeliest first, and whether those are all that there are.
func (s *Sketch) ways(questions []question, canvas level.Level, with *rules.Rules) (ways []way, complete bool, err error) {
	combinations, complete := combine(questions)
	var faults []error
	for _, answers := range combinations {
		undo := suppose(questions, answers)
		d, err := s.draft(canvas, with)
		undo()
		if err != nil {
			faults = append(faults, err)
			continue
		}
		for _, from := range d.starts {
			for _, to := range d.goalsFrom(from) {
				ways = append(ways, way{d, answers, from, to})
			}
		}
	}
	if len(ways) == 0 {
		return nil, false, faults[0]
	}
	// The game's own reading has ground under the player, and room at the start and the goal.
	ways = preferring(ways, func(w way) bool { return slices.ContainsFunc(w.starts, w.hasGroundUnder) })
	ways = preferring(ways, func(w way) bool { return !w.buriesStart(w.start) })
	ways = preferring(ways, func(w way) bool { return !w.buriesGoal(w.goal) })
	return ways, complete && len(ways) <= 1+level.MaxAlternatives, nil
}

// preferring returns the ways that pass a test, or all of them if none does.
func preferring(ways []way, passes func(way) bool) []way {
	if len(ways) == 1 {
		return ways
	}
	kept := slices.DeleteFunc(slices.Clone(ways), func(w way) bool { return !passes(w) })
	if len(kept) == 0 {
		return ways
	}
	return kept
}

// combine lists every choice of one answer to each question. If there are too many, it gives only the likeliest.
func combine(questions []question) (combinations [][]int, complete bool) {
	combinations = [][]int{nil}
	for _, q := range questions {
		if len(combinations)*len(q.answers) > 1+level.MaxAlternatives {
			return [][]int{make([]int, len(questions))}, false
		}
		var longer [][]int
		for _, earlier := range combinations {
			for i := range q.answers {
				longer = append(longer, append(slices.Clone(earlier), i))
			}
		}
		combinations = longer
	}
	return combinations, true
}

// suppose gives things the meanings that the answers have for them, until undo is called.
func suppose(questions []question, answers []int) (undo func()) {
	before := map[*Tag]Choice{}
	for i, q := range questions {
		for t, m := range q.answers[answers[i]].meanings {
			if _, saved := before[t]; !saved {
				before[t] = t.chosen
			}
			// What one answer takes out of the game, no other puts back.
			if !t.chosen.Ignored() || before[t].Ignored() {
				t.chosen.Meaning = m
			}
		}
	}
	return func() {
		for t, choice := range before {
			t.chosen = choice
		}
	}
}

// forksFrom returns the guesses that go otherwise in this way than in the first.
func (w *way) forksFrom(first *way, questions []question) []level.Fork {
	var forks []level.Fork
	for i, q := range questions {
		if w.answers[i] != first.answers[i] {
			at := first.placeOf(q.tags, cmp.Or(w.placeOf(q.tags, level.Point{}), first.start.at))
			forks = append(forks, level.Fork{
				About: q.about,
				Taken: q.answers[first.answers[i]].Answer,
				Other: q.answers[w.answers[i]].Answer,
				X:     at.X,
				Y:     at.Y,
			})
		}
	}
	if w.start.Says != first.start.Says {
		forks = append(forks, level.Fork{
			About: level.AboutStart,
			Taken: first.start.Answer,
			Other: w.start.Answer,
			X:     w.start.at.X,
			Y:     w.start.at.Y,
		})
	}
	if w.goal.Says != first.goal.Says {
		forks = append(forks, level.Fork{
			About: level.AboutGoal,
			Taken: first.goal.Answer,
			Other: w.goal.Answer,
			X:     w.goal.at.X,
			Y:     w.goal.at.Y,
		})
	}
	return forks
}

// tooManyWays returns the doubt for a file that can be read in more ways than are tried. Its rule states the likeliest.
func tooManyWays(first *way, questions []question) level.Doubt {
	answer := first.start.Answer
	about := level.AboutStart
	goals := len(first.goalsFrom(first.start))
	switch {
	case len(first.starts) > 1 && len(first.starts) >= goals:
	case goals > 1:
		answer = first.goal.Answer
		about = level.AboutGoal
	default:
		answer = questions[0].answers[first.answers[0]].Answer
		about = level.AboutThings
	}
	says := fmt.Sprintf("the file can be read in more than %d ways, which are too many to try: say whether %s", 1+level.MaxAlternatives, answer.Says)
	return level.Doubt{
		About: about,
		Bars:  level.BarsVerdict,
		Says:  says,
		Rule:  answer.Rule,
		X:     first.start.at.X,
		Y:     first.start.at.Y,
	}
}
