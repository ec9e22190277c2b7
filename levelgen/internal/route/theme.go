package route

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A theme chooses a level's challenges. It favours a few, and remembers what has been shown, so that each is met plain before it is developed.
type theme struct {
	repertoire []*challenges.Challenge
	// weights and shown go with the repertoire. liking is the order in which the level would take them for its motifs.
	weights, shown []int64
	liking         []int
	// last is the index of the challenge that was laid last.
	last    int
	parts   challenges.Parts
	ladders int64
}

func newTheme(cfg *settings.Config, d dice.Dice) *theme {
	w := &cfg.Challenges
	t := &theme{repertoire: challenges.Repertoire(), parts: rhythm.Parts(w), ladders: physics.Fixed(w.Ladders)}
	if t.ladders > 0 {
		t.parts |= challenges.WithLadders
	}
	asked := []float64{w.Spikes, w.Pits, w.Blocks, w.Enemies, w.Jewels, w.Platforms}
	heaviest := physics.Fixed(slices.Max(asked))
	for _, challenge := range t.repertoire {
		// A challenge is as rare as its rarest part.
		weight := int64(100)
		for i := range asked {
			if challenge.Needs&(1<<i) != 0 {
				weight = min(weight, 1+100*physics.Fixed(asked[i])/max(heaviest, 1))
			}
		}
		t.weights = append(t.weights, weight)
	}
	t.shown, t.liking = make([]int64, len(t.repertoire)), d.Rand.Perm(len(t.repertoire))
	return t
}

func (t *theme) memory() []int64       { return slices.Clone(t.shown) }
func (t *theme) restore(shown []int64) { t.shown = shown }

// mostForm is how far each role develops a challenge that has been shown before.
var mostForm = [...]challenges.Form{plan.Vary: challenges.Varied, plan.Twist: challenges.Varied, plan.Combine: challenges.Combined, plan.Climax: challenges.Combined}

// wishFor returns what the room asks of a challenge that leans some way.
func (s *setting) wishFor(lean challenges.Lean) challenges.Wish {
	w := challenges.Wish{Lean: lean, Parts: s.theme.parts}
	// A ladder is the surest way up, so a plain room has one if any may.
	if !s.isPlain && s.Rand.Int64N(whole) >= s.theme.ladders {
		w.Parts &^= challenges.WithLadders
	}
	if s.Bottom == course.Open && s.On.Y == s.Bounds.Y0 {
		// There is nowhere to fall to from the ground floor.
		w.Parts &^= challenges.WithPits
	}
	return w
}

// motifs lists the first few challenges to the level's liking that suit the player and this kind of room.
func (s *setting) motifs(lean challenges.Lean) (motifs []int) {
	for _, i := range s.theme.liking {
		ch := s.theme.repertoire[i]
		grants := func(lean challenges.Lean) bool {
			return ch.Grants(s.Course, challenges.Wish{Lean: lean, Parts: s.theme.parts &^ challenges.WithLadders})
		}
		if len(motifs) < plan.Motifs && (grants(lean) || len(motifs) == 1 && grants(challenges.Level)) {
			motifs = append(motifs, i)
		}
	}
	return motifs
}

// challenge lays one that leans some way, and returns false if none of a few fits. The room's motif is the likeliest, and then what has been shown least.
// With turns, it may set out the other way.
func (s *setting) challenge(lean challenges.Lean, motifs []int, mustBeSteep, turns bool) bool {
	if s.isPlain {
		return false
	}
	t, w := s.theme, s.wishFor(lean)
	claims := make([]int64, len(t.repertoire))
	for i, ch := range t.repertoire {
		if !ch.Grants(s.Course, w) || mustBeSteep && !ch.IsSteep {
			continue
		}
		claims[i] = 8 * t.weights[i] / (2 + t.shown[i])
		switch motif := slices.Index(motifs, i); {
		case motif < 0:
		case motif == s.room.Motif%len(motifs):
			claims[i] = 12 * t.weights[i]
		case s.room.Role >= plan.Twist:
			claims[i] = 4 * t.weights[i]
		}
		// A storey keeps to its own idea, and otherwise no challenge comes twice running.
		if isOwn := len(motifs) > 0 && i == motifs[s.room.Motif%len(motifs)] && s.room.Kind == plan.Storey; i == t.last && !isOwn {
			claims[i] /= 8
		}
		// A player who has an air jump or a jump cut should have a use for it.
		if ch.IsForMove {
			claims[i] *= 3
		}
	}
	for range 4 {
		i := s.drawFrom(claims)
		if i < 0 {
			return false
		}
		claims[i] = 0
		for w.Form = min(mostForm[s.room.Role], challenges.Form(2*t.shown[i])); w.Form >= challenges.Taught; w.Form -= 2 {
			if t.repertoire[i].Lay(s.Course, w) || turns && s.turned(func() bool { return t.repertoire[i].Lay(s.Course, w) }) {
				t.shown[i]++
				t.last = i
				return true
			}
		}
	}
	return false
}

// turned tries some work heading the other way.
func (s *setting) turned(work func() bool) bool {
	return s.Try(func() bool {
		s.Heading = -s.Heading
		return work()
	})
}

// drawFrom returns an index with a chance in proportion to its claim, or -1 if there are none.
func (s *setting) drawFrom(claims []int64) int {
	chosen, total := -1, int64(0)
	for i, claim := range claims {
		if total += claim; claim > 0 && s.Rand.Int64N(total) < claim {
			chosen = i
		}
	}
	return chosen
}
