package certify_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var everyPreset = []string{"arena", "caves", "clockwork", "hills", "quest", "ruins", "sky"}

func textOf(tb testing.TB, f *cert.File) []byte {
	tb.Helper()
	var text bytes.Buffer
	if err := f.Write(&text); err != nil {
		tb.Fatal(err)
	}
	return text.Bytes()
}

// verifiedAnew writes a file, and returns what Verify makes of nothing but that text.
func verifiedAnew(tb testing.TB, f *cert.File) certify.Established {
	tb.Helper()
	read, err := cert.Read(bytes.NewReader(textOf(tb, f)), f.Level.Name)
	if err != nil {
		tb.Fatal(err)
	}
	e, err := certify.Verify(tb.Context(), read)
	if err != nil {
		tb.Errorf("%s does not verify: %v", f.Level.Name, err)
	}
	return e
}

// certified certifies a file. What that writes must pass Verify when read back, and agree with the findings.
func certified(tb testing.TB, f *cert.File, o certify.Options) *certify.Result {
	tb.Helper()
	before := textOf(tb, f)
	r, err := certify.Certify(tb.Context(), f, o)
	if err != nil {
		tb.Fatalf("%s: %v", f.Level.Name, err)
	}
	if !bytes.Equal(before, textOf(tb, f)) {
		tb.Errorf("%s was changed by being certified", f.Level.Name)
	}
	for _, finding := range r.Findings {
		if strings.Contains(finding.Message, "checker rejected") {
			tb.Errorf("%s: %s", f.Level.Name, finding.Message)
		}
	}
	if r.Certificate == nil {
		return r
	}
	written := cert.File{Format: cert.Format, Player: f.Player, Level: f.Level, Certificate: r.Certificate, Chunks: r.Chunks}
	if e := verifiedAnew(tb, &written); !reflect.DeepEqual(e, r.Established) {
		tb.Errorf("%s: certified as %+v, but verifies as %+v", f.Level.Name, r.Established, e)
	}
	if fault := contradiction(r); fault != "" {
		tb.Errorf("%s: %s: %+v", f.Level.Name, fault, r.Findings)
	}
	return r
}

// contradiction says how a result's findings disagree with its certificate, if they do.
func contradiction(r *certify.Result) string {
	c := r.Certificate
	for _, s := range slices.Concat(c.Segments, c.Ways) {
		for _, id := range s.Takes {
			if slices.Contains(c.Unreachable, id) {
				return id + " is both taken and out of reach"
			}
		}
	}
	switch {
	case count(r, certify.Unreachable) > len(c.Unreachable):
		return "an item is reported as out of reach with no claim behind it"
	case count(r, certify.Softlock)+count(r, certify.DeadEnd) > len(c.Softlocks)+len(c.DeadEnds):
		return "a softlock or a dead end is reported with no claim behind it"
	case count(r, certify.Softlock) > 0 && slices.Contains(r.Claims, "softlock-free"):
		return "a level that is free of softlocks has one"
	case count(r, certify.DeadEnd) > 0 && slices.Contains(r.Claims, claim.DeadEndFree):
		return "a level that is free of dead ends has one"
	case count(r, certify.Blocked) > 0 && (r.Verdict == cert.Proven || r.Verdict == cert.Tight):
		return "a level that can be won is blocked"
	}
	return ""
}

func TestGeneratedLevelsVerifyAnew(t *testing.T) {
	t.Parallel()
	for _, preset := range everyPreset {
		for seed := range testenv.Count(1, 20) {
			f := generated(t, preset, seed)
			if e := verifiedAnew(t, f); e.Verdict != cert.Proven || e.Slack != f.Certificate.Slack || e.Margin != f.Certificate.Margin {
				t.Errorf("%s verifies as %+v", f.Level.Name, e)
			}
		}
	}
}

// A jump that is a little stronger must leave nothing out of reach.
func TestRetunedLevelsVerifyAnew(t *testing.T) {
	t.Parallel()
	for _, preset := range everyPreset {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			for seed := range testenv.Count(1, 4) {
				f := generated(t, preset, seed+1)
				stronger := seed%2 == 0
				if stronger {
					f.Player.JumpSpeed += 10
				} else {
					f.Player.RunSpeed *= testworld.Seeded(int(seed)).Between(0.85, 1)
				}
				r := certified(t, f, certify.Options{Slack: 2, Margin: 1, Softlocks: true, DeadEnds: true, Items: true})
				if stronger && count(r, certify.Unreachable) > 0 {
					t.Errorf("seed %d has %d things out of reach", seed+1, count(r, certify.Unreachable))
				}
			}
		})
	}
}

