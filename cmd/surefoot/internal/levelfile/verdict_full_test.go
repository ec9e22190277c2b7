//go:build full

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
	proven, impossible := 0, 0
	for _, m := range realMaps(t) {
		l := open(t, m.path, m.options).Level
		if len(l.Goals) == 0 {
			continue
		}
		o := certify.Options{Slack: cert.DefaultSlack(m.options.Player.TickRate), Margin: cert.DefaultMargin}
		r := must(certify.Certify(t.Context(), &cert.File{Player: *m.options.Player, Level: l}, o))
		t.Logf("%s: %s at slack %d", m.name, r.Verdict, r.Slack)
		helped := slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp })
		switch {
		case r.Verdict == cert.Proven:
			proven++
		case r.Verdict == cert.Refuted || !helped:
			t.Errorf("%s is %s: %+v", m.name, r.Verdict, r.Findings)
		case slices.Contains(r.Claims, "impossible without what is unmodelled"):
			impossible++
		}
	}
	if proven != 4 || impossible != 2 {
		t.Errorf("%d levels are proven and %d need something unmodelled, but docs/figures.md says 4 and 2", proven, impossible)
	}
}
