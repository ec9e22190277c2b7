// Package asked chooses the tolerances that a level is certified with.
package asked

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// Given holds what the flags or the player's file ask for. Each is nil if they do not say.
type Given struct {
	Slack  *int
	Margin *float64
}

// For returns the tolerances to certify a file with for a player: what is
// given, or else what the file was certified with before, or else the defaults.
func (g Given) For(opened *levelfile.File, player *level.Player) (slack int, margin float64) {
	slack, margin = cert.DefaultSlack(player.TickRate), cert.DefaultMargin
	if opened.Sheet != nil && opened.Sheet.Slack != nil {
		slack = *opened.Sheet.Slack
	}
	if opened.Player != nil && hasTolerances(opened.Certificate) {
		slack, margin = askedOf(opened.Certificate, opened.Player.TickRate)
		slack = atRate(slack, opened.Player.TickRate, player.TickRate)
	}
	if g.Slack != nil {
		slack = *g.Slack
	}
	if g.Margin != nil {
		margin = *g.Margin
	}
	return slack, margin
}

// hasTolerances is false for the route that a Tiled map keeps, which is only a hint for the search.
func hasTolerances(c *cert.Certificate) bool {
	if c == nil {
		return false
	}
	return c.Verdict != cert.Unknown || c.Slack > 0 || c.Margin > 0
}

// askedOf returns the least that can have been asked for when a certificate was made.
func askedOf(c *cert.Certificate, tickRate int) (slack int, margin float64) {
	if c.Verdict != cert.Tight {
		return c.Slack, c.Margin
	}
	// A tight certificate has less than was asked. To ask for only that would turn it into a proof.
	slack, margin = max(c.Slack, cert.DefaultSlack(tickRate)), max(c.Margin, cert.DefaultMargin)
	if slack == c.Slack && margin == c.Margin {
		slack = min(slack+1, cert.MaxSlack)
	}
	return slack, margin
}

// atRate keeps a slack as long in time when the ticks change their length.
func atRate(slack, from, to int) int {
	if slack == cert.DefaultSlack(from) {
		return cert.DefaultSlack(to)
	}
	return min((slack*to+from-1)/from, cert.MaxSlack)
}
