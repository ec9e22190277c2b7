package levelfile_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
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
