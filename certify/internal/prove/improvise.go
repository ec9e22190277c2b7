package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An improvisation is the general search for a move from one state to one aim. It grows a tree of strands. Each
// try takes a promising one, has a scout fly shots from it, and extends it by the best shot for as long as that stays safe.
type improvisation struct {
	strands cheapestFirst[*strand]
	// spreads holds the least spread of any strand in each niche.
	spreads map[niche]int64
	// takes and foe are those of its rehearsals.
	takes []int
	foe   string
}

type improvisationKey struct {
	from *state
	to   aim
}

const (
	// shotsPerTry is the most shots that are flown to find one that gets anywhere.
	shotsPerTry = 8
	// mostStrands bounds a prover's memory. Past it, all improvisations begin again.
	mostStrands = 40_000
)

func (p *Prover) improvisationFor(from *state, to *aim) *improvisation {
	if p.strandCount > mostStrands || p.improvisations == nil {
		p.improvisations = map[improvisationKey]*improvisation{}
		p.strandCount = 0
	}
	key := improvisationKey{from, *to}
	if p.improvisations[key] == nil {
		p.improvisations[key] = &improvisation{spreads: map[niche]int64{}, takes: p.mayTake(from, to), foe: p.foeBetween(from, to)}
	}
	return p.improvisations[key]
}

// An improviser makes one try of an improvisation.
type improviser struct {
	scout
	tree *improvisation
}

// improvise makes one try at an aim by the general search. It returns a move only if wanted likes where it leads.
func (p *Prover) improvise(from *state, to *aim, wanted func(*move) bool) *move {
	tree := p.improvisationFor(from, to)
	r := rehearsal{Prover: p, from: from, takes: tree.takes, foe: tree.foe, wins: to.kind == atEnd}
	im := improviser{scout: scout{rehearsal: r, to: to}, tree: tree}
	p.checker.Work.Reset(workPerMove)
	found := im.grow(wanted)
	p.chargeForChecking()
	if found == nil {
		return nil
	}
	return p.confirmWhole(from, found, wanted)
}

// grow extends one strand. If that makes a strategy whole, it returns its move, which has yet to be checked.
func (im *improviser) grow(wanted func(*move) bool) *move {
	base := im.chooseStrand()
	if base == nil || len(base.runs) == 0 {
		return nil
	}
	shot, found, miss := im.bestShot(base, wanted)
	if base.parent != nil {
		base.cost += im.jumpLength/16 + miss/8
		im.tree.strands.put(base, base.cost)
	}
	if found != nil && !im.survivesSamples(base, shot, found) {
		// A short shot is cheaper to draw again than to keep.
		im.extend(base, shot[:max(len(shot)-mostActions, 0)], miss)
		return nil
	}
	last := im.extend(base, shot, miss)
	if found == nil || !im.bearsOut(last, found, wanted) {
		return nil
	}
	found.segment = *last.opening
	found.segment.Phases = last.phases()
	return found
}

// chooseStrand returns the most promising strand or, now and then, a new one. It opens the checker for it.
func (im *improviser) chooseStrand() *strand {
	if im.tree.strands.Len() > 0 && !im.oneIn(3) {
		base := im.tree.strands.take()
		im.open(base.opening)
		return base
	}
	return im.drawOpening()
}

// bestShot flies shots from a strand until one ends as wanted. Failing that, it returns the one that came nearest to the aim, and no move.
func (im *improviser) bestShot(base *strand, wanted func(*move) bool) (phases []cert.Phase, found *move, miss int64) {
	miss = farAway
	for range shotsPerTry {
		im.putPilotIn(&base.runs[0], (base.runs[0].X0+base.runs[0].X1)/2)
		endsWell := im.shoot(physics.ParseButtons(base.phase.Hold), base.parent != nil)
		if endsWell {
			if outcome := im.outcome(im.from, im.to); outcome != nil && wanted(outcome) {
				im.cameClose = true
				whole := *outcome
				return slices.Clone(im.pilot.phases), &whole, 0
			}
		}
		if im.miss < miss && len(im.pilot.phases) > 0 {
			miss = im.miss
			// The last phase is where it went wrong.
			phases = append(phases[:0], im.pilot.phases[:len(im.pilot.phases)-1]...)
		}
	}
	return phases, nil, min(miss, 4*im.jumpLength) + im.jumpLength/16
}

// putPilotIn puts the pilot among some runs, at an x.
func (im *improviser) putPilotIn(runs *witness.Runs, x int64) *pilot {
	pilot := im.resetPilot(im.from)
	for i, shape := range im.takes {
		if runs.Taken()>>i&1 != 0 && !pilot.Taken[shape] {
			pilot.Taken[shape] = true
			pilot.Latest = append(pilot.Latest, shape)
			pilot.Stage |= im.checker.BoostOf(shape)
		}
	}
	pilot.World = im.forStage(pilot.Stage).w
	pilot.putAt(runs.At(x))
	pilot.Clock = runs.Clock()
	pilot.Age = runs.Used().Age
	pilot.Wounds = runs.Used().Wounds
	pilot.ticksBefore = runs.Used().Ticks
	pilot.Adversary = standStill
	pilot.phases = pilot.phases[:0]
	return pilot
}

// extend plays phases on from a strand, and keeps each step that is new. It returns the last, or nil if a run is lost on the way.
func (im *improviser) extend(s *strand, phases []cert.Phase, miss int64) *strand {
	for _, phase := range phases {
		s = im.advance(s, phase)
		if s == nil || len(s.runs) == 0 {
			return s
		}
		if phase.Until != cert.Rest && phase.Until != cert.Goal {
			im.keep(s, miss)
		}
	}
	return s
}

// keep queues a strand, unless one like it has less spread.
func (im *improviser) keep(s *strand, miss int64) {
	spread := im.spreadOf(s.runs)
	where := im.nicheOf(s)
	if least, known := im.tree.spreads[where]; known && least <= spread+spread/16 {
		return
	}
	im.tree.spreads[where] = spread
	// Each phase multiplies the runs that the checker has to play.
	s.cost = s.length*im.jumpLength/16 + miss + 2*spread + distance(s.runs[0].Bounds(), im.to.Rect)/4
	im.tree.strands.put(s, s.cost)
	im.strandCount++
}
