package levelgen_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// longestFuzzed keeps each input cheap, in px.
const longestFuzzed = 20_000

// mustBeClear fails unless an error tells the user what to do, or is one that the callers expect.
func mustBeClear(t *testing.T, err error) {
	t.Helper()
	_, rejected := errors.AsType[*certify.Rejection](err)
	if e, ok := errors.AsType[*level.Error](err); (!ok || e.Hint == "") && !rejected && !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("unclear error: %T: %v", err, err)
	}
}

func mustVerifyAsWritten(ctx context.Context, t *testing.T, f *cert.File) {
	t.Helper()
	var text bytes.Buffer
	if err := f.Write(&text); err != nil {
		t.Fatal(err)
	}
	read, err := cert.Read(&text, "fuzz.json")
	if err == nil {
		_, err = certify.Verify(ctx, read)
	}
	if err != nil && ctx.Err() == nil {
		t.Fatalf("what was made does not verify: %v", err)
	}
}

func FuzzConfig(f *testing.F) {
	for _, text := range []string{
		"[level]\nlength=2000\nheight=720\ndifficulty=[0.2,0.9]\n[proof]\nslack=4\nmargin=1.5",
		"preset='caves'\nlevel.length=2500\n[player]\nwidth=20\nheight=30\nrun_speed=250\njump_speed=420\ngravity=1100\ntick_rate=50\nair_jumps=1",
		"preset='sky'\nlevel.length=2000\nplayer.preset='unity'",
		"preset='ruins'\nlevel.length=4000\n[pieces]\nferries=1\nfires=1\n[limits]\nhealth=3",
		"preset='ruins'\nlevel.length=3000\npieces.crushers=1\nlimits.time=1.5",
		"preset='ruins'\nlevel.length=4000\n[pieces]\nrallies=1\nduels=1\nskirmishes=0",
		"level.length=1800\nendless.grades=2",
	} {
		if _, err := levelgen.ReadConfig(strings.NewReader(text), "fuzz.toml"); err != nil {
			f.Fatal(err)
		}
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		cfg, err := levelgen.ReadConfig(strings.NewReader(text), "fuzz.toml")
		if err != nil {
			mustBeClear(t, err)
			return
		}
		cfg.Level.Length = min(cfg.Level.Length, longestFuzzed)
		ctx := testenv.Brief(t)
		file, err := levelgen.Generate(ctx, cfg, seed)
		if err != nil {
			mustBeClear(t, err)
			return
		}
		mustVerifyAsWritten(ctx, t, file)
	})
}

func FuzzPlan(f *testing.F) {
	for _, text := range []string{
		"thing=[{kind='spikes',x=700,width=90},{kind='block',x=1300,height=40}]\ngoal={kind='jewel',x=2000}",
		"thing=[{kind='power-up',x=600,boosts='jump'},{kind='pit',name='a',x=1000,width=320}]\ngoal.x=1900",
		"thing=[{kind='key',x=500},{kind='door',x=1000}]\ngoal={kind='enemy',x=1800}\nlevel.height=600",
		"thing=[{kind='pit',x=600,width=400},{kind='cliff',x=900,height=150}]\ngoal.x=1500\nplayer.run_speed=250",
		"[[thing]]\nkind='ferry'\nx=600\n[goal]\nx=2600",
	} {
		if _, err := levelgen.ReadPlan(strings.NewReader(text), "fuzz.toml"); err != nil {
			f.Fatal(err)
		}
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		plan, err := levelgen.ReadPlan(strings.NewReader(text), "fuzz.toml")
		if err != nil {
			mustBeClear(t, err)
			return
		}
		ctx := testenv.Brief(t)
		blueprint, err := levelgen.Design(ctx, plan, seed)
		if err != nil {
			mustBeClear(t, err)
			return
		}
		if blueprint.File != nil && blueprint.File.Certificate != nil {
			mustVerifyAsWritten(ctx, t, blueprint.File)
		}
		if blueprint.Mended == nil {
			return
		}
		mended, err := blueprint.Apply([]byte(text), "fuzz.toml")
		if err != nil {
			mustBeClear(t, err)
		} else if _, err := levelgen.ReadPlan(bytes.NewReader(mended), "mended.toml"); err != nil {
			t.Fatalf("the mended plan cannot be read: %v\n%s", err, mended)
		}
	})
}