func TestDesignsVerifyAnew(t *testing.T) {
	t.Parallel()
	verdicts := map[cert.Verdict]int{}
	for seed := range testenv.Count(2, 40) {
		s := testworld.Seeded(int(seed))
		text := fmt.Sprintf("[goal]\nkind = \"flag\"\nx = 4000\n[[thing]]\nkind = \"pit\"\nx = 3000\nwidth = %.0f\n", s.Between(280, 360))
		text += "[[thing]]\nkind = \"key\"\nx = 800\n[[thing]]\nkind = \"door\"\nx = 1500\n"
		if seed%3 != 0 {
			text += fmt.Sprintf("[[thing]]\nkind = \"power-up\"\nx = 2300\nboosts = %q\n", testworld.Pick(s, "jump", "speed", "gravity", "air-jump"))
		}
		plan, err := levelgen.ReadPlan(strings.NewReader(text), "plan.toml")
		if err != nil {
			t.Fatal(err)
		}
		b, err := levelgen.Design(t.Context(), plan, seed)
		if err != nil {
			t.Fatal(err)
		}
		verdicts[b.Verdict]++
		if b.Verdict != cert.Unknown && verifiedAnew(t, b.File).Verdict != b.Verdict {
			t.Errorf("seed %d is designed as %s, and verifies as something else", seed, b.Verdict)
		}
	}
	if verdicts[cert.Proven] == 0 || verdicts[cert.Refuted] == 0 {
		t.Errorf("the plans gave only %v", verdicts)
	}
}

// poweredRoom is a floor with coins and power-ups along it, and a goal on a wall that needs one of them.
func poweredRoom(tb testing.TB, seed int) *cert.File {
	tb.Helper()
	s := testworld.Seeded(seed)
	legend, err := rules.Read(strings.NewReader("base = \"plain\"\n[char]\nP = \"power_up jump_speed=120\"\nW = \"power_up air_jumps=1\"\n"), "rules.toml")
	if err != nil {
		tb.Fatal(err)
	}
	floor := []byte(".S..................")
	for _, thing := range []byte("oooP" + testworld.Pick(s, "", "W", "P")) {
		free := 3 + s.IntN(16)
		for floor[free] != '.' {
			free = 3 + s.IntN(16)
		}
		floor[free] = thing
	}
	text := "......................G.\n" + strings.Repeat("....................####\n", 6) + string(floor) + "####\n" + strings.Repeat("#", 24)
	reading, err := ascii.Read(strings.NewReader(text), "room.txt", legend)
	if err != nil {
		tb.Fatal(err)
	}
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: reading.Level}
}

func TestCoinsBesidePowerUpsAreInReach(t *testing.T) {
	t.Parallel()
	for seed := range testworld.Rounds(int(testenv.Count(4, 12))) {
		r := certified(t, poweredRoom(t, seed), certify.Options{Slack: 4, Margin: 1, Softlocks: true, DeadEnds: true, Items: true})
		if r.Verdict != cert.Proven || count(r, certify.Unreachable)+count(r, certify.Softlock) > 0 {
			t.Errorf("seed %d is %s, with %+v", seed, r.Verdict, r.Findings)
		}
	}
}

func TestSearchesLeaveEveryStageAsItWas(t *testing.T) {
	t.Parallel()
	for seed := range testworld.Rounds(30) {
		f, name := toyLevel(seed)
		testworld.Add(&f.Level, level.Item, testworld.Box(0, 100, 4, 104)...)
		used := testworld.Build(t, &f.Level, &f.Player)
		for _, purpose := range []witness.Purpose{witness.Escaping, witness.Winning} {
			prove.New(t.Context(), used, 0, 0, purpose).Search().Run(prove.Effort{Tries: 10, Work: 20_000})
		}
		fresh := testworld.Build(t, &f.Level, &f.Player)
		for stage := range used.AllBoosts() + 1 {
			if !reflect.DeepEqual(exported(used.At(stage)), exported(fresh.At(stage))) {
				t.Errorf("%s: a search has changed stage %b", name, stage)
			}
		}
	}
}

// exported returns the values of a world's exported fields.
func exported(w *physics.World) (values []any) {
	for field, value := range reflect.ValueOf(*w).Fields() {
		if field.IsExported() {
			values = append(values, value.Interface())
		}
	}
	return values
}
