package picture

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// A screen shows an encounter in its room: the game as it begins, or as it is lost.
type screen struct {
	*chart
	// area is what is left of the room under the heading. Proof is nil if there is none to draw.
	area  rect
	proof *cert.EncounterProof
}

// An inscription is a line of text at a place in the level. It is left out if the picture is too small for it.
type inscription struct {
	text   string
	font   font
	colour color.NRGBA
	// room is what the text is centred in.
	room rect
}

func (c *chart) isConsole(s *level.Shape) bool {
	return slices.ContainsFunc(c.file.Level.Encounters, func(e level.Encounter) bool { return e.ID == s.ID })
}

func drawConsole(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := p.visible(outline)
		p.outlined(slate, ink, within(b, 0.15, 0, 0.85, 0, 0.62, 0.12, 0.62, 0.55, 0.38, 0.55, 0.38, 0.12))
		p.outlined(ink, ink, rounded(part(b, 0, 0.52, 1, 1), 2*p.dot))
		p.fill(colour, part(b, 0.15, 0.61, 0.85, 0.91).Points())
	}
}

func (c *chart) drawEncounters() {
	for i := range c.file.Level.Encounters {
		e := &c.file.Level.Encounters[i]
		if min(e.Room.X1-e.Room.X0, e.Room.Y1-e.Room.Y0) >= 48*c.world.dot {
			c.drawEncounter(e)
		}
	}
}

func (c *chart) drawEncounter(e *level.Encounter) {
	dot := c.world.dot
	s := screen{chart: c, area: grown(e.Room, -8*dot), proof: c.proofOf(e)}
	s.area.Y1 -= 20 * dot
	heading, colour := string(e.Kind), ink
	if s.refuted() {
		heading += " that is lost"
		colour = vermilion
	}
	c.world.outlined(white, colour, rounded(e.Room, 6*dot))
	c.keepClear = append(c.keepClear, e.Room)
	switch e.Kind {
	case level.RallyEncounter:
		s.drawRally(e.Rally)
		heading += ": " + count(float64(e.Rally.Returns), "return")
	case level.DuelEncounter:
		s.drawDuel(e.Duel)
		heading += fmt.Sprintf(": end %d lower", e.Duel.Margin)
	case level.SkirmishEncounter:
		s.drawSkirmish(e.Skirmish)
		heading += fmt.Sprintf(": red line %d", e.Skirmish.RedLine)
	}
	s.write(heading, strongFont, colour, box(s.area.X0, s.area.Y1+2*dot, s.area.X1, e.Room.Y1-4*dot))
}

// proofOf returns the encounter's proof, or nil if there is none to draw.
func (c *chart) proofOf(e *level.Encounter) *cert.EncounterProof {
	if c.file.Certificate == nil || c.options.HideProof {
		return nil
	}
	proofs := c.file.Certificate.Encounters
	for i := range proofs {
		if proofs[i].ID == e.ID {
			return &proofs[i]
		}
	}
	return nil
}

func (s *screen) refuted() bool { return s.proof != nil && s.proof.Verdict == cert.Refuted }

func (s *screen) write(text string, f font, colour color.NRGBA, room rect) {
	s.inscriptions = append(s.inscriptions, inscription{text, f, colour, room})
}

func (c *chart) drawInscriptions(v *panel) {
	for _, words := range c.inscriptions {
		room := (words.room.X1 - words.room.X0) * c.scale
		if c.fonts.width(words.text, words.font) > room {
			words.font = smallFont
		}
		middle := centre(words.room)
		if holds(v.view, middle) && c.fonts.width(words.text, words.font) <= room {
			at := v.project(middle)
			c.page.write(words.text, words.font, words.colour, pt(at.X, at.Y+0.35*words.font.size), centred)
		}
	}
}

// verdictShown is the certificate's verdict or, if the level is only a frame for encounters and nothing is claimed of it, theirs.
func verdictShown(f *cert.File) cert.Verdict {
	c := f.Certificate
	if !rooms.IsUnchanged(&f.Level) || c.Verdict != cert.Unknown || len(c.Encounters) == 0 {
		return c.Verdict
	}
	if slices.ContainsFunc(c.Encounters, func(p cert.EncounterProof) bool { return p.Verdict == cert.Refuted }) {
		return cert.Refuted
	}
	if len(c.Encounters) == len(f.Level.Encounters) {
		return cert.Proven
	}
	return cert.Unknown
}
