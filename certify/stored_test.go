package certify_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// Files that a release wrote must open, whole, in every later one. Add to these, and never write them again.
func TestStoredFilesKeepOpening(t *testing.T) {
	t.Parallel()
	read := func(name string) *bytes.Reader {
		text, err := os.ReadFile("testdata/surefoot-1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return bytes.NewReader(text)
	}
	for name, want := range map[string]string{
		"generated.json":       "proven: reach headroom closed items softlock-free",
		"bouncing.json":        "proven: reach headroom",
		"ladder.json":          "proven: reach closed items softlock-free",
		"softlock.json":        "proven: reach closed softlock",
		"tight.json":           "tight: reach closed softlock-free",
		"pack.json":            "proven: reach headroom apron join director camera",
		"encounters.json":      "proven: reach gates closed items softlock-free encounter",
		"lost-encounters.json": "unknown: encounter",
		"quest.json":           "proven: reach headroom health gates",
		"clockwork.json":       "proven: reach headroom time",
		"refuted.json":         "refuted: closed",
		"run-up.json":          "refuted: closed",
		"least-time.json":      "refuted: least-time closed softlock-free",
		"soaring.json":         "refuted: least-time closed softlock-free",
		"least-damage.json":    "refuted: least-damage closed",
		"no-order.json":        "refuted: no-order closed",
		"needed.json":          "proven: reach time health closed items softlock-free",
		"roof.json":            "proven: reach closed items",
		"agile.json":           "proven: reach",
		"air-jump.json":        "proven: reach",
		"rooms.json":           "proven: reach",
		"trace.json":           "tight: reach",
		"matching.json":        "unknown: encounter",
		"placed.json":          "unknown: encounter",
		"tightening.json":      "proven: reach headroom apron join director camera",
	} {
		f, err := cert.Read(read(name), name)
		if err != nil {
			t.Fatal(err)
		}
		e, err := certify.Verify(t.Context(), f)
		if got := string(e.Verdict) + ": " + strings.Join(e.Claims, " "); err != nil || got != want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if cfg, err := levelgen.ReadConfig(read("config.toml"), "config.toml"); err != nil || cfg.Level.Style != levelgen.Platforms {
		t.Errorf("config.toml: %+v, %v", cfg.Level, err)
	}
	if plan, err := levelgen.ReadPlan(read("plan.toml"), "plan.toml"); err != nil || len(plan.Things) != 5 || plan.Goal.X != 4800 {
		t.Errorf("plan.toml: %+v, %v", plan.Things, err)
	}
	if sheet, err := sheets.Read(read("encounters.toml"), "encounters.toml"); err != nil || len(sheet.Encounters) != 3 || sheet.Paddle != cert.Placed {
		t.Errorf("encounters.toml: %+v, %v", sheet, err)
	}
	if r, err := rules.Read(read("rules.toml"), "rules.toml"); err != nil || r.TileSize != 48 || r.Char["k"] != "key" || r.Edges.Left != level.Wrap {
		t.Errorf("rules.toml: %+v, %v", r, err)
	}
}
