package rhythm

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// Parts returns what a config lets ledges be built of, ladders aside.
func Parts(w *settings.Weights) (parts challenges.Parts) {
	for i, weight := range [...]float64{w.Spikes, w.Pits, w.Blocks, w.Enemies, w.Jewels, w.Platforms} {
		if weight > 0 {
			parts |= 1 << i
		}
	}
	if w.Avoid == 0 {
		parts &^= challenges.WithSpikes | challenges.WithPits
	}
	if w.Attack == 0 {
		parts &^= challenges.WithEnemies | challenges.WithJewels
	}
	return parts
}

// NextLedges draws one of the challenges that take several jumps, or nil, and says how far to develop it.
// The first that a level shows is its theme, which comes back more often than the rest, and at the climax.
func (s *Score) NextLedges(isClimax bool, allowed func(*challenges.Challenge) bool) (*challenges.Challenge, challenges.Form) {
	var chosen *challenges.Challenge
	var total int64
	for _, ch := range challenges.Repertoire() {
		if !allowed(ch) {
			continue
		}
		claim := int64(12) / (1 + 2*s.ledgesShown[ch])
		switch {
		case ch == s.ledgeTheme && isClimax:
			claim = 200
		case ch == s.ledgeTheme:
			claim = 12
		case ch.Suits != nil && s.ledgesShown[ch] == 0:
			// What only this player or this ground allows is what makes the level theirs.
			claim = 18
		}
		total += claim + 1
		if s.dice.Rand.Int64N(total) <= claim {
			chosen = ch
		}
	}
	form := challenges.Form(s.ledgesShown[chosen])
	if isClimax || s.isSeasoned {
		form++
	}
	return chosen, min(form, challenges.Combined)
}

// RecordLedges notes that the level has shown a challenge once more.
func (s *Score) RecordLedges(ch *challenges.Challenge) {
	if s.ledgeTheme == nil {
		s.ledgeTheme, s.ledgesShown = ch, map[*challenges.Challenge]int64{}
	}
	s.ledgesShown[ch]++
}
