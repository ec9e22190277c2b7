package losingplay

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// The work of a hunt, in ticks played: by simple policies, and then by trying every choice.
const (
	policyBudget = 4_000_000
	searchBudget = 1_000_000
)

// The limits that keep a search's stack and its memory small.
const (
	deepest       = cert.MaxPlay / 10
	mostPositions = searchBudget / 8
)

// idle is what a controller does before its first decision.
const idle = math.MinInt

// A hunt looks for a play that a controller loses. A state S includes the controller's memory.
type hunt[S comparable] struct {
	slack  int
	decide func(*S) int
	step   func(s S, decision int, moves []int) S
	over   func(*S) (won, lost bool)
	// choices lists the moves that the adversary has in a state.
	choices func(*S) [][]int

	// decisions begins with slack idle ones. It and play are those of the line being tried.
	decisions        []int
	play             []cert.Beat
	played, searched int
	seen             map[position[S]]bool
}

// A position is all that the future depends on. Past is a hash: a clash could only hide a loss.
type position[S comparable] struct {
	state S
	past  uint64
}

func (h *hunt[S]) restart() {
	h.decisions = slices.Repeat([]int{idle}, h.slack)
	h.play = h.play[:0]
}

// follow plays one line, in which the lateness is always that with the highest score, and reports whether it loses.
func (h *hunt[S]) follow(s S, moves func(*S) []int, score func(*S) int) bool {
	h.restart()
	for len(h.play) < cert.MaxPlay && h.played < policyBudget {
		if won, lost := h.over(&s); won || lost {
			return lost
		}
		h.decisions = append(h.decisions, h.decide(&s))
		from := s
		beat := cert.Beat{Ticks: 1, Moves: moves(&s)}
		best := math.MinInt
		for late := range h.slack + 1 {
			next := h.step(from, h.decisions[len(h.decisions)-1-late], beat.Moves)
			if value := score(&next); value >= best {
				s, best = next, value
				beat.Late = late
			}
		}
		h.played += h.slack + 1
		h.play = append(h.play, beat)
	}
	return false
}

// search tries every choice from a start, as far as the budget goes, and reports whether a line loses.
func (h *hunt[S]) search(s S) bool {
	h.restart()
	if h.seen == nil {
		h.seen = map[position[S]]bool{}
	}
	return h.descend(s)
}

func (h *hunt[S]) descend(s S) bool {
	if won, lost := h.over(&s); won || lost {
		return lost
	}
	tick := len(h.play)
	h.decisions = append(h.decisions[:tick+h.slack], h.decide(&s))
	at := position[S]{state: s}
	for _, decision := range h.decisions[tick:] {
		at.past = (at.past+uint64(decision))*0x9e3779b97f4a7c15 + at.past>>32
	}
	if h.seen[at] || tick >= deepest || len(h.seen) >= mostPositions {
		return false
	}
	h.seen[at] = true
	for late := h.slack; late >= 0; late-- {
		decision := h.decisions[tick+h.slack-late]
		if slices.Contains(h.decisions[tick:tick+h.slack-late], decision) {
			continue
		}
		for _, moves := range h.choices(&s) {
			h.searched++
			if h.searched > searchBudget {
				return false
			}
			h.play = append(h.play[:tick], cert.Beat{Ticks: 1, Late: late, Moves: moves})
			if h.descend(h.step(s, decision, moves)) {
				return true
			}
		}
	}
	return false
}

// beats returns the losing line, with the ticks that are alike run together.
func (h *hunt[S]) beats() []cert.Beat {
	var play []cert.Beat
	for _, beat := range h.play {
		last := len(play) - 1
		if last >= 0 && play[last].Late == beat.Late && slices.Equal(play[last].Moves, beat.Moves) {
			play[last].Ticks++
		} else {
			play = append(play, beat)
		}
	}
	return play
}
