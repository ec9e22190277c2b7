// Package asked chooses the tolerances that a level is certified with.
package asked

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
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
	slack = cert.DefaultSlack(player.TickRate)
	margin = cert.DefaultMargin
	if opened.Sheet != nil && opened.Sheet.Slack != nil {
		slack = *opened.Sheet.Slack
	}
	if saved := opened.Saved; saved != nil {
		slack, margin = askedOf(saved)
		slack = atRate(slack, saved.Player.TickRate, player.TickRate)
	}
	if g.Slack != nil {
		slack = *g.Slack
	}
	if g.Margin != nil {
		margin = *g.Margin
	}
	return slack, margin
}

// Remember notes in a file that has just been certified what was asked, unless the rest of it tells.
func Remember(f *cert.File, slack int, margin float64) {
	f.Asked = nil
	if toldSlack, toldMargin := askedOf(f); toldSlack != slack || toldMargin != margin {
		f.Asked = &cert.Asked{Slack: slack, Margin: margin}
	}
}

// askedOf returns what a file was certified for, or the least that it can have been.
func askedOf(f *cert.File) (slack int, margin float64) {
	c := f.Certificate
	tickRate := f.Player.TickRate
	if f.Asked != nil {
		return f.Asked.Slack, f.Asked.Margin
	}
	if c == nil {
		return cert.DefaultSlack(tickRate), cert.DefaultMargin
	}
	if c.Verdict != cert.Tight {
		return c.Slack, c.Margin
	}
	// A tight certificate has less than was asked. To ask for only that would turn it into a proof.
	slack = max(c.Slack, cert.DefaultSlack(tickRate))
	margin = max(c.Margin, cert.DefaultMargin)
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
