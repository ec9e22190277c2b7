package certify

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

func TestOnlyASearchThatWasCutShortBlamesItsBudget(t *testing.T) {
	t.Parallel()
	l, player := testworld.Seeded(1).Tower(100, testworld.Broken).Level(t, ""), testworld.Acrobat()
	w := testworld.Build(t, &l, &player)
	for name, c := range map[string]struct {
		effort prove.Effort
		budget int
		ending string
	}{
		"out of work":          {prove.Effort{Tries: 10, Work: 100}, 1, "stuck; the search ran out of budget (--budget 4 gives it more)"},
		"out of more work":     {prove.Effort{Tries: 10, Work: 100}, 4, "(--budget 16 gives it more)"},
		"out of all the work":  {prove.Effort{Tries: 10, Work: 1}, MaxBudget, "ran out of budget"},
		"out of things to try": {prove.Effort{Tries: 10, Work: 100_000_000}, 1, "stuck"},
	} {
		s := &session{ctx: WithBudget(t.Context(), c.budget), w: w}
		s.Certificate = &cert.Certificate{Verdict: cert.Unknown}
		s.search = prove.New(s.ctx, w, 0, 0, witness.Winning).Search()
		s.search.Run(s.scaled(c.effort))
		s.find(Undecided, l.Start, "stuck")
		s.blameBudget()
		if message := s.Findings[0].Message; !strings.HasSuffix(message, c.ending) {
			t.Errorf("%s: got %q", name, message)
		}
	}
}
