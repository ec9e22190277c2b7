package levelgen_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/configs"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleDesign() {
	plan, err := levelgen.ReadPlan(strings.NewReader(`
		goal = {kind = "jewel", x = 1800}
		thing = [{kind = "pit", x = 800, width = 320}]`), "plan.toml")
	if err != nil {
		log.Fatal(err)
	}
	b, err := levelgen.Design(context.Background(), plan, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Verdict, "-", b.Conflicts[0].Message)
	fmt.Println(b.Mends[0].Message)
	if b, err = levelgen.Design(context.Background(), *b.Mended, 1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Verdict, "with", len(b.File.Certificate.Gates), "gate")
	// Output:
	// refuted - "pit" is 320 px wide, and the jump is proven for at most 243
	// add a power-up at x 633 that gives jump_speed +125
	// proven with 1 gate
}

func designed(t *testing.T, text string) *levelgen.Blueprint {
	t.Helper()
	plan, err := levelgen.ReadPlan(strings.NewReader(text), "plan.toml")
	if err != nil {
		t.Fatal(err)
	}
	b, err := levelgen.Design(t.Context(), plan, 1)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestWorkedOutRewardsAreTheLeastAndAreNeeded(t *testing.T) {
	t.Parallel()
	const plan = "goal.x = 2000\nchallenges = {avoid = 0, attack = 0}\nthing = [{x = 500, %s, %s}, {x = 800, %s}]"
	for _, c := range []struct{ giver, boost, gate string }{
		{`kind = "power-up"`, "jump", `kind = "cliff", height = 120`},
		{`kind = "power-up"`, "jump", `kind = "jewel", height = 110`},
		{`kind = "power-up"`, "speed", `kind = "pit", width = 340`},
		{`kind = "power-up"`, "gravity", `kind = "spikes", width = 300`},
		{`kind = "power-up"`, "air-jump", `kind = "pit", width = 350`},
		{`kind = "zone", width = 900`, "gravity", `kind = "pit", width = 400`},
	} {
		b := designed(t, fmt.Sprintf(plan, c.giver, "boosts = '"+c.boost+"'", c.gate))
		if b.Verdict != cert.Proven || len(b.Needs) != 1 || !b.Needs[0].Gate || b.Needs[0].Retry == strings.Contains(c.giver, "zone") {
			t.Fatalf("%v: %s, with the needs %v", c, b.Verdict, b.Needs)
		}
		e := b.Rewards[0].Effect
		less := map[string]string{
			"jump": fmt.Sprint("jump_speed = ", e.JumpSpeed-1), "speed": fmt.Sprint("run_speed = ", e.RunSpeed-1), "gravity": fmt.Sprint("gravity_scale = ", e.GravityScale+0.01),
			"air-jump": "jump_speed = 1",
		}[c.boost]
		if weaker := designed(t, fmt.Sprintf(plan, c.giver, less, c.gate)); len(weaker.Conflicts) != 1 || weaker.Conflicts[0].Kind != levelgen.Gap || weaker.Mended == nil {
			t.Errorf("%v: %s gives the conflicts %v", c, less, weaker.Conflicts)
		}
		f := b.File
		f.Certificate, f.Level.Shapes = nil, slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Effect != nil })
		if result, err := certify.Certify(t.Context(), f, certify.Options{Margin: 1}); err != nil || result.Verdict != cert.Refuted {
			t.Errorf("%v: without the boost the level is not refuted (%v)", c, err)
		}
	}
}

func TestEachConflictGetsItsMend(t *testing.T) {
	t.Parallel()
	for things, want := range map[string]string{
		`{kind = "spikes", x = 40}`:                                                         `overlap: move "spikes" \d+ px right`,
		`{kind = "block", x = 2500}`:                                                        `overlap: move "block" \d+ px left`,
		`{kind = "pit", x = 700, width = 5000}`:                                             `gap: make "pit" 243 px wide`,
		`{kind = "jewel", x = 900, width = 2}`:                                              `gap: make "jewel" \d\d px wide`,
		`{kind = "power-up", x = 500, jump_speed = -400}`:                                   `gap: remove "power-up", which has no proof there`,
		`{kind = "zone", x = 400, width = 900, run_speed = -120}, {kind = "door", x = 900}`: `locked: add a key at x \d+`,
		`{kind = "door", x = 900}`:                                                          `locked: add a key at x \d+`,
		`{kind = "door", x = 900}, {kind = "key", x = 1200}`:                                `locked: move "key" \d+ px left`,
		`{kind = "power-up", x = 500, gravity_scale = 0.1}`:                                 `cramped: raise level.height from 720 to \d+`,
		`{kind = "zone", x = 500, width = 500}, {kind = "pit", x = 510}`:                    `overlap: move "zone" \d+ px left and make it \d+ px wide`,
	} {
		b := designed(t, "goal.x = 2400\nthing = ["+things+"]")
		var got []string
		for _, m := range b.Mends {
			got = append(got, string(b.Conflicts[m.Conflict].Kind)+": "+m.Message)
		}
		if !regexp.MustCompile("^" + want + "$").MatchString(strings.Join(got, "; ")) {
			t.Errorf("%s: got %q for %v, want %s", things, got, b.Conflicts, want)
		}
	}
}

