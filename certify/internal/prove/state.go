package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A state is a place that the player can rest on, and what has been taken on the way there.
type state struct {
	place
	gone setting.Taken
	// via is the move that leads here from parent. Both are nil where a search begins.
	parent *state
	via    *move
	// footing bounds where the runs that get here come to rest.
	footing physics.Rect
	// speed is the one with which they go on, if they do not rest. Only a race has such states.
	speed    int64
	stage    physics.Stage
	counters witness.Counters
	// goneHash tells apart the sets of things that are gone, and gainsHash those of them that are required or act.
	goneHash, gainsHash uint64
	// objective is the required thing to take next, or else a goal.
	objective aim
	// owed counts the required things that are left.
	owed int
	// owedAtObjective is what was owed when the objective was chosen. To take other things and leave that behind is no progress.
	owedAtObjective int
	// In a race, wayBeyond is the length of the way on from the objective, and forecast says how soon the state may win.
	wayBeyond, forecast int64
}

// rides reports whether the state is on a moving platform, in the middle of a segment that began at its parent.
func (at *state) rides() bool { return at.via != nil && at.via.riding != 0 }

// segmentStart returns the state at which the segment of a move from this one begins.
func (at *state) segmentStart() *state {
	if at.rides() {
		return at.parent
	}
	return at
}

// segments returns the segments that lead to a state, each numbered to lead to the next.
func (at *state) segments() []cert.Segment {
	count := 0
	for earlier := at; earlier.via != nil; earlier = earlier.parent {
		count++
	}
	if count == 0 {
		return nil
	}
	way := make([]cert.Segment, count)
	for i := count - 1; i >= 0; i-- {
		way[i] = at.via.segment
		way[i].From = i
		way[i].To = []int{i + 1}
		at = at.parent
	}
	return way
}

// followsFork reports whether any move on the way to a state may have ended elsewhere.
func (at *state) followsFork() bool {
	for ; at.via != nil; at = at.parent {
		if len(at.via.landings) > 0 {
			return true
		}
	}
	return false
}

// restingOn returns a state on a place, in which only what makes up the prover's stage is gone.
func (p *Prover) restingOn(on place) *state {
	return &state{place: on, gone: p.goneAt(p.w.Stage), stage: p.w.Stage, footing: on.Rect}
}

// A move is a segment that the checker has played, and where it leads.
type move struct {
	segment cert.Segment
	takes   []int
	// ends is set if every run wins or dies. Otherwise they all come to rest on to, in the world of stage.
	ends     bool
	to       place
	stage    physics.Stage
	counters witness.Counters
	// landings lists the places if the move forks, so that its runs end on several.
	landings []place
	// riding, if not 0, says that the segment is not finished: its runs rest on a platform, about offset from its left end.
	riding int16
	offset int64
	// boardsAt is about the time of the clock at which they come to rest there.
	boardsAt int64
	// boarded is the rehearsal of the segment so far, once one has been needed.
	boarded *strand
}

// places returns all that a move may end on.
func (m *move) places() []place {
	if len(m.landings) > 0 {
		return m.landings
	}
	return []place{m.to}
}

// platform returns the index of the platform on which a riding move rests.
func (m *move) platform() int { return int(m.riding - 1) }

// mostLandings is the most places that one move may end on.
const mostLandings = 8

// mostTakes is the most things that a certificate lets one segment take.
const mostTakes = 32
