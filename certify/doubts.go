package certify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/level"
)

// noMovesLeftOut is the line of a player's file that settles what it leaves out.
const noMovesLeftOut = "leaves_out = []"

// reservations returns a doubt for each thing that keeps anything from being called impossible.
func (s *session) reservations() []Finding {
	l := s.w.Level
	var doubts []Finding
	if moves := s.f.Player.MissingMoves(); len(moves) > 0 {
		message := fmt.Sprintf("the player's numbers leave out %s, which may get further: give --player a file that describes the game's player", check.InWords(moves, "and"))
		doubts = append(doubts, Finding{Kind: Doubt, Message: message, Rule: noMovesLeftOut, X: l.Start.X, Y: l.Start.Y})
	}
	for _, d := range l.Barring(level.BarsRefutation) {
		doubts = append(doubts, findingOf(d))
	}
	listed := map[[2]string]bool{}
	for _, u := range l.Unmodelled {
		if key := [2]string{u.What, u.Rule}; u.MayHelp && !listed[key] {
			listed[key] = true
			message := fmt.Sprintf("this is not modelled, and may get the player further: %s", s.nameOf(&u))
			doubts = append(doubts, Finding{Kind: Doubt, Message: message, Rule: u.Rule, X: u.X, Y: u.Y})
		}
	}
	return doubts
}

func findingOf(d level.Doubt) Finding {
	return Finding{Kind: Doubt, Message: d.Says, Rule: d.Rule, X: d.X, Y: d.Y}
}

// nameOf says what an unmodelled thing is, and where.
func (s *session) nameOf(u *level.Unmodelled) string {
	place := s.at(level.Point{X: u.X, Y: u.Y})
	if u.Origin == "" {
		return fmt.Sprintf("%s, at %s", u.What, place)
	}
	return fmt.Sprintf("%s (%s), at %s", u.What, u.Origin, place)
}

// withdrawImpossibilities makes a doubt of each softlock, dead end and unreachable item, if something that is not known could undo it.
func (s *session) withdrawImpossibilities() {
	reservations := s.reservations()
	if len(reservations) == 0 {
		return
	}
	var rules []string
	for _, doubt := range reservations {
		// A line of the player's file cannot stand with those of a rules file, and is the first thing to mend.
		if doubt.Rule == noMovesLeftOut {
			rules = []string{doubt.Rule}
			break
		}
		if doubt.Rule != "" && !slices.Contains(rules, doubt.Rule) {
			rules = append(rules, doubt.Rule)
		}
	}
	s.Certificate.Softlocks = nil
	s.Certificate.DeadEnds = nil
	s.Certificate.Unreachable = nil
	for i := range s.Findings {
		if f := &s.Findings[i]; f.Kind.saysImpossible() {
			f.Kind = Doubt
			f.Rule = strings.Join(rules, "\n")
			f.Message = fmt.Sprintf("%s, %s", s.asFarAsKnown(), f.Message)
		}
	}
}

// asFarAsKnown names what a claim of impossibility would have to take for granted.
func (s *session) asFarAsKnown() string {
	if names := slices.Concat(s.f.Player.MissingMoves(), check.Helpers(s.w.Level)); len(names) > 0 {
		return "without " + check.InWords(names, "or")
	}
	return "from the start that was guessed"
}

// barred returns the result for a level whose reader has doubts that bar any verdict, or nil if it has none.
func barred(l *level.Level) *Result {
	doubts := l.Barring(level.BarsVerdict)
	// With no goal there is no verdict to bar, and the level is still worth exploring.
	if len(doubts) == 0 || len(l.Goals) == 0 {
		return nil
	}
	result := &Result{Established: Established{Verdict: cert.Unknown}}
	for _, d := range doubts {
		result.Findings = append(result.Findings, findingOf(d))
	}
	return result
}
