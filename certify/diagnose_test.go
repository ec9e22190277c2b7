package certify_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

func drawn(tb testing.TB, p level.Player, text string) *cert.File {
	tb.Helper()
	reading, err := ascii.Read(strings.NewReader(text), "drawn.txt", nil)
	if err != nil {
		tb.Fatal(err)
	}
	return &cert.File{Format: cert.Format, Player: p, Level: reading.Level}
}

// Each repair is made by hand here, and one size less must not do.
func TestRepairsAreTheSmallestThatWork(t *testing.T) {
	t.Parallel()
	player, o := playerNamed(t, "small-60hz"), certify.Options{Slack: 2, Diagnose: true}
	gap := func(less int) string {
		return ".S" + strings.Repeat(".", 27) + "G.\n" + strings.Repeat("#", 10+less) + strings.Repeat(".", 11-less) + strings.Repeat("#", 10)
	}
	wall := func(less int) string {
		return strings.Repeat("..........##\n", 5-less) + ".S........##........G.\n" + strings.Repeat("#", 22)
	}
	for _, c := range []struct {
		text           func(less int) string
		place, toLevel string
	}{
		{gap, "stops at row 1, column 10, short of row 1, column 22: the gap is too wide, and the best jump is 24 px too short", "narrow the gap by"},
		{func(less int) string { return strings.Repeat("....##################\n", 5) + ".\n" + gap(less+5) }, "the ceiling cuts it short", "narrow the gap by"},
		{wall, "the wall is too high, and the best jump is 27 px too low", "lower the wall by"},
	} {
		r := certified(t, drawn(t, player, c.text(0)), o)
		if r.Verdict != cert.Refuted || !strings.Contains(r.Findings[0].Message, c.place) || len(r.Findings[0].Path) < 10 {
			t.Fatalf("%s: %+v", r.Verdict, r.Findings)
		}
		for i, text := range r.Findings[0].Repairs {
			if v := certified(t, &r.Findings[0].Repaired[i], o).Verdict; v != cert.Proven {
				t.Errorf("after %q the level is %s", text, v)
			}
		}
		sizeOf := func(lead string) int {
			match := regexp.MustCompile(lead + ` (\d+)`).FindStringSubmatch(strings.Join(r.Findings[0].Repairs, "\n"))
			if match == nil {
				t.Fatalf("no repair %q in %q", lead, r.Findings[0].Repairs)
			}
			size, _ := strconv.Atoi(match[1])
			return size
		}
		verdict := func(text string, jumpSpeed float64) cert.Verdict {
			p := player
			p.JumpSpeed = jumpSpeed
			return certified(t, drawn(t, p, text), certify.Options{Slack: o.Slack}).Verdict
		}
		tiles, speed := sizeOf(c.toLevel), float64(sizeOf("set jump_speed to"))
		if verdict(c.text(tiles), player.JumpSpeed) != cert.Proven || verdict(c.text(tiles-1), player.JumpSpeed) == cert.Proven ||
			verdict(c.text(0), speed) != cert.Proven || verdict(c.text(0), speed*0.97) == cert.Proven {
			t.Errorf("%q are not the smallest repairs that work", r.Findings[0].Repairs)
		}
	}
}

func TestALevelCanBeRepairedTwice(t *testing.T) {
	t.Parallel()
	f := drawn(t, playerNamed(t, "small-60hz"), ".S...........................G.\n##########...........##########")
	f.Level.Shapes[0].ID = "repair ledge"
	if r := certified(t, f, certify.Options{Diagnose: true}); !strings.HasPrefix(r.Findings[0].Repairs[0], "narrow the gap") {
		t.Errorf("the repairs are %q", r.Findings[0].Repairs)
	}
}

