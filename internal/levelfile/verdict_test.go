package levelfile_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// These levels shipped in finished games, so they can be won.
func TestNoFinishedGameIsRefuted(t *testing.T) {
	t.Parallel()
	won := 0
	for _, m := range realMaps(t) {
		l := open(t, m.path, m.options).Level
		if len(l.Goals) == 0 {
			continue
		}
		o := certify.Options{Slack: cert.DefaultSlack(m.options.Player.TickRate), Margin: cert.DefaultMargin}
		r := must(certify.Certify(t.Context(), &cert.File{Player: *m.options.Player, Level: l}, o))
		t.Logf("%s: %s at slack %d", m.name, r.Verdict, r.Slack)
		helped := slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp })
		if r.Verdict == cert.Proven || r.Verdict == cert.Tight {
			won++
		} else if r.Verdict == cert.Refuted || !helped {
			t.Errorf("%s is %s: %+v", m.name, r.Verdict, r.Findings)
		}
	}
	if won < 7 {
		t.Errorf("only %d levels were shown to be winnable", won)
	}
}
