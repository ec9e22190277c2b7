package levelfile_test

import (
	"fmt"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestOnlyADoorWhoseKeyIsKnownRefutes(t *testing.T) {
	rules := write(t, "rules.toml", "base = 'plain'\ntile_size = 48\n[char]\nk = 'key'\nD = 'door'")
	for row, want := range map[string]cert.Verdict{
		"S..k..D...G": cert.Proven,
		"S.....D.k.G": cert.Refuted,
		"S.k.k.D...G": cert.Unknown,
		"S.....D...G": cert.Unknown,
	} {
		l := open(t, write(t, "a.txt", "###########\n"+row+"\n###########"), levelfile.Options{Rules: rules}).Level
		r := must(certify.Certify(t.Context(), &cert.File{Player: level.DefaultPlayer(), Level: l}, certify.Options{Slack: 4, Margin: 1}))
		if r.Verdict != want {
			t.Errorf("%s is %s, not %s", row, r.Verdict, want)
		}
	}
}

func TestAMapsRouteIsOnlyAHint(t *testing.T) {
	const text = `<map width="40" height="10" tilewidth="16" tileheight="16"><properties><property name="surefoot.route" value='%s'/></properties>
		<objectgroup><object class="solid" y="128" width="640" height="32"/><object class="start" x="48" y="128"/>
		<object class="solid" x="300" y="-400" width="16" height="528"/><object class="goal" x="600" y="64" width="32" height="64"/></objectgroup></map>`
	for route, notes := range map[string]int{
		`[{"kind": "move", "to": [], "rank": 1, "ticks": 200, "phases": [{"hold": "R", "until": "goal"}]}]`: 0,
		`[{"kind": "fly"}]`: 0,
		`[{`:                1,
	} {
		file := open(t, write(t, "a.tmx", fmt.Sprintf(text, route)), levelfile.Options{})
		f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: file.Level, Certificate: file.Certificate}
		if r := must(certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1})); r.Verdict != cert.Refuted || len(file.Notes) != notes {
			t.Errorf("with the route %s, a walled goal is %s, with the notes %q", route, r.Verdict, file.Notes)
		}
	}
}
