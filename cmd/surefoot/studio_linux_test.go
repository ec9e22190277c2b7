package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

func TestTheStudioProvesWhatAPlayersFileAsks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"hero.toml": "[player]\nrun_speed = 280\n[proof]\nslack = 6\nmargin = 2\n", "flat.txt": ".\n.\n.S....G.\n########\n", "my.toml": "[level]\nlength = 1600\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for args, slack := range map[string]int{"flat.txt": 6, "my.toml": 6, "flat.txt --slack 5": 5} {
		address := startStudio(t, cappedCommand(t, dir, "true", "studio --port 0 --player hero.toml "+args))
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address+"/download/json", nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		f, err := cert.Read(response.Body, args)
		if _ = response.Body.Close(); err != nil {
			t.Fatal(err)
		}
		c := f.Certificate
		if c.Verdict != cert.Proven || c.Slack != slack || c.Margin != 2 || f.Player.RunSpeed != 280 {
			t.Errorf("%s is %s with slack %d and margin %g", args, c.Verdict, c.Slack, c.Margin)
		}
		if args != "my.toml" && !slices.Contains(c.Assumes, cert.PlayerIs+"the one in hero.toml") {
			t.Errorf("%s assumes %q", args, c.Assumes)
		}
	}
}
