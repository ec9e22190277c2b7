//go:build full

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestACertificatePastALimitOnWorkIsInvalidUnderCaps(t *testing.T) {
	t.Parallel()
	const floor = `,"goals":[{"x0":899000,"x1":899010,"y1":99}],"shapes":[{"id":"a","kind":"solid","points":[{},{"x":900000},{"x":900000,"y":64},{"y":64}]}]`
	// So many of these raise the limit to its ceiling.
	const ledge = `,{"id":"l%d","kind":"solid","points":[{"x":%[1]d00,"y":160},{"x":%[1]d40,"y":160},{"x":%[1]d40,"y":170},{"x":%[1]d00,"y":170}]}`
	waits := listOf(`{"until":"ticks","at":5000}`, 20_000)
	for name, text := range map[string]string{
		"trace.json": levelWith(floor, `,"certificate":{"verdict":"tight","model":1,"trace":[`+waits+`]}`),
		"route.json": levelWith(floor, `,"certificate":{"verdict":"proven","model":1,"slack":240,"segments":[`+
			`{"kind":"move","entry":{"x0":40,"y0":60,"x1":60,"y1":70},"phases":[`+waits+`]}]}`),
		"closed.json": levelWith(strings.TrimSuffix(floor, "]")+numbered(ledge, 1000)+"]",
			`,"player":{"tick_rate":1000,"air_jumps":8,"jump_cut":0.5},"certificate":{"verdict":"refuted","model":1,"closed":[]}`),
		"pack.json": costlyPack(t),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			if out, code := capped(t, dir, "ulimit -d 1048576 && ulimit -t 60", "verify "+name); code != int(exitFailed) || !strings.Contains(out, "the work claim fails") {
				t.Errorf("got exit code %d and\n%.300s", code, out)
			}
		})
	}
}

func TestACertificatePastALimitOnWorkNeedsTheBudgetThatMadeIt(t *testing.T) {
	t.Parallel()
	const floor = `,"goals":[{"x0":200,"x1":210,"y1":99}],"shapes":[{"id":"a","kind":"solid","points":[{},{"x":900},{"x":900,"y":64},{"y":64}]}]`
	route := `{"kind":"move","entry":{"x0":50,"y0":64,"x1":50,"y1":64},"to":[],"phases":[` +
		listOf(`{"hold":"J","until":"ticks","at":3000},{"until":"ticks","at":3000}`, 5000) + `,{"hold":"R","until":"goal"}]}`
	dir := t.TempDir()
	text := levelWith(floor, `,"certificate":{"verdict":"proven","model":1,"segments":[`+route+`]}`)
	if err := os.WriteFile(filepath.Join(dir, "slow.json"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args, says string
		code       exitCode
	}{
		{"certify slow.json --slack 0 --margin 0 --checks reach --budget 3 -o out.json", "need --budget 3 too", exitOK},
		{"verify out.json", "which --budget multiplies", exitFailed},
		{"verify out.json --budget 3", "valid", exitOK},
	} {
		if out, code := capped(t, dir, "ulimit -t 60", step.args); code != int(step.code) || !strings.Contains(out, step.says) {
			t.Fatalf("%s: got exit code %d and\n%.300s", step.args, code, out)
		}
	}
}

// costlyPack repeats a chunk that is within the limit for one level.
func costlyPack(t *testing.T) string {
	t.Helper()
	cfg, err := levelgen.ReadConfig(strings.NewReader(
		"preset = 'ruins'\npieces.saws = 2\nplayer.tick_rate = 240\nproof.slack = 16\nendless = {grades = 1, variants = 1, chunk_length = 8000}"), "pack.toml")
	if err != nil {
		t.Fatal(err)
	}
	f, err := levelgen.Generate(t.Context(), cfg, 1)
	if err != nil {
		t.Fatal(err)
	}
	f.Chunks = slices.Repeat(f.Chunks, cert.MaxChunks)
	var text strings.Builder
	if err := f.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