func TestEverySetPieceCanBePlanned(t *testing.T) {
	t.Parallel()
	for _, kind := range append([]string{"rally", "duel", "skirmish"}, setPieces...) {
		b := designed(t, fmt.Sprintf("goal.x = 3200\nthing = [{kind = %q, x = 900}]", kind))
		built := slices.ContainsFunc(b.File.Level.Shapes, func(s level.Shape) bool { return s.Origin == kind && s.Bounds().X0 > 900 })
		if b.Verdict != cert.Proven || !built || b.Zones[0].X0 != 900 {
			t.Errorf("%s: %s, with the conflicts %v and the zones %v", kind, b.Verdict, b.Conflicts, b.Zones)
		}
	}
}

func TestApplyKeepsCommentsAndLineEndings(t *testing.T) {
	t.Parallel()
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	text := crlf("# mine\n[[thing]]\nKind = 'Pit'\nx = 700\nwidth=5000   # far\n\n[[thing]]\nkind = 'power-up'\nx = 1900\njump_speed = -400\n\n[goal]\nx = 2400")
	want := crlf("# mine\n[[thing]]\nKind = 'Pit'\nx = 700\nwidth=243   # far\n\n# [[thing]]\n# kind = 'power-up'\n# x = 1900\n# jump_speed = -400\n\n[goal]\nx = 2400\n")
	if got, err := designed(t, text).Apply([]byte(text), "plan.toml"); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadPlansNameTheLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"[[thing]]\nkind = 'spike'\nx = 5":                      `2: thing[0].kind "spike" is not known` + "\nhint: did you mean \"spikes\"",
		"[[thing]]\nx = 5":                                      "1: thing[0].kind is missing",
		"[[thing]]\nkind = 'pit'":                               "1: thing[0].x is missing",
		"[[thing]]\nkind = 'pit'\nx = 5\nwidht = 3":             "4: unknown key \"thing[0].widht\"\nhint: did you mean thing.width?",
		"[[thing]]\nkind = 'pit'\nx = 5\nwidth = -3":            "4: thing[0].width -3 is out of range",
		"[[thing]]\nkind = 'pit'\nx = 5\njump_speed = 3":        "4: thing[0].jump_speed means nothing for the kind pit",
		"[[thing]]\nkind = 'zone'\nx = 5":                       "1: thing[0].width is missing",
		"[[thing]]\nkind = 'door'\nx = 5\nkey = 'red'":          `4: thing[0].key "red" is not the name of a key`,
		"[[thing]]\nkind = 'key'\nx = 5\nname = 'goal'":         `4: thing[0].name "goal" is the name of another thing too`,
		"[[thing]]\nkind = 'power-up'\nx = 5\nboosts = 'luck'":  `4: thing[0].boosts "luck" is not known`,
		"[goal]\nkind = 'pit'":                                  `2: goal.kind "pit" is not known`,
		"[goal]\n[level]\nlenght = 3":                           "3: unknown key \"level.lenght\"\nhint: did you mean level.length?",
		"[goal]\n[pieces]\nrelics = 1":                          "3: pieces.relics asks for set pieces",
		strings.Repeat("[[thing]]\nkind = 'pit'\nx = 5\n", 201): "1: thing is given 201 times",
	} {
		if _, err := levelgen.ReadPlan(strings.NewReader(text), "plan.toml"); err == nil || !strings.HasPrefix(err.Error(), "plan.toml:"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkDesign(b *testing.B) {
	plan, err := levelgen.ReadPlan(strings.NewReader(configs.Plan), "plan.toml")
	for err == nil && b.Loop() {
		_, err = levelgen.Design(b.Context(), plan, 1)
	}
	if err != nil {
		b.Fatal(err)
	}
}
