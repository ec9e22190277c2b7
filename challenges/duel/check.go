package duel

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Check returns nil if the proof's table is the game's, and bears out its verdict:
// that playing by it wins against every opponent, or that every play loses against
// an opponent who does. A duel waits for each turn, so lateness changes nothing.
func Check(d *level.Duel, p *cert.EncounterProof) error {
	if p.Controller != cert.ByTable {
		return fmt.Errorf("the controller %q does not play a duel", p.Controller)
	}
	if len(p.Table) != len(d.Stack)+1 {
		return fmt.Errorf("the table has %d entries, not %d", len(p.Table), len(d.Stack)+1)
	}
	// Each entry follows from the two after it, so by induction from the end all are true.
	for i := len(d.Stack); i >= 0; i-- {
		want := 0
		if len(d.Stack)-i >= 2 {
			want = min(outcomes(d.Stack, p.Table, i))
		}
		if p.Table[i] != want {
			return fmt.Errorf("entry %d of the table is %d, but the stack makes it %d", i, p.Table[i], want)
		}
	}
	lead := -p.Table[0]
	wins := lead >= d.Margin
	claimsWin := p.Verdict != cert.Refuted
	if wins != claimsWin {
		return fmt.Errorf("the best play leads by %d, and the margin is %d", lead, d.Margin)
	}
	return nil
}

// outcomes returns what comes of taking one number at a place, and of taking two.
func outcomes(stack, table []int, place int) (one, two int) {
	one = stack[place] - table[place+1]
	two = stack[place] + stack[place+1] - table[place+2]
	return one, two
}