// Each level needs the mechanic that it is named for: it is proven with it, and refuted without.
func TestEachMechanicIsInBothProverAndRefuter(t *testing.T) {
	t.Parallel()
	tower := func(left string) string {
		return "......G.\n" + strings.Repeat(left+"####\n", 9) + ".S.." + "####\n########"
	}
	for name, c := range map[string]struct {
		text, without string
		with          func(*level.Player)
	}{
		"ladder up":   {text: strings.Replace(tower("...H"), ".S..#", ".S.H#", 1), without: tower("....")},
		"ladder down": {text: ".S......\n###H####\n...H....\n...H..G.\n########", without: ".S......\n###=####\n........\n......G.\n########"},
		"air jump":    {text: "......G.\n" + strings.Repeat("....####\n", 6) + ".S..####\n########", with: func(p *level.Player) { p.AirJumps = 1 }},
		"coyote time": {text: ".S.....................G\n############..........##", with: func(p *level.Player) { p.CoyoteTicks = 12 }},
		"bounce":      {text: "........G.\n" + strings.Repeat("......####\n", 6) + ".S..*.####\n##########", with: func(p *level.Player) { p.BounceSpeed = 480 }},
	} {
		plain := playerNamed(t, "small-60hz")
		able := plain
		if c.with != nil {
			c.with(&able)
			c.without = c.text
		}
		o := certify.Options{Slack: 2, Margin: 1, Softlocks: true}
		if r := certified(t, drawn(t, able, c.text), o); r.Verdict != cert.Proven {
			t.Errorf("with a %s: %s, %+v", name, r.Verdict, r.Findings)
		}
		if r := certified(t, drawn(t, plain, c.without), o); r.Verdict != cert.Refuted {
			t.Errorf("without a %s: %s, %+v", name, r.Verdict, r.Findings)
		}
	}
}

func TestAirJumpsDoNotExhaustTheSweep(t *testing.T) {
	t.Parallel()
	p := playerNamed(t, "small-60hz")
	p.AirJumps = 1
	f := generated(t, "hills", 1)
	f.Player.AirJumps = 1
	if r := certified(t, f, certify.Options{Softlocks: true}); !slices.Contains(r.Claims, "softlock-free") {
		t.Errorf("a default level: %+v", r.Findings)
	}
	gap := ".S" + strings.Repeat(".", 32) + "G\n#####" + strings.Repeat(".", 26) + "####"
	if r := certified(t, drawn(t, p, gap), certify.Options{}); r.Verdict != cert.Refuted {
		t.Errorf("a gap that is too wide for two jumps is %s", r.Verdict)
	}
}

// A fall that ends on a floor must not be taken to touch what is shut in under it.
func TestAThingUnderAFloorIsUnreachable(t *testing.T) {
	t.Parallel()
	f := drawn(t, playerNamed(t, "small-60hz"), ".S....G.\n########\n#o.#####\n########")
	if r := certified(t, f, certify.Options{Margin: 1, Items: true}); count(r, certify.Unreachable) != 1 {
		t.Errorf("%+v", r.Findings)
	}
}

func TestWhatIsUnmodelledPreventsARefutation(t *testing.T) {
	t.Parallel()
	f := drawn(t, playerNamed(t, "small-60hz"), ".S..............G\n###...........###")
	f.Level.Unmodelled = []level.Unmodelled{{What: "spring", MayHelp: true}}
	r := certified(t, f, certify.Options{})
	if r.Verdict != cert.Unknown || !strings.HasPrefix(r.Findings[0].Message, "impossible without spring") || !slices.Contains(r.Claims, "closed") {
		t.Errorf("%s, %v, %+v", r.Verdict, r.Claims, r.Findings)
	}
}

func ExampleCertify() {
	reading, _ := ascii.Read(strings.NewReader(".S.....................G.\n###....................##"), "gap.txt", nil)
	file := &cert.File{Player: level.DefaultPlayer(), Level: reading.Level}
	result, _ := certify.Certify(context.Background(), file, certify.Options{Slack: 4, Margin: 1, Diagnose: true})
	fmt.Println(result.Verdict)
	fmt.Println(result.Findings[0].Repairs[0])
	// Output:
	// refuted
	// narrow the gap by 5 tiles, from this side
}
