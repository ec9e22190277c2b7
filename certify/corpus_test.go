package certify_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func playerNamed(tb testing.TB, name string) level.Player {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".toml"))
	if err != nil {
		tb.Fatal(err)
	}
	cfg, err := levelgen.ReadConfig(bytes.NewReader(text), name)
	if err != nil {
		tb.Fatal(err)
	}
	return cfg.Player
}

func openLevel(tb testing.TB, path, rules string, p level.Player) *cert.File {
	tb.Helper()
	return &cert.File{Format: cert.Format, Player: p, Level: testworld.TextLevel(tb, path, rules, &p)}
}

func count(r *certify.Result, kind certify.FindingKind) (n int) {
	for _, f := range r.Findings {
		if f.Kind == kind {
			n++
		}
	}
	return n
}

func rows(tb testing.TB, path string) (table [][]string) {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

func TestTraps(t *testing.T) {
	t.Parallel()
	for _, row := range rows(t, "testdata/traps/expected.tsv") {
		f := openLevel(t, filepath.Join("testdata/traps", row[0]), "", playerNamed(t, "small-60hz"))
		r := certified(t, f, certify.Options{Slack: 2, Softlocks: true, Items: true})
		softlocks, _ := strconv.Atoi(row[2])
		if string(r.Verdict) != row[1] || count(r, certify.Softlock) != softlocks || count(r, certify.Undecided) > 0 {
			t.Errorf("%s: %s with %+v, want %s with %s softlocks", row[0], r.Verdict, r.Findings, row[1], row[2])
		}
		if free := slices.Contains(r.Claims, "softlock-free"); free != (row[2] == "0") {
			t.Errorf("%s: claims %v", row[0], r.Claims)
		}
	}
}

func TestMarioAgreesWithItsEngine(t *testing.T) {
	t.Parallel()
	folder, player := testenv.Corpus(t, "mario-ai"), playerNamed(t, "mario-30hz")
	wins, proven := 0, 0
	for _, row := range rows(t, filepath.Join(folder, "expected.tsv")) {
		if row[2] != "-" {
			continue
		}
		r := certified(t, openLevel(t, filepath.Join(folder, row[0]), "mario-ai", player), certify.Options{})
		if (r.Verdict == cert.Refuted) != (row[1] == "fail") {
			t.Errorf("%s is %s, and the engine says %s", row[0], r.Verdict, row[1])
		}
		if row[1] == "win" {
			wins++
		}
		if r.Verdict == cert.Proven || r.Verdict == cert.Tight {
			proven++
		}
	}
	if wins == 0 || proven*100 < wins*99 {
		t.Errorf("%d of %d wins were proven", proven, wins)
	}
}

func TestMostOfMarioIsProvenWithSlack(t *testing.T) {
	t.Parallel()
	folder, player := testenv.Corpus(t, "mario-ai"), playerNamed(t, "mario-30hz")
	wins, proven := 0, 0
	for i, row := range rows(t, filepath.Join(folder, "expected.tsv")) {
		if row[1] != "win" || uint64(i)%testenv.Count(8, 1) != 0 {
			continue
		}
		wins++
		if certified(t, openLevel(t, filepath.Join(folder, row[0]), "mario-ai", player), certify.Options{Slack: 2}).Verdict == cert.Proven {
			proven++
		}
	}
	t.Logf("%d of %d", proven, wins)
	if wins == 0 || proven*184 < wins*150 {
		t.Errorf("only %d of %d wins were proven", proven, wins)
	}
}

func TestClockworkIsProvenAgain(t *testing.T) {
	t.Parallel()
	levels, proven := testenv.Count(3, 40), uint64(0)
	for seed := range levels {
		f := generated(t, "clockwork", seed+1)
		f.Certificate = nil
		if certified(t, f, certify.Options{Slack: 4, Margin: 1}).Verdict == cert.Proven {
			proven++
		}
	}
	t.Logf("%d of %d", proven, levels)
	if proven*100 < levels*95 {
		t.Errorf("only %d of %d were proven", proven, levels)
	}
}

func TestVideoGameLevelCorpusIsDecided(t *testing.T) {
	t.Parallel()
	levels := 0
	for game, player := range map[string]string{"mario": "mario-30hz", "kid-icarus": "small-60hz"} {
		paths, _ := filepath.Glob(testenv.Corpus(t, "vglc", game, "*.txt"))
		for _, path := range paths {
			f := openLevel(t, path, "vglc-"+game, playerNamed(t, player))
			r := certified(t, f, certify.Options{})
			if r.Verdict == cert.Unknown && count(r, certify.Doubt) > 0 {
				// An enemy may stand in the only way. The ground alone must still be decided.
				for i := range f.Level.Unmodelled {
					f.Level.Unmodelled[i].Fills = nil
				}
				r = certified(t, f, certify.Options{})
			}
			if levels++; r.Verdict == cert.Unknown && !slices.Contains(r.Claims, "impossible without what is unmodelled") {
				t.Errorf("%s is undecided: %+v", path, r.Findings)
			}
		}
	}
	if levels != 21 {
		t.Errorf("found %d levels, want 21", levels)
	}
}

func TestATowerWithAHardForkIsProven(t *testing.T) {
	t.Parallel()
	f := openLevel(t, testenv.Corpus(t, "vglc", "kid-icarus", "kidicarus_6.txt"), "vglc-kid-icarus", playerNamed(t, "small-60hz"))
	if r := certified(t, f, certify.Options{Slack: 4, Margin: 1}); r.Verdict != cert.Proven {
		t.Errorf("it is %s: %+v", r.Verdict, r.Findings)
	}
}

func generated(tb testing.TB, preset string, seed uint64) *cert.File {
	tb.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := levelgen.Generate(tb.Context(), cfg, seed)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func TestGeneratedLevelsAreProvenAgain(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"hills", "caves", "ruins", "sky"} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			levels, same := testenv.Count(10, 200), uint64(0)
			for seed := range levels {
				f := generated(t, preset, seed)
				f.Certificate = nil
				// The first few must also be free of softlocks, with every item in reach.
				all := seed < testenv.Count(1, 25)
				r := certified(t, f, certify.Options{Slack: 4, Margin: 1, Softlocks: all, Items: all, Headroom: all})
				if all && !slices.Equal(r.Claims, []string{"reach", "headroom", "closed", "items", "softlock-free"}) {
					t.Errorf("seed %d claims only %v: %+v", seed, r.Claims, r.Findings)
				}
				if r.Verdict == cert.Proven {
					same++
				} else if r.Verdict != cert.Tight {
					t.Errorf("seed %d is %s: %+v", seed, r.Verdict, r.Findings)
				}
			}
			if t.Logf("%d of %d at the same slack", same, levels); same*100 < levels*99 {
				t.Errorf("only %d of %d were proven at the same slack", same, levels)
			}
		})
	}
}
